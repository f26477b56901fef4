package law

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mathext"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/fast"
)

// discrete lists the laws on a lattice.
func discrete[T any](al *arith.Algebra[T]) []Family[T] {
	return []Family[T]{bernoulli(al), rademacher(al), binomial(al), poisson(al), geometric(al)}
}

// A mean over a lattice reaches this many standard deviations, both sides together.
const summedDeviations = 75

func twoAtoms(float64) float64 { return 2 }

// asCount gives a sum of independent counts its limit: normal if its variance grows, and otherwise the law at which
// its parameters settle, which a count reaches and does not only tend to.
func asCount[T any](al *arith.Algebra[T], f Family[T]) Family[T] {
	f.Moving = func(at Infinity[T], a, b T, z float64) (T, bool) {
		x, grows := byCentralLimit(al, at, f.Profile(a, b), z)
		if grows || !f.Valid(at.Tends(a), at.Tends(b)) {
			return x, grows
		}
		return al.Float(f.At(at.Tends(a), at.Tends(b)).AtScore(z)), true
	}
	return f
}

// Past vastCount gonum's samplers lose their digits in a difference of log-gammas. The limit laws are then good to 10⁻⁵.
const vastCount = 1e11

// fillNearlyNormal draws counts with a mean, a variance, and a third cumulant that is that multiple of the variance.
func fillNearlyNormal(rng *rand.Rand, mean, variance, third float64, out []float64) {
	for i := range out {
		z := rng.NormFloat64()
		out[i] = math.Round(mean + math.Sqrt(variance)*z + third*(z*z-1)/6)
	}
}

func isProbability(p float64) bool { return 0 <= p && p <= 1 }

func binomial[T any](al *arith.Algebra[T]) Family[T] {
	f := asCount(al, Family[T]{
		Traits: Traits{
			Name: "binomial", Parameters: "n, p", Counts: true, DrawCost: slowDraw,
			Atoms: func(n float64) float64 { return min(n+1, summedDeviations*math.Sqrt(n)/2) },
			Sum:   &Sum{Law: "binomial", Parameters: []Monomial{{Factor: 1, N: true, A: true}, {Factor: 1, B: true}}},
		},
		Valid: func(n, p float64) bool { return n >= 0 && n <= 1<<53 && isProbability(p) },
		Fill: func(rng *rand.Rand, n, p float64, out []float64) {
			for i := range out {
				out[i] = n * p
			}
			switch rare := min(p, 1-p); {
			case n == 0 || rare == 0:
			case n <= vastCount:
				fillFrom(distuv.Binomial{N: n, P: p, Src: rng}, out)
			case n*rare > math.Sqrt(vastCount):
				fillNearlyNormal(rng, n*p, n*p*(1-p), 1-2*p, out)
			default:
				if fillFrom(distuv.Poisson{Lambda: n * rare, Src: rng}, out); p > rare {
					floats.Scale(-1, out)
					floats.AddConst(n, out)
				}
			}
		},
		At: func(n, p float64) Distribution {
			if n == 0 || p == 0 || p == 1 {
				return point(n * p)
			}
			return lattice(0, n, 1, math.Floor((n+1)*p), func(k float64) float64 { return (n - k) / (k + 1) * p / (1 - p) },
				func(k float64) Tails {
					if k < n*p {
						below := mathext.RegIncBeta(n-k, k+1, 1-p)
						return Tails{below, 1 - below}
					}
					above := mathext.RegIncBeta(k+1, n-k, p)
					return Tails{1 - above, above}
				})
		},
		Profile: func(n, p T) Profile[T] {
			q := al.Sub(al.One, p)
			pq := al.Mul(p, q)
			return fromCumulants(al, al.Mul(n, p), al.Mul(n, pq), al.Sub(q, p), al.Sub(al.One, al.Mul(al.Int(6), pq)))
		},
		Ratio: func(n, p, k T) T {
			return al.Quo(al.Mul(al.Sub(n, k), p), al.Mul(al.Add(k, al.One), al.Sub(al.One, p)))
		},
	})
	asSum := f.Moving
	f.Moving = func(at Infinity[T], n, p T, z float64) (T, bool) {
		if x, known := asSum(at, n, p, z); known || !math.IsInf(at.Tends(n), 1) {
			return x, known
		}
		// With ever more trials and a variance that stays bounded, the rarer outcome has a Poisson count.
		rare := func(mean T) T { return al.Float(poisson(al).At(at.Tends(mean), 0).AtScore(z)) }
		if at.Tends(p) == 0 {
			return rare(al.Mul(n, p)), true
		}
		return al.Sub(n, rare(al.Sub(n, al.Mul(n, p)))), true
	}
	return f
}

func bernoulli[T any](al *arith.Algebra[T]) Family[T] {
	one := binomial(al)
	return asCount(al, Family[T]{
		Traits: Traits{
			Name: "bernoulli", Parameters: "p", Atoms: twoAtoms, TwoValues: []int{0, 1},
			Sum: &Sum{Law: "binomial", Parameters: []Monomial{{Factor: 1, N: true}, {Factor: 1, A: true}}},
		},
		Valid: func(p, _ float64) bool { return isProbability(p) },
		Fill:  func(rng *rand.Rand, p, _ float64, out []float64) { fast.FillTwoValues(rng, [2]float64{0, 1}, p, out) },
		At: func(p, _ float64) Distribution {
			if p == 0 || p == 1 {
				return point(p)
			}
			return twoPoints(0, 1, p)
		},
		Profile: func(p, _ T) Profile[T] { return one.Profile(al.One, p) },
		Ratio:   func(p, _, k T) T { return one.Ratio(al.One, p, k) },
	})
}

func rademacher[T any](al *arith.Algebra[T]) Family[T] {
	return Family[T]{
		Traits: Traits{
			Name: "rademacher", Atoms: twoAtoms, TwoValues: []int{-1, 1},
			Sum: &Sum{Law: "binomial", Parameters: []Monomial{{Factor: 1, N: true}, {Factor: 0.5}}},
		},
		Valid: func(_, _ float64) bool { return true },
		Fill: func(rng *rand.Rand, _, _ float64, out []float64) {
			fast.FillTwoValues(rng, [2]float64{-1, 1}, 0.5, out)
		},
		At:      func(_, _ float64) Distribution { return twoPoints(-1, 1, 0.5) },
		Profile: func(_, _ T) Profile[T] { return Profile[T]{al.Zero, al.One, al.Zero, al.One} },
		Ratio:   func(_, _, _ T) T { return al.One },
	}
}

func poisson[T any](al *arith.Algebra[T]) Family[T] {
	return asCount(al, Family[T]{
		Traits: Traits{
			Name: "poisson", Parameters: "mean", DrawCost: slowDraw,
			Atoms: func(mean float64) float64 { return 200 + summedDeviations*math.Sqrt(mean) },
			Sum:   &Sum{Law: "poisson", Parameters: []Monomial{{Factor: 1, N: true, A: true}}},
		},
		Valid: notNegative,
		Fill: func(rng *rand.Rand, mean, _ float64, out []float64) {
			if clear(out); mean > vastCount {
				fillNearlyNormal(rng, mean, mean, 1, out)
			} else if mean > 0 {
				fillFrom(distuv.Poisson{Lambda: mean, Src: rng}, out)
			}
		},
		At: func(mean, _ float64) Distribution {
			if mean == 0 {
				return point(0)
			}
			return lattice(0, math.Inf(1), 1, math.Floor(mean), func(k float64) float64 { return mean / (k + 1) },
				func(k float64) Tails { t := gammaTails(k+1, mean); return Tails{t.Above, t.Below} })
		},
		Profile: func(mean, _ T) Profile[T] { return fromCumulants(al, mean, mean, al.One, al.One) },
	})
}

func geometric[T any](al *arith.Algebra[T]) Family[T] {
	trials := func(p float64, t Tails) float64 { return max(math.Ceil(t.logAbove()/math.Log1p(-p)), 1) }
	return Family[T]{
		Traits: Traits{
			Name: "geometric", Parameters: "p", Manual: "trials, from 1",
			Atoms: func(p float64) float64 { return 1 - 700/math.Log1p(-min(p, 0.5)) },
		},
		Valid: func(p, _ float64) bool { return 0 < p && p <= 1 },
		Fill: func(rng *rand.Rand, p, _ float64, out []float64) {
			for i := range out {
				out[i] = trials(p, randomTails(rng))
			}
		},
		At: func(p, _ float64) Distribution {
			if p == 1 {
				return point(1)
			}
			d := lattice(1, math.Inf(1), 1, 1, func(float64) float64 { return 1 - p }, Tails{p, 1 - p}.allAbove)
			d.AtScore = func(z float64) float64 { return trials(p, TailsOf(z)) }
			return d
		},
		Profile: func(p, _ T) Profile[T] {
			mean, q := al.Quo(al.One, p), al.Sub(al.One, p)
			variance := al.Mul(q, al.Mul(mean, mean))
			return fromCumulants(al, mean, variance, al.Mul(al.Add(al.One, q), mean), al.Add(al.One, al.Mul(al.Int(6), variance)))
		},
	}
}
