package check

import (
	"cmp"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A sequence is defined in pieces: single terms, and rules for ranges of them. Its step joins the claim once it and
// all the sequences that it uses have their last piece, so that it stands below whatever they read.
type sequence struct {
	name     string
	shape    tree.Shape
	variable *tree.Expr
	// single holds the terms that are given one by one, by the prints of their indices.
	single map[uint64]*tree.Expr
	uses   []*sequence
	placed bool
}

// sequences is what the checker knows of all of them.
type sequences struct {
	all []*sequence
	// rule is the parameter of the one that is being checked, and used the sequences that it has mentioned.
	rule *tree.Expr
	used []*sequence
	// foreseen is, by name, what an earlier check of the claim found. surprised says that this one has found more.
	foreseen  map[string]dependence
	surprised bool
}

// A dependence is that of every term.
type dependence struct {
	needs  tree.Needs
	degree int
}

// piece checks let x[0] = … or let x[t] = … for t in a..b.
func (c *checker) piece(line syntax.Line) {
	earlier := c.defined[line.Name.Name]
	c.sequences.used = nil
	first, last, rule := c.rule(line)
	c.sequences.rule = nil
	switch {
	case earlier != nil && earlier.isUnknown():
		return
	case earlier == nil && rule != nil:
		c.declare(line.Name, &symbol{sequence: c.newSequence(line.Name, rule.Args[0].Shape)})
	case earlier == nil || earlier.sequence == nil:
		c.declare(line.Name, &symbol{}) // which reports a name that is taken
		return
	}
	s := c.defined[line.Name.Name].sequence
	switch {
	case rule == nil:
	case !rule.Args[0].Shape.Fits(s.shape):
		c.fail(line.Body.Start(), "give every term one shape, with zeros(n) for a zero vector", "this is %s, and the first term of %s is %s", rule.Args[0].Shape, s.name, s.shape)
	case len(line.Clauses) == 0 && s.single[first.Print] != nil:
		c.fail(line.Name.At, "keep one of the two", "%s[%s] is already defined", s.name, brief(line.Name.Sizes[0]))
	default:
		c.addPiece(s, first, last, rule)
		if len(line.Clauses) == 0 && rule.Args[0].IsClosed() {
			s.single[first.Print] = rule.Args[0]
		}
	}
	c.placeSequences()
}

func (c *checker) newSequence(name syntax.Target, shape tree.Shape) *sequence {
	s := &sequence{name: name.Name, shape: shape, variable: tree.Stored(c.newSlot(), tree.Scalar), single: map[uint64]*tree.Expr{}}
	s.variable.Needs = c.sequences.foreseen[s.name].needs
	s.variable.Step = &tree.Step{
		Action: tree.Define, At: name.At, Name: s.name, Slot: s.variable.Slot, Needs: s.variable.Needs, Shape: tree.Scalar,
		Expr: &tree.Expr{Op: tree.Sequence, At: name.At, Shape: tree.Scalar},
	}
	c.sequences.all = append(c.sequences.all, s)
	return s
}

func (c *checker) addPiece(s *sequence, first, last, rule *tree.Expr) {
	whole := s.variable.Step.Expr
	whole.Args, s.uses = append(whole.Args, first, last, rule), append(s.uses, c.sequences.used...)
	known := c.sequences.foreseen[s.name]
	found := dependence{known.needs | whole.Inherit().Needs, max(known.degree, rule.Args[0].Degree)}
	if (first.Needs|last.Needs)&tree.Chance != 0 {
		found.degree = tree.NotPolynomial
	}
	c.sequences.foreseen[s.name], c.sequences.surprised = found, c.sequences.surprised || found != known
}

// rule returns the first and last index that a line defines, and its term as a function of the index.
func (c *checker) rule(line syntax.Line) (first, last, rule *tree.Expr) {
	index, parameter := line.Name.Sizes[0], c.parameter(tree.Scalar)
	c.sequences.rule = parameter
	switch {
	case len(line.Clauses) == 0:
		first = c.count(index)
		last = first
	case len(line.Clauses) > 1 || len(line.Clauses[0].Targets) != 1 || !line.Clauses[0].Source.Is(".."):
		c.fail(line.Clauses[0].Source.Start(), "write for t in 1..T, with ifelse for a condition", "a rule takes one range of integers")
		return nil, nil, nil
	default:
		first, last = c.ruleRange(index, line.Clauses[0], parameter)
	}
	body := c.settled(func() *tree.Expr { return c.expr(line.Body) })
	switch {
	case first == nil || last == nil || body == nil:
		return nil, nil, nil
	case body.Shape.MovesFrom(parameter.Slot):
		c.fail(line.Body.Start(), "give every term one shape", "the terms of %s change shape", line.Name.Name)
		return nil, nil, nil
	case len(line.Clauses) == 0:
		body = c.share(body)
	}
	return first, last, c.function(parameter.Slot, []*tree.Expr{parameter}, body)
}

// ruleRange checks the range of x[t + 1] = … for t in a..b, and brings t into scope as a function of the index.
func (c *checker) ruleRange(index *syntax.Node, clause syntax.Clause, parameter *tree.Expr) (first, last *tree.Expr) {
	outer, name := c.scope, clause.Targets[0].Name
	source, ok := c.anyDomain(clause.Source)
	at := func(t *tree.Expr) *tree.Expr {
		c.scope = outer.with(name, &symbol{value: t})
		return c.count(index)
	}
	origin, anywhere := at(tree.Integer(0)), c.local(name, tree.Scalar)
	moved := at(anywhere)
	c.scope = outer.with(name, &symbol{})
	if !ok || origin == nil || moved == nil {
		return nil, nil
	}
	t := parameter
	switch moved.Print - origin.Print {
	case anywhere.Print:
		if first, last = at(source.Args[0]), tree.Endless; source.Domain == tree.Range {
			last = at(source.Args[1])
		}
		if !origin.Is(0) {
			t = tree.Binary(tree.Subtract, parameter, origin)
		}
	case -anywhere.Print:
		if source.Domain != tree.Range {
			return c.fail(clause.Source.Start(), "let the index rise with "+name, "an index that falls needs an end"), nil
		}
		first, last, t = at(source.Args[1]), at(source.Args[0]), tree.Binary(tree.Subtract, origin, parameter)
	default:
		return c.fail(index.Start(), "write "+name+", or "+name+" plus or minus something fixed", "a rule cannot have the index %s", brief(index)), nil
	}
	c.scope = outer.with(name, &symbol{value: t})
	return first, last
}

// awaited returns a sequence that s leads to, and that has a piece further down.
func (c *checker) awaited(s *sequence, seen map[*sequence]bool) *sequence {
	if s.placed || seen[s] {
		return nil
	}
	seen[s] = true
	if slices.ContainsFunc(c.lines[c.line+1:], func(l syntax.Line) bool { return l.Keyword == "let" && l.Name.Name == s.name && l.Name.Sizes != nil }) {
		return s
	}
	for _, used := range s.uses {
		if later := c.awaited(used, seen); later != nil {
			return later
		}
	}
	return nil
}

func (c *checker) placeSequences() {
	for _, s := range c.sequences.all {
		if step := s.variable.Step; !s.placed && c.awaited(s, map[*sequence]bool{}) == nil {
			step.Slot, s.placed = c.newSlot(), true
			s.variable.Slot, c.claim.Steps = step.Slot, append(c.claim.Steps, step)
		}
	}
}

// term checks x[t], or the list x[a..b].
func (c *checker) term(n *syntax.Node, s *sequence) *tree.Expr {
	switch {
	case len(n.Args) != 2:
		return c.fail(n.At, "pick the term first, as in "+s.name+"[t][i, j]", "a sequence takes one index")
	case n.Args[1].Is(".."):
		each := &syntax.Node{Kind: syntax.Index, At: n.At, Args: []*syntax.Node{n.Args[0], {Kind: syntax.Name, At: n.At, Text: placeholder}}}
		return c.loop(tree.List, &syntax.Node{At: n.At, Clauses: []syntax.Clause{{Targets: []syntax.Target{{Name: placeholder}}, Source: n.Args[1]}}}, each)
	}
	index := c.count(n.Args[1])
	switch {
	case index == nil:
		return nil
	case s.single[index.Print] != nil:
		return s.single[index.Print]
	case !s.placed && c.sequences.rule == nil && c.lines[c.line].Params == nil:
		later := c.awaited(s, map[*sequence]bool{})
		return c.fail(n.Start(), "move this line below the last rule of "+cmp.Or(later, s).name, "%s is not yet defined in full", s.name)
	}
	e := tree.Build(tree.Term, s.shape, s.variable, index)
	if index.Needs&tree.Chance == 0 {
		e.Degree = c.sequences.foreseen[s.name].degree
	}
	if rule := c.sequences.rule; rule != nil && !s.placed {
		// Nothing may set it aside above the rules that it needs.
		e.Free, c.sequences.used = append(e.Free, rule.Slot), append(c.sequences.used, s)
	}
	return e
}
