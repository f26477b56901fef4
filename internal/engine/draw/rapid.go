package draw

import (
	"fmt"
	"math"
	"strings"

	"pgregory.net/rapid"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// One case in RapidShare is drawn by rapid.
const RapidShare = 4

var smallEntry = func() *rapid.Generator[int] {
	g := rapid.IntRange(-4, 4)
	_ = g.String() // a shared generator races until it has its name
	return g
}()

// fillFromRapid draws values that a person can compute with: integers, and fractions of a narrow range.
func fillFromRapid(t *rapid.T, d *Domain, data []float64) {
	width := d.Hi - d.Lo
	entry, origin, step := smallEntry, 0.0, 1.0
	switch {
	case d.Signs, math.IsInf(d.Lo, -1) && math.IsInf(d.Hi, 1):
	case d.usual != [2]float64{}:
		entry, step = rapid.IntRange(1, 8), 0.5
	case d.Integer:
		entry = rapid.IntRange(int(d.Lo), int(d.Hi))
	case width >= 4 || width == 0:
		origin = d.simplest()
	default:
		step = math.Exp2(math.Floor(math.Log2(width / 4)))
		entry = rapid.IntRange(int(math.Ceil(d.Lo/step)), int(math.Floor(d.Hi/step)))
	}
	for i := range data {
		data[i] = d.Fit(origin + step*float64(entry.Draw(t, "")))
	}
}

// fillWholeRange draws from all of a range, for a property that has no other source.
func fillWholeRange(t *rapid.T, d *Domain, data []float64) {
	// An unbounded number lies within 2^mostOctaves of the simplest one.
	const mostOctaves = 8
	for i := range data {
		position := drawFraction(t)
		switch {
		case d.usual != [2]float64{}:
			data[i] = d.usual[0] * math.Pow(d.usual[1]/d.usual[0], position)
		case d.isUnbounded():
			data[i] = d.simplest() + math.Ldexp(2*position-1, rapid.IntRange(0, mostOctaves).Draw(t, ""))
		case d.Logarithmic:
			data[i] = d.Lo * math.Pow(d.Hi/d.Lo, position)
		default:
			data[i] = d.Lo + (d.Hi-d.Lo)*position
		}
		data[i] = d.Fit(data[i])
	}
}

// drawFraction draws evenly from 0 to 1, both included. rapid's numbers lean hard toward 0, and only its booleans are fair.
func drawFraction(t *rapid.T) float64 {
	const bits = 12
	points := 0
	for range bits {
		if points *= 2; rapid.Bool().Draw(t, "") {
			points++
		}
	}
	return float64(points) / (1<<bits - 1)
}

// drawNamed draws one input of a property, which rapid logs under its name. It shrinks toward round values.
func drawNamed(t *rapid.T, name string, d *Domain) []float64 {
	return rapid.Custom(func(t *rapid.T) []float64 {
		data := make([]float64, d.size())
		if rapid.Bool().Draw(t, "") && !d.Integer {
			fillWholeRange(t, d, data)
		} else {
			fillFromRapid(t, d, data)
		}
		return data
	}).Draw(t, name)
}

// owns reports whether a panic is rapid's way of ending a case that ran out of recorded choices.
func (s Source) owns(raised any) bool {
	return s.Rapid != nil && strings.HasPrefix(fmt.Sprintf("%T", raised), "rapid.")
}

// ExploreWithRapid calls f with the choices of one seed, which must not be 0.
func ExploreWithRapid(seed uint64, f func(Source)) {
	var failure *evidence.Failure
	rapid.Custom(func(t *rapid.T) bool {
		func() {
			defer catchFailure(&failure)
			f(Source{Rapid: t})
		}()
		return rapid.Bool().Draw(t, "") // rapid refuses a generator that draws nothing
	}).Example(int(seed))
	if failure != nil {
		panic(failure)
	}
}

// Generator leaves the drawing of a value to rapid.
func Generator[V any](from func(*Case) V) *rapid.Generator[V] {
	return rapid.Custom(func(t *rapid.T) (value V) {
		c, met, err := new(Dealer).Attempt(Origin{Source: Source{Rapid: t, InProperty: true}}, func(c *Case) { value = from(c) })
		switch {
		case err != nil:
			panic(err)
		case !met:
			t.Skip(c.WhyLeft())
		case len(c.drawn) == 0:
			rapid.Bool().Draw(t, "") // rapid refuses a generator that draws nothing
		}
		return value
	})
}
