package eval

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Inputs draws the factors of a case, and remembers them, so that the case can be rebuilt at another precision.
type Inputs struct {
	Case  *oracles.Case
	drawn []factor
	// tested are the hypotheses that have been counted.
	tested []*checker.Step
	// OnBoundary says that a number lies at an end of its interval.
	OnBoundary bool
}

type factor struct {
	name string
	data []float64
}

// factor returns the entries drawn under a name, and draws them if there are none yet.
func (in *Inputs) factor(name string, entries int, draw func() []float64) []float64 {
	i := slices.IndexFunc(in.drawn, func(f factor) bool { return f.name == name })
	if i < 0 {
		i, in.drawn = len(in.drawn), append(in.drawn, factor{name, draw()})
	}
	arith.Require(len(in.drawn[i].data) == entries, "a size that depends on the precision")
	return in.drawn[i].data
}

func (in *Inputs) number(name string, draw func() float64) float64 {
	return in.factor(name, 1, func() []float64 { return []float64{draw()} })[0]
}

func (in *Inputs) array(name string, rows, cols int, asList bool) []float64 {
	return in.factor(name, entriesOf(rows, cols), func() []float64 {
		if asList {
			return in.Case.Vector(name, rows)
		}
		return in.Case.Matrix(name, rows, cols).RawMatrix().Data
	})
}

// assume counts a hypothesis once, however often the case is rebuilt.
func (in *Inputs) assume(step *checker.Step, met bool) {
	if !met || !slices.Contains(in.tested, step) {
		in.tested = append(in.tested, step)
		in.Case.Assume(step.Name, met)
	}
}

func (p *Program[T]) step(step *checker.Step) action[T] {
	switch {
	case step.Action == checker.Draw:
		return p.input(step)
	case step.Action == checker.Sample:
		return p.sample(step)
	case step.Action == checker.Assume:
		holds := p.test(step.Expr)
		if step.Needs&checker.Size != 0 { // it says where the ladder may start
			return func(f *Frame[T]) { arith.Require(holds(f), "a size at which "+step.Name+" is false") }
		}
		return func(f *Frame[T]) { f.inputs.assume(step, holds(f)) }
	case step.Shape.Scalar():
		value, slot := p.number(step.Expr), step.Slot
		return func(f *Frame[T]) { f.Numbers[slot] = value(f) }
	}
	value := p.matrix(step.Expr)
	return func(f *Frame[T]) { f.set(step, value(f)) }
}

// show adds a value that was built from factors to a counterexample.
func (f *Frame[T]) show(name string, a arith.Matrix[T], shape checker.Shape) {
	if f.inputs.Case.Showing() {
		rounded := arith.NewMatrix[float64](a.Rows, a.Cols)
		for i, x := range a.Data {
			rounded.Data[i] = f.program.Float64(x)
		}
		f.inputs.Case.Show(name, ValueOf(rounded, shape))
	}
}

// ValueOf views a matrix as the number, list or matrix that its shape says it is in every case.
func ValueOf(a arith.Matrix[float64], shape checker.Shape) oracles.Value {
	switch {
	case shape.Scalar():
		return oracles.Value{Data: a.Data}
	case shape.Column():
		return oracles.List(a.Data)
	}
	return oracles.Value{Rows: a.Rows, Cols: a.Cols, Data: a.Data}
}
