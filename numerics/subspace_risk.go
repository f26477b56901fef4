package numerics

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// Degrees is the subspace of L²(A_d) made of the degrees From to To, both included.
type Degrees struct{ From, To int }

// DegreesAbove returns the orthogonal complement of the polynomials of degree at most k.
func DegreesAbove(k int) Degrees { return Degrees{k + 1, math.MaxInt} }

// Keep returns the series with every degree outside the subspace set to zero.
func (v Degrees) Keep(coefficients []float64) []float64 {
	kept := make([]float64, len(coefficients))
	for k, c := range coefficients {
		if v.From <= k && k <= v.To {
			kept[k] = c
		}
	}
	return kept
}

// Sum adds up the coefficients of the degrees in the subspace.
func (v Degrees) Sum(coefficients []float64) float64 { return AboveDegree(v.Keep(coefficients), -1) }

// Regression returns the model's exact risk as a function of the design. It leaves out what the
// solution puts on degrees above 20, which is at most its squared RKHS norm times the largest ξ there.
func (m RidgeModel) Regression() RidgeRegression {
	return m.regressionOn(DegreesAbove(-1), m.Energy)
}

// regressionOn keeps the solution's part in v, and correlates it with a function that has the
// covariance overlap[k] with the target on degree k.
func (m RidgeModel) regressionOn(v Degrees, overlap []float64) RidgeRegression {
	mu := m.Kernel.Mu(m.Domain, m.D)
	xi := v.Keep(m.Domain.Xi(m.D, mu[:min(len(mu), monomialDegree+1)]))
	second, cross := make([]float64, len(xi)), make([]float64, max(1, min(len(xi), len(overlap))))
	for k := range xi {
		second[k] = xi[k] * mu[k]
		if k < len(overlap) {
			cross[k] = xi[k] * overlap[k]
		}
	}
	return RidgeRegression{
		Kernel: m.Kernel.Monomials(m.Domain, m.D),
		Target: m.Domain.SeriesMonomials(m.D, m.Energy),
		Second: m.Domain.SeriesMonomials(m.D, second),
		Cross:  m.Domain.SeriesMonomials(m.D, cross),
		Ridge:  m.Lambda,
		Noise:  m.Noise,
	}
}

// DistanceOn returns E‖P_v(S·f − f̂)‖² as a function of the design, averaged exactly over the target
// f and the noise, where S multiplies degree k by shrink(k). With S = 1 it is the test error on v,
// and with S = 0 the squared norm of the solution there.
func (m RidgeModel) DistanceOn(v Degrees, shrink func(k int) float64) func(x *mat.Dense) float64 {
	overlap, squares := make([]float64, len(m.Energy)), make([]float64, len(m.Energy))
	for k, energy := range m.Energy {
		overlap[k] = shrink(k) * energy
		squares[k] = shrink(k) * overlap[k]
	}
	regression := m.regressionOn(v, overlap)
	offset := v.Sum(squares) - AboveDegree(m.Energy, -1)
	return func(x *mat.Dense) float64 { return regression.TestError(x) + offset }
}

// BiasOn returns ‖P_v(f − E_ε f̂)‖² as a function of the design, averaged exactly over the target.
func (m RidgeModel) BiasOn(v Degrees) func(x *mat.Dense) float64 {
	m.Noise = 0
	return m.DistanceOn(v, func(int) float64 { return 1 })
}

// VarianceOn returns E_x Var_ε(P_v f̂(x)) as a function of the design.
func (m RidgeModel) VarianceOn(v Degrees) func(x *mat.Dense) float64 {
	m.Energy = []float64{0}
	return m.DistanceOn(v, func(int) float64 { return 0 })
}
