// Package check resolves the names of a claim file, checks its shapes, and lowers it to a typed tree.
package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/paper"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A Claim is one that has been checked, with its part in the paper and the lines that it was made from.
type Claim struct {
	*tree.Claim
	Part    *paper.Claim
	Lines   []syntax.Line
	reading reading
}

// File is [Paper] for the claims' trees alone.
func File(lines []syntax.Line, report *syntax.Report) (trees []*tree.Claim) {
	_, claims := Paper(lines, report)
	for _, claim := range claims {
		trees = append(trees, claim.Claim)
	}
	return trees
}

// Paper turns the lines of a file into claims. They are fit to run only if the report stays empty.
func Paper(lines []syntax.Line, report *syntax.Report) (*paper.Paper, []Claim) {
	p := paper.Read(lines, report)
	if len(p.Claims) == 0 {
		report.Add(syntax.Pos{Line: 1, Column: 1}, "the file has no claims", "start one with: claim NAME")
	}
	budget := maxFileNodes
	// A standing line is checked even if no claim takes it.
	for _, setting := range p.Settings {
		if !report.Full() && budget >= 0 {
			checked(setting.Lines, report, &budget)
		}
	}
	var claims []Claim
	declared, ids := map[string]int{}, map[*paper.Claim][]string{}
	for _, part := range p.Claims {
		if report.Full() || budget < 0 {
			return p, claims
		}
		c := checked(part.Lines(&budget), report, &budget)
		if head := c.lines[0]; head.Keyword == "claim" && !head.Broken {
			for _, id := range c.claim.IDs() {
				if first, taken := declared[id]; taken {
					report.Add(head.Name.At, fmt.Sprintf("the claim on line %d is also called %s", first, id), "give each claim its own name")
				}
				declared[id] = head.Name.At.Line
			}
		}
		claims, ids[part] = append(claims, Claim{c.claim, part, c.lines, c.reading}), c.claim.IDs()
	}
	p.Link(ids, report)
	return p, claims
}

// checked checks one claim. A sequence is used before all its rules are known, so that is done again until it holds no surprise.
func checked(lines []syntax.Line, report *syntax.Report, budget *int) *checker {
	foreseen, mistakes := map[string]dependence{}, len(report.Mistakes)
	for {
		c := &checker{report: report, claim: &tree.Claim{}, lines: lines, defined: map[string]*symbol{}, budget: budget, reading: newReading()}
		c.sequences.foreseen = foreseen
		if c.checkClaim(); !c.sequences.surprised || *budget < 0 {
			return c
		}
		report.Mistakes = report.Mistakes[:mistakes]
	}
}

// A checker works on one claim. Its methods return nil for an expression with a mistake, once that is reported.
type checker struct {
	report  *syntax.Report
	claim   *tree.Claim
	lines   []syntax.Line
	line    int // the index of the current one
	defined map[string]*symbol
	// equated are the names that a hypothesis sets equal to something, so that they may stand for other sizes.
	equated []string
	// differentiated are the names in which a derivative is taken, and given those that every expectation holds fixed.
	differentiated, given []string
	sequences             sequences
	scope                 *scope
	means                 meanState
	reading               reading
	// budget is the number of expressions that the file may still expand to.
	budget *int
	depth  int
	notation
}

func (c *checker) fail(at syntax.Pos, suggestion, format string, args ...any) *tree.Expr {
	c.report.Add(at, fmt.Sprintf(format, args...), suggestion)
	return nil
}

func (c *checker) checkClaim() {
	head := c.lines[0]
	if head.Keyword != "claim" && head.Keyword != syntax.Setting {
		c.fail(head.At, "put `claim NAME` above it", "this line belongs to no claim")
	}
	c.claim.Name, c.claim.Title, c.claim.At = head.Name.Name, head.Title, head.At
	for _, line := range c.lines {
		if line.Keyword == "assume" && !line.Broken {
			c.noteEquations(line.Body)
		}
	}
	c.differentiated, c.given = differentiatedIn(c.lines), alwaysGiven(c.lines)
	for c.line = 0; c.line < len(c.lines) && !c.report.Full(); c.line++ {
		line := c.lines[c.line]
		if line.Broken {
			c.skip(line)
			continue
		}
		c.checkLine(line)
	}
	if head.Keyword == syntax.Setting {
		return
	}
	var code []string
	for _, line := range c.lines {
		if !line.Broken {
			code = append(code, plain(line))
		}
	}
	c.claim.Code = strings.Join(code, "\n  ")
	if !slices.ContainsFunc(c.lines, func(l syntax.Line) bool { return l.Keyword == "check" || l.Keyword == "" }) {
		c.fail(head.At, "add a line: check STATEMENT", "this claim has nothing to check")
	}
	c.checkWhole()
}

func (c *checker) noteEquations(n *syntax.Node) {
	for _, arg := range n.Args {
		if n.Is("==") && arg.Kind == syntax.Name {
			c.equated = append(c.equated, arg.Text)
		}
		c.noteEquations(arg)
	}
}

// skip passes over a line that did not parse. The names that it may have defined are excused from now on.
func (c *checker) skip(line syntax.Line) {
	if line.Keyword == "check" || line.Keyword == "assume" {
		return
	}
	for _, name := range line.Mentions {
		if c.defined[name] == nil && builtin.Functions[name] == nil {
			c.defined[name] = &symbol{line: c.line, excused: true}
		}
	}
}

func (c *checker) checkLine(line syntax.Line) {
	c.scope = &scope{line: c.line}
	switch line.Keyword {
	case "for":
		for _, clause := range line.Clauses {
			c.forAll(clause)
		}
	case "random":
		c.random(line.Clauses[0])
	case "let":
		c.let(line)
	case "assume":
		c.assume(line.Body)
	case "grow":
		if c.claim.Grow != nil {
			c.fail(line.At, fmt.Sprintf("tie it to the first, as in: let %s = 2*%s", line.Name.Name, c.claim.Grow.Name), "a claim grows one integer only")
		}
		c.claim.Grow = &tree.Step{Action: tree.Grow, Needs: tree.Size, Shape: tree.Scalar}
		c.introduce(line.Name, c.claim.Grow)
	case "check":
		earlier := len(c.claim.Conclusions)
		c.conclude(line.Body)
		c.stateAccuracy(line.Within, c.claim.Conclusions[earlier:])
	case syntax.External:
		c.external(line)
	case syntax.Exists:
		c.exists(line)
	case "resolve":
		c.resolve(line.Name)
	case "expect":
		c.claim.ExpectRefuted = strings.EqualFold(line.Name.Name, "refuted")
		if !c.claim.ExpectRefuted && !strings.EqualFold(line.Name.Name, "holds") {
			c.fail(line.Name.At, "write expect refuted, or expect holds", "cannot expect %s", line.Name.Name)
		}
	}
}

func (c *checker) resolve(number syntax.Target) {
	resolution, err := evidence.ParseResolution(number.Name)
	switch {
	case err != nil:
		c.fail(number.At, "write a percentage, as in resolve 5%, or a number between 0 and 1", "cannot resolve %s", number.Name)
	case c.claim.Resolve != 0:
		c.fail(number.At, "keep one, or give each check a claim of its own", "this claim has a resolve line already")
	default:
		c.claim.Resolve = resolution
	}
}

func (c *checker) let(line syntax.Line) {
	if line.Name.Sizes != nil && line.Params == nil {
		c.piece(line)
		return
	}
	if line.Name.Sizes != nil || len(line.Clauses) > 0 {
		c.fail(line.Name.At, "write let x[t] = … for t in 1..T for a sequence, or [… for i in 1..n] for a vector", "only a sequence has an index and a loop")
		c.declare(line.Name, &symbol{})
		return
	}
	deferred := &symbol{body: line.Body, scope: &scope{line: c.line - 1}, params: line.Params}
	steps := len(c.claim.Steps)
	if line.Params != nil {
		// Its shapes depend on each call, but its names can be checked now, in case there is none.
		if !isReserved(line.Name.Name) {
			c.scope, deferred.scope = c.scope.with(line.Name.Name, &symbol{}), deferred.scope.with(line.Name.Name, deferred)
		}
		for _, param := range line.Params {
			c.scope = c.scope.with(param.Name, &symbol{})
		}
		c.operand(line.Body)
		c.claim.Steps = c.claim.Steps[:steps]
		c.declare(line.Name, deferred)
		return
	}
	switch e := c.expr(line.Body); {
	case e == nil:
		c.declare(line.Name, &symbol{})
	case e.Needs&tree.Mean != 0:
		// How an expectation is found depends on where it is used, so it is checked again there.
		c.claim.Steps = c.claim.Steps[:steps]
		c.declare(line.Name, deferred)
	case e.Op == tree.Constant && !slices.Contains(c.differentiated, line.Name.Name):
		c.declare(line.Name, &symbol{value: e})
	default:
		c.introduce(line.Name, c.definition(e))
		c.defined[line.Name.Name].written = deferred
	}
}

// isReserved reports whether a name has a meaning of its own, which it keeps in the body of a function that takes that name.
func isReserved(name string) bool {
	return builtin.Functions[name] != nil && builtin.Functions[name].Reserved || name == "pi" || expectationNamed(name) != nil
}

func (c *checker) assume(n *syntax.Node) {
	if e := c.settled(func() *tree.Expr { return c.condition(n) }); e != nil {
		c.claim.Hypotheses = append(c.claim.Hypotheses, n.String())
		c.claim.Steps = append(c.claim.Steps, &tree.Step{Action: tree.Assume, At: n.Start(), Name: n.String(), Needs: e.Needs, Expr: e})
	}
}

// checkWhole finds what is wrong with a claim although its lines are each right.
func (c *checker) checkWhole() {
	claim := c.claim
	for _, conclusion := range claim.Conclusions {
		sampled := conclusion.Needs()&tree.Mean != 0 || conclusion.Integral || conclusion.Form != tree.Comparison
		for _, step := range claim.Steps {
			if sampled && step.Action == tree.Assume && step.Needs&tree.Chance != 0 {
				c.fail(step.At, "condition on it, as in E[x | x > 0]", "a hypothesis on a random variable would change its law")
			}
		}
		if conclusion.Form == tree.Comparison && claim.Grow != nil {
			c.fail(conclusion.At, fmt.Sprintf("write `for %s in 1..20` to check it at each size, or use -> or O(…)", claim.Grow.Name),
				"%s tends to infinity, but this is neither a limit nor a rate", claim.Grow.Name)
		}
	}
	if claim.ExpectRefuted && len(claim.Conclusions) > 1 {
		c.fail(claim.Conclusions[1].At, "give the false conclusion a claim of its own", "a claim that is expected to be refuted has one conclusion")
	}
	c.checkConstants()
	c.capRanges()
	c.checkLimits()
}

// plain writes a line in its plain spelling.
func plain(line syntax.Line) string {
	switch line.Keyword {
	case "for":
		var parts []string
		for _, clause := range line.Clauses {
			parts = append(parts, plainClause(clause))
		}
		return strings.Join(parts, "\n  ")
	case "random":
		return "random " + line.Clauses[0].Names() + " ~ " + line.Clauses[0].Source.String()
	case "let":
		name := syntax.Clause{Targets: []syntax.Target{line.Name}}.Names()
		if line.Params != nil {
			name += "(" + syntax.Clause{Targets: line.Params}.Names() + ")"
		}
		text := "let " + name + " = " + line.Body.String()
		for _, clause := range line.Clauses {
			text += " " + clause.String()
		}
		return text
	case "assume", "check":
		return line.Keyword + " " + line.Body.String() + plainAccuracy(line.Within)
	case syntax.External:
		return plainExternal(line)
	case syntax.Exists:
		return line.Keyword + " " + line.Clauses[0].Names()
	case "expect":
		return "expect " + strings.ToLower(line.Name.Name)
	}
	if line.Title != "" {
		return line.Keyword + " " + line.Name.Name + ` "` + line.Title + `"`
	}
	return line.Keyword + " " + line.Name.Name
}
