package appendixb

import (
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// Means and variances over the target and the noise, given the design, as exact traces. The variances are
// those of Gaussian coefficients and noise, which Section B.3.1 takes.

// fLow is f_{<ℓ} = Yβ_*.
func (s *proofSetting) fLow() *mat.Dense { return numerics.Product(s.Y(), s.beta) }

// xiVLow is ΞV_{<ℓ} = ΞYDβ_*.
func (s *proofSetting) xiVLow() *mat.Dense { return numerics.Product(s.XiYD(), s.beta) }

func (s *proofSetting) xiFLow() *mat.Dense { return numerics.Product(s.XiY(), s.beta) }

// covarianceOfLabels is that of f_{≥ℓ} + ε.
func (s *proofSetting) covarianceOfLabels() *mat.Dense { return plusIdentity(s.F(s.all()), s.noise) }

// covarianceOfFAndV is E[f_{≥ℓ}V_{≥ℓ}ᵀ] over the degrees of v.
func (s *proofSetting) covarianceOfFAndV(v numerics.Degrees) *mat.Dense {
	return s.series(v.Keep(s.timesXi(s.energy)))
}

// covarianceOfV is that of V_{≥ℓ}.
func (s *proofSetting) covarianceOfV() *mat.Dense { return s.series(s.timesXi(s.timesXi(s.energy))) }

// meanError returns E‖P_v(f_* − f̂)‖², where v holds all degrees below ℓ or none of them.
func (s *proofSetting) meanError(v numerics.Degrees) float64 {
	target, overlap := v.Sum(s.energy), numerics.TraceProduct(s.Xi(), s.covarianceOfFAndV(v))
	if v.From == 0 {
		target += models.SumOfSquares(s.beta)
		overlap += numerics.TraceProduct(s.fLow().T(), s.xiVLow())
	}
	form := s.XiMXiOn(v)
	return target - 2*overlap + numerics.TraceProduct(form, s.covarianceOfLabels()) + bilinear(s.fLow(), form, s.fLow())
}

// varianceOfForm returns the variance of zᵀWz for a centred Gaussian z.
func varianceOfForm(w, covariance mat.Matrix) float64 {
	product := numerics.Product(w, covariance)
	return 2 * numerics.TraceProduct(product, product)
}

// varianceOfZXiV returns the variance of zᵀΞV_{≥ℓ}, where z is f_{≥ℓ} with or without the noise.
func (s *proofSetting) varianceOfZXiV(covariance mat.Matrix) float64 {
	return numerics.TraceProduct(numerics.Product(s.Xi(), s.covarianceOfV(), s.Xi()), covariance) +
		varianceOfForm(s.Xi(), s.covarianceOfFAndV(s.all()))/2
}

// varianceOfLinear returns the variance of zᵀu + f_{<ℓ}ᵀΞV_{≥ℓ}, for the same z.
func (s *proofSetting) varianceOfLinear(u, covariance mat.Matrix) float64 {
	b := s.xiFLow()
	return bilinear(u, covariance, u) + 2*bilinear(u, s.covarianceOfFAndV(s.all()), b) + bilinear(b, s.covarianceOfV(), b)
}

// fourthMoments returns F_{d,k}⁴/B(d,k) for each degree.
func (s *proofSetting) fourthMoments() []float64 {
	return floats.MulTo(make([]float64, len(s.energy)), s.energy, s.domain.Xi(s.d, s.energy))
}

func (s *proofSetting) varianceOfT2() float64 {
	f := s.F(s.all())
	return s.varianceOfZXiV(f) + s.varianceOfLinear(s.xiVLow(), f)
}

func (s *proofSetting) varianceOfT3() float64 {
	return s.noise * (numerics.TraceProduct(numerics.Product(s.Xi(), s.Xi()), s.covarianceOfV()) + models.SumOfSquares(s.xiVLow()))
}

func (s *proofSetting) varianceOfT41() float64 {
	w := numerics.Product(s.Xi(), numerics.Product(s.M(s.all()), s.xiFLow()))
	return bilinear(w, s.F(s.all()), w)
}

func (s *proofSetting) varianceOfT42() float64 { return varianceOfForm(s.XiMXi(), s.F(s.all())) }

func (s *proofSetting) varianceOfT4() float64 { return s.varianceOfT42() + 4*s.varianceOfT41() }

func (s *proofSetting) varianceOfT5() float64 {
	w := s.XiMXi()
	return s.noise * (models.SumOfSquares(numerics.Product(w, s.fLow())) + numerics.TraceProduct(numerics.Product(w, w), s.F(s.all())))
}

func (s *proofSetting) varianceOfT6() float64 {
	return 2 * s.noise * s.noise * models.SumOfSquares(s.XiMXi())
}

// varianceOfRisk writes the test error as a linear form plus T₁ − 2zᵀΞV_{≥ℓ} + zᵀΞMΞz, with z = f_{≥ℓ} + ε.
func (s *proofSetting) varianceOfRisk() float64 {
	w, covariance, fourth := s.XiMXi(), s.covarianceOfLabels(), s.fourthMoments()
	linear := 4 * s.varianceOfLinear(numerics.Minus(s.xiVLow(), numerics.Product(w, s.fLow())), covariance)
	variances := 2*floats.Sum(fourth) + 4*s.varianceOfZXiV(covariance) + varianceOfForm(w, covariance)
	covariances := 2*numerics.TraceProduct(w, s.series(fourth)) -
		4*numerics.TraceProduct(s.Xi(), s.series(s.timesXi(fourth))) -
		4*numerics.TraceProduct(numerics.Product(s.Xi(), s.covarianceOfFAndV(s.all()), w), covariance)
	return linear + variances + 2*covariances
}

// varianceOfFit returns the variance of yᵀΞy.
func (s *proofSetting) varianceOfFit() float64 {
	covariance := s.covarianceOfLabels()
	return varianceOfForm(s.Xi(), covariance) + 4*bilinear(s.xiFLow(), covariance, s.xiFLow())
}
