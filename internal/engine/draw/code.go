package draw

import (
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/external"
)

// Call takes a value from the code under test.
func (c *Case) Call(call external.Call) evidence.Value {
	if c.origin.Caller == nil {
		return external.Directly(call)
	}
	return c.origin.Caller(call)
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
