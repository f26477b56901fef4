package main

import (
	"math"
	"math/rand/v2"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/oracles"
)

// A law draws the parameters of one of gonum's types.
type law struct {
	name string
	draw func(c *oracles.Case, src rand.Source) member
}

var inf = math.Inf(1)

func lgamma(x float64) float64 {
	y, _ := math.Lgamma(x) // x is positive
	return y
}

func logBeta(a, b float64) float64 { return lgamma(a) + lgamma(b) - lgamma(a+b) }

// xlogy is x·log(y), and 0 at x = 0.
func xlogy(x, y float64) float64 {
	if x == 0 {
		return 0
	}
	return x * math.Log(y)
}

func location(c *oracles.Case) float64           { return c.Real("mu", -10, 10) }
func scale(c *oracles.Case, name string) float64 { return c.LogReal(name, 0.1, 10) }
func shape(c *oracles.Case, name string) float64 { return c.LogReal(name, 0.5, 50) }

// shifted is a law on the whole line, given its standard log density.
func shifted(gonum interface{ Mean() float64 }, mu, s float64, standard func(z float64) float64) member {
	return member{gonum: gonum, low: -inf, centre: mu, high: inf, width: s, logDensity: func(x float64) float64 { return standard((x-mu)/s) - math.Log(s) }}
}

func standardNormal(z float64) float64 { return -z*z/2 - math.Log(2*math.Pi)/2 }

func gamma(gonum interface{ Mean() float64 }, alpha, rate float64) member {
	return member{gonum: gonum, centre: alpha / rate, high: inf, width: math.Sqrt(alpha) / rate, logDensity: func(x float64) float64 {
		return alpha*math.Log(rate) + xlogy(alpha-1, x) - rate*x - lgamma(alpha)
	}}
}

func binomial(gonum interface{ Mean() float64 }, n, p float64) member {
	return member{gonum: gonum, centre: n * p, high: n, width: n, lattice: true, logDensity: func(k float64) float64 {
		return lgamma(n+1) - lgamma(k+1) - lgamma(n-k+1) + xlogy(k, p) + xlogy(n-k, 1-p)
	}}
}

var laws = []law{
	{"alpha-stable/gaussian", func(c *oracles.Case, src rand.Source) member {
		d := distuv.AlphaStable{Alpha: 2, C: scale(c, "c"), Mu: location(c), Src: src}
		return shifted(d, d.Mu, math.Sqrt2*d.C, standardNormal)
	}},
	{"bernoulli", func(c *oracles.Case, src rand.Source) member {
		d := distuv.Bernoulli{P: c.Real("p", 0.01, 0.99), Src: src}
		return binomial(d, 1, d.P)
	}},
	{"beta", func(c *oracles.Case, src rand.Source) member {
		// float64 has too few numbers beside 1 for the quadrature of a pole there.
		a, b := shape(c, "alpha"), c.LogReal("beta", 1, 50)
		return member{gonum: distuv.Beta{Alpha: a, Beta: b, Src: src}, centre: a / (a + b), high: 1, width: 1 / math.Sqrt(a+b), logDensity: func(x float64) float64 {
			return xlogy(a-1, x) + xlogy(b-1, 1-x) - logBeta(a, b)
		}}
	}},
	{"binomial", func(c *oracles.Case, src rand.Source) member {
		d := distuv.Binomial{N: float64(c.Int("n", 1, 200)), P: c.Real("p", 0.001, 0.999), Src: src}
		return binomial(d, d.N, d.P)
	}},
	{"categorical", func(c *oracles.Case, src rand.Source) member {
		n := c.Int("n", 2, 8)
		w := c.Reals("w", n, 0.01, 10)
		return member{gonum: distuv.NewCategorical(w, src), high: float64(n - 1), width: 1, lattice: true, logDensity: func(k float64) float64 {
			return math.Log(w[int(k)] / floats.Sum(w))
		}}
	}},
	{"chi", func(c *oracles.Case, src rand.Source) member {
		k := shape(c, "k")
		return member{gonum: distuv.Chi{K: k, Src: src}, centre: math.Sqrt(k), high: inf, width: 1, logDensity: func(x float64) float64 {
			return xlogy(k-1, x) - x*x/2 - (k/2-1)*math.Ln2 - lgamma(k/2)
		}}
	}},
	{"chi-squared", func(c *oracles.Case, src rand.Source) member {
		k := 2 * shape(c, "half of k")
		return gamma(distuv.ChiSquared{K: k, Src: src}, k/2, 0.5)
	}},
	{"exponential", func(c *oracles.Case, src rand.Source) member {
		rate := scale(c, "rate")
		return gamma(distuv.Exponential{Rate: rate, Src: src}, 1, rate)
	}},
	{"f", func(c *oracles.Case, src rand.Source) member {
		a, b := c.LogReal("d1", 1, 100), c.LogReal("d2", 1, 100)
		return member{gonum: distuv.F{D1: a, D2: b, Src: src}, centre: 1, high: inf, width: 1, tail: b / 2, logDensity: func(x float64) float64 {
			return a/2*math.Log(a/b) + xlogy(a/2-1, x) - (a+b)/2*math.Log1p(a*x/b) - logBeta(a/2, b/2)
		}}
	}},
	{"gamma", func(c *oracles.Case, src rand.Source) member {
		d := distuv.Gamma{Alpha: shape(c, "alpha"), Beta: scale(c, "beta"), Src: src}
		return gamma(d, d.Alpha, d.Beta)
	}},
	{"gumbel", func(c *oracles.Case, src rand.Source) member {
		d := distuv.GumbelRight{Mu: location(c), Beta: scale(c, "beta"), Src: src}
		return shifted(d, d.Mu, d.Beta, func(z float64) float64 { return -z - math.Exp(-z) })
	}},
	{"inverse-gamma", func(c *oracles.Case, src rand.Source) member {
		a, b := shape(c, "alpha"), scale(c, "beta")
		return member{gonum: distuv.InverseGamma{Alpha: a, Beta: b, Src: src}, centre: b / a, high: inf, width: b / a, tail: a, logDensity: func(x float64) float64 {
			return a*math.Log(b) - (a+1)*math.Log(x) - b/x - lgamma(a)
		}}
	}},
	{"laplace", func(c *oracles.Case, src rand.Source) member {
		d := distuv.Laplace{Mu: location(c), Scale: scale(c, "scale"), Src: src}
		return shifted(d, d.Mu, d.Scale, func(z float64) float64 { return -math.Abs(z) - math.Ln2 })
	}},
	{"logistic", func(c *oracles.Case, _ rand.Source) member {
		d := distuv.Logistic{Mu: location(c), S: scale(c, "s")}
		return shifted(d, d.Mu, d.S, func(z float64) float64 { return -math.Abs(z) - 2*math.Log1p(math.Exp(-math.Abs(z))) })
	}},
	{"log-normal", func(c *oracles.Case, src rand.Source) member {
		mu, s := c.Real("mu", -3, 3), c.LogReal("sigma", 0.1, 1.5)
		return member{gonum: distuv.LogNormal{Mu: mu, Sigma: s, Src: src}, centre: math.Exp(mu), high: inf, width: s * math.Exp(mu), logDensity: func(x float64) float64 {
			return standardNormal((math.Log(x)-mu)/s) - math.Log(s*x)
		}}
	}},
	{"noncentral-t", func(c *oracles.Case, src rand.Source) member {
		nu, mu := c.LogReal("nu", 1, 50), c.Real("mu", -5, 5)
		return member{gonum: distuv.NoncentralT{Nu: nu, Mu: mu, Src: src}, low: -inf, centre: mu, high: inf, width: 1, tail: nu, logDensity: func(x float64) float64 {
			// The normal density, mixed over the denominator, which is rescaled to u.
			r := math.Sqrt(nu + x*x)
			return math.Log(tiltedMoment(nu, mu*x/r)) + nu/2*math.Log(nu/2) - lgamma(nu/2) + math.Log(2/math.Pi)/2 - mu*mu/2 - (nu+1)*math.Log(r)
		}}
	}},
	{"normal", func(c *oracles.Case, src rand.Source) member {
		d := distuv.Normal{Mu: location(c), Sigma: scale(c, "sigma"), Src: src}
		return shifted(d, d.Mu, d.Sigma, standardNormal)
	}},
	{"pareto", func(c *oracles.Case, src rand.Source) member {
		xm, a := scale(c, "xm"), shape(c, "alpha")
		return member{gonum: distuv.Pareto{Xm: xm, Alpha: a, Src: src}, low: xm, centre: xm, high: inf, width: xm / a, tail: a, logDensity: func(x float64) float64 {
			return math.Log(a/x) + a*math.Log(xm/x)
		}}
	}},
	{"poisson", func(c *oracles.Case, src rand.Source) member {
		lambda := c.LogReal("lambda", 0.1, 200)
		return member{gonum: distuv.Poisson{Lambda: lambda, Src: src}, centre: lambda, high: inf, width: math.Sqrt(lambda), lattice: true, logDensity: func(k float64) float64 {
			return k*math.Log(lambda) - lambda - lgamma(k+1)
		}}
	}},
	{"students-t", func(c *oracles.Case, src rand.Source) member {
		d := distuv.StudentsT{Mu: location(c), Sigma: scale(c, "sigma"), Nu: shape(c, "nu"), Src: src}
		m := shifted(d, d.Mu, d.Sigma, func(z float64) float64 {
			return -(d.Nu+1)/2*math.Log1p(z*z/d.Nu) - logBeta(d.Nu/2, 0.5) - math.Log(d.Nu)/2
		})
		m.tail = d.Nu
		return m
	}},
	{"triangle", func(c *oracles.Case, src rand.Source) member {
		a := c.Real("a", -10, 10)
		b := a + scale(c, "length")
		mode := min(a+(b-a)*c.Real("position of the mode", 0, 1), b)
		return member{gonum: distuv.NewTriangle(a, b, mode, src), low: a, centre: mode, high: b, width: b - a, logDensity: func(x float64) float64 {
			height := 1.0
			if x < mode {
				height = (x - a) / (mode - a)
			} else if x > mode {
				height = (b - x) / (b - mode)
			}
			return math.Log(2 * height / (b - a))
		}}
	}},
	{"uniform", func(c *oracles.Case, src rand.Source) member {
		a := c.Real("min", -10, 10)
		b := a + scale(c, "length")
		return member{gonum: distuv.Uniform{Min: a, Max: b, Src: src}, low: a, centre: a, high: b, width: b - a, logDensity: func(float64) float64 { return -math.Log(b - a) }}
	}},
	{"weibull", func(c *oracles.Case, src rand.Source) member {
		k, lambda := c.LogReal("k", 0.5, 10), scale(c, "lambda")
		return member{gonum: distuv.Weibull{K: k, Lambda: lambda, Src: src}, centre: lambda, high: inf, width: lambda / k, logDensity: func(x float64) float64 {
			return math.Log(k/lambda) + xlogy(k-1, x/lambda) - math.Pow(x/lambda, k)
		}}
	}},
}

// cost is the nominal time of one integral of the law's density.
func (l law) cost() time.Duration {
	if l.name == "noncentral-t" {
		return 5 * time.Millisecond // the density is an integral itself
	}
	return 200 * time.Microsecond
}

// A stable law has no density in closed form, so its sampler is set beside its characteristic function.
var stableSampler = oracles.Claim{
	ID:        "distuv/alpha-stable/sampler",
	Title:     "The sampler has the stable characteristic function",
	Statement: `$E\,e^{itX} = \exp(itμ − |ct|^α (1 − iβΦ))$ for $t > 0$, where $Φ = \tan(πα/2)$, or $−(2/π) \log t$ at $α = 1$.`,
	Check: oracles.Expectations(func(c *oracles.Case) oracles.Moments {
		d := distuv.AlphaStable{Alpha: float64(c.Each("ten times alpha", 5, 10, 13, 18)) / 10, Beta: c.Real("beta", -1, 1), C: scale(c, "c"), Mu: location(c)}
		t := c.Real("ct", 0.2, 1) / d.C
		decay, phi := math.Pow(d.C*t, d.Alpha), math.Tan(math.Pi*d.Alpha/2)
		if d.Alpha == 1 {
			phi = -2 / math.Pi * math.Log(t)
		}
		return oracles.Moments{
			Count: 2, Cost: 500 * time.Nanosecond,
			Sample: func(rng *rand.Rand, values []float64) {
				d.Src = rng
				values[0], values[1] = math.Sincos(t*(d.Rand()-d.Mu) - decay*d.Beta*phi)
			},
			Sides: func(means []float64) (left, right []float64) { return means, []float64{0, math.Exp(-decay)} },
		}
	}).Weighing(0.3),
}
