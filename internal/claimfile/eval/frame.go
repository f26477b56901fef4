// Package eval compiles a checked claim to closures, over any arithmetic.
package eval

import (
	"fmt"
	"math/rand/v2"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/quadrature"
)

// A Program is one conclusion of a claim with the steps that lead to it. It may be used concurrently, through frames.
type Program[T any] struct {
	*arith.Algebra[T]
	vocabulary Vocabulary[T]
	claim      *checker.Claim
	// The steps that run once for a case, once for a size, and once for a draw of the random variables.
	perCase, perSize, perDraw []action[T]
	// definitions holds the expression of each slot that has one.
	definitions map[int]*checker.Expr
	// expanding is the arithmetic again, if it is that kind. tracing says that the code feeds a quadrature.
	expanding Expanding[T]
	tracing   bool
	sides     []matrixCode[T]
	collect   action[T]
}

type (
	action[T any]     func(*Frame[T])
	numberCode[T any] func(*Frame[T]) T
	matrixCode[T any] func(*Frame[T]) arith.Matrix[T]
	countCode[T any]  func(*Frame[T]) int
)

func newProgram[T any](ar arith.Arithmetic[T], vocabulary Vocabulary[T], claim *checker.Claim) *Program[T] {
	p := &Program[T]{Algebra: arith.Over(ar), vocabulary: vocabulary, claim: claim, definitions: map[int]*checker.Expr{}}
	p.expanding, _ = ar.(Expanding[T])
	for _, step := range claim.Steps {
		if step.Action == checker.Define {
			p.definitions[step.Slot] = step.Expr
		}
	}
	return p
}

// Compile prepares a conclusion for evaluation.
func Compile[T any](ar arith.Arithmetic[T], vocabulary Vocabulary[T], claim *checker.Claim, conclusion *checker.Conclusion) *Program[T] {
	p := newProgram(ar, vocabulary, claim)
	for _, step := range claim.Steps {
		stage := &p.perCase
		switch {
		case step.Action == checker.Grow:
			continue
		case step.Needs&checker.Chance != 0:
			stage = &p.perDraw
		case step.Needs&checker.Size != 0:
			stage = &p.perSize
		}
		*stage = append(*stage, p.step(step))
	}
	for _, side := range conclusion.Sides() {
		p.sides = append(p.sides, p.matrix(side))
	}
	p.collect = p.collector(conclusion.Sides())
	return p
}

// Number compiles a part of the conclusion that is a number, and has no loop or expectation around it.
func (p *Program[T]) Number(e *checker.Expr) func(*Frame[T]) T { return p.number(e) }

// A Frame holds the values of one case. Its methods panic with an [arith.Undefined] where an expression has no value.
type Frame[T any] struct {
	program *Program[T]
	// Numbers holds the variables that are scalars, by slot.
	Numbers  []T
	matrices []arith.Matrix[T]
	// terms counts those that each loop has taken.
	terms  []int
	inputs *Inputs
	// rng draws the random variables, or else scores gives the normal score of each entry. With neither they are inputs of the case.
	rng    *rand.Rand
	scores func() float64

	// Rebuilt marks a frame whose case has been counted already. A false hypothesis then makes it [arith.Unmet].
	Rebuilt bool
	// Required, if not nil, collects what the hypotheses ask for, in place of testing them.
	Required *[]Requirement[T]
	// Moved, if not nil, gives the value of a real factor in place of the one that was drawn.
	Moved func(name string, drawn []float64) []T
	// tied says that a comparison found its sides equal.
	tied bool
	// The state of a computed mean: the entry that is wanted, or its complement; the points so far; what the last one traced.
	entry, nodes int
	complement   bool
	outcomes     float64
	trace        quadrature.Trace
	normalLimits map[int]*normalLimit[T]

	arena               arena[T]
	noise               arena[float64]
	ofCase, ofSize      mark
	size, turns, stored int
	moments, means      []float64
	recipes             []recipe
	runningAverages     map[int]*average[T]
}

// NewFrame returns a frame that has yet to [Frame.Start].
func (p *Program[T]) NewFrame(inputs *Inputs) *Frame[T] {
	slots := p.claim.Slots
	return &Frame[T]{program: p, inputs: inputs, Numbers: make([]T, slots), matrices: make([]arith.Matrix[T], slots), terms: make([]int, slots)}
}

// Start draws the inputs of a case, and runs the steps that need nothing else. It returns f.
func (f *Frame[T]) Start() *Frame[T] {
	f.run(f.program.perCase)
	f.ofCase, f.ofSize = f.arena.mark(), f.arena.mark()
	return f
}

func (f *Frame[T]) run(actions []action[T]) {
	for _, act := range actions {
		act(f)
	}
}

// Grow moves to a size on the ladder.
func (f *Frame[T]) Grow(size int) {
	if size == f.size {
		return
	}
	f.growTo(f.program.Int(size))
	f.size = size
}

func (f *Frame[T]) growTo(size T) {
	f.arena.release(f.ofCase)
	f.size, f.turns, f.recipes, f.runningAverages = 0, 0, nil, nil
	f.Numbers[f.program.claim.Grow.Slot] = size
	f.run(f.program.perSize)
	f.ofSize = f.arena.mark()
}

// Draw gives the random variables new values. With no rng, they are drawn once, as inputs of the case.
func (f *Frame[T]) Draw(rng *rand.Rand) {
	f.rewind()
	f.rng, f.scores = rng, nil
	f.run(f.program.perDraw)
}

// DrawAt gives each entry of the random variables, in turn, the value that has the next standard normal score.
func (f *Frame[T]) DrawAt(scores func() float64) {
	f.rewind()
	f.rng, f.scores = nil, scores
	f.run(f.program.perDraw)
}

func (f *Frame[T]) rewind() {
	f.arena.release(f.ofSize)
	f.noise.release(mark{})
	f.turns = 0
}

// Side evaluates one of [checker.Conclusion.Sides]. The next draw overwrites it.
func (f *Frame[T]) Side(i int) arith.Matrix[T] { return f.program.sides[i](f) }

// Moments appends, for the present draw, the values whose expectations the sides need.
func (f *Frame[T]) Moments(values []float64) []float64 {
	f.moments = values
	f.program.collect(f)
	return f.moments
}

// Expect supplies the expectations of [Frame.Moments], for one evaluation of the sides in order.
func (f *Frame[T]) Expect(means []float64) {
	f.rewind()
	f.means = means
}

// A LimitError is the panic of an evaluation that passes one of the checker's limits after all.
type LimitError struct {
	What  string
	Limit int
}

func (e LimitError) Error() string {
	return fmt.Sprintf("more than the limit of %d %s", e.Limit, e.What)
}

// spend counts turns of loops.
func (f *Frame[T]) spend(turns int) {
	// Triangular loops are foreseen only roughly, so the limit here leaves them room.
	if f.turns += turns; f.turns > 4*checker.MaxIterations {
		panic(LimitError{"turns of a loop in one evaluation", checker.MaxIterations})
	}
}

const (
	noEntries   = "a matrix with no entries"
	outOfBounds = "an index out of range"
)

// Structural lists the reasons for which an expression has no value at any precision.
var Structural = []string{noEntries, outOfBounds, shapesDiffer, emptyLoop}

func entriesOf(rows, cols int) int {
	arith.Require(rows > 0 && cols > 0, noEntries)
	if rows > checker.MaxEntries || cols > checker.MaxEntries || rows*cols > checker.MaxEntries {
		panic(LimitError{"entries in a matrix", checker.MaxEntries})
	}
	return rows * cols
}

// alloc returns a matrix whose entries are all still to be set.
func (f *Frame[T]) alloc(rows, cols int) arith.Matrix[T] {
	if rows <= 0 || cols <= 0 { // an empty slice, or what was made of one
		return arith.Matrix[T]{Rows: max(rows, 0), Cols: max(cols, 0)}
	}
	return arith.Matrix[T]{Rows: rows, Cols: cols, Data: f.arena.take(entriesOf(rows, cols))}
}

func (f *Frame[T]) zeros(rows, cols int) arith.Matrix[T] {
	a := f.alloc(rows, cols)
	clear(a.Data)
	return a
}

func (f *Frame[T]) copyOf(a arith.Matrix[T]) arith.Matrix[T] {
	out := f.alloc(a.Rows, a.Cols)
	copy(out.Data, a.Data)
	return out
}

// set stores a value in a step's slot.
func (f *Frame[T]) set(step *checker.Step, a arith.Matrix[T]) {
	if f.stored += len(a.Data) - len(f.matrices[step.Slot].Data); f.stored > checker.MaxStored {
		panic(LimitError{"entries in the named matrices", checker.MaxStored})
	}
	if f.matrices[step.Slot] = a; len(a.Data) > 0 {
		f.Numbers[step.Slot] = a.Data[0]
	}
}

const shapesDiffer = "shapes that do not match"

func requireSameShape[T any](a, b arith.Matrix[T]) {
	arith.Require(a.Rows == b.Rows && a.Cols == b.Cols, shapesDiffer)
}

func square[T any](a arith.Matrix[T]) arith.Matrix[T] {
	arith.Require(a.Rows == a.Cols, shapesDiffer)
	return nonEmpty(a)
}

func nonEmpty[T any](a arith.Matrix[T]) arith.Matrix[T] {
	arith.Require(len(a.Data) > 0, noEntries)
	return a
}
