package class

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// subGaussianConstant is a hair above the least s with E exp(tx) ≤ exp(s²t²/2) for all t, where x has the mean 0.
//
// s² is the supremum of 2·log E exp(tx)/t². The logarithm is convex, so that ratio has no narrow peak, and a grid finds
// each one. A grid alone would fall short, and admit laws that are not in the class, so each peak is then narrowed down.
func subGaussianConstant(points, masses []float64) float64 {
	const hair, stride = 1e-9, 1.12
	reach, variance := floats.Norm(points, math.Inf(1)), 0.0
	arith.Reach(reach > 1e-100 && reach < 1e100 && floats.Min(masses) > 1e-100, arith.Overflow)
	for i, x := range points {
		variance += masses[i] * x * x
	}
	ratio := func(t float64) float64 {
		if t == 0 {
			return variance
		}
		return 2 * logMeanExp(points, masses, t) / (t * t)
	}
	best := variance
	for _, farthest := range []float64{floats.Min(points), floats.Max(points)} {
		first := math.Copysign(0.05/reach, farthest)
		before, at, atBefore, atAt := -first, 0.0, ratio(-first), variance
		// The ratio is at most 2·farthest/t.
		for next := first; at == 0 || 2*farthest/before > best || before*first <= 0; next *= stride {
			atNext := ratio(next)
			if atAt >= atBefore && atAt >= atNext {
				best = max(best, atAt, summit(ratio, before, next))
			}
			before, at, atBefore, atAt, best = at, next, atAt, atNext, max(best, atNext)
		}
	}
	// A rare atom has a peak of its own, which may stand right beside that of another.
	for i, x := range points {
		if t := -2 * math.Log(masses[i]) / x; masses[i] < 1e-6 && x != 0 {
			best = max(best, summit(ratio, t/1.02, t*1.02))
		}
	}
	return math.Sqrt(best) * (1 + hair)
}

// logMeanExp keeps its digits near t = 0, where the terms of first order cancel.
func logMeanExp(points, masses []float64, t float64) float64 {
	const large, small = 500, 0.01
	sum, top := 0.0, max(t*floats.Max(points), t*floats.Min(points))
	for i, x := range points {
		switch y := t * x; {
		case top > large:
			sum += masses[i] * math.Exp(y-top)
		case math.Abs(y) < small:
			sum += masses[i] * y * y * (1.0/2 + y*(1.0/6+y*(1.0/24+y*(1.0/120+y/720))))
		default:
			sum += masses[i] * (math.Expm1(y) - y)
		}
	}
	if top > large {
		return top + math.Log(sum)
	}
	return math.Log1p(sum)
}

// summit is the largest value of a function with one peak between a and b, by golden sections.
func summit(f func(float64) float64, a, b float64) float64 {
	const sections = 26
	inner := b - (b-a)/math.Phi
	best := f(inner)
	for range sections {
		other := a + b - inner
		if value := f(other); value > best {
			a, inner, best = inner, other, value
		} else {
			a, b = other, a
		}
		if math.Abs(inner-a) > math.Abs(inner-b) {
			a, b = b, a
		}
	}
	return best
}
