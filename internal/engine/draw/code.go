package draw

import (
	"math"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/external"
)

// Call takes a value from the code under test.
func (c *Case) Call(call external.Call) evidence.Value {
	return c.origin.Caller.OrDirectly()(call)
}

// IsProbe reports whether the case only serves to measure the rounding of another.
func (c *Case) IsProbe() bool { return c.origin.probe != nil }

// Require plays f on a copy of the case, and leaves the case if the copy leaves.
func (c *Case) Require(f func(again *Case)) {
	again := c.Again()
	met, err := again.Play(f)
	if c.Charge(again.charged); err != nil {
		panic(err)
	} else if !met {
		c.leave(again.exit, again.WhyLeft())
	}
}

// Insist takes back that the case is out of range for that reason, and makes it undefined. A region of such cases then keeps the claim from holding.
func (c *Case) Insist(reason string) {
	if c.exit == outOfRange && strings.HasSuffix(c.WhyLeft(), reason) {
		c.tested = c.tested[:len(c.tested)-1]
		c.Undefined(reason)
	}
}

// Strays reports whether an unbounded input has left the range of the usual cases.
func Strays(drawn []Input) bool {
	const usual = 1e4
	return slices.ContainsFunc(drawn, func(d Input) bool {
		return !d.Integer && d.isUnbounded() && slices.ContainsFunc(d.Data, func(x float64) bool {
			return math.Abs(x-d.simplest()) > usual || d.Logarithmic && x < 1/usual
		})
	})
}

// Through has f make the case's calls by way of another caller.
func (c *Case) Through(caller external.Caller, f func()) {
	defer func(previous external.Caller) { c.origin.Caller = previous }(c.origin.Caller)
	c.origin.Caller = caller
	f()
}

// passOnFault lets a fault of the code under test end the whole unit, as a Failure. A search passes over a case that
// panics, and would hide it.
func (c *Case) passOnFault(raised any) {
	switch raised := raised.(type) {
	case *external.Fault:
		panic(&evidence.Failure{Message: raised.Error(), Inputs: InputsOf(c.drawn), OfCode: true, Hung: raised.Hung})
	case *evidence.Failure:
		panic(raised)
	}
}

// catchFailure, when deferred, keeps a Failure from rapid, which would take it for a reason to draw again.
func catchFailure(into **evidence.Failure) {
	switch raised := recover().(type) {
	case nil:
	case *evidence.Failure:
		*into = raised
	default:
		panic(raised)
	}
}
