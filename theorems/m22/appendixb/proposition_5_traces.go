package appendixb

import (
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// An affine is a random vector as a function of standard normal numbers z: its columns are the coefficients of (1, z).
type affine struct{ *mat.Dense }

// affineOf takes the runs of a regression at z = 0 and at each unit vector.
func affineOf(runs *mat.Dense) affine {
	var coefficients mat.Dense
	coefficients.Apply(func(i, j int, value float64) float64 {
		if j == 0 {
			return value
		}
		return value - runs.At(i, 0)
	}, runs)
	return affine{&coefficients}
}

// varianceOfBilinear returns the variance of uᵀWv, from its linear and its quadratic part in z.
func varianceOfBilinear(u affine, w mat.Matrix, v affine) float64 {
	form := numerics.Product(u.T(), w, v.Dense)
	twice := numerics.Plus(form, form.T())
	size, _ := twice.Dims()
	return models.SumOfSquares(twice.Slice(0, 1, 1, size)) + models.SumOfSquares(twice.Slice(1, size, 1, size))/2
}

func varianceTraces() oracles.Claim {
	return oracles.Claim{
		ID: "m22/prop-5/traces", Title: "The variances that vanish are those of explicit regressions", Where: "Proposition 5; Appendix B.3.1; Appendix B.4, step 2",
		Statement: `Given the design, the traces that eqs 71 to 76 and Proposition 5 follow are the variances of $T_2$ to $T_6$, of $y^T Ξ y$ and of ` +
			`the test error, each written as a quadratic form in the target's coefficients and the noise.`,
		Hypotheses: anyDesign(randomTarget), Added: true,
		Note: "A limit of zero alone would not notice a variance that is understated. " + gaussianTarget,
		Check: oracles.Integral(func(c *oracles.Case) (variance, trace float64) {
			term := c.EachChoice("term", "T2", "T3", "T41", "T4", "T5", "T6", "fit", "risk")
			s := drawProofSetting(c, 2, 4).withTarget(c)
			sources := s.sourcesOfRandomness()
			r := s.regress(mat.DenseCopyOf(numerics.Eye(sources+1).Slice(1, sources+1, 0, sources+1)))
			values := numerics.Product(r.features, r.target)
			f, noise, y := affineOf(values), affineOf(numerics.Minus(r.labels, values)), affineOf(r.labels)
			v := affineOf(numerics.Product(r.features, s.perFeature(s.eigenvalues()), r.target))
			switch term {
			case "T2":
				return varianceOfBilinear(f, s.Xi(), v), s.varianceOfT2()
			case "T3":
				return varianceOfBilinear(noise, s.Xi(), v), s.varianceOfT3()
			case "T41":
				fixed := affine{mat.NewDense(s.n, sources+1, nil)}
				fixed.SetCol(0, mat.Col(nil, 0, values))
				return varianceOfBilinear(fixed, s.XiMXi(), f), s.varianceOfT41()
			case "T4":
				return varianceOfBilinear(f, s.XiMXi(), f), s.varianceOfT4()
			case "T5":
				return varianceOfBilinear(noise, s.XiMXi(), f), s.varianceOfT5()
			case "T6":
				return varianceOfBilinear(noise, s.XiMXi(), noise), s.varianceOfT6()
			case "fit":
				return varianceOfBilinear(y, s.Xi(), y), s.varianceOfFit()
			}
			miss := affineOf(numerics.Minus(r.target, r.solution))
			features, _ := miss.Dims()
			return varianceOfBilinear(miss, numerics.Eye(features), miss), s.varianceOfRisk()
		}).Costing(targetsCost).Weighing(2),
	}
}
