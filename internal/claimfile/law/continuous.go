package law

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/mathext"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/fast"
	"github.com/lemmacheck/lemmacheck/numerics"
)

// continuous lists the laws that have a density.
func continuous[T any](al *arith.Algebra[T]) []Family[T] {
	return []Family[T]{
		normal(al), uniform(al), exponential(al), chiSquared(al), student(al), marchenkoPastur(al),
		gamma(al), beta(al), semicircle(al), laplace(al), lognormal(al), cauchy(al), pareto(al), gumbel(al),
	}
}

func normal[T any](al *arith.Algebra[T]) Family[T] {
	at := func(mean, sd float64) Distribution {
		if sd == 0 {
			return point(mean)
		}
		return Distribution{
			Low: math.Inf(-1), High: math.Inf(1),
			Tails:   func(x float64) Tails { return TailsOf((x - mean) / sd) },
			AtScore: func(z float64) float64 { return mean + sd*z },
		}
	}
	return Family[T]{
		Traits:  Traits{Name: "normal", Parameters: "mean, sd", Gaussian: true},
		Valid:   func(mean, sd float64) bool { return sd >= 0 && !math.IsNaN(mean*0+sd*0) },
		Fill:    fast.FillNormal,
		At:      at,
		Affine:  func(mean, sd T) (Distribution, T, T) { return at(0, 1), mean, sd },
		Profile: func(mean, sd T) Profile[T] { return Profile[T]{mean, sd, al.Zero, al.Int(3)} },
		// z² = 2L − log(4πL) + O(log L/L), for L = −log q.
		Extreme: func(mean, sd, q T, sign int) (T, T) {
			log := al.Log
			l := al.Neg(log(q))
			z := al.Sqrt(al.Sub(al.Add(l, l), log(al.Mul(al.Mul(al.Int(4), al.Pi()), l))))
			return al.Add(mean, al.Mul(al.Mul(al.Int(sign), sd), z)), al.Quo(al.Mul(sd, log(l)), al.Mul(l, z))
		},
	}
}

func uniform[T any](al *arith.Algebra[T]) Family[T] {
	at := func(a, b float64) Distribution {
		if a == b {
			return point(a)
		}
		return Distribution{
			Low: a, High: b,
			Tails: func(x float64) Tails { x = min(max(x, a), b); return Tails{(x - a) / (b - a), (b - x) / (b - a)} },
			AtScore: func(z float64) float64 {
				if z > 0 {
					return b - (b-a)*TailsOf(z).Above
				}
				return a + (b-a)*TailsOf(z).Below
			},
		}
	}
	return Family[T]{
		Traits: Traits{Name: "uniform", Parameters: "a, b"},
		Valid:  func(a, b float64) bool { return a <= b && b-a < math.Inf(1) },
		Fill:   fast.FillUniform,
		At:     at,
		Affine: func(a, b T) (Distribution, T, T) { return at(0, 1), a, al.Sub(b, a) },
		Profile: func(a, b T) Profile[T] {
			return Profile[T]{al.Mul(al.Half, al.Add(a, b)), al.Quo(al.Sub(b, a), al.Sqrt(al.Int(12))), al.Zero, al.Quo(al.Int(9), al.Int(5))}
		},
		Extreme: func(a, b, q T, sign int) (T, T) {
			if sign > 0 {
				a, b = b, a
			}
			return al.Add(a, al.Mul(al.Sub(b, a), q)), al.Zero
		},
	}
}

func exponential[T any](al *arith.Algebra[T]) Family[T] {
	at := func(rate, _ float64) Distribution {
		return Distribution{
			High:    math.Inf(1),
			Tails:   func(x float64) Tails { return Tails{-math.Expm1(-rate * max(x, 0)), math.Exp(-rate * max(x, 0))} },
			AtScore: func(z float64) float64 { return -TailsOf(z).logAbove() / rate },
		}
	}
	return Family[T]{
		Traits: Traits{
			Name: "exponential", Parameters: "rate",
			Sum: &Sum{"chisq", []Monomial{{Factor: 2, N: true}}, &Monomial{Factor: 2, A: true}},
		},
		Valid:  positive,
		Fill:   func(rng *rand.Rand, rate, _ float64, out []float64) { fast.FillExponential(rng, rate, out) },
		At:     at,
		Affine: func(rate, _ T) (Distribution, T, T) { return at(1, 0), al.Zero, al.Quo(al.One, rate) },
		Profile: func(rate, _ T) Profile[T] {
			return Profile[T]{al.Quo(al.One, rate), al.Quo(al.One, rate), al.Int(2), al.Int(9)}
		},
		Extreme: func(rate, _, q T, sign int) (T, T) {
			if sign < 0 {
				q = al.Sub(al.One, q)
			}
			return al.Quo(al.Neg(al.Log(q)), rate), al.Zero
		},
	}
}

// chiSquared allows no degrees of freedom, which a sample of one has about its mean.
func chiSquared[T any](al *arith.Algebra[T]) Family[T] {
	profile := func(df, _ T) Profile[T] { return fromCumulants(al, df, al.Add(df, df), al.Int(4), al.Int(24)) }
	return Family[T]{
		Traits: Traits{
			Name: "chisq", Parameters: "df", DrawCost: slowDraw,
			Sum: &Sum{Law: "chisq", Parameters: []Monomial{{Factor: 1, N: true, A: true}}},
		},
		Valid: notNegative,
		Fill: func(rng *rand.Rand, df, _ float64, out []float64) {
			if clear(out); df > 0 {
				fast.FillGamma(rng, df/2, 0.5, out)
			}
		},
		At: func(df, _ float64) Distribution {
			if df == 0 {
				return point(0)
			}
			tails := func(x float64) Tails { return gammaTails(df/2, max(x, 0)/2) }
			return Distribution{High: math.Inf(1), Tails: tails, AtScore: func(z float64) float64 {
				cube := 1 - 2/(9*df) + z*math.Sqrt(2/(9*df)) // Wilson and Hilferty
				return positiveQuantile(tails, TailsOf(z), df*math.Pow(max(cube, 0.1), 3), 0.1/math.Sqrt(df))
			}}
		},
		Profile: profile,
		Extreme: func(df, _, q T, sign int) (T, T) {
			log, lgamma, shape := al.Log, al.LogGamma, al.Mul(al.Half, df)
			if sign < 0 {
				x := al.Mul(al.Int(2), al.Exp(al.Quo(al.Add(log(q), lgamma(al.Add(shape, al.One))), shape)))
				return x, al.Mul(x, x)
			}
			l := al.Neg(log(q))
			half := al.Sub(al.Add(l, al.Mul(al.Sub(shape, al.One), log(l))), lgamma(shape))
			return al.Add(half, half), al.Quo(log(l), l)
		},
		Moving: func(at Infinity[T], df, b T, z float64) (T, bool) { return byCentralLimit(al, at, profile(df, b), z) },
	}
}

func gammaTails(shape, x float64) Tails {
	if math.IsInf(x, 1) {
		return Tails{1, 0}
	}
	if x < shape {
		below := mathext.GammaIncReg(shape, x)
		return Tails{below, 1 - below}
	}
	above := mathext.GammaIncRegComp(shape, x)
	return Tails{1 - above, above}
}

func student[T any](al *arith.Algebra[T]) Family[T] {
	return Family[T]{
		Traits: Traits{Name: "student", Parameters: "df", HeavyTails: true, DrawCost: slowDraw},
		Valid:  positive,
		Fill:   func(rng *rand.Rand, df, _ float64, out []float64) { fast.FillStudent(rng, df, out) },
		At: func(df, _ float64) Distribution {
			// folded is the law of |x|.
			folded := func(x float64) Tails {
				const farOut = 1e100 // where x² would overflow
				if x < 1 {
					below := mathext.RegIncBeta(0.5, df/2, x*x/(df+x*x))
					return Tails{below, 1 - below}
				}
				near := min(x, farOut)
				above := mathext.RegIncBeta(df/2, 0.5, df/(df+near*near)) * math.Pow(near/x, df)
				return Tails{1 - above, above}
			}
			return Distribution{
				Low: math.Inf(-1), High: math.Inf(1),
				Tails: func(x float64) Tails {
					beyond := folded(math.Abs(x)).Above / 2
					if x < 0 {
						return Tails{beyond, 1 - beyond}
					}
					return Tails{1 - beyond, beyond}
				},
				AtScore: func(z float64) float64 {
					if z == 0 {
						return 0
					}
					size := math.Abs(z)
					guess := math.Sqrt(df * math.Expm1(min(z*z/df, 600)))
					return math.Copysign(positiveQuantile(folded, Tails{math.Erf(size / math.Sqrt2), math.Erfc(size / math.Sqrt2)}, max(guess, size), 0.3), z)
				},
			}
		},
		Profile: func(_, _ T) Profile[T] { return Profile[T]{SD: al.One} },
		// q = c·x^−df·(1 + O(1/x²)), with c = Γ((df + 1)/2)·df^(df/2 − 1)/(√π·Γ(df/2)).
		Extreme: func(df, _, q T, sign int) (T, T) {
			gamma, half := al.Gamma, al.Mul(al.Half, df)
			c := al.Quo(al.Mul(gamma(al.Add(half, al.Half)), al.Power(df, al.Sub(half, al.One))), al.Mul(al.Sqrt(al.Pi()), gamma(half)))
			x := al.Power(al.Quo(c, q), al.Quo(al.One, df))
			return al.Mul(al.Int(sign), x), al.Quo(al.One, x)
		},
		// It is normal up to O(1/df).
		Moving: func(at Infinity[T], df, _ T, z float64) (x T, known bool) {
			if !math.IsInf(at.Tends(df), 1) {
				return x, false
			}
			return al.Add(al.Float(z), al.Mul(at.Bounded(), al.Quo(al.One, df))), true
		},
	}
}

func marchenkoPastur[T any](al *arith.Algebra[T]) Family[T] {
	return Family[T]{
		Traits: Traits{Name: "marchenko_pastur", Parameters: "psi", OnlyAsLimit: true},
		Valid:  positive,
		At: func(psi, _ float64) Distribution {
			law := numerics.MarchenkoPastur{Psi: psi}
			lower, upper := law.Edges()
			tails := func(x float64) Tails { below := law.CDF(x); return Tails{below, 1 - below} }
			return Distribution{High: upper, Tails: tails, AtScore: func(z float64) float64 {
				if TailsOf(z).Below <= law.Atom() {
					return 0
				}
				return min(max(positiveQuantile(tails, TailsOf(z), (lower+upper)/2, 0.1), lower), upper)
			}}
		},
		Profile: func(psi, _ T) Profile[T] { return Profile[T]{Mean: al.One, SD: al.Sqrt(psi)} },
	}
}
