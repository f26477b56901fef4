package check

import (
	"cmp"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A body that calls its own function is checked several times: to find the arguments that change, to take the shape of
// the result from the branches that end the recursion, and then until nothing more is learnt.

// recur checks a call of a function within its own body.
func (c *checker) recur(n *syntax.Node, call *invocation) *tree.Expr {
	if !call.recursive {
		call.recursive, call.revised = true, true
	}
	e, complete := &tree.Expr{Op: tree.Recur, Slot: call.firstSlot}, true
	for i, a := range call.arguments {
		node := n.Args[i+1]
		if !a.varies && !c.isUnchanged(a, node) {
			a.varies, call.revised = true, true
		}
		switch {
		case a.varies:
			value := c.changed(a, node)
			e.Args, complete = append(e.Args, value), complete && value != nil
		case a.parameter != nil:
			e.Args = append(e.Args, a.parameter)
		}
	}
	if !complete || call.revised || call.result == nil {
		return nil
	}
	e.Shape, e.Needs, e.Condition = call.result.Shape, call.result.Needs, call.result.Condition
	return e.Inherit()
}

// isUnchanged reports whether a recursive call passes a parameter on as it is.
func (c *checker) isUnchanged(a *argument, node *syntax.Node) bool {
	if c.passedFunction(c.scope, node) != (callee{}) {
		return true
	}
	for s := c.scope; node.Kind == syntax.Name; {
		meaning := c.lookupIn(s, node.Text)
		if meaning == nil || meaning.argument == nil || meaning.argument.varies {
			return false
		}
		if meaning.argument == a {
			return true
		}
		s, node = meaning.argument.scope, meaning.argument.node
	}
	return false
}

// changed checks the new value that a recursive call gives an argument.
func (c *checker) changed(a *argument, node *syntax.Node) *tree.Expr {
	e := c.expr(node)
	if e == nil || a.parameter == nil {
		return nil
	}
	if !isSameShape(e.Shape, a.parameter.Shape) {
		return c.fail(node.Start(), "pass the whole, and an index into it", "%s is %s, and the function was called with %s", brief(node), e.Shape, a.parameter.Shape)
	}
	if e.Needs&^a.parameter.Needs != 0 {
		a.needs, a.call.revised = a.needs|e.Needs, true
	}
	return e
}

func isSameShape(a, b tree.Shape) bool {
	return a.Rows.Print == b.Rows.Print && a.Cols.Print == b.Cols.Print
}

// isInferring reports whether the result of a recursive function around the expression is still unknown.
// A choice then stands for whichever of its branches could be checked.
func (c *checker) isInferring() bool {
	for call := c.scope.call; call != nil; call = call.outer {
		if call.recursive && call.result == nil {
			return true
		}
	}
	return false
}

// revise takes in what a check of the body has shown, and reports whether it must be checked again.
func (call *invocation) revise(body *tree.Expr) bool {
	byValue := slices.ContainsFunc(call.arguments, func(a *argument) bool { return a.value != nil })
	switch {
	case byValue && body != nil && body.Needs&tree.Mean != 0 && !call.recursive:
		call.sampled = true
		for _, a := range call.arguments {
			a.value, a.parameter = nil, nil
		}
		return true
	case call.revised || !call.recursive:
		return call.revised
	case call.result == nil:
		call.result = new(*cmp.Or(body, tree.One)) // an empty loop can end it too, and then it is a number
		return !call.result.Shape.MovesFrom(call.firstSlot)
	case body != nil && body.Needs&^call.result.Needs != 0:
		call.result.Needs |= body.Needs
		return true
	}
	return false
}

func (c *checker) isSoundRecursion(call *invocation, name *syntax.Node, body *tree.Expr) bool {
	var alwaysRecurs func(*tree.Expr) bool
	alwaysRecurs = func(e *tree.Expr) bool {
		switch {
		case e.Op == tree.Recur && e.Slot == call.firstSlot:
			return true
		case e.Op == tree.IfElse:
			return alwaysRecurs(e.Args[0]) || alwaysRecurs(e.Args[1]) && alwaysRecurs(e.Args[2])
		case e.Op.IsPlain():
			return slices.ContainsFunc(e.Args, alwaysRecurs)
		}
		return e.Op.IsLogical() && alwaysRecurs(e.Args[0])
	}
	switch at := call.function.body.Start(); {
	case alwaysRecurs(body) || !slices.ContainsFunc(call.arguments, func(a *argument) bool { return a.varies }):
		c.fail(at, "change an argument in each call, and stop with ifelse, as in ifelse(n == 0, 1, n*f(n - 1))", "%s calls itself without end", name.Text)
	case !isSameShape(body.Shape, call.result.Shape) || body.Shape.MovesFrom(call.firstSlot):
		c.fail(at, "give every result one shape", "the result of %s changes shape as it calls itself", name.Text)
	default:
		return true
	}
	return false
}
