package oracles

import (
	"fmt"
	"math"
	"strings"

	"pgregory.net/rapid"
)

var smallEntry = func() *rapid.Generator[int] {
	g := rapid.IntRange(-4, 4)
	_ = g.String() // a shared generator races until it has its name
	return g
}()

// fillFromRapid draws values that a person can compute with: integers, and fractions of a narrow range.
func fillFromRapid(t *rapid.T, d *domain, data []float64) {
	width := d.hi - d.lo
	entry, origin, step := smallEntry, 0.0, 1.0
	switch {
	case d.signs, math.IsInf(d.lo, -1) && math.IsInf(d.hi, 1):
	case d.usual != [2]float64{}:
		entry, step = rapid.IntRange(1, 8), 0.5
	case d.integer:
		entry = rapid.IntRange(int(d.lo), int(d.hi))
	case width >= 4 || width == 0:
		origin = d.simplest()
	default:
		step = math.Exp2(math.Floor(math.Log2(width / 4)))
		entry = rapid.IntRange(int(math.Ceil(d.lo/step)), int(math.Floor(d.hi/step)))
	}
	for i := range data {
		data[i] = d.fit(origin + step*float64(entry.Draw(t, "")))
	}
}

// fillWholeRange draws from all of a range, for a property that has no other source.
func fillWholeRange(t *rapid.T, d *domain, data []float64) {
	// An unbounded number lies within 2^mostOctaves of the simplest one.
	const mostOctaves = 8
	for i := range data {
		position := drawFraction(t)
		switch {
		case d.usual != [2]float64{}:
			data[i] = d.usual[0] * math.Pow(d.usual[1]/d.usual[0], position)
		case d.isUnbounded():
			data[i] = d.simplest() + math.Ldexp(2*position-1, rapid.IntRange(0, mostOctaves).Draw(t, ""))
		case d.logarithmic:
			data[i] = d.lo * math.Pow(d.hi/d.lo, position)
		default:
			data[i] = d.lo + (d.hi-d.lo)*position
		}
		data[i] = d.fit(data[i])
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
func drawNamed(t *rapid.T, name string, d *domain) []float64 {
	return rapid.Custom(func(t *rapid.T) []float64 {
		data := make([]float64, d.size())
		if rapid.Bool().Draw(t, "") && !d.integer {
			fillWholeRange(t, d, data)
		} else {
			fillFromRapid(t, d, data)
		}
		return data
	}).Draw(t, name)
}

// owns reports whether a panic is rapid's way of ending a case that ran out of recorded choices.
func (s source) owns(raised any) bool {
	return s.rapid != nil && strings.HasPrefix(fmt.Sprintf("%T", raised), "rapid.")
}

// exploreWithRapid calls f with the choices of one seed, which must not be 0.
func exploreWithRapid(seed uint64, f func(source)) {
	rapid.Custom(func(t *rapid.T) bool {
		f(source{rapid: t})
		return rapid.Bool().Draw(t, "") // rapid refuses a generator that draws nothing
	}).Example(int(seed))
}
