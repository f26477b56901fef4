package m22

import (
	"math"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// cubatureCost is the nominal time of a case that integrates over a featureSpace.
const cubatureCost = 150 * time.Microsecond

// A featureSpace is a polynomial kernel in so few dimensions that its eigenfunctions can be listed
// and integrated exactly.
type featureSpace struct {
	domain numerics.Domain
	d      int
	degree int
	kernel numerics.Kernel
	mu     []float64
}

func drawFeatureSpace(c *oracles.Case, leastDegree int) featureSpace {
	domain, degree := generators.Domain(c), c.Int("degree", leastDegree, 3)
	d, kernel := generators.Dimension(c, domain, degree, 4), generators.TaylorPolynomial(c, degree)
	return featureSpace{domain, d, degree, kernel, kernel.Mu(domain, d)}
}

// size is the number of features, B_{≤degree}.
func (f featureSpace) size() int { return int(f.domain.DimUpTo(f.d, f.degree)) }

func (f featureSpace) dim(k int) float64 { return f.domain.Dim(f.d, k) }

func (f featureSpace) xi(k int) float64 { return f.mu[k] / f.dim(k) }

// diagonal has the entry weight(k) for each feature of degree k.
func (f featureSpace) diagonal(weight func(k int) float64) *mat.DiagDense {
	var entries []float64
	for k := range f.degree + 1 {
		for range int(f.dim(k)) {
			entries = append(entries, weight(k))
		}
	}
	return mat.NewDiagDense(len(entries), entries)
}

func (f featureSpace) points(c *oracles.Case, name string, n int) *mat.Dense {
	return generators.Design(c, name, f.domain, n, f.d)
}

// basis has a row (Y_ks(x)) for each point.
func (f featureSpace) basis(x mat.Matrix) *mat.Dense { return f.domain.StackedFeatures(f.degree, x) }

// scales is the diagonal matrix of √ξ_k.
func (f featureSpace) scales() *mat.DiagDense {
	return f.diagonal(func(k int) float64 { return math.Sqrt(f.xi(k)) })
}

// phi has a row Φ(x) = (√ξ_k·Y_ks(x)) for each point.
func (f featureSpace) phi(x mat.Matrix) *mat.Dense { return numerics.Product(f.basis(x), f.scales()) }

// h is the matrix of h(⟨x_i,z_j⟩/d).
func (f featureSpace) h(x, z *mat.Dense) *mat.Dense {
	values := numerics.CrossCosines(x, z)
	values.Apply(func(_, _ int, t float64) float64 { return f.kernel.At(f.domain, f.d, t) }, values)
	return values
}

// cubature is exact for the product of two functions of the space.
func (f featureSpace) cubature() numerics.Cubature { return f.domain.Cubature(f.d, 2*f.degree) }

// operator is the matrix E[Y(x)·h(⟨x,z⟩/d)·Y(z)ᵀ] of the kernel operator, by cubature.
func (f featureSpace) operator() *mat.Dense {
	rule := f.cubature()
	y := f.basis(rule.Points)
	return rule.Moments(y, rule.Moments(f.h(rule.Points, rule.Points), y))
}

// A smallRidge is kernel ridge regression on a few points of a featureSpace.
type smallRidge struct {
	featureSpace
	n      int
	x, y   *mat.Dense
	lambda float64
}

func drawSmallRidge(c *oracles.Case) smallRidge {
	f, n := drawFeatureSpace(c, 0), c.Int("n", 1, 5)
	return smallRidge{f, n, f.points(c, "X", n), c.Matrix("y", n, 1), c.LogReal("lambda", 1e-3, 100)}
}

// theta is the minimiser in feature space, for the labels y.
func (p smallRidge) theta(y mat.Matrix) *mat.Dense { return ridgeMinimiser(p.phi(p.x), y, p.lambda) }

// solve returns (H + λI)⁻¹b.
func (p smallRidge) solve(b mat.Matrix) *mat.Dense {
	return numerics.SolvePD(numerics.ShiftDiagonal(p.kernel.Matrix(p.domain, p.x), p.lambda), b)
}

// ridgeMinimiser minimises ‖y − Zθ‖² + λ‖θ‖² for each column y, as one least-squares problem and by QR.
func ridgeMinimiser(z, y mat.Matrix, lambda float64) *mat.Dense {
	_, p := z.Dims()
	_, columns := y.Dims()
	var system, labels, theta mat.Dense
	system.Stack(z, numerics.Scaled(math.Sqrt(lambda), numerics.Eye(p)))
	labels.Stack(y, mat.NewDense(p, columns, nil))
	if err := theta.Solve(&system, &labels); err != nil {
		panic(err)
	}
	return &theta
}
