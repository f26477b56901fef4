package lr

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const boundedKernel = `$K(x,y) = ⟨φ(x), φ(y)⟩$ is any kernel with $K(x,x) ≤ M$.`

// overSigns is the mean of f((1/n) Σ εᵢ φᵢφᵢᵀ) over all signs ε.
func overSigns(features *mat.Dense, f func(*mat.SymDense) float64) (mean float64) {
	n := rows(features)
	for outcome := range 1 << n {
		signs := make([]float64, n)
		for i := range signs {
			signs[i] = float64(outcome>>i&1*2-1) / float64(n)
		}
		mean += f(numerics.FeatureCovariance(features, signs)) / float64(int(1)<<n)
	}
	return mean
}

// complexityTerm is √(k/n)·√(Σ K(xᵢ,xᵢ)²/n), for a sample that has each row of the features so many times.
func complexityTerm(features *mat.Dense, counts []float64, k int) float64 {
	return math.Sqrt(float64(k) / floats.Sum(counts) * stat.MomentAbout(2, squaredNorms(features), 0, counts))
}

// deviationTerm is M√(log(2n/δ)/(2n)).
func deviationTerm(bigM, n, delta float64) float64 {
	return bigM * math.Sqrt(math.Log(2*n/delta)/(2*n))
}

var rademacher = oracles.Claim{
	ID:         "lr/rademacher",
	Title:      "The Rademacher complexity of rank-k projections",
	Where:      "Step 6",
	Statement:  `$E_ε \mathrm{sup}_U |(1/n) Σ_i ε_i ⟨UU^T, φ(x_i)φ(x_i)^T⟩_F| ≤ M\sqrt{k/n}$, over $U^T U = I_k$.`,
	Hypotheses: []string{boundedKernel},
	Note:       `The signs are enumerated, and the supremum is a sum of $k$ extreme eigenvalues. The absolute value makes the claim stronger.`,
	Uses:       []string{"lr/pythagoras"},
	Check: oracles.IntegralBound(func(c *oracles.Case) (mean, bound float64) {
		n, p := c.Int("n", 1, 6), c.Int("features", 1, 5)
		k, features := c.Int("k", 1, p), drawPoints(c, "Phi", n, p)
		mean = overSigns(features, func(sum *mat.SymDense) float64 {
			spectrum := numerics.Eigenvalues(sum)
			return max(numerics.TopEigenvalueSum(spectrum, k), -floats.Sum(spectrum[:k]))
		})
		return mean, slices.Max(squaredNorms(features)) * math.Sqrt(float64(k)/float64(n))
	}).Costing(100 * time.Microsecond).Weighing(2),
}

var complexityOfGap = oracles.Claim{
	ID:         "lr/uniform-gap/complexity",
	Title:      "Where the first term of the gap's bound comes from",
	Where:      "Step 6",
	Statement:  `Cauchy–Schwarz bounds the Rademacher complexity by the root of $k E_ε‖(1/n) Σ_i ε_i φ(x_i)φ(x_i)^T‖_F^2$, which equals $\sqrt{k/n} \sqrt{Σ_i K(x_i,x_i)^2/n}$.`,
	Hypotheses: []string{boundedKernel},
	Added:      true,
	Uses:       []string{"lr/pythagoras"},
	Check: oracles.Integral(func(c *oracles.Case) (root, term float64) {
		n, p := c.Int("n", 1, 6), c.Int("features", 1, 5)
		k, features := c.Int("k", 1, p), drawPoints(c, "Phi", n, p)
		meanSquare := overSigns(features, func(sum *mat.SymDense) float64 { return squaredFrobenius(sum) })
		return math.Sqrt(float64(k) * meanSquare), complexityTerm(features, slices.Repeat([]float64{1}, n), k)
	}),
}

var deviationOfGap = oracles.Claim{
	ID:         "lr/uniform-gap/deviation",
	Title:      "Where the second term of the gap's bound comes from",
	Where:      "Step 6",
	Statement:  `At $t = M\sqrt{\mathrm{log}(2n/δ)/(2n)}$, McDiarmid's bound $\mathrm{exp}(−2nt^2/M^2)$, taken twice for each of $n$ ranks, adds up to $δ$.`,
	Hypotheses: []string{boundedKernel},
	Added:      true,
	Check: oracles.Identity(func(c *oracles.Case) (union, delta float64) {
		bigM, n, delta := c.LogReal("M", 0.01, 100), float64(c.Int("n", 1, 1000)), c.LogReal("delta", 1e-3, 0.5)
		return 2 * n * math.Exp(-2*n*math.Pow(deviationTerm(bigM, n, delta)/bigM, 2)), delta
	}),
}

// drawPopulation draws the features of a few equally likely points.
func drawPopulation(c *oracles.Case, mostFeatures int) *mat.Dense {
	atoms, p := c.Int("atoms", 2, 6), c.Int("features", 1, mostFeatures)
	population := drawPoints(c, "Phi", atoms, p)
	if norms := squaredNorms(population); slices.Max(norms)-slices.Min(norms) < 1e-3 {
		c.Discard("the points are too alike for a gap")
	}
	return population
}

// residualGaps samples n points of the population. For each k it returns the supremum over rank-k subspaces of the
// population residual less the sample residual, and it returns how often each point was drawn.
func residualGaps(population *mat.Dense, n int, rng *rand.Rand) (gaps, counts []float64) {
	atoms, left := rows(population), float64(n)
	counts, excess := make([]float64, atoms), make([]float64, atoms)
	for i := range atoms {
		counts[i] = left
		if i < atoms-1 && left > 0 {
			counts[i] = distuv.Binomial{N: left, P: 1 / float64(atoms-i), Src: rng}.Rand()
		}
		left -= counts[i]
		excess[i] = counts[i]/float64(n) - 1/float64(atoms)
	}
	spectrum := numerics.Eigenvalues(numerics.FeatureCovariance(population, excess))
	for k := range min(n, len(spectrum)) + 1 {
		gaps = append(gaps, numerics.TopEigenvalueSum(spectrum, k)-floats.Sum(spectrum))
	}
	return gaps, counts
}

var uniformGap = oracles.Claim{
	ID:         "lr/uniform-gap",
	Title:      "The population residual tracks the sample residual uniformly",
	Where:      "Step 6; Theorem 3 of the paper",
	Statement:  `With probability $1 − δ$, for all $k ≤ n$ and $U^T U = I_k$, the population residual exceeds the sample residual by at most $2\sqrt{k/n} \sqrt{Σ_i K(x_i,x_i)^2/n} + 3M\sqrt{\mathrm{log}(2n/δ)/(2n)}$.`,
	Hypotheses: []string{boundedKernel},
	Note:       `The constants are generous, so the event all but never fails. lr/uniform-gap/rate checks the order, which is tight, and /complexity and /deviation check the two terms.`,
	Uses:       []string{"lr/pythagoras", "lr/rademacher"},
	Quantity:   "the probability that every gap is within the bound",
	Check: oracles.Probability(func(c *oracles.Case) oracles.Event {
		population, size, delta := drawPopulation(c, 4), c.Int("n", 1, 1000), c.LogReal("delta", 1e-3, 0.5)
		n, bigM := float64(size), slices.Max(squaredNorms(population))
		return oracles.Event{
			Occurs: func(rng *rand.Rand) bool {
				gaps, counts := residualGaps(population, size, rng)
				for k, gap := range gaps {
					if gap > 2*complexityTerm(population, counts, k)+3*deviationTerm(bigM, n, delta) {
						return false
					}
				}
				return true
			},
			Relation: oracles.AtLeast, Bound: 1 - delta, Cost: 5 * time.Microsecond,
		}
	}),
}

// batch is the number of samples in one trial: a single gap is too noisy for the few trials that a rung gets.
const batch = 16

var batchLadder = oracles.Ladder{Size: "n", From: 100, Cost: func(int) time.Duration { return batch * 2 * time.Microsecond }}

func largestGap(population *mat.Dense) func(int, *rand.Rand) float64 {
	return func(n int, rng *rand.Rand) float64 {
		sum := 0.0
		for range batch {
			gaps, _ := residualGaps(population, n, rng)
			sum += slices.Max(gaps)
		}
		return sum / batch
	}
}

var uniformGapRate = oracles.Claim{
	ID:         "lr/uniform-gap/rate",
	Title:      "The uniform gap is of order 1/√n",
	Where:      "Step 6",
	Statement:  `For a kernel of finite rank, the largest gap between population and sample residual, over all $k$ and $U$, has a mean of the exact order $n^{−1/2}$.`,
	Hypotheses: []string{boundedKernel},
	Added:      true,
	Quantity:   "the mean of the largest gap",
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		return oracles.Growth{Ladder: batchLadder, Trial: largestGap(drawPopulation(c, 4)), InMean: true, Order: oracles.Theta, Exponent: -0.5}
	}),
}

var uniformGapValue = oracles.Claim{
	ID:         "lr/uniform-gap/value",
	Title:      "The mean gap for a kernel of rank one",
	Where:      "Step 6",
	Statement:  `For a kernel of rank $1$, $\sqrt{n}$ times the mean of the largest gap tends to $\sqrt{\mathrm{Var}(K(x,x))/(2π)}$.`,
	Hypotheses: []string{boundedKernel},
	Added:      true,
	Quantity:   `$\sqrt{n}$ times the mean of the largest gap`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		population := drawPopulation(c, 1)
		gap := largestGap(population)
		return oracles.Sequence{
			Ladder: batchLadder,
			Trial:  func(n int, rng *rand.Rand) float64 { return math.Sqrt(float64(n)) * gap(n, rng) },
			Limit:  stat.PopStdDev(squaredNorms(population), nil) / math.Sqrt(2*math.Pi), InMean: true, Order: 1,
		}
	}).Weighing(0.5),
}
