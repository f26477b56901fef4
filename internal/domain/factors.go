// Package domain builds the members of each domain, once, for Go claims and claim files alike.
//
// Every member is built from factors that are exact in float64 and free of constraints. Built again in another
// arithmetic, it lies in its domain to the precision of that arithmetic, as a rounded copy would not.
package domain

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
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

// State is the case as the engine sees it.
func (in *Inputs) State() *draw.Case { return (*draw.Case)(in.Case) }

type factor struct {
	name string
	data []float64
	// bounds are those of a real factor, and both 0 for any other.
	bounds [2]float64
}

var (
	allReals  = [2]float64{math.Inf(-1), math.Inf(1)}
	positives = [2]float64{0, math.Inf(1)}
)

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

// Factor returns the entries drawn under a name, and draws them if there are none yet.
func (in *Inputs) Factor(name string, entries int, draw func() []float64) []float64 {
	i := slices.IndexFunc(in.drawn, func(f factor) bool { return f.name == name })
	if i < 0 {
		i, in.drawn = len(in.drawn), append(in.drawn, factor{name: name, data: draw()})
	}
	arith.Require(len(in.drawn[i].data) == entries, "a size that depends on the precision")
	return in.drawn[i].data
}

// Moved gives the values of a real factor in place of those that were drawn.
type Moved[T any] func(name string, drawn []float64) []T

// A Member is one that is about to be drawn, in the arithmetic of T. Its methods are the domains.
type Member[T any] struct {
	*arith.Algebra[T]
	Inputs *Inputs
	// Moved may be nil.
	Moved Moved[T]
	// Chart, if not nil, takes the place of the case: it gives the next free coordinates of a search, which reach every member.
	Chart      func(count int) []T
	Name       string
	Rows, Cols int
	// IsNumber and IsList say that it is stored as such. Otherwise it is a matrix, even of one column.
	IsNumber, IsList bool
	// moderate keeps a positive factor to its usual range, since no higher precision could confirm a case beyond it.
	moderate bool
}

// InFloat64 is a matrix that a Go claim draws.
func InFloat64(c *oracles.Case, name string, rows, cols int) Member[float64] {
	return Member[float64]{Algebra: arith.Float64, Inputs: &Inputs{Case: c}, Name: name, Rows: rows, Cols: cols, moderate: true}
}

// Part is the factor of a member that has a suffix to its name.
func (m Member[T]) Part(suffix string) Member[T] {
	if m.Chart == nil {
		m.Name += suffix
	}
	return m
}

// Number is a factor that is one.
func (m Member[T]) Number(suffix string) Member[T] {
	m.Rows, m.Cols, m.IsNumber = 1, 1, true
	return m.Part(suffix)
}

// List is a factor that is one, of a length of its own.
func (m Member[T]) List(suffix string, length int) Member[T] {
	m.Rows, m.Cols, m.IsNumber, m.IsList = length, 1, false, true
	return m.Part(suffix)
}

// Table is a factor that is a matrix, of a shape of its own.
func (m Member[T]) Table(suffix string, rows, cols int) Member[T] {
	m.Rows, m.Cols, m.IsNumber, m.IsList = rows, cols, false, false
	return m.Part(suffix)
}

// real returns the entries of a real factor as drawn, and in the member's arithmetic. Those must not be changed.
func (m Member[T]) real(bounds [2]float64, draw func() []float64) (drawn []float64, values arith.Matrix[T]) {
	if m.Chart != nil {
		var ends Ends[T]
		for i, bound := range bounds {
			if !math.IsInf(bound, 0) {
				ends[i] = new(m.Float(bound))
			}
		}
		return nil, m.charted(ends)
	}
	known := len(m.Inputs.drawn)
	if drawn = m.Inputs.Factor(m.Name, m.Rows*m.Cols, draw); len(m.Inputs.drawn) > known {
		m.Inputs.drawn[known].bounds = bounds
	}
	if m.Moved != nil {
		return drawn, m.shaped(m.Moved(m.Name, drawn))
	}
	return drawn, m.shaped(m.Floats(drawn))
}

// charted folds free coordinates smoothly into an interval, so that an optimum at an end is one like any other.
func (m Member[T]) charted(ends Ends[T]) arith.Matrix[T] {
	return arith.Map(m.shaped(m.Chart(m.Rows*m.Cols)), func(z T) T {
		switch low, high := ends[0], ends[1]; {
		case low != nil && high != nil:
			sine := m.Sin(z)
			return m.Add(*low, m.Mul(m.Sub(*high, *low), m.Mul(sine, sine)))
		case low != nil:
			return m.Add(*low, m.Mul(z, z))
		case high != nil:
			return m.Sub(*high, m.Mul(z, z))
		}
		return z
	})
}

func (m Member[T]) shaped(entries []T) arith.Matrix[T] {
	return arith.Matrix[T]{Rows: m.Rows, Cols: m.Cols, Data: entries}
}

// LeaveUndefined, when deferred, leaves a case in which an expression has no value, or none within reach.
func LeaveUndefined(c *oracles.Case) {
	switch raised := recover().(type) {
	case nil:
	case arith.Undefined:
		switch raised.Cause {
		case arith.Unmet:
			c.Assume(raised.Reason, false)
		case arith.Beyond:
			c.OutOfRange(raised.Reason)
		case arith.Doubtful, arith.NoValue:
			if raised.Reason == arith.Imprecise {
				c.OutOfRange(raised.Reason)
			}
			c.Undefined(raised.Reason)
		}
	default:
		panic(raised)
	}
}
