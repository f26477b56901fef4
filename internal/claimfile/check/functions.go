package check

import (
	"cmp"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// The body of a user's function is checked at each call, for the shapes of that call. Small arguments are written into
// it, so that the judges see one formula. A large one, and one that changes as the function calls itself, is passed by
// value to a Lambda.

// largeArgument is the number of nodes from which an argument is evaluated once, and not at each use.
const largeArgument = 256

// A callee is the function that a name stands for. It is zero if there is none.
type callee struct {
	user    *symbol
	builtin *builtin.FunctionTraits
}

// callee resolves a name that is applied to arguments. A variable does not hide a built-in there.
func (c *checker) callee(s *scope, name *syntax.Node) callee {
	return cmp.Or(c.passedFunction(s, name), callee{builtin: builtin.Functions[name.Text]})
}

// passedFunction resolves an argument that is just the name of a function.
func (c *checker) passedFunction(s *scope, n *syntax.Node) callee {
	if n.Kind != syntax.Name {
		return callee{}
	}
	switch meaning := c.lookupIn(s, n.Text); {
	case meaning == nil || n.Unshadowed:
		return callee{builtin: builtin.Functions[n.Text]}
	case meaning.params != nil:
		return callee{user: meaning}
	case meaning.argument != nil:
		return c.passedFunction(meaning.argument.scope, meaning.argument.node)
	}
	return callee{}
}

// An invocation is a call whose body is being checked.
type invocation struct {
	function  *symbol
	arguments []*argument
	// outer is the invocation in whose body this one stands.
	outer *invocation
	// meanDepth counts the expectations around it.
	meanDepth int
	// firstSlot is the first that belongs to its Lambda.
	firstSlot int
	recursive bool
	// sampled says that the judge estimates expectations in the body. It gathers those outside any call.
	sampled bool
	// result is, for a recursive function, a value that is like those it returns. It is nil while that is being inferred.
	result *tree.Expr
	// revised says that something was learnt which the body must be checked again for.
	revised bool
}

// An argument is text, in the scope of its call.
type argument struct {
	node  *syntax.Node
	scope *scope
	call  *invocation
	// varies says that a recursive call changes it, and needs what those changes depend on.
	varies bool
	needs  tree.Needs
	// value is set if it is passed by value, and parameter then reads it.
	value, parameter *tree.Expr
}

// invoke checks a call of a user's function.
func (c *checker) invoke(n *syntax.Node, function *symbol) *tree.Expr {
	head := n.Args[0]
	if len(n.Args)-1 != len(function.params) || len(n.Clauses) > 0 {
		return c.fail(head.At, "write "+head.Text+"("+syntax.Clause{Targets: function.params}.Names()+")", "wrong arguments for %s", head.Text)
	}
	for running := c.scope.call; running != nil; running = running.outer {
		sameFunctions := slices.EqualFunc(running.arguments, n.Args[1:], func(a *argument, node *syntax.Node) bool {
			return c.passedFunction(a.scope, a.node) == c.passedFunction(c.scope, node)
		})
		if running.function == function && sameFunctions {
			return c.recur(n, running)
		}
	}
	call := &invocation{function: function, outer: c.scope.call, meanDepth: c.means.depth}
	for _, node := range n.Args[1:] {
		call.arguments = append(call.arguments, &argument{node: node, scope: c.scope, call: call})
	}
	mistakes := len(c.report.Mistakes)
	body := c.body(call)
	for call.revise(body) {
		c.report.Mistakes = c.report.Mistakes[:mistakes]
		body = c.body(call)
	}
	if body == nil || call.recursive && !c.isSoundRecursion(call, head, body) {
		return nil
	}
	return c.applied(call, body)
}

// body checks that of a function once.
func (c *checker) body(call *invocation) *tree.Expr {
	call.revised = false
	for _, a := range call.arguments {
		if a.varies && a.value == nil {
			if a.value = c.sized(c.within(a.scope, a.node), a.node); a.value == nil {
				return nil
			}
		}
	}
	inner := new(*call.function.scope)
	inner.call, call.firstSlot = call, c.claim.Slots
	for i, a := range call.arguments {
		if a.value != nil {
			a.parameter = c.parameterFor(a)
		}
		inner = inner.with(call.function.params[i].Name, &symbol{argument: a})
	}
	if !call.recursive {
		return c.within(inner, call.function.body)
	}
	c.newSlot() // so that no other Lambda starts where this one does
	return c.settled(func() *tree.Expr { return c.sized(c.within(inner, call.function.body), call.function.body) })
}

func (c *checker) parameter(shape tree.Shape) *tree.Expr {
	p := c.local("", shape)
	p.Op = tree.Parameter
	return p
}

func (c *checker) parameterFor(a *argument) *tree.Expr {
	p, e := c.parameter(a.value.Shape), a.value
	p.Needs, p.Fractional = (e.Needs|a.needs)&^tree.Mean, e.Fractional
	if !a.varies {
		p.Print, p.Opaque, p.Condition, p.Degree = e.Print, e.Opaque, e.Condition, e.Degree
	} else if p.Needs&tree.Chance != 0 {
		p.Degree = tree.NotPolynomial
	}
	return p
}

// use checks a parameter where the body mentions it.
func (c *checker) use(a *argument, mention *syntax.Node) *tree.Expr {
	// An expectation in the body must see how the argument depends on chance.
	inMean := c.means.depth > a.call.meanDepth
	switch {
	case a.varies && a.parameter != nil && inMean && a.parameter.Needs&tree.Chance != 0:
		return c.fail(mention.At, "take the expectation outside the function", "%s is random, and changes as the function calls itself", mention.Text)
	case a.parameter != nil && (a.varies || !inMean):
		return a.parameter
	case a.value != nil && !inMean:
		return a.value
	}
	e := c.within(a.scope, a.node)
	isRecursion := func(part *tree.Expr) bool { return part.Op == tree.Recur && part.Slot < a.call.firstSlot }
	if e != nil && !inMean && !c.probing && !a.call.sampled && e.Nodes >= largeArgument && e.Needs&tree.Mean == 0 && !e.TimesIdentity && !e.Contains(isRecursion) {
		a.value, a.call.revised = e, true
	}
	return e
}

// applied returns the body itself, if every argument was written into it, or else the call of a Lambda.
func (c *checker) applied(call *invocation, body *tree.Expr) *tree.Expr {
	var parameters, values []*tree.Expr
	shape := body.Shape
	for _, a := range call.arguments {
		if a.parameter != nil {
			parameters, values = append(parameters, a.parameter), append(values, a.value)
			shape = tree.ShapeOf(tree.Substitute(shape.Rows, a.parameter, a.value), tree.Substitute(shape.Cols, a.parameter, a.value))
		}
	}
	if parameters == nil {
		return body
	}
	e := tree.Build(tree.Invoke, shape, slices.Insert(values, 0, c.function(call.firstSlot, parameters, body))...)
	e.Condition, e.Fractional, e.TimesIdentity = body.Condition, body.Fractional, body.TimesIdentity
	if !call.recursive {
		e.Degree, e.Print, e.Opaque = body.Degree, body.Print, body.Opaque
	}
	return e
}

func (c *checker) function(firstSlot int, parameters []*tree.Expr, body *tree.Expr) *tree.Expr {
	e := &tree.Expr{Op: tree.Lambda, Shape: tree.Scalar, Args: []*tree.Expr{body}, Parameters: parameters}
	e.Slot, e.Slots = firstSlot, c.claim.Slots-firstSlot
	return e.Inherit()
}

// lambda checks the name of a function of one number, which a built-in takes as a value.
func (c *checker) lambda(name *syntax.Node) *tree.Expr {
	if name.Kind != syntax.Name {
		return c.fail(name.Start(), "write let h(t) = …, and pass h", "%s is not the name of a function", brief(name))
	}
	defer func(previous *scope) { c.scope = previous }(c.scope)
	parameter := c.parameter(tree.Scalar)
	parameter.Fractional = true
	c.scope = c.scope.with(placeholder, &symbol{value: parameter})
	body := c.settled(func() *tree.Expr { return c.number(onPlaceholder(name)) })
	if body == nil {
		return nil
	}
	return c.function(parameter.Slot, []*tree.Expr{parameter}, body)
}

// placeholder names a value that the checker supplies. No user's name has a space.
const placeholder = "its argument"

func onPlaceholder(name *syntax.Node) *syntax.Node {
	return &syntax.Node{Kind: syntax.Call, At: name.At, Args: []*syntax.Node{name, {Kind: syntax.Name, At: name.At, Text: placeholder}}}
}
