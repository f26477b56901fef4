package law

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/fast"
)

// gamma is a chi-squared law with twice the shape, over twice the rate.
func gamma[T any](al *arith.Algebra[T]) Family[T] {
	chisq, twice := chiSquared(al), func(x T) T { return al.Add(x, x) }
	return Family[T]{
		Traits: Traits{
			Name: "gamma", Parameters: "shape, rate", DrawCost: slowDraw,
			Sum: &Sum{Law: "gamma", Parameters: []Monomial{{Factor: 1, N: true, A: true}, {Factor: 1, B: true}}},
		},
		Valid: bothPositive,
		Fill:  fast.FillGamma,
		At:    func(shape, rate float64) Distribution { return chisq.At(2*shape, 0).moved(0, 1/(2*rate)) },
		Profile: func(shape, rate T) Profile[T] {
			p := chisq.Profile(twice(shape), al.Zero)
			p.Mean, p.SD = al.Quo(p.Mean, twice(rate)), al.Quo(p.SD, twice(rate))
			return p
		},
		Extreme: func(shape, rate, q T, sign int) (T, T) {
			point, within := chisq.Extreme(twice(shape), al.Zero, q, sign)
			return al.Quo(point, twice(rate)), al.Quo(al.Mul(al.Add(al.One, al.Mul(shape, shape)), within), twice(rate))
		},
		Moving: func(at Infinity[T], shape, rate T, z float64) (x T, known bool) {
			if x, known = chisq.Moving(at, twice(shape), al.Zero, z); known {
				x = al.Quo(x, twice(rate))
			}
			return x, known
		},
	}
}

func betaTails(a, b, x float64) Tails {
	x = min(max(x, 0), 1)
	if x < a/(a+b) {
		below := mathext.RegIncBeta(a, b, x)
		return Tails{below, 1 - below}
	}
	above := mathext.RegIncBeta(b, a, 1-x)
	return Tails{1 - above, above}
}

func beta[T any](al *arith.Algebra[T]) Family[T] {
	// lower is the quantile where that is below one half, and so has all its digits.
	lower := func(a, b float64, want Tails) float64 {
		return min(positiveQuantile(func(x float64) Tails { return betaTails(a, b, x) }, want, min(a/(a+b), 0.5), 0.2), 0.5)
	}
	return Family[T]{
		Traits: Traits{Name: "beta", Parameters: "a, b", DrawCost: 2 * slowDraw, OverItsFunction: true},
		Valid:  bothPositive,
		Fill: func(rng *rand.Rand, a, b float64, out []float64) {
			fillFrom(distuv.Beta{Alpha: a, Beta: b, Src: rng}, out)
		},
		At: func(a, b float64) Distribution {
			middle := betaTails(a, b, 0.5).Score()
			return Distribution{High: 1, Crowded: b < 2, Tails: func(x float64) Tails { return betaTails(a, b, x) }, AtScore: func(z float64) float64 {
				if z <= middle {
					return lower(a, b, TailsOf(z))
				}
				return 1 - lower(b, a, TailsOf(-z))
			}}
		},
		Profile: func(a, b T) Profile[T] {
			sum, gap := al.Add(a, b), al.Sub(b, a)
			plus := func(k int) T { return al.Add(sum, al.Int(k)) }
			variance := al.Quo(al.Mul(a, b), al.Mul(al.Mul(sum, sum), plus(1)))
			third := al.Quo(al.Add(gap, gap), al.Mul(sum, plus(2)))
			fourth := al.Sub(al.Mul(al.Mul(gap, gap), plus(1)), al.Mul(al.Mul(a, b), plus(2)))
			fourth = al.Quo(al.Mul(al.Int(6), fourth), al.Mul(al.Mul(al.Mul(sum, sum), plus(1)), al.Mul(plus(2), plus(3))))
			return fromCumulants(al, al.Quo(a, sum), variance, third, fourth)
		},
		// Near 0 the mass below x is xᵃ/(a·B(a, b))·(1 + O(x)).
		Extreme: func(a, b, q T, sign int) (T, T) {
			if sign > 0 {
				a, b = b, a
			}
			logBeta := al.Sub(al.Add(al.LogGamma(al.Add(a, al.One)), al.LogGamma(b)), al.LogGamma(al.Add(a, b)))
			x := al.Exp(al.Quo(al.Add(al.Log(q), logBeta), a))
			if sign > 0 {
				return al.Sub(al.One, x), al.Mul(x, x)
			}
			return x, al.Mul(x, x)
		},
	}
}

// semicircle is a beta law, stretched to [−2, 2].
func semicircle[T any](al *arith.Algebra[T]) Family[T] {
	const shape = 1.5
	unit := beta(al)
	return Family[T]{
		Traits: Traits{Name: "semicircle", DrawCost: slowDraw / 2, Manual: "on [−2, 2]"},
		Valid:  func(_, _ float64) bool { return true },
		Fill: func(rng *rand.Rand, _, _ float64, out []float64) {
			for i := range out { // one coordinate of a point of the disc
				out[i] = 2 * math.Sqrt(rng.Float64()) * math.Cos(math.Pi*rng.Float64())
			}
		},
		At:      func(_, _ float64) Distribution { return unit.At(shape, shape).moved(-2, 4) },
		Profile: func(_, _ T) Profile[T] { return Profile[T]{al.Zero, al.One, al.Zero, al.Int(2)} },
		Extreme: func(_, _, q T, sign int) (T, T) {
			point, within := unit.Extreme(al.Float(shape), al.Float(shape), q, sign)
			return al.Sub(al.Mul(al.Int(4), point), al.Int(2)), within
		},
	}
}
