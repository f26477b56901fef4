package models

import (
	"math"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// CubatureCost is the nominal time of a case that integrates over a FeatureSpace.
const CubatureCost = 150 * time.Microsecond

// A FeatureSpace is a polynomial kernel in so few dimensions that its eigenfunctions can be listed
// and integrated exactly.
type FeatureSpace struct {
	Domain numerics.Domain
	d      int
	Degree int
	Kernel numerics.Kernel
	Mu     []float64
}

func DrawFeatureSpace(c *oracles.Case, leastDegree int) FeatureSpace {
	domain, degree := generators.Domain(c), c.Int("degree", leastDegree, 3)
	d, kernel := generators.Dimension(c, domain, degree, 4), generators.TaylorPolynomial(c, degree)
	return FeatureSpace{domain, d, degree, kernel, kernel.Mu(domain, d)}
}

// Size is the number of features, B_{≤degree}.
func (f FeatureSpace) Size() int { return int(f.Domain.DimUpTo(f.d, f.Degree)) }

func (f FeatureSpace) Dim(k int) float64 { return f.Domain.Dim(f.d, k) }

func (f FeatureSpace) Xi(k int) float64 { return f.Mu[k] / f.Dim(k) }

// Diagonal has the entry weight(k) for each feature of degree k.
func (f FeatureSpace) Diagonal(weight func(k int) float64) *mat.DiagDense {
	var entries []float64
	for k := range f.Degree + 1 {
		for range int(f.Dim(k)) {
			entries = append(entries, weight(k))
		}
	}
	return mat.NewDiagDense(len(entries), entries)
}

func (f FeatureSpace) Points(c *oracles.Case, name string, n int) *mat.Dense {
	return generators.Design(c, name, f.Domain, n, f.d)
}

// Basis has a row (Y_ks(x)) for each point.
func (f FeatureSpace) Basis(x mat.Matrix) *mat.Dense { return f.Domain.StackedFeatures(f.Degree, x) }

// Scales is the diagonal matrix of √ξ_k.
func (f FeatureSpace) Scales() *mat.DiagDense {
	return f.Diagonal(func(k int) float64 { return math.Sqrt(f.Xi(k)) })
}

// Phi has a row Φ(x) = (√ξ_k·Y_ks(x)) for each point.
func (f FeatureSpace) Phi(x mat.Matrix) *mat.Dense { return numerics.Product(f.Basis(x), f.Scales()) }

// H is the matrix of h(⟨x_i,z_j⟩/d).
func (f FeatureSpace) H(x, z *mat.Dense) *mat.Dense {
	values := numerics.CrossCosines(x, z)
	values.Apply(func(_, _ int, t float64) float64 { return f.Kernel.At(f.Domain, f.d, t) }, values)
	return values
}

// Cubature is exact for the product of two functions of the space.
func (f FeatureSpace) Cubature() numerics.Cubature { return f.Domain.Cubature(f.d, 2*f.Degree) }

// Operator is the matrix E[Y(x)·h(⟨x,z⟩/d)·Y(z)ᵀ] of the kernel operator, by cubature.
func (f FeatureSpace) Operator() *mat.Dense {
	rule := f.Cubature()
	y := f.Basis(rule.Points)
	return rule.Moments(y, rule.Moments(f.H(rule.Points, rule.Points), y))
}

// A SmallRidge is kernel ridge regression on a few points of a FeatureSpace.
type SmallRidge struct {
	FeatureSpace
	N      int
	X, Y   *mat.Dense
	Lambda float64
}

func DrawSmallRidge(c *oracles.Case) SmallRidge {
	f, n := DrawFeatureSpace(c, 0), c.Int("n", 1, 5)
	return SmallRidge{f, n, f.Points(c, "X", n), c.Matrix("y", n, 1), c.LogReal("lambda", 1e-3, 100)}
}

// Theta is the minimiser in feature space, for the labels y.
func (p SmallRidge) Theta(y mat.Matrix) *mat.Dense { return RidgeMinimiser(p.Phi(p.X), y, p.Lambda) }

// Solve returns (H + λI)⁻¹b.
func (p SmallRidge) Solve(b mat.Matrix) *mat.Dense {
	return numerics.SolvePD(numerics.ShiftDiagonal(p.Kernel.Matrix(p.Domain, p.X), p.Lambda), b)
}

// RidgeMinimiser minimises ‖y − Zθ‖² + λ‖θ‖² for each column y, as one least-squares problem and by QR.
func RidgeMinimiser(z, y mat.Matrix, lambda float64) *mat.Dense {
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
