// Package external calls the user's own code: a Python file, any program, or a Go function.
// Whatever goes wrong in it becomes a [Fault].
package external

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// An Argument is a number, a list or a matrix. Whole marks a number that is an integer in every case.
type Argument struct {
	evidence.Value
	Whole bool
}

// A Call asks a function for one value.
type Call struct {
	Function *Function
	// Site tells apart the places of a claim that call code.
	Site      int
	Arguments []Argument
	// Seed is given to a function that is random.
	Seed uint32
	// Rows and Cols are those of the [evidence.Value] that is wanted.
	Rows, Cols int
	// Patience, if not 0, takes the place of the code's timeout.
	Patience time.Duration
}

// A Caller answers calls. It panics with a [*Fault] if it cannot.
type Caller func(Call) evidence.Value

// Directly is the Caller that sends each call by itself.
func Directly(call Call) evidence.Value { return send([]Call{call})[0].get() }

// OrDirectly stands in for a nil Caller.
func (c Caller) OrDirectly() Caller {
	if c == nil {
		return Directly
	}
	return c
}

// A Function is one that the code offers.
type Function struct {
	Name string
	// Random says that it takes a seed.
	Random bool
	host   host
}

// A host runs functions.
type host interface {
	// answer makes the calls in turn, up to the first that goes wrong.
	answer(calls []Call) ([]evidence.Value, *Fault)
}

// A Fault is what went wrong in one call.
type Fault struct {
	// Problem is one line. Trace is the traceback, or the last words of a worker.
	Problem, Trace string
	// Hung says that the call was given up, and Died that it took its worker with it.
	Hung, Died bool
}

func (f *Fault) Error() string { return strings.TrimSpace(f.Problem + "\n" + f.Trace) }

func hang(waited time.Duration, trace string) *Fault {
	return &Fault{Problem: fmt.Sprintf("gave no answer within %s", waited), Trace: trace, Hung: true}
}

// in makes a fault that says what happened into one that says to which call.
func (f Fault) in(call Call) *Fault {
	f.Problem = call.String() + " " + f.Problem
	return &f
}

// String writes the call in brief.
func (c Call) String() string {
	const mostEntries = 6
	var arguments []string
	for _, a := range c.Arguments {
		if len(a.Data) > mostEntries {
			arguments = append(arguments, shapeOf(a.Rows, a.Cols))
		} else {
			arguments = append(arguments, a.String())
		}
	}
	if c.Function.Random {
		arguments = append(arguments, fmt.Sprint("seed=", c.Seed))
	}
	return c.Function.Name + "(" + strings.Join(arguments, ", ") + ")"
}

func shapeOf(rows, cols int) string {
	switch {
	case cols > 0:
		return fmt.Sprintf("a %d×%d matrix", rows, cols)
	case rows > 0:
		return fmt.Sprintf("a vector of length %d", rows)
	}
	return "a number"
}

// accept gives a value the wanted shape. As in a claim file, a column is a vector and a single entry is a number.
func (c Call) accept(v evidence.Value) answer {
	refuse := func(problem string) answer { return answer{fault: Fault{Problem: problem}.in(c)} }
	asRow := c.Rows == 1 && v.Cols == 0
	switch {
	case len(v.Data) == 0:
		return refuse("returned no entries, and the claim needs " + shapeOf(c.Rows, c.Cols))
	case len(v.Data) != max(c.Rows, 1)*max(c.Cols, 1) || max(v.Cols, 1) != max(c.Cols, 1) && !asRow:
		return refuse("returned the wrong shape: " + shapeOf(v.Rows, v.Cols) + ", and the claim needs " + shapeOf(c.Rows, c.Cols))
	case slices.ContainsFunc(v.Data, math.IsNaN):
		return refuse("returned NaN")
	case !v.Finite():
		return refuse("returned an infinity")
	}
	return answer{value: evidence.Value{Rows: c.Rows, Cols: c.Cols, Data: v.Data}}
}

type answer struct {
	value evidence.Value
	fault *Fault
}

func (a answer) get() evidence.Value {
	if a.fault != nil {
		panic(a.fault)
	}
	return a.value
}

// send answers calls to one host, up to the first that it could not make.
func send(calls []Call) []answer {
	values, fault := calls[0].Function.host.answer(calls)
	answers := make([]answer, len(values), len(values)+1)
	for i, v := range values {
		answers[i] = calls[i].accept(v)
	}
	if fault != nil {
		answers = append(answers, answer{fault: fault.in(calls[len(values)])})
	}
	return answers
}

// Try runs f, and returns the fault of the code if it had one.
func Try(f func()) (fault *Fault) {
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case *Fault:
			fault = raised
		default:
			panic(raised)
		}
	}()
	f()
	return nil
}
