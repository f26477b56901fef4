package appendixb

import (
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// A proofSetting is one design with a kernel and a law of the target. Its methods are the matrices of
// Appendix B under the paper's names, computed when they are first asked for.
type proofSetting struct {
	domain    numerics.Domain
	ell, d, n int
	x         *mat.Dense
	mu        []float64 // μ_{d,k}
	lambda    float64
	energy    []float64     // F_{d,k}², zero below ℓ
	beta      *mat.VecDense // β_*, the coefficients below degree ℓ
	noise     float64       // σ²

	cosines                         *mat.SymDense
	y, a, aInverse, xi, l, sandwich *mat.Dense
	xiY, aInverseY                  *mat.Dense
}

// drawProofSetting draws a small design and a kernel of degree ℓ+2, for the steps that hold at every size.
func drawProofSetting(c *oracles.Case, maxEll, maxN int) *proofSetting {
	s := &proofSetting{n: c.Int("n", 1, maxN), ell: c.Int("ell", 1, maxEll), domain: generators.Domain(c)}
	s.d = c.Int("d", max(3, s.ell+1), 4)
	s.x = generators.Design(c, "X", s.domain, s.n, s.d)
	degree := s.ell + 2
	if s.domain == numerics.Hypercube {
		degree = min(degree, s.d)
	}
	s.mu = c.Reals("mu", degree+1, 0.01, 100)
	s.lambda = c.LogReal("lambda", 0.01, 100)
	return s
}

func smallSetting(c *oracles.Case) *proofSetting { return drawProofSetting(c, 3, 6) }

// withTarget adds the law of Assumption 2, and the variance of the noise.
func (s *proofSetting) withTarget(c *oracles.Case) *proofSetting {
	s.energy = append(make([]float64, s.ell), c.Reals("F2", len(s.mu)-s.ell, 0.01, 10)...)
	s.beta = mat.NewVecDense(s.lowRank(), c.Vector("beta", s.lowRank()))
	s.noise = c.Real("sigma2", 0, 10)
	return s
}

func (s *proofSetting) below() numerics.Degrees   { return numerics.Degrees{From: 0, To: s.ell - 1} }
func (s *proofSetting) level() numerics.Degrees   { return numerics.Degrees{From: s.ell, To: s.ell} }
func (s *proofSetting) above() numerics.Degrees   { return numerics.DegreesAbove(s.ell) }
func (s *proofSetting) atLeast() numerics.Degrees { return numerics.DegreesAbove(s.ell - 1) }
func (s *proofSetting) all() numerics.Degrees     { return numerics.DegreesAbove(-1) }

func (s *proofSetting) size() float64     { return float64(s.n) }
func (s *proofSetting) dim(k int) float64 { return s.domain.Dim(s.d, k) }
func (s *proofSetting) lowRank() int      { return int(s.domain.DimUpTo(s.d, s.ell-1)) }

// eigenvalues returns the ξ_{d,k}.
func (s *proofSetting) eigenvalues() []float64 { return s.domain.Xi(s.d, s.mu) }

// timesXi multiplies the weight of each degree by ξ_{d,k}.
func (s *proofSetting) timesXi(weights []float64) []float64 {
	return floats.MulTo(make([]float64, len(weights)), weights, s.eigenvalues())
}

func (s *proofSetting) kappaH() float64 { return s.above().Sum(s.mu) }
func (s *proofSetting) kappaM() float64 { return s.above().Sum(s.timesXi(s.mu)) }
func (s *proofSetting) zeta() float64   { return (s.lambda + s.kappaH()) / s.mu[s.ell] }

// series returns ∑ weights[k]·Q_k.
func (s *proofSetting) series(weights []float64) *mat.Dense {
	if s.cosines == nil {
		s.cosines = numerics.Cosines(s.x)
	}
	return numerics.BothHalves(s.domain.SeriesAt(s.cosines, s.d, weights))
}

// normOfSeries returns ‖∑ weights[k]·Q_k + shift·I‖, for a trial that needs no other matrix.
func (s *proofSetting) normOfSeries(weights []float64, shift float64) float64 {
	return numerics.LanczosNorm(numerics.ShiftDiagonal(s.domain.SeriesMatrix(s.x, weights), shift))
}

// distanceFromScalar returns ‖Δ‖ in ∑ weights[k]·Q_k = κ(I + Δ), where κ is the sum of the weights.
func (s *proofSetting) distanceFromScalar(weights []float64) float64 {
	kappa := floats.Sum(weights)
	return s.normOfSeries(weights, -kappa) / kappa
}

func (s *proofSetting) atCosine(weights []float64) func(t float64) float64 {
	return func(t float64) float64 { return s.domain.Series(s.d, weights, t) }
}

func (s *proofSetting) Q(k int) *mat.Dense              { return s.series(numerics.OnlyDegree(k, 1)) }
func (s *proofSetting) H(v numerics.Degrees) *mat.Dense { return s.series(v.Keep(s.mu)) }
func (s *proofSetting) M(v numerics.Degrees) *mat.Dense { return s.series(v.Keep(s.timesXi(s.mu))) }
func (s *proofSetting) F(v numerics.Degrees) *mat.Dense { return s.series(v.Keep(s.energy)) }

func (s *proofSetting) Y() *mat.Dense {
	return computedOnce(&s.y, func() *mat.Dense { return s.domain.StackedFeatures(s.ell-1, s.x) })
}

func (s *proofSetting) D() *mat.DiagDense { return s.perFeature(s.eigenvalues()[:s.ell]) }

// inverseND returns (nD)⁻¹.
func (s *proofSetting) inverseND() *mat.DiagDense {
	inverses := make([]float64, s.ell)
	for k, xi := range s.eigenvalues()[:s.ell] {
		inverses[k] = 1 / (s.size() * xi)
	}
	return s.perFeature(inverses)
}

// perFeature repeats the value of each degree B(d,k) times along a diagonal.
func (s *proofSetting) perFeature(byDegree []float64) *mat.DiagDense {
	var diagonal []float64
	for k, value := range byDegree {
		diagonal = append(diagonal, slices.Repeat([]float64{value}, int(s.dim(k)))...)
	}
	return mat.NewDiagDense(len(diagonal), diagonal)
}

func (s *proofSetting) A() *mat.Dense {
	return computedOnce(&s.a, func() *mat.Dense { return plusIdentity(s.H(s.atLeast()), s.lambda) })
}

func (s *proofSetting) AInverse() *mat.Dense {
	return computedOnce(&s.aInverse, func() *mat.Dense { return inverseOfPositive(s.A()) })
}

// Xi inverts H + λI directly, without the Woodbury formula that the proof applies to it.
func (s *proofSetting) Xi() *mat.Dense {
	return computedOnce(&s.xi, func() *mat.Dense { return inverseOfPositive(plusIdentity(s.H(s.all()), s.lambda)) })
}

// XiY returns ΞY. Solving for it takes a third of the time of Ξ.
func (s *proofSetting) XiY() *mat.Dense {
	return computedOnce(&s.xiY, func() *mat.Dense {
		if s.xi != nil {
			return numerics.Product(s.xi, s.Y())
		}
		return numerics.SolvePD(upperHalf(plusIdentity(s.H(s.all()), s.lambda)), s.Y())
	})
}

func (s *proofSetting) AInverseY() *mat.Dense {
	return computedOnce(&s.aInverseY, func() *mat.Dense { return numerics.SolvePD(upperHalf(s.A()), s.Y()) })
}

// gram returns YᵀWY/n.
func (s *proofSetting) gram(w mat.Matrix) *mat.Dense {
	return numerics.Scaled(1/s.size(), numerics.Product(s.Y().T(), w, s.Y()))
}

func (s *proofSetting) L() *mat.Dense {
	return computedOnce(&s.l, func() *mat.Dense {
		gram := numerics.Scaled(1/s.size(), numerics.Product(s.Y().T(), s.AInverseY()))
		return inverseOfPositive(numerics.Plus(s.inverseND(), gram))
	})
}

// LYA2YL returns LYᵀA⁻²YL/n, the matrix of eq 81.
func (s *proofSetting) LYA2YL() *mat.Dense {
	half := numerics.Product(s.L(), s.AInverseY().T())
	return numerics.Scaled(1/s.size(), numerics.Product(half, half.T()))
}

// XiYD maps the labels to the coefficients of the solution below degree ℓ, once transposed.
func (s *proofSetting) XiYD() *mat.Dense { return numerics.Product(s.XiY(), s.D()) }

// YXi2Y returns YᵀΞ²Y.
func (s *proofSetting) YXi2Y() *mat.Dense {
	return numerics.Product(s.XiY().T(), s.XiY())
}

// XiMXi returns ΞMΞ.
func (s *proofSetting) XiMXi() *mat.Dense {
	return computedOnce(&s.sandwich, func() *mat.Dense { return s.XiMXiOn(s.all()) })
}

func (s *proofSetting) XiMXiOn(v numerics.Degrees) *mat.Dense {
	return numerics.Product(s.Xi(), s.M(v), s.Xi())
}

// gramDeviation returns ‖YᵀY/n − I‖.
func (s *proofSetting) gramDeviation() float64 {
	return symmetricNorm(plusIdentity(numerics.Scaled(1/s.size(), numerics.BothHalves(models.FeatureGram(s.Y()))), -1))
}

func computedOnce(slot **mat.Dense, compute func() *mat.Dense) *mat.Dense {
	if *slot == nil {
		*slot = compute()
	}
	return *slot
}

// plusIdentity adds shift·I to a in place, and returns a.
func plusIdentity(a *mat.Dense, shift float64) *mat.Dense {
	n, _ := a.Dims()
	for i := range n {
		a.Set(i, i, a.At(i, i)+shift)
	}
	return a
}

// upperHalf views a symmetric matrix as one, without a copy.
func upperHalf(a *mat.Dense) *mat.SymDense {
	n, _ := a.Dims()
	return mat.NewSymDense(n, a.RawMatrix().Data)
}

func inverseOfPositive(a *mat.Dense) *mat.Dense {
	return numerics.BothHalves(numerics.InversePD(upperHalf(a)))
}

// symmetricNorm is the operator norm of a large symmetric matrix, to six digits.
func symmetricNorm(a *mat.Dense) float64 { return numerics.LanczosNorm(upperHalf(a)) }

// bilinear returns Tr(uᵀWv), which for two vectors is uᵀWv.
func bilinear(u, w, v mat.Matrix) float64 {
	return numerics.TraceProduct(numerics.Product(u.T(), w), v)
}
