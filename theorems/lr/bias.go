package lr

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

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
