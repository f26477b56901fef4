package eval

import (
	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A function is a compiled Lambda.
type function[T any] struct {
	*tree.Expr
	body matrixCode[T]
	// branches says that its results are kept, since it would otherwise find each many times.
	branches bool
	// adopted says that it is being compiled by another program, and by this one only once it is called here.
	adopted bool
}

// adopt lets a program call the functions within which it was made. Their results are not kept.
func adopt[T, U any](p *Program[T], functions map[int]*function[U]) {
	for slot, outer := range functions {
		p.functions[slot] = &function[T]{Expr: outer.Expr, adopted: true}
	}
}

// calls is the state of a frame's functions.
type calls[T any] struct {
	// missing holds why an argument has no value, by the slot of its parameter. That matters only if it is read.
	missing map[int]*arith.Undefined
	// results are those of the functions that branch, by their first slot, since the outermost call.
	results map[int]map[counters]arith.Matrix[T]
	// suspended holds the slots of the calls that wait for another.
	suspended []slotState[T]
	depth     int
	// Unforeseen counts the calls that no estimate of the work allowed for.
	Unforeseen int
}

// counters are the arguments of a call, where those are few and whole.
type counters [4]int

type slotState[T any] struct {
	number  T
	matrix  arith.Matrix[T]
	terms   int
	missing *arith.Undefined
}

func (p *Program[T]) parameter(e *tree.Expr) code[T] {
	slot := e.Slot
	require := func(f *Frame[T]) {
		if undefined := f.missing[slot]; undefined != nil {
			panic(*undefined)
		}
	}
	if e.Shape.IsScalar() {
		return code[T]{number: func(f *Frame[T]) T { require(f); return f.Numbers[slot] }}
	}
	return code[T]{matrix: func(f *Frame[T]) arith.Matrix[T] { require(f); return f.matrices[slot] }}
}

func (f *Frame[T]) pass(parameter *tree.Expr, value arith.Matrix[T], missing *arith.Undefined) {
	f.bind(parameter.Slot, value)
	f.noteMissing(parameter.Slot, missing)
}

func (c *calls[T]) noteMissing(slot int, missing *arith.Undefined) {
	if missing != nil && c.missing == nil {
		c.missing = map[int]*arith.Undefined{}
	}
	if c.missing != nil {
		c.missing[slot] = missing
	}
}

// invoke compiles the outermost call of a function.
func (p *Program[T]) invoke(e *tree.Expr) matrixCode[T] {
	callee := &function[T]{Expr: e.Args[0], branches: e.Args[0].Branches()}
	p.functions[callee.Slot] = callee
	callee.body = p.matrix(callee.Args[0])
	args := tree.Map(e.Args[1:], p.matrix)
	return func(f *Frame[T]) arith.Matrix[T] {
		values, missing := make([]arith.Matrix[T], len(args)), make([]*arith.Undefined, len(args))
		for i, arg := range args {
			missing[i] = arith.Try(func() { values[i] = arg(f) })
			if missing[i] != nil && e.Args[i+1].Needs&tree.Mean != 0 {
				panic(*missing[i]) // the expectations after it would be read out of order
			}
		}
		for i, parameter := range callee.Parameters {
			f.pass(parameter, values[i], missing[i])
		}
		if callee.branches {
			defer f.keepResults(callee.Slot)()
		}
		return callee.body(f)
	}
}

// keepResults starts those of a function afresh, until the returned function is called.
func (c *calls[T]) keepResults(slot int) (forget func()) {
	if c.results == nil {
		c.results = map[int]map[counters]arith.Matrix[T]{}
	}
	earlier := c.results[slot]
	c.results[slot] = map[counters]arith.Matrix[T]{}
	return func() { c.results[slot] = earlier }
}

// recur compiles a call within the function's own body.
func (p *Program[T]) recur(e *tree.Expr) matrixCode[T] {
	callee, args := p.functions[e.Slot], tree.Map(e.Args, p.matrix)
	if callee.adopted {
		callee.adopted = false
		callee.body = p.matrix(callee.Args[0])
	}
	return func(f *Frame[T]) arith.Matrix[T] {
		values := f.values(args)
		if !callee.branches || f.results[callee.Slot] == nil {
			return f.nested(callee, values)
		}
		key, whole := f.counters(callee, values)
		if !whole {
			f.Unforeseen++
			return f.nested(callee, values)
		}
		result, known := f.results[callee.Slot][key]
		if !known {
			result = f.nested(callee, values)
			f.results[callee.Slot][key] = result
		}
		return result
	}
}

func (f *Frame[T]) counters(callee *function[T], values []arith.Matrix[T]) (key counters, whole bool) {
	if len(values) > len(key) {
		return key, false
	}
	for i, value := range values {
		if !callee.Parameters[i].Shape.IsScalar() {
			return key, false
		}
		if key[i], whole = f.Whole(value.Data[0]); !whole {
			return key, false
		}
	}
	return key, true
}

// nested runs a function while another call of it waits.
func (f *Frame[T]) nested(callee *function[T], values []arith.Matrix[T]) arith.Matrix[T] {
	defer f.resume(callee, len(f.suspended), f.Arena.Mark())
	for slot := callee.Slot; slot < callee.Slot+callee.Slots; slot++ {
		f.suspended = append(f.suspended, slotState[T]{f.Numbers[slot], f.matrices[slot], f.terms[slot], f.missing[slot]})
	}
	if f.depth++; f.depth > tree.MaxCallDepth {
		panic(machine.LimitError{What: "calls of a function within one another", Limit: tree.MaxCallDepth})
	}
	f.Spend(1)
	for i, parameter := range callee.Parameters {
		f.pass(parameter, values[i], nil)
	}
	return callee.body(f).Clone()
}

func (f *Frame[T]) resume(callee *function[T], from int, before machine.Mark) {
	for i, state := range f.suspended[from:] {
		slot := callee.Slot + i
		f.Numbers[slot], f.matrices[slot], f.terms[slot] = state.number, state.matrix, state.terms
		f.noteMissing(slot, state.missing)
	}
	f.suspended = f.suspended[:from]
	f.depth--
	f.Arena.Release(before)
}

// apply compiles a function of each entry of a matrix.
func (p *Program[T]) apply(e *tree.Expr) matrixCode[T] {
	entries, body, slot, symmetric := p.matrix(e.Args[0]), p.number(e.Args[1].Args[0]), e.Args[1].Parameters[0].Slot, e.Symmetric
	return func(f *Frame[T]) arith.Matrix[T] {
		a := entries(f)
		out := f.Alloc(a.Rows, a.Cols)
		before := f.Arena.Mark()
		for i := range a.Rows {
			for j, x := range a.Row(i) {
				if symmetric && j > i {
					break
				}
				f.Numbers[slot] = x
				y := body(f)
				if out.Set(i, j, y); symmetric {
					out.Set(j, i, y)
				}
				f.Arena.Release(before)
			}
		}
		return out
	}
}
