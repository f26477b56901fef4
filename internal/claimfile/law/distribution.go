package law

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/mathext"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// Tails are the probabilities of being at most a point, and above it. The smaller has all its digits.
type Tails struct{ Below, Above float64 }

// TailsOf returns those of a standard normal score.
func TailsOf(z float64) Tails {
	small := math.Erfc(math.Abs(z)/math.Sqrt2) / 2
	if z < 0 {
		return Tails{small, 1 - small}
	}
	return Tails{1 - small, small}
}

// Score is the standard normal number with these tails.
func (t Tails) Score() float64 {
	if t.Below < t.Above {
		return mathext.NormalQuantile(t.Below)
	}
	return -mathext.NormalQuantile(t.Above)
}

func (t Tails) swapped() Tails { return Tails{t.Above, t.Below} }

// LogBelow has all its digits, also where Below rounds to 1.
func (t Tails) LogBelow() float64 { return t.swapped().logAbove() }

func (t Tails) logAbove() float64 {
	if t.Above < t.Below {
		return math.Log(t.Above)
	}
	return math.Log1p(-t.Below)
}

// allAbove returns the tails of the least of n independent draws. A fractional n undoes that.
func (t Tails) allAbove(n float64) Tails {
	logarithm := n * t.logAbove()
	return Tails{-math.Expm1(logarithm), math.Exp(logarithm)}
}

// A Distribution is a law with its parameters.
type Distribution struct {
	// Low and High are the ends of the support.
	Low, High float64
	Tails     func(x float64) Tails
	// AtScore is the point whose tails are those of a standard normal score.
	AtScore func(z float64) float64
	// Step is the distance between atoms, and 0 for a law that has a density.
	Step float64
	// Mode is an atom of greatest mass, and Ratio the mass of the atom after x over that of x.
	Mode  float64
	Ratio func(x float64) float64
	// Masses, if not nil, are those of all the atoms, in place of a ratio. Some may be zero.
	Masses []float64
	// Points, if not nil, are where the Masses lie, in place of a lattice.
	Points []float64
	// Gapped says that the support may have holes.
	Gapped bool
	// Crowded says that much of the mass may lie within rounding of the upper end.
	Crowded bool
}

// moved returns the law of origin + unit·x. d must have a density.
func (d Distribution) moved(origin, unit float64) Distribution {
	return Distribution{
		Low: origin + unit*d.Low, High: origin + unit*d.High,
		Tails:   func(x float64) Tails { return d.Tails((x - origin) / unit) },
		AtScore: func(z float64) float64 { return origin + unit*d.AtScore(z) },
	}
}

// Supported moves a point between the ends out of any hole in the support.
func (d Distribution) Supported(x float64) float64 {
	const farthest = 37
	if d.Points != nil {
		return slices.MinFunc(d.Points, func(a, b float64) int { return cmp.Compare(math.Abs(a-x), math.Abs(b-x)) })
	} else if !d.Gapped || d.Masses != nil && d.Masses[int(x-d.Low)] > 0 {
		return x
	}
	return d.AtScore(min(max(d.Tails(x).Score(), -farthest), farthest))
}

// Atom is the place of one of the Masses.
func (d Distribution) Atom(index int) float64 {
	if d.Points != nil {
		return d.Points[index]
	}
	return d.Low + float64(index)
}

func point(x float64) Distribution { return lattice(x, x, 1, x, nil, nil) }

func twoPoints(low, high, p float64) Distribution {
	d := lattice(low, high, high-low, low, func(float64) float64 { return p / (1 - p) }, func(float64) Tails { return Tails{1 - p, p} })
	if p > 0.5 {
		d.Mode = high
	}
	threshold := Tails{1 - p, p}.Score()
	d.AtScore = func(z float64) float64 {
		if z > threshold {
			return high
		}
		return low
	}
	return d
}

// lattice takes the tails at every atom but the last.
func lattice(low, high, step, mode float64, ratio func(float64) float64, atAtom func(float64) Tails) Distribution {
	d := Distribution{Low: low, High: high, Step: step, Mode: min(mode, high), Ratio: ratio}
	d.Tails = func(x float64) Tails {
		switch {
		case x < low:
			return Tails{0, 1}
		case x >= high:
			return Tails{1, 0}
		}
		return atAtom(low + step*math.Floor((x-low)/step))
	}
	d.AtScore = func(z float64) float64 {
		want := TailsOf(z)
		reached := func(x float64) bool {
			if z > 0 {
				return d.Tails(x).Above <= want.Above
			}
			return d.Tails(x).Below >= want.Below
		}
		below, above := low-step, d.Mode
		for by := step; !reached(above); by *= 2 {
			below, above = above, above+by
		}
		for above-below > step {
			if middle := below + step*math.Floor((above-below)/step/2); reached(middle) {
				above = middle
			} else {
				below = middle
			}
		}
		return min(above, high)
	}
	return d
}

// Extreme returns the law of the largest of n independent draws, or of the least if sign is negative. d must have a density.
func (d Distribution) Extreme(n float64, sign int) Distribution {
	raised := func(t Tails, n float64) Tails {
		if sign < 0 {
			return t.allAbove(n)
		}
		return t.swapped().allAbove(n).swapped()
	}
	return Distribution{
		Low: d.Low, High: d.High,
		Tails: func(x float64) Tails { return raised(d.Tails(x), n) },
		AtScore: func(z float64) float64 {
			const farthest = 37.5 // the score whose tail is the least normal float64
			return d.AtScore(min(max(raised(TailsOf(z), 1/n).Score(), -farthest), farthest))
		},
	}
}

// Folded returns the law of |x|. d must have a density.
func (d Distribution) Folded() Distribution {
	if d.Low >= 0 {
		return d
	}
	tails := func(x float64) Tails {
		upper, lower := d.Tails(max(x, 0)), d.Tails(-max(x, 0))
		return Tails{max(upper.Below-lower.Below, 0), upper.Above + lower.Below}
	}
	typical, high := max(math.Abs(d.AtScore(1)), math.Abs(d.AtScore(-1))), max(-d.Low, d.High)
	return Distribution{Low: max(-d.High, 0), High: high, Tails: tails, AtScore: func(z float64) float64 {
		return min(positiveQuantile(tails, TailsOf(z), typical, 0.5), high)
	}}
}

// positiveQuantile inverts the tails of a positive number, from a guess that is good to about the relative step.
// The logarithm of the smaller tail is nearly linear in that of the point.
func positiveQuantile(tails func(float64) Tails, want Tails, guess, step float64) float64 {
	const floor = -800 // below the logarithm of any float64
	miss := func(t float64) float64 {
		got := tails(guess * math.Exp(t))
		if want.Above < want.Below {
			return math.Log(want.Above) - max(math.Log(got.Above), floor)
		}
		return max(math.Log(got.Below), floor) - math.Log(want.Below)
	}
	a, atA := 0.0, miss(0)
	step = math.Copysign(step, -atA)
	b, atB := step, miss(step)
	for ; atA*atB > 0; atB = miss(b) {
		if math.Abs(b) > -2*floor {
			return guess * math.Exp(b)
		}
		step *= 3
		a, atA, b = b, atB, b+step
	}
	return guess * math.Exp(float.Root(miss, a, b, atA, atB, 1e-14))
}
