package main

import (
	"math"
	"math/rand/v2"
)

// A member is one distribution: gonum's, and what the textbook says of it.
type member struct {
	gonum      interface{ Mean() float64 }
	logDensity func(x float64) float64
	// The support runs from low to high, over the integers if lattice is set. Its bulk is about width wide, and any kink is at centre.
	low, centre, high, width float64
	lattice                  bool
	// tail, if not 0, is the order from which the moments are infinite.
	tail float64
}

// A stream lets a distribution draw from whichever generator the judge hands out.
type stream struct{ *rand.Rand }

func (m member) density(x float64) float64 { return math.Exp(m.logDensity(x)) }

// integral is that of g times the density, over the part of the support from a to b, both included.
func (m member) integral(g func(x float64) float64, a, b float64) (sum float64) {
	a, b = max(a, m.low), min(b, m.high)
	f := func(x float64) float64 {
		if weight := m.density(x); weight > 0 {
			return weight * g(x)
		}
		return 0
	}
	if m.lattice {
		for k := math.Ceil(a); k <= min(b, max(a, m.centre)+40*m.width+40); k++ {
			sum += f(k)
		}
		return sum
	}
	return quadrature(f, a, min(b, m.centre), m.width) + quadrature(f, max(a, m.centre), b, m.width)
}

func (m member) mean(g func(x float64) float64) float64 { return m.integral(g, m.low, m.high) }

func one(float64) float64 { return 1 }

func (m member) below(x float64) float64 { return m.integral(one, m.low, x) }

func (m member) above(x float64) float64 {
	if m.lattice {
		x = math.Floor(x) + 1
	}
	return m.integral(one, x, m.high)
}

func (m member) centralMoment(order float64) float64 {
	mean := m.mean(func(x float64) float64 { return x })
	return m.mean(func(x float64) float64 { return math.Pow(x-mean, order) })
}

// at maps z, from −4 to 4, onto the support and far into both tails.
func (m member) at(z float64) (x float64) {
	switch {
	case math.IsInf(m.low, 0):
		x = m.centre + m.width*math.Sinh(z)
	case math.IsInf(m.high, 0):
		x = m.low + (m.centre-m.low+m.width)*math.Exp(z)
	default:
		x = m.low + (m.high-m.low)/(1+math.Exp(-3*z))
	}
	if m.lattice {
		return math.Round(x)
	}
	return x
}

// quadrature is the double exponential rule, which allows a singularity at an end. At most one end is infinite.
func quadrature(f func(float64) float64, a, b, width float64) (sum float64) {
	const step, steps = 1.0 / 32, 160
	for k := -steps; k <= steps && a < b; k++ {
		t := step * float64(k)
		e, weight := math.Exp(math.Pi/2*math.Sinh(t)), step*math.Pi/2*math.Cosh(t)
		x, slope := a+width*e, width*e
		switch {
		case math.IsInf(a, 0):
			x = b - width*e
		case !math.IsInf(b, 0):
			x, slope = a+(b-a)*e/(1+e), (b-a)*e/((1+e)*(1+e))
		}
		if a <= x && x <= b && slope > 0 {
			sum += weight * slope * f(x)
		}
	}
	return sum
}

// tiltedMoment is the integral of u^ν·exp(cu − u²/2) over u > 0, by the trapezoid rule in log u, from its peak outward.
func tiltedMoment(nu, c float64) (sum float64) {
	peak := (c + math.Sqrt(c*c+4*(nu+1))) / 2
	step := min(0.15, 0.6/math.Sqrt(peak*peak+nu+1))
	for _, direction := range []float64{1, -1} {
		for v, term := math.Log(peak)+direction*step/2, inf; term > 1e-16*sum; v += direction * step {
			u := math.Exp(v)
			term = step * math.Exp((nu+1)*v+c*u-u*u/2)
			sum += term
		}
	}
	return sum
}
