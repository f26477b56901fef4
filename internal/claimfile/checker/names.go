package checker

import (
	"maps"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

// A symbol is the meaning of a name: a value, or text that is checked anew at each use. With neither, its
// definition had a mistake.
type symbol struct {
	line    int
	value   *Expr
	body    *syntax.Node
	scope   *scope
	params  []syntax.Target
	excused bool
}

// A scope is a chain of loop variables and parameters. Beyond it, the definitions up to line are visible.
type scope struct {
	line   int
	name   string
	symbol *symbol
	outer  *scope
}

func (s *scope) with(name string, meaning *symbol) *scope { return &scope{s.line, name, meaning, s} }

func (c *checker) lookup(name string) *symbol {
	for s := c.scope; s != nil; s = s.outer {
		if s.name == name {
			return s.symbol
		}
	}
	if meaning := c.defined[name]; meaning != nil && meaning.line <= c.scope.line {
		return meaning
	}
	return nil
}

// within checks an expression in another scope.
func (c *checker) within(s *scope, n *syntax.Node) *Expr {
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
func (c *checker) introduce(target syntax.Target, step *Step) *Expr {
	step.Name, step.At = target.Name, target.At
	v := c.store(step)
	v.text = target.Name
	v.opaque = v.opaque || slices.Contains(c.equated, target.Name)
	c.declare(target, &symbol{value: v})
	return v
}

// store adds a step, and returns the variable that reads its value.
func (c *checker) store(step *Step) *Expr {
	step.Slot = c.newSlot()
	c.claim.Steps = append(c.claim.Steps, step)
	v := variable(step.Slot, step.Shape)
	v.step, v.Needs = step, step.Needs
	if e := step.Expr; e != nil {
		v.print, v.opaque, v.real, v.condition, v.Degree = e.print, e.opaque, e.real, e.condition, e.Degree
	}
	return v
}

func (c *checker) definition(e *Expr) *Step {
	if e.Needs&Chance != 0 {
		e = c.hoist(e)
	}
	return &Step{Action: Define, At: e.At, Needs: e.Needs, Shape: e.Shape, Expr: e}
}

func variable(slot int, shape Shape) *Expr {
	return &Expr{Op: Variable, Slot: slot, Shape: shape, print: hash("slot", uint64(slot)), outer: noLocal, nodes: 1}
}

// local returns a new loop variable.
func (c *checker) local(name string, shape Shape) *Expr {
	v := variable(c.newSlot(), shape)
	v.outer, v.text = v.Slot, name
	return v
}

func (c *checker) name(n *syntax.Node) *Expr {
	switch meaning := c.lookup(n.Text); {
	case meaning == nil && n.Text == "pi":
		return call("pi", scalar)
	case meaning == nil && n.Text == "I":
		return multipleOfIdentity(one)
	case meaning == nil:
		return c.fail(n.At, c.suggestName(n.Text), "%s is not defined", n.Text)
	case meaning.params != nil:
		return c.fail(n.At, "write "+n.Text+"(…)", "%s is a function", n.Text)
	case meaning.body != nil:
		return c.within(meaning.scope, meaning.body)
	case meaning.value != nil && meaning.value.isFamily():
		return c.fail(n.At, "pick a member, as in sum("+n.Text+"[i] for i in 1.."+meaning.value.step.Members.text+")", "%s is a family of matrices", n.Text)
	default:
		return meaning.value
	}
}

func (e *Expr) isFamily() bool { return e.step != nil && e.step.Members != nil }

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
	if _, builtin := functions[name]; builtin {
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
	"inf": "inf is allowed in real(a, inf), norm(x, inf) and a -> inf",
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
