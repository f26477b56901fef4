// Package eval compiles a checked claim to closures, over any arithmetic.
package eval

import (
	"maps"
	"math/rand/v2"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/calculus"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/quadrature"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// A Program is one conclusion of a claim with the steps that lead to it. It may be used concurrently, through frames.
type Program[T any] struct {
	*arith.Algebra[T]
	vocabulary machine.Vocabulary[T]
	builtins   *builtin.Tables[T]
	claim      *tree.Claim
	// The steps that run once for a case, once for a size, and once for a draw of the random variables.
	perCase, perSize, perDraw []action[T]
	// stepsPerCase are those of the first, and perDrawAndSize those of the last that depend on the size too.
	stepsPerCase   []*tree.Step
	perDrawAndSize []action[T]
	// definitions holds the expression of each slot that has one.
	definitions map[int]*tree.Expr
	// functions holds those whose bodies are being compiled, by their first slot.
	functions map[int]*function[T]
	// expanding is the arithmetic again, if it is that kind. tracing says that the code feeds a quadrature.
	expanding Expanding[T]
	tracing   bool
	sequences map[int]*sequence[T]
	// differentiate compiles a derivative. It is set from outside, since a method cannot name the arithmetic of jets over its own.
	differentiate func(*tree.Expr) matrixCode[T]
	sides         []matrixCode[T]
	collect       action[T]
}

type (
	action[T any]     func(*Frame[T])
	numberCode[T any] func(*Frame[T]) T
	matrixCode[T any] func(*Frame[T]) arith.Matrix[T]
	countCode[T any]  func(*Frame[T]) int
)

func newProgram[T any](ar arith.Arithmetic[T], vocabulary machine.Vocabulary[T], claim *tree.Claim) *Program[T] {
	p := bareProgram(ar, vocabulary, claim)
	p.differentiate = func(e *tree.Expr) matrixCode[T] { return derivative(p, e) }
	return p
}

func bareProgram[T any](ar arith.Arithmetic[T], vocabulary machine.Vocabulary[T], claim *tree.Claim) *Program[T] {
	p := &Program[T]{Algebra: arith.Over(ar), vocabulary: vocabulary, builtins: builtin.For[T](), claim: claim}
	p.definitions, p.functions, p.sequences = map[int]*tree.Expr{}, map[int]*function[T]{}, map[int]*sequence[T]{}
	p.expanding, _ = ar.(Expanding[T])
	for _, step := range claim.Steps {
		if step.Action == tree.Define {
			p.definitions[step.Slot] = step.Expr
		}
	}
	return p
}

// Compile prepares a conclusion for evaluation.
func Compile[T any](ar arith.Arithmetic[T], vocabulary machine.Vocabulary[T], claim *tree.Claim, conclusion *tree.Conclusion) *Program[T] {
	p := newProgram(ar, vocabulary, claim)
	for _, step := range claim.Steps {
		if step.Action == tree.Grow {
			continue
		}
		switch act := p.step(step); {
		case step.Needs&tree.Chance != 0:
			if p.perDraw = append(p.perDraw, act); step.Needs&tree.Size != 0 {
				p.perDrawAndSize = append(p.perDrawAndSize, act)
			}
		case step.Needs&tree.Size != 0:
			p.perSize = append(p.perSize, act)
		default:
			p.perCase, p.stepsPerCase = append(p.perCase, act), append(p.stepsPerCase, step)
		}
	}
	for _, side := range conclusion.Sides() {
		p.sides = append(p.sides, p.matrix(side))
	}
	p.collect = p.collector(conclusion.Sides())
	return p
}

// Number compiles a part of the conclusion that is a number, and has no loop or expectation around it.
func (p *Program[T]) Number(e *tree.Expr) func(*Frame[T]) T { return p.number(e) }

// A Frame holds the values of one case. Its methods panic with an [arith.Undefined] where an expression has no value.
type Frame[T any] struct {
	machine.Machine[T]
	program *Program[T]
	// Numbers holds the variables that are scalars, by slot.
	Numbers  []T
	matrices []arith.Matrix[T]
	// terms counts those that each loop has taken.
	terms  []int
	inputs *domain.Inputs
	// rng draws the random variables, or else scores gives the normal score of each entry. With neither they are inputs of the case.
	rng    *rand.Rand
	scores func() float64

	// Rebuilt marks a frame whose case has been counted already. A false hypothesis then makes it [arith.Unmet].
	Rebuilt bool
	// Required, if not nil, collects what the hypotheses ask for, in place of testing them.
	Required *[]Requirement[T]
	// Moved, if not nil, gives the value of a real factor in place of the one that was drawn.
	Moved domain.Moved[T]
	// tied says that a comparison found its sides equal.
	tied bool
	// The state of a computed mean: the entry that is wanted, or its complement; the points so far; what the last one traced.
	entry, nodes int
	complement   bool
	outcomes     float64
	trace        quadrature.Trace
	normalLimits map[int]*normalLimit[T]
	// MetEndlessTail says that a computed mean of 0 may only have underflowed.
	MetEndlessTail bool

	calls[T]
	Searches
	// progress is that of each sequence, by slot, and derivatives holds the code of each.
	progress    map[int]*progress[T]
	derivatives map[*tree.Expr]matrixCode[T]
	// watched, if not nil, gathers the parts of a formula that show where it bends. nesting counts the lines around it.
	watched *[]calculus.Watched[T]
	nesting int
	// Evaluations counts those of the bodies of numerical operations, which are hard to foresee.
	Evaluations int

	noise           machine.Arena[float64]
	ofCase, ofSize  machine.Mark
	size, stored    int
	moments, means  []float64
	recipes         []recipe
	runningAverages map[int]*average[T]
}

// NewFrame returns a frame that has yet to [Frame.Start].
func (p *Program[T]) NewFrame(inputs *domain.Inputs) *Frame[T] {
	slots := p.claim.Slots
	return &Frame[T]{
		Machine: machine.Machine[T]{Algebra: p.Algebra, Vocabulary: p.vocabulary}, program: p, inputs: inputs,
		Numbers: make([]T, slots), matrices: make([]arith.Matrix[T], slots), terms: make([]int, slots),
	}
}

// translated returns a frame of another program, with the same values.
func translated[T, U any](f *Frame[T], p *Program[U], convert func([]T) []U) *Frame[U] {
	g := p.NewFrame(f.inputs)
	g.Numbers, g.missing, g.depth, g.nesting, g.Turns, g.Searches = convert(f.Numbers), maps.Clone(f.missing), f.depth, f.nesting, f.Turns, f.Searches
	for slot, a := range f.matrices {
		if a.Rows+a.Cols > 0 {
			g.matrices[slot] = arith.Matrix[U]{Rows: a.Rows, Cols: a.Cols, Data: convert(a.Data)}
		}
	}
	return g
}

// resumed takes over the counts of a frame that was translated from f.
func resumed[T, U any](f *Frame[T], g *Frame[U]) {
	f.Turns, f.Searches, f.Evaluations = g.Turns, g.Searches, f.Evaluations+g.Evaluations
}

// Start draws the inputs of a case, and runs the steps that need nothing else. It returns f.
func (f *Frame[T]) Start() *Frame[T] {
	return f.StartWatching(func(*tree.Step) {})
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
	f.Numbers[f.program.claim.Grow.Slot] = size
	f.runPerSize()
}

func (f *Frame[T]) runPerSize() {
	f.Arena.Release(f.ofCase)
	f.size, f.Turns, f.recipes, f.runningAverages = 0, 0, nil, nil
	f.run(f.program.perSize)
	f.ofSize = f.Arena.Mark()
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
	f.Arena.Release(f.ofSize)
	f.noise.Release(machine.Mark{})
	f.Turns = 0
}

// Side evaluates one of [tree.Conclusion.Sides]. The next draw overwrites it.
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

// set stores a value in a step's slot.
func (f *Frame[T]) set(step *tree.Step, a arith.Matrix[T]) {
	if f.stored += len(a.Data) - len(f.matrices[step.Slot].Data); f.stored > tree.MaxStored {
		panic(machine.LimitError{What: "entries in the named matrices", Limit: tree.MaxStored})
	}
	f.bind(step.Slot, a)
}

// bind gives a slot a value, whether it is read as a number or as a matrix.
func (f *Frame[T]) bind(slot int, a arith.Matrix[T]) {
	if f.matrices[slot] = a; len(a.Data) > 0 {
		f.Numbers[slot] = a.Data[0]
	}
}

// StartWatching is [Frame.Start], and tells of each step before the next one runs.
func (f *Frame[T]) StartWatching(after func(*tree.Step)) *Frame[T] {
	for i, act := range f.program.perCase {
		act(f)
		after(f.program.stepsPerCase[i])
	}
	f.ofCase, f.ofSize = f.Arena.Mark(), f.Arena.Mark()
	return f
}
