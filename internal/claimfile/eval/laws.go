package eval

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
	"github.com/lemmacheck/lemmacheck/numerics"
)

// A scalarLaw has up to two parameters, a and b.
type scalarLaw struct {
	valid func(a, b float64) bool
	fill  func(rng *rand.Rand, a, b float64, out []float64)
	cdf   func(a, b float64) func(float64) float64
}

type distribution interface {
	Rand() float64
	CDF(x float64) float64
}

func fromGonum(valid func(a, b float64) bool, law func(a, b float64, rng rand.Source) distribution) scalarLaw {
	return scalarLaw{valid, func(rng *rand.Rand, a, b float64, out []float64) {
		d := law(a, b, rng)
		for i := range out {
			out[i] = d.Rand()
		}
	}, func(a, b float64) func(float64) float64 { return law(a, b, nil).CDF }}
}

func positive(a, _ float64) bool { return a > 0 && a < math.Inf(1) }

func isProbability(p float64) bool { return 0 <= p && p <= 1 }

func fillNormal(rng *rand.Rand, mean, sd float64, out []float64) {
	for i := range out {
		out[i] = mean + sd*rng.NormFloat64()
	}
}

// The commonest laws fill their arrays directly, since gonum's wrap the generator anew for every number.
var scalarLaws = map[string]scalarLaw{
	"normal": {
		func(_, sd float64) bool { return sd >= 0 }, fillNormal,
		func(mean, sd float64) func(float64) float64 { return distuv.Normal{Mu: mean, Sigma: sd}.CDF },
	},
	"uniform": {
		func(a, b float64) bool { return a <= b },
		func(rng *rand.Rand, a, b float64, out []float64) {
			for i := range out {
				out[i] = a + (b-a)*rng.Float64()
			}
		},
		func(a, b float64) func(float64) float64 { return distuv.Uniform{Min: a, Max: b}.CDF },
	},
	"bernoulli": {
		func(p, _ float64) bool { return isProbability(p) },
		func(rng *rand.Rand, p, _ float64, out []float64) {
			for i := range out {
				if out[i] = 0; rng.Float64() < p {
					out[i] = 1
				}
			}
		},
		func(p, _ float64) func(float64) float64 { return distuv.Bernoulli{P: p}.CDF },
	},
	"rademacher": {
		func(_, _ float64) bool { return true },
		func(rng *rand.Rand, _, _ float64, out []float64) {
			for i := range out {
				out[i] = float64(2*int(rng.Uint64()>>63) - 1)
			}
		},
		func(_, _ float64) func(float64) float64 {
			return func(x float64) float64 { return distuv.Bernoulli{P: 0.5}.CDF((x + 1) / 2) }
		},
	},
	"exponential": {
		positive,
		func(rng *rand.Rand, rate, _ float64, out []float64) {
			for i := range out {
				out[i] = rng.ExpFloat64() / rate
			}
		},
		func(rate, _ float64) func(float64) float64 { return distuv.Exponential{Rate: rate}.CDF },
	},
	"binomial": fromGonum(
		func(n, p float64) bool { return n >= 0 && n <= checker.MaxInteger && isProbability(p) },
		func(n, p float64, rng rand.Source) distribution { return distuv.Binomial{N: n, P: p, Src: rng} }),
	"poisson": fromGonum(positive, func(mean, _ float64, rng rand.Source) distribution { return distuv.Poisson{Lambda: mean, Src: rng} }),
	"chisq":   fromGonum(positive, func(df, _ float64, rng rand.Source) distribution { return distuv.ChiSquared{K: df, Src: rng} }),
	"student": fromGonum(positive, func(df, _ float64, rng rand.Source) distribution {
		return distuv.StudentsT{Sigma: 1, Nu: df, Src: rng}
	}),
	"marchenko_pastur": {valid: positive, cdf: func(psi, _ float64) func(float64) float64 { return numerics.MarchenkoPastur{Psi: psi}.CDF }},
}

const invalidLaw = "a law with impossible parameters"

// A profile is a law as far as a polynomial of degree 4 can tell.
type profile[T any] struct{ mean, sd, skewness, kurtosis T }

// profileOf returns that of a scalar law. Student's, which may have no moments, gets only a centre and a scale.
func profileOf[T any](al *arith.Algebra[T], law string, a, b T) profile[T] {
	// fromCumulants takes the mean, the variance, and the third and fourth cumulants as multiples of the variance.
	fromCumulants := func(mean, variance, third, fourth T) profile[T] {
		if al.Sign(variance) <= 0 {
			return profile[T]{mean: mean}
		}
		sd := al.Sqrt(variance)
		return profile[T]{mean, sd, al.Quo(third, sd), al.Add(al.Int(3), al.Quo(fourth, variance))}
	}
	switch law {
	case "normal":
		return profile[T]{a, b, al.Zero, al.Int(3)}
	case "uniform":
		return profile[T]{al.Mul(al.Half, al.Add(a, b)), al.Quo(al.Sub(b, a), al.Sqrt(al.Int(12))), al.Zero, al.Quo(al.Int(9), al.Int(5))}
	case "bernoulli":
		return profileOf(al, "binomial", al.One, a)
	case "binomial":
		q := al.Sub(al.One, b)
		pq := al.Mul(b, q)
		return fromCumulants(al.Mul(a, b), al.Mul(a, pq), al.Sub(q, b), al.Sub(al.One, al.Mul(al.Int(6), pq)))
	case "exponential":
		return profile[T]{al.Quo(al.One, a), al.Quo(al.One, a), al.Int(2), al.Int(9)}
	case "poisson":
		return fromCumulants(a, a, al.One, al.One)
	case "chisq":
		return fromCumulants(a, al.Add(a, a), al.Int(4), al.Int(24))
	case "marchenko_pastur":
		return profile[T]{mean: al.One, sd: al.Sqrt(a)}
	}
	return profile[T]{al.Zero, al.One, al.Zero, al.One}
}

// A Law is a scalar law with its parameters.
type Law struct {
	CDF            func(x float64) float64
	Centre, Spread float64
}

// LawOf returns the law that a conclusion tends to.
func LawOf(f *Frame[float64], source checker.Source) Law {
	var params [2]float64
	for i := range source.Args {
		params[i] = f.Side(1 + i).Data[0]
	}
	law := scalarLaws[source.Name]
	arith.Require(law.valid(params[0], params[1]), invalidLaw)
	moments := profileOf(f.program.Algebra, source.Name, params[0], params[1])
	arith.Require(moments.sd > 0, invalidLaw)
	return Law{law.cdf(params[0], params[1]), moments.mean, moments.sd}
}
