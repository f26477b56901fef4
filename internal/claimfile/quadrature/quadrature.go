// Package quadrature finds the mean of a function of one random number, with a bound on its error, far into both tails.
// A function of several is a mean of means.
package quadrature

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/law"
)

// A Sample is the value of a function at a point, or its mean. An infinite mean is a divergent one.
type Sample struct {
	Value, Error float64
	Trace        Trace
	// Marginal marks a divergence so slow that a change in the fifth digit of a parameter might end it.
	Marginal bool
}

// A Trace holds the first quantities of an evaluation at whose zeros the function may jump, bend, peak or blow up:
// the differences of its comparisons, its divisors, and the like. That is how a narrow event is found.
type Trace struct {
	length int
	values [8]float64
}

// Add records a quantity, if there is room.
func (t *Trace) Add(x float64) {
	if t.length < len(t.values) {
		t.values[t.length] = x
		t.length++
	}
}

// A Function panics with an [arith.Undefined] where it has no value.
type Function func(x float64) Sample

const (
	// leastMass is where the tails end. What lies beyond counts as error.
	leastMass = 1e-305
	noMean    = "an expectation that is infinite in both directions"
)

// Mean returns the mean of f, to about the relative tolerance. Its trace is that of f at a typical point.
// It panics with an [arith.Undefined] if there is none, or none within reach.
func Mean(d law.Distribution, f Function, tolerance float64) Sample {
	if d.Step > 0 {
		return overAtoms(d, f)
	}
	if d.Crowded {
		f = withRounding(f, d.High)
	}
	return overDensity(d, f, tolerance)
}

// withRounding counts as error what the rounding of a point near the end does to f. A point that was rounded onto the
// end stands for all that are nearer still, so it counts a thousand times.
func withRounding(f Function, end float64) Function {
	const near, ulp = 1e-5, 0x1p-53
	return func(x float64) Sample {
		if end-x > near*end {
			return f(x)
		}
		weight := 1.0
		if x > end*(1-2*ulp) {
			x, weight = end*(1-2*ulp), 1000
		}
		other := f(x - 2*ulp*end)
		s := f(x)
		if !math.IsInf(s.Value, 0) {
			s.Error += weight * math.Abs(s.Value-other.Value)
		}
		return s
	}
}

// try evaluates f, and returns why it has no value if it has none.
func try(f Function, x float64) (s Sample, undefined *arith.Undefined) {
	undefined = arith.Try(func() { s = f(x) })
	return s, undefined
}

// Finite puts a value that has overflowed beyond reach.
func Finite(x float64) float64 {
	arith.Reach(math.Abs(x) <= math.MaxFloat64, arith.Overflow)
	return x
}

// An infinities value gathers the directions in which a mean diverges.
type infinities struct{ up, down, marginal bool }

func (in *infinities) add(sign float64) {
	in.up, in.down = in.up || sign > 0, in.down || sign < 0
}

func (in infinities) found() bool { return in.up || in.down }

// take notes a value that is itself an infinite mean.
func (in *infinities) take(s Sample) {
	in.add(s.Value)
	in.marginal = in.marginal || s.Marginal
}

func (in infinities) mean(trace Trace) Sample {
	mean := Sample{Value: math.Inf(-1), Trace: trace, Marginal: in.marginal}
	if arith.Require(!in.up || !in.down, noMean); in.up {
		mean.Value = math.Inf(1)
	}
	return mean
}

// overAtoms goes outward from the mode. The masses come from their ratios, and are scaled to a sum of 1 afterwards.
func overAtoms(d law.Distribution, f Function) (mean Sample) {
	var infinite infinities
	var total float64
	add := func(x, mass float64) (term float64, ok bool) {
		s, undefined := try(f, x)
		switch {
		case undefined == nil:
		case undefined.Cause == arith.Beyond && x != d.Mode:
			return 0, false
		case undefined.Cause == arith.Doubtful && x == d.Low && d.Low < d.High && d.Points == nil:
			s.Value = poleAt(f, x, *undefined)
		default:
			panic(*undefined)
		}
		if total += mass; x == d.Mode {
			mean.Trace = s.Trace
		}
		if math.IsInf(s.Value, 0) {
			infinite.take(s)
			return 0, true
		}
		mean.Value, mean.Error = mean.Value+mass*s.Value, mean.Error+mass*s.Error
		return mass * math.Abs(s.Value), true
	}
	first, _ := add(d.Mode, 1)
	ends := []float64{d.Low, d.High}
	likeliest := slices.Index(d.Masses, slices.Max(append([]float64{0}, d.Masses...)))
	for i, mass := range d.Masses {
		if ends = nil; mass > 0 && i != likeliest {
			_, ok := add(d.Atom(i), mass/d.Masses[likeliest])
			arith.Reach(ok, arith.Overflow)
		}
	}
	for _, end := range ends {
		x, mass, last, before := d.Mode, 1.0, first, first
		for ok := true; x != end && ok && mass > leastMass; {
			if end > x {
				x, mass = x+d.Step, mass*d.Ratio(x)
			} else {
				x, mass = x-d.Step, mass/d.Ratio(x-d.Step)
			}
			var term float64
			if term, ok = add(x, mass); ok {
				last, before = term, last
			} else {
				arith.Reach(last < before/2, arith.Overflow)
				x = math.NaN() // so that the rest counts as error
			}
		}
		if x == end {
			continue
		}
		mean.Error += 2*last + leastMass
		if !math.IsInf(end, 0) {
			s, undefined := try(f, end)
			arith.Reach(undefined == nil, arith.Overflow)
			mean.Error += leastMass * math.Abs(s.Value)
		}
	}
	if infinite.found() {
		return infinite.mean(mean.Trace)
	}
	mean.Value, mean.Error = Finite(mean.Value/total), Finite(mean.Error/total)
	return mean
}

// poleAt gives the value at the least atom of a function such as 1/k or log k, by its limit from within the support.
func poleAt(f Function, x float64, undefined arith.Undefined) float64 {
	near, nearer := f(x+1e-6).Value, f(x+1e-10).Value
	if !(nearer/near > 1.5) || math.Abs(near) < 1 {
		panic(undefined)
	}
	return math.Inf(1) * math.Copysign(1, near)
}
