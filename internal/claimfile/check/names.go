package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A symbol is the meaning of a name: a value, an argument of a call, or a body that is checked anew at each use.
type symbol struct {
	line     int
	value    *tree.Expr
	argument *argument
	body     *syntax.Node
	scope    *scope
	params   []syntax.Target
	sequence *sequence
	// written is the text of a value that let defines.
	written *symbol
	excused bool
}

// isUnknown reports whether its definition had a mistake, or it is a parameter outside any call.
func (s *symbol) isUnknown() bool {
	return s.value == nil && s.argument == nil && s.body == nil && s.sequence == nil
}

// A scope is a chain of loop variables and parameters. Beyond it, the definitions up to line are visible.
type scope struct {
	line   int
	name   string
	symbol *symbol
	outer  *scope
	// call is the one whose body this is, if any.
	call *invocation
}

func (s *scope) with(name string, meaning *symbol) *scope {
	return &scope{s.line, name, meaning, s, s.call}
}

func (c *checker) lookup(name string) *symbol { return c.lookupIn(c.scope, name) }

// meaningOf is nil for a name that stands for a built-in.
func (c *checker) meaningOf(name *syntax.Node) *symbol {
	if name.Unshadowed {
		return nil
	}
	return c.lookup(name.Text)
}

func (c *checker) lookupIn(innermost *scope, name string) *symbol {
	for s := innermost; s != nil; s = s.outer {
		if s.name == name {
			return s.symbol
		}
	}
	if meaning := c.defined[name]; meaning != nil && meaning.line <= innermost.line {
		return meaning
	}
	return nil
}

// within checks an expression in another scope.
func (c *checker) within(s *scope, n *syntax.Node) *tree.Expr {
	defer func(previous *scope) { c.scope = previous }(c.scope)
	c.scope = s
	return c.operand(n)
}

func (c *checker) declare(target syntax.Target, meaning *symbol) {
	if earlier := c.defined[target.Name]; earlier != nil && !earlier.excused {
		c.fail(target.At, "choose another name", "%s is already defined on line %d", target.Name, c.lines[earlier.line].At.Line)
		return
	}
	meaning.line = c.line
	c.defined[target.Name] = meaning
}

func (c *checker) newSlot() int {
	c.claim.Slots++
	return c.claim.Slots - 1
}

// introduce adds a step under a user's name, and returns its variable.
func (c *checker) introduce(target syntax.Target, step *tree.Step) *tree.Expr {
	step.Name, step.At = target.Name, target.At
	v := c.store(step)
	v.Text = target.Name
	v.Opaque = v.Opaque || slices.Contains(c.equated, target.Name)
	c.declare(target, &symbol{value: v})
	return v
}

// store adds a step, and returns the variable that reads its value.
func (c *checker) store(step *tree.Step) *tree.Expr {
	step.Slot = c.newSlot()
	c.claim.Steps = append(c.claim.Steps, step)
	v := tree.Stored(step.Slot, step.Shape)
	v.Step, v.Needs = step, step.Needs
	if e := step.Expr; e != nil {
		v.Print, v.Opaque, v.Fractional, v.Condition, v.Degree = e.Print, e.Opaque, e.Fractional, e.Condition, e.Degree
	}
	return v
}

func (c *checker) definition(e *tree.Expr) *tree.Step {
	if e.Needs&tree.Chance != 0 {
		e = c.hoist(e)
	}
	return &tree.Step{Action: tree.Define, At: e.At, Needs: e.Needs, Shape: e.Shape, Expr: e}
}

// local returns a new loop variable.
func (c *checker) local(name string, shape tree.Shape) *tree.Expr {
	v := tree.Stored(c.newSlot(), shape)
	v.Free, v.Text = []int{v.Slot}, name
	return v
}

func (c *checker) name(n *syntax.Node) *tree.Expr {
	switch meaning := c.meaningOf(n); {
	case meaning == nil && n.Text == "pi":
		return tree.CallOf(tree.Pi, tree.Scalar)
	case meaning == nil && n.Text == "I":
		return multipleOfIdentity(tree.One)
	case meaning == nil:
		return c.fail(n.At, c.suggestName(n.Text), "%s is not defined", n.Text)
	case c.misusedLaw(n):
		return nil
	case meaning.params != nil:
		return c.fail(n.At, "write "+n.Text+"(…)", "%s is a function", n.Text)
	case meaning.sequence != nil:
		return c.fail(n.At, "pick a term, or list some, as in "+n.Text+"[1..T]", "%s is a sequence", n.Text)
	case meaning.argument != nil:
		return c.use(meaning.argument, n)
	case meaning.body != nil:
		return c.within(meaning.scope, meaning.body)
	case meaning.value != nil && meaning.value.IsFamily():
		return c.fail(n.At, "pick a member, as in sum("+n.Text+"[i] for i in 1.."+meaning.value.Step.Members.Text+")", "%s is a family of matrices", n.Text)
	default:
		return meaning.value
	}
}

func (c *checker) visible() []string {
	names := slices.Collect(maps.Keys(c.defined))
	for s := c.scope; s.symbol != nil; s = s.outer {
		names = append(names, s.name)
	}
	return slices.DeleteFunc(names, func(name string) bool { return c.lookup(name) == nil })
}

func (c *checker) suggestName(name string) string {
	if factors := c.split(name); factors != nil {
		return "for a product, write " + strings.Join(factors, "*")
	}
	for _, line := range c.lines[c.scope.line+1:] {
		targets := []syntax.Target{line.Name}
		for _, clause := range line.Clauses {
			targets = append(targets, clause.Targets...)
		}
		if slices.ContainsFunc(targets, func(t syntax.Target) bool { return t.Name == name }) {
			return "define " + name + " on a line above this one"
		}
	}
	if builtin.Functions[name] != nil {
		return "to call the function, write " + name + "(…)"
	}
	if advice := foreignNames[name]; advice != "" {
		return advice
	}
	if nearest, ok := syntax.Nearest(name, append(c.visible(), "pi")); ok {
		return "did you mean " + nearest + "?"
	}
	return "introduce it first, as in: for " + name + " in real"
}

var foreignNames = map[string]string{
	"e": "write exp(1) for Euler's number, and exp(x) for its powers", "T": "write A' for a transpose",
	"inf": "inf is allowed in real(a, inf), a..inf, norm(x, inf) and a -> inf",
}

// split writes a name as a run of defined ones, if it is one.
func (c *checker) split(name string) []string {
	runs := make([][]string, len(name)+1)
	runs[0] = []string{}
	for end := range runs {
		for start := 0; start < end && runs[end] == nil; start++ {
			if runs[start] != nil && c.lookup(name[start:end]) != nil {
				runs[end] = append(slices.Clone(runs[start]), name[start:end])
			}
		}
	}
	return runs[len(name)]
}
