package lr

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const boundedKernel = `$K(x,y) = ⟨φ(x), φ(y)⟩$ is any kernel with $K(x,x) ≤ M$.`

// squaredNorms is K(x,x) for each row φ(x).
func squaredNorms(features *mat.Dense) []float64 {
	norms := make([]float64, rows(features))
	for i := range norms {
		norms[i] = floats.Dot(features.RawRowView(i), features.RawRowView(i))
	}
	return norms
}

// meanResidual is the rows' mean squared distance from a subspace, which is what a projection leaves of K(x,x).
func meanResidual(c *oracles.Case, basis [][]float64, features *mat.Dense) float64 {
	return leftOf(c, squaredFrobenius(features), numerics.MeanResidual(basis, features))
}

var biasCauchySchwarz = oracles.Claim{
	ID:         "lr/bias-cauchy-schwarz",
	Title:      "The bias is bounded by the features' residual",
	Where:      "Step 5",
	Statement:  `$B ≤ ‖f_*‖_H^2 E_x‖P^⊥ φ(x)‖^2$, where $P$ projects onto the span of the $φ(x_i)$.`,
	Hypotheses: []string{anyKernel, targetInRKHS, interpolant},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		s := drawFeatureSpace(c)
		return s.bias(c), floats.Dot(s.target, s.target) * meanResidual(c, numerics.SpanBasis(s.design), s.tests)
	}),
}

var spanContainsPCA = oracles.Claim{
	ID:         "lr/span-contains-pca",
	Title:      "The sample's span does at least as well as kernel PCA",
	Where:      "Step 5",
	Statement:  `For every $k ≤ n$, $E_x‖P^⊥ φ(x)‖^2 ≤ E_x‖P_U^⊥ φ(x)‖^2$, where $U$ is the top-$k$ eigenspace of the empirical feature covariance.`,
	Hypotheses: []string{anyKernel},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		s := drawFeatureSpace(c)
		top := numerics.PrincipalBasis(s.design, c.Int("k", 0, rows(s.design)))
		return meanResidual(c, numerics.SpanBasis(s.design), s.tests), meanResidual(c, top, s.tests)
	}),
}

var sampleResidual = oracles.Claim{
	ID:         "lr/sample-residual",
	Title:      "The sample residual is the tail of the spectrum",
	Where:      "Step 5",
	Statement:  `$(1/n) Σ_i ‖P_U^⊥ φ(x_i)‖^2 = (1/n) Σ_{j>k} λ_j(K(X,X))$, where $U$ is the top-$k$ empirical eigenspace.`,
	Hypotheses: []string{anyKernel},
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		features := drawFeatures(c)
		n := rows(features)
		k, spectrum := c.Int("k", 0, n), numerics.Eigenvalues(numerics.Symmetrised(numerics.Product(features, features.T())))
		return meanResidual(c, numerics.PrincipalBasis(features, k), features), floats.Sum(spectrum[:n-k]) / float64(n)
	}),
}

var pythagoras = oracles.Claim{
	ID:         "lr/pythagoras",
	Title:      "The residual is linear in the projector",
	Where:      "Step 6",
	Statement:  `$‖P_U^⊥ φ‖^2 = K(x,x) − ⟨UU^T, φφ^T⟩_F$, and $‖UU^T‖_F = \sqrt{k}$.`,
	Hypotheses: []string{`$U^T U = I_k$.`},
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		p := c.Int("features", 1, 6)
		k := c.Int("k", 1, p)
		u, phi := generators.Orthogonal(c, "U", p).Slice(0, p, 0, k), drawPoints(c, "phi", 1, p)
		projector := numerics.Product(u, u.T())
		return vector(squaredFrobenius(numerics.Minus(phi, numerics.Product(phi, projector))), mat.Norm(projector, 2)),
			vector(squaredNorms(phi)[0]-numerics.TraceProduct(projector, numerics.Product(phi.T(), phi)), math.Sqrt(float64(k)))
	}),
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
		for outcome := range 1 << n {
			signs := make([]float64, n)
			for i := range signs {
				signs[i] = float64(outcome>>i&1*2-1) / float64(n)
			}
			spectrum := numerics.Eigenvalues(numerics.FeatureCovariance(features, signs))
			mean += max(numerics.TopEigenvalueSum(spectrum, k), -floats.Sum(spectrum[:k])) / float64(int(1)<<n)
		}
		return mean, slices.Max(squaredNorms(features)) * math.Sqrt(float64(k)/float64(n))
	}).Costing(100 * time.Microsecond).Weighing(2),
}

// drawPopulation draws the features of a few equally likely points.
func drawPopulation(c *oracles.Case) *mat.Dense {
	atoms, p := c.Int("atoms", 2, 6), c.Int("features", 1, 4)
	population := drawPoints(c, "Phi", atoms, p)
	if norms := squaredNorms(population); slices.Max(norms)-slices.Min(norms) < 1e-3 {
		c.Discard("the points are too alike for a gap")
	}
	return population
}

// residualGaps samples n points of the population. For each k it returns the supremum over rank-k subspaces of the
// population residual less the sample residual, and it returns the sample's mean of K(x,x)².
func residualGaps(population *mat.Dense, n int, rng *rand.Rand) (gaps []float64, meanSquare float64) {
	atoms, left := rows(population), float64(n)
	excess := make([]float64, atoms)
	for i, norm := range squaredNorms(population) {
		count := left
		if i < atoms-1 && left > 0 {
			count = distuv.Binomial{N: left, P: 1 / float64(atoms-i), Src: rng}.Rand()
		}
		left -= count
		excess[i] = count/float64(n) - 1/float64(atoms)
		meanSquare += count / float64(n) * norm * norm
	}
	spectrum := numerics.Eigenvalues(numerics.FeatureCovariance(population, excess))
	for k := range min(n, len(spectrum)) + 1 {
		gaps = append(gaps, numerics.TopEigenvalueSum(spectrum, k)-floats.Sum(spectrum))
	}
	return gaps, meanSquare
}

var uniformGap = oracles.Claim{
	ID:         "lr/uniform-gap",
	Title:      "The population residual tracks the sample residual uniformly",
	Where:      "Step 6; Theorem 3 of the paper",
	Statement:  `With probability $1 − δ$, for all $k ≤ n$ and $U^T U = I_k$, the population residual exceeds the sample residual by at most $2\sqrt{k/n} \sqrt{Σ_i K(x_i,x_i)^2/n} + 3M\sqrt{\mathrm{log}(2n/δ)/(2n)}$.`,
	Hypotheses: []string{boundedKernel},
	Note:       `The constants are generous, so the event all but never fails. lr/uniform-gap/rate checks the order, which is tight.`,
	Uses:       []string{"lr/pythagoras", "lr/rademacher"},
	Quantity:   "the probability that every gap is within the bound",
	Check: oracles.Probability(func(c *oracles.Case) oracles.Event {
		population, size, delta := drawPopulation(c), c.Int("n", 1, 1000), c.LogReal("delta", 1e-3, 0.5)
		n, bigM := float64(size), slices.Max(squaredNorms(population))
		return oracles.Event{
			Occurs: func(rng *rand.Rand) bool {
				gaps, meanSquare := residualGaps(population, size, rng)
				for k, gap := range gaps {
					if gap > 2*math.Sqrt(float64(k)/n*meanSquare)+3*bigM*math.Sqrt(math.Log(2*n/delta)/(2*n)) {
						return false
					}
				}
				return true
			},
			Relation: oracles.AtLeast, Bound: 1 - delta, Cost: 5 * time.Microsecond,
		}
	}),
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
		// One gap is too noisy for the few trials that a rung gets.
		const batch = 16
		population := drawPopulation(c)
		return oracles.Growth{
			Ladder: oracles.Ladder{Size: "n", From: 100, Cost: func(int) time.Duration { return batch * 2 * time.Microsecond }},
			Trial: func(n int, rng *rand.Rand) float64 {
				sum := 0.0
				for range batch {
					gaps, _ := residualGaps(population, n, rng)
					sum += slices.Max(gaps)
				}
				return sum / batch
			},
			InMean: true, Order: oracles.Theta, Exponent: -0.5,
		}
	}),
}
