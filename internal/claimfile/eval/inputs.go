package eval

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Inputs draws the factors of a case, and remembers them, so that the case can be rebuilt at another precision.
type Inputs struct {
	Case  *oracles.Case
	drawn []factor
	// Confirmable says that a doubtful evaluation will be repeated at a higher precision.
	Confirmable bool
	// OnBoundary says that a number lies at an end of its interval.
	OnBoundary bool
}

type factor struct {
	name string
	data []float64
	// bounds are those of a real factor, and both 0 for any other.
	bounds [2]float64
}

// A Place is one entry of a factor.
type Place struct {
	Name  string
	Entry int
	Value float64
}

// Free lists the entries of the real factors that a tiny relative change would keep in their domain, and would change.
func (in *Inputs) Free() (places []Place) {
	for _, f := range in.drawn {
		for k, x := range f.data {
			if f.bounds[0] < x && x < f.bounds[1] && x != 0 && !in.Case.Pinned(f.name) {
				places = append(places, Place{f.name, k, x})
			}
		}
	}
	return places
}

// real returns the entries of a real factor, which is drawn if it is new, in the frame's arithmetic.
func (f *Frame[T]) real(name string, entries int, bounds [2]float64, draw func() []float64) (drawn []float64, values []T) {
	in, known := f.inputs, len(f.inputs.drawn)
	if drawn = in.factor(name, entries, draw); len(in.drawn) > known {
		in.drawn[known].bounds = bounds
	}
	if f.Moved != nil {
		return drawn, f.Moved(name, drawn)
	}
	return drawn, f.program.Floats(drawn)
}

var (
	allReals  = [2]float64{math.Inf(-1), math.Inf(1)}
	positives = [2]float64{0, math.Inf(1)}
)

// factor returns the entries drawn under a name, and draws them if there are none yet.
func (in *Inputs) factor(name string, entries int, draw func() []float64) []float64 {
	i := slices.IndexFunc(in.drawn, func(f factor) bool { return f.name == name })
	if i < 0 {
		i, in.drawn = len(in.drawn), append(in.drawn, factor{name: name, data: draw()})
	}
	arith.Require(len(in.drawn[i].data) == entries, "a size that depends on the precision")
	return in.drawn[i].data
}

func (in *Inputs) number(name string, draw func() float64) float64 {
	return in.factor(name, 1, func() []float64 { return []float64{draw()} })[0]
}

func (f *Frame[T]) array(name string, rows, cols int, asList bool) arith.Matrix[T] {
	_, values := f.real(name, entriesOf(rows, cols), allReals, func() []float64 {
		if asList {
			return f.inputs.Case.Vector(name, rows)
		}
		return f.inputs.Case.Matrix(name, rows, cols).RawMatrix().Data
	})
	return arith.Matrix[T]{Rows: rows, Cols: cols, Data: values}
}

func (p *Program[T]) step(step *checker.Step) action[T] {
	switch {
	case step.Action == checker.Draw:
		return p.input(step)
	case step.Action == checker.Sample:
		return p.sample(step)
	case step.Action == checker.Assume:
		return p.hypothesis(step)
	case step.Shape.Scalar():
		value, slot := p.number(step.Expr), step.Slot
		return func(f *Frame[T]) { f.Numbers[slot] = value(f) }
	}
	value := p.matrix(step.Expr)
	return func(f *Frame[T]) { f.set(step, value(f)) }
}

// show adds a value that was built from factors to a counterexample.
func (f *Frame[T]) show(name string, a arith.Matrix[T], shape checker.Shape) {
	if f.inputs.Case.Showing() && f.Required == nil {
		f.inputs.Case.Show(name, ValueOf(arith.Matrix[float64]{Rows: a.Rows, Cols: a.Cols, Data: f.program.rounded(a.Data)}, shape))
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
