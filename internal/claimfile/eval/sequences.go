package eval

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A sequence is compiled once for a program.
type sequence[T any] struct {
	step  *tree.Step
	shape tree.Shape
	rules []rule[T]
}

type rule[T any] struct {
	first, last countCode[T]
	*function[T]
}

// progress holds the terms of a sequence that have been needed so far.
type progress[T any] struct {
	// ranges are those of the rules, and lowest the least index of all. It is empty before the first term is read.
	ranges [][2]int
	lowest int
	terms  []term[T]
	// next is the index that comes next in the natural order, and direction whether that rises or falls.
	next, direction int
	// busy counts the terms that are waiting for others.
	busy, entries int
}

type term[T any] struct {
	value       arith.Matrix[T]
	undefined   *arith.Undefined
	known, busy bool
}

// restart forgets the terms of a sequence, but keeps their memory.
func (f *Frame[T]) restart(slot int) {
	if s := f.progress[slot]; s != nil {
		f.stored -= s.entries
		*s = progress[T]{ranges: s.ranges[:0], terms: s.terms[:0]}
	}
}

func (p *Program[T]) term(e *tree.Expr) matrixCode[T] {
	step := e.Args[0].Step
	s := p.sequences[step.Slot]
	if s == nil {
		s = &sequence[T]{step: step, shape: e.Shape}
		p.sequences[step.Slot] = s
		for pieces := cmp.Or(p.definitions[step.Slot], step.Expr).Args; len(pieces) > 0; pieces = pieces[3:] {
			s.rules = append(s.rules, rule[T]{p.count(pieces[0]), p.count(pieces[1]), &function[T]{Expr: pieces[2], body: p.matrix(pieces[2].Args[0])}})
		}
	}
	index := p.count(e.Args[1])
	return func(f *Frame[T]) arith.Matrix[T] {
		at, state := index(f), f.progressOf(s)
		if k := at - state.lowest; 0 <= k && k < len(state.terms) && state.terms[k].known && state.terms[k].undefined == nil {
			return state.terms[k].value
		}
		if state.ruleOf(at) == -1 {
			panic(arith.Undefined{Reason: machine.NoSuchTerm})
		} else if max(at, state.next)-state.lowest > tree.MaxIterations {
			panic(machine.LimitError{What: "terms of a sequence", Limit: tree.MaxIterations})
		}
		state.terms = slices.Grow(state.terms, max(at-state.lowest+1-len(state.terms), 0))
		// The terms before it come first, so that no recursion is deep. One with no value matters only if it is read.
		for state.busy == 0 && (at-state.next)*state.direction > 0 {
			state.next += state.direction
			if _, undefined := f.termOf(s, state, state.next-state.direction); undefined != nil && undefined.Reason == arith.TooCostly {
				panic(*undefined)
			}
		}
		value, undefined := f.termOf(s, state, at)
		if undefined != nil {
			panic(*undefined)
		}
		return value
	}
}

func (f *Frame[T]) progressOf(s *sequence[T]) *progress[T] {
	state := f.progress[s.step.Slot]
	if state == nil {
		if f.progress == nil {
			f.progress = map[int]*progress[T]{}
		}
		state = &progress[T]{}
		f.progress[s.step.Slot] = state
	}
	if len(state.ranges) > 0 {
		return state
	}
	ranges := state.ranges
	for _, r := range s.rules {
		ranges = append(ranges, [2]int{r.first(f), r.last(f)})
	}
	state.ranges, state.lowest, state.next, state.direction = ranges, ranges[0][0], ranges[0][0], 1
	for _, span := range ranges {
		if span[0] <= span[1] && span[0] < state.lowest {
			state.lowest, state.direction = span[0], -1
		}
	}
	return state
}

// ruleOf returns the one that gives a term: −1 if none does, and −2 if several do.
func (state *progress[T]) ruleOf(index int) int {
	found := -1
	for i, span := range state.ranges {
		if index < span[0] || span[1] < index {
			continue
		} else if found >= 0 {
			return -2
		}
		found = i
	}
	return found
}

func (f *Frame[T]) termOf(s *sequence[T], state *progress[T], index int) (value arith.Matrix[T], undefined *arith.Undefined) {
	which, k := state.ruleOf(index), index-state.lowest
	switch {
	case which == -1:
		return value, &arith.Undefined{Reason: machine.NoSuchTerm}
	case which < 0:
		return value, &arith.Undefined{Reason: machine.DefinedTwice}
	case f.depth >= tree.MaxCallDepth:
		return value, &arith.Undefined{Reason: machine.TooDeep}
	case k >= len(state.terms):
		state.terms = append(state.terms, make([]term[T], k+1-len(state.terms))...)
	case state.terms[k].busy:
		return value, &arith.Undefined{Reason: machine.Cycle}
	}
	if !state.terms[k].known {
		state.terms[k].busy, state.busy = true, state.busy+1
		var t term[T]
		watched := f.watched
		f.watched = nil // a term is computed once, so its parts would come and go
		t.undefined = arith.Try(func() { t.value = f.nested(s.rules[which].function, []arith.Matrix[T]{f.Boxed(f.Int(index))}) })
		// A cycle may come from the order in which the terms were tried.
		t.known = t.undefined == nil || t.undefined.Reason != machine.Cycle || f.depth == 0
		state.terms[k], state.busy, f.watched = t, state.busy-1, watched
		if state.entries, f.stored = state.entries+len(t.value.Data), f.stored+len(t.value.Data); f.stored > tree.MaxStored {
			panic(machine.LimitError{What: "entries in the named matrices", Limit: tree.MaxStored})
		}
	}
	return state.terms[k].value, state.terms[k].undefined
}

// ShowSequences adds the terms that were computed to a counterexample, one in each row, as far as they are few.
func (f *Frame[T]) ShowSequences() {
	const mostEntries = 2000
	if f.progress == nil || !f.inputs.State().Showing() {
		return
	}
	for _, step := range f.program.claim.Steps {
		s, state := f.program.sequences[step.Slot], f.progress[step.Slot]
		if s == nil || state == nil || step.Action != tree.Define {
			continue
		}
		var rows arith.Matrix[T]
		first := state.lowest
		for _, t := range state.terms {
			if missing := !t.known || t.undefined != nil; missing && rows.Rows == 0 {
				first++
				continue
			} else if missing || len(rows.Data)+len(t.value.Data) > mostEntries {
				break
			}
			rows = arith.Matrix[T]{Rows: rows.Rows + 1, Cols: len(t.value.Data), Data: append(rows.Data, t.value.Data...)}
		}
		if len(rows.Data) > 0 {
			f.show(fmt.Sprintf("%s[%d‥%d]", step.Name, first, first+rows.Rows-1), rows, tree.ShapeOf(tree.Endless, s.shape.Length()))
		}
	}
}
