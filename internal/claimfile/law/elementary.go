package law

import (
	"math"
	"math/rand/v2"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/special"
	"github.com/lemmacheck/lemmacheck/internal/fast"
)

// These laws have a quantile in closed form.

// locationAndScale completes a family from its standard member: its tails, its quantile, its profile and its extremes.
func locationAndScale[T any](al *arith.Algebra[T], traits Traits, tails func(float64) Tails, quantile func(Tails) float64,
	profile func() Profile[T], extreme func(q T, sign int) (point, within T),
) Family[T] {
	standard := Distribution{Low: math.Inf(-1), High: math.Inf(1), Tails: tails, AtScore: func(z float64) float64 { return quantile(TailsOf(z)) }}
	return Family[T]{
		Traits: traits,
		Valid:  func(origin, scale float64) bool { return positive(scale, 0) && !math.IsNaN(origin*0) },
		Fill: func(rng *rand.Rand, origin, scale float64, out []float64) {
			for i := range out {
				out[i] = origin + scale*quantile(randomTails(rng))
			}
		},
		At:     standard.moved,
		Affine: func(origin, scale T) (Distribution, T, T) { return standard, origin, scale },
		Profile: func(origin, scale T) Profile[T] {
			p := profile()
			p.Mean, p.SD = al.Add(origin, al.Mul(scale, p.Mean)), al.Mul(scale, p.SD)
			return p
		},
		Extreme: func(origin, scale, q T, sign int) (T, T) {
			point, within := extreme(q, sign)
			return al.Add(origin, al.Mul(scale, point)), al.Mul(scale, within)
		},
	}
}

// randomTails are those of a draw from any law with a density. Neither is zero.
func randomTails(rng *rand.Rand) Tails {
	below := (float64(rng.Uint64()>>12) + 0.5) * 0x1p-52
	return Tails{below, 1 - below}
}

// symmetric gives the tails and the quantile of a symmetric law, from the mass above a positive point and its inverse.
func symmetric(above, beyond func(float64) float64) (tails func(float64) Tails, quantile func(Tails) float64) {
	return func(x float64) Tails {
			small := above(math.Abs(x))
			if x < 0 {
				return Tails{small, 1 - small}
			}
			return Tails{1 - small, small}
		}, func(t Tails) float64 {
			return math.Copysign(beyond(min(t.Below, t.Above)), t.Below-t.Above)
		}
}

func laplace[T any](al *arith.Algebra[T]) Family[T] {
	tails, quantile := symmetric(func(x float64) float64 { return math.Exp(-x) / 2 }, func(q float64) float64 { return -math.Log(2 * q) })
	return locationAndScale(al, Traits{Name: "laplace", Parameters: "mean, scale"}, tails, quantile,
		func() Profile[T] { return Profile[T]{al.Zero, al.Sqrt(al.Int(2)), al.Zero, al.Int(6)} },
		func(q T, sign int) (T, T) { return al.Mul(al.Int(-sign), al.Log(al.Add(q, q))), al.Zero })
}

func cauchy[T any](al *arith.Algebra[T]) Family[T] {
	tails, quantile := symmetric(func(x float64) float64 { return math.Atan2(1, x) / math.Pi }, func(q float64) float64 { return 1 / math.Tan(math.Pi*q) })
	f := locationAndScale(al, Traits{Name: "cauchy", Parameters: "centre, scale", HeavyTails: true}, tails, quantile,
		func() Profile[T] { return Profile[T]{SD: al.One} },
		func(q T, sign int) (T, T) { return al.Quo(al.Int(sign), al.Mul(al.Pi(), q)), q })
	f.Sum = &Sum{Law: "cauchy", Parameters: []Monomial{{Factor: 1, N: true, A: true}, {Factor: 1, N: true, B: true}}}
	return f
}

func gumbel[T any](al *arith.Algebra[T]) Family[T] {
	return locationAndScale(al, Traits{Name: "gumbel", Parameters: "mode, scale"},
		func(x float64) Tails { return Tails{math.Exp(-math.Exp(-x)), -math.Expm1(-math.Exp(-x))} },
		func(t Tails) float64 { return -math.Log(-t.LogBelow()) },
		func() Profile[T] {
			variance := al.Quo(al.Mul(al.Pi(), al.Pi()), al.Int(6))
			third := al.Mul(al.Int(2), special.Functions[T]{Algebra: al}.Zeta(al.Int(3)))
			return fromCumulants(al, al.Neg(al.Polygamma(0, al.One)), variance, al.Quo(third, variance), al.Quo(al.Mul(al.Int(12), variance), al.Int(5)))
		},
		func(q T, sign int) (T, T) {
			if sign > 0 {
				return al.Neg(al.Log(q)), q
			}
			return al.Neg(al.Log(al.Neg(al.Log(q)))), al.Zero
		})
}

func lognormal[T any](al *arith.Algebra[T]) Family[T] {
	logarithm := normal(al)
	return Family[T]{
		Traits: Traits{Name: "lognormal", Parameters: "mu, sigma"},
		Valid:  logarithm.Valid,
		Fill: func(rng *rand.Rand, mu, sigma float64, out []float64) {
			fast.FillNormal(rng, mu, sigma, out)
			for i, x := range out {
				out[i] = math.Exp(x)
			}
		},
		At: func(mu, sigma float64) Distribution {
			if sigma == 0 {
				return point(math.Exp(mu))
			}
			return Distribution{
				High:    math.Inf(1),
				Tails:   func(x float64) Tails { return TailsOf((math.Log(max(x, 0)) - mu) / sigma) },
				AtScore: func(z float64) float64 { return math.Exp(mu + sigma*z) },
			}
		},
		Profile: func(mu, sigma T) Profile[T] {
			w := al.Exp(al.Mul(sigma, sigma))
			mean, spread := al.Mul(al.Exp(mu), al.Sqrt(w)), al.Root(al.Sub(w, al.One))
			kurtosis := al.Sub(al.Mul(al.Mul(w, w), al.Add(al.Mul(w, al.Add(w, al.Int(2))), al.Int(3))), al.Int(3))
			return Profile[T]{mean, al.Mul(mean, spread), al.Mul(al.Add(w, al.Int(2)), spread), kurtosis}
		},
		Extreme: func(mu, sigma, q T, sign int) (T, T) {
			point, within := logarithm.Extreme(mu, sigma, q, sign)
			return al.Exp(point), al.Mul(al.Exp(point), within)
		},
	}
}

func pareto[T any](al *arith.Algebra[T]) Family[T] {
	return Family[T]{
		Traits: Traits{Name: "pareto", Parameters: "index", HeavyTails: true, Manual: "on x ≥ 1"},
		Valid:  positive,
		Fill: func(rng *rand.Rand, index, _ float64, out []float64) {
			for i := range out {
				out[i] = math.Exp(rng.ExpFloat64() / index)
			}
		},
		At: func(index, _ float64) Distribution {
			return Distribution{
				Low: 1, High: math.Inf(1),
				Tails: func(x float64) Tails {
					logarithm := -index * math.Log(max(x, 1))
					return Tails{-math.Expm1(logarithm), math.Exp(logarithm)}
				},
				AtScore: func(z float64) float64 { return math.Exp(-TailsOf(z).logAbove() / index) },
			}
		},
		Profile: func(index, _ T) Profile[T] {
			scale := al.Quo(al.One, al.Max(al.Sub(index, al.One), al.Half))
			return Profile[T]{Mean: al.Add(al.One, scale), SD: scale}
		},
		Extreme: func(index, _, q T, sign int) (T, T) {
			if sign < 0 {
				q = al.Sub(al.One, q)
			}
			return al.Exp(al.Quo(al.Neg(al.Log(q)), index)), al.Zero
		},
	}
}
