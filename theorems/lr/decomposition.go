package lr

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const (
	anyKernel    = `$K(x,y) = ⟨φ(x), φ(y)⟩$ is any kernel for which $K(X,X)$ is invertible.`
	targetInRKHS = `$f_*$ lies in the RKHS $H$.`
	interpolant  = `$\hat{f}(x) = K(x,X) K(X,X)^{−1} Y$; $V$ is the mean square of the interpolant of the noise, and $B$ that of $(P_X − I)f_*$.`
)

// A featureSpace is a kernel given by explicit features: a row φ(xᵢ) for each design point, a row for each of
// the equally likely test points, and the coordinates of f*.
type featureSpace struct {
	design, tests *mat.Dense
	target        []float64
}

// drawFeatures draws n independent feature vectors.
func drawFeatures(c *oracles.Case) *mat.Dense {
	n := c.Int("n", 1, 4)
	features := drawPoints(c, "Phi", n, c.Int("features", n, 6))
	// Nearer to singular than this, K(X,X)⁻¹ has no correct digits to compare.
	spectrum := numerics.Eigenvalues(numerics.Symmetrised(numerics.Product(features, features.T())))
	c.Assume(anyKernel, spectrum[0] > 1e-8*max(1, spectrum[n-1]))
	return features
}

func drawFeatureSpace(c *oracles.Case) featureSpace {
	design := drawFeatures(c)
	return featureSpace{design, drawPoints(c, "Phi_test", c.Int("tests", 1, 3), columns(design)), c.Reals("f", columns(design), -3, 3)}
}

// values is the function with coordinates w at each row of features.
func values(features *mat.Dense, w []float64) []float64 {
	return numerics.Product(features, vector(w...)).RawMatrix().Data
}

// interpolant works from the kernel's values alone.
func (s featureSpace) interpolant() numerics.Interpolant {
	return numerics.Interpolate(numerics.Symmetrised(numerics.Product(s.design, s.design.T())), numerics.Product(s.design, s.tests.T()))
}

// leftOf returns rest, and tells the judge that it is what cancellation left of whole.
func leftOf(c *oracles.Case, whole, rest float64) float64 { return rest + (c.Rounded(whole) - whole) }

func (s featureSpace) bias(c *oracles.Case) float64 {
	whole := floats.Dot(s.target, s.target) * squaredFrobenius(s.tests)
	return leftOf(c, whole, s.interpolant().Loss(values(s.design, s.target), values(s.tests, s.target)))
}

// leastNorm finds the interpolant from its definition, without the kernel, and returns it at the test points.
func (s featureSpace) leastNorm(labels []float64) []float64 {
	var w mat.VecDense
	if err := w.SolveVec(s.design, vector(labels...)); err != nil {
		panic(err)
	}
	return values(s.tests, w.RawVector().Data)
}

// risk is the mean squared error of the least-norm interpolant, over the test points and every outcome of a skewed
// noise that takes two values at each point.
func (s featureSpace) risk(c *oracles.Case, variances []float64) (risk float64) {
	q, mean, truth := c.Real("noise_skew", 0.05, 0.5), 0.0, values(s.tests, s.target)
	if c.Dropped(assumption3) {
		mean = 1
	}
	for outcome := range 1 << len(variances) {
		labels, probability := values(s.design, s.target), 1.0
		for i, variance := range variances {
			chance, noise := q, math.Sqrt(variance*(1-q)/q)
			if outcome>>i&1 == 0 {
				chance, noise = 1-q, -math.Sqrt(variance*q/(1-q))
			}
			labels[i] += mean + noise
			probability *= chance
		}
		risk += probability * math.Pow(floats.Distance(s.leastNorm(labels), truth, 2), 2) / float64(len(truth))
	}
	return risk
}

var errorSplit = oracles.Claim{
	ID:         "lr/error-split",
	Title:      "The error is interpolated noise plus a projection residual",
	Where:      "Step 1",
	Statement:  `$\hat{f} − f_* = K(·,X) K(X,X)^{−1} ξ + (P_X − I)f_*$, where $ξ = Y − f_*(X)$ and $P_X$ projects onto the span of the $K(·,x_i)$.`,
	Hypotheses: []string{anyKernel, targetInRKHS},
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		s := drawFeatureSpace(c)
		noise, labels := c.Reals("noise", rows(s.design), -3, 3), values(s.design, s.target)
		floats.Add(labels, noise)
		projected := values(s.tests, numerics.Projection(numerics.SpanBasis(s.design), s.target))
		// f* is added to both sides.
		return vector(s.leastNorm(labels)...), numerics.Plus(vector(s.interpolant().Predict(noise)...), vector(projected...))
	}),
}

var riskDecomposition = oracles.Claim{
	ID:         "lr/risk-decomposition",
	Title:      "The risk is variance plus bias",
	Where:      "Step 1",
	Statement:  `Given the design, $E‖\hat{f} − f_*‖_{L^2}^2 = V + B$.`,
	Hypotheses: []string{anyKernel, targetInRKHS, assumption3, interpolant},
	Note:       `The left side enumerates a skewed noise whose variance differs from point to point, and solves each least-norm problem in feature space.`,
	Uses:       []string{"lr/error-split"},
	Check: oracles.Integral(func(c *oracles.Case) (mean, formula float64) {
		s := drawFeatureSpace(c)
		variances, weights, v := c.Reals("noise_variances", rows(s.design), 0, 4), s.interpolant().Weights, 0.0
		for i, variance := range variances {
			v += variance * squaredFrobenius(weights.RowView(i)) / float64(rows(s.tests))
		}
		return s.risk(c, variances), v + s.bias(c)
	}).Weighing(2),
}

var riskUnderEqualNoise = oracles.Claim{
	ID:         "lr/risk-decomposition/equal-noise",
	Title:      "The risk under a noise of constant variance",
	Where:      "Step 1",
	Statement:  `If every point has noise of variance $σ^2$, the risk is $σ^2 E_x‖K(X,X)^{−1} K(X,x)‖^2 + B$.`,
	Hypotheses: []string{anyKernel, targetInRKHS, assumption3, interpolant},
	Note:       `The right side is the risk that lr/main-theorem bounds. A bound alone would not notice if it were understated.`,
	Added:      true,
	Uses:       []string{"lr/risk-decomposition"},
	Check: oracles.Integral(func(c *oracles.Case) (mean, formula float64) {
		s, sigma2 := drawFeatureSpace(c), c.Real("sigma2", 0.1, 4)
		mean = s.risk(c, slices.Repeat([]float64{sigma2}, rows(s.design)))
		formula = s.interpolant().Risk(sigma2, values(s.design, s.target), values(s.tests, s.target))
		return mean, leftOf(c, floats.Dot(s.target, s.target)*squaredFrobenius(s.tests), formula)
	}),
}

var varianceWeights = oracles.Claim{
	ID:         "lr/variance-weights",
	Title:      "The variance depends on the weights alone",
	Where:      "Step 1",
	Statement:  `$V ≤ σ^2 E_x‖K(X,X)^{−1} K(X,x)‖^2$.`,
	Hypotheses: []string{anyKernel, assumption3, interpolant},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		s := drawFeatureSpace(c)
		clear(s.target)
		variances := c.Reals("noise_variances", rows(s.design), 0, 4)
		return s.risk(c, variances), floats.Max(variances) * s.interpolant().Variance()
	}),
}
