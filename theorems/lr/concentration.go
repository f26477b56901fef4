package lr

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/price"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
)

// handful is the number of covariates on each side of a trial about single inner products.
const handful = 4

// meanOverPairs averages f(⟨x,y⟩/d) over a handful of independent covariates on each side.
func (m model) meanOverPairs(rng *rand.Rand, f numerics.InnerProductKernel) float64 {
	return mat.Sum(f.Cross(m.Draw(handful, rng), m.Draw(handful, rng))) / (handful * handful)
}

// meanOverNorms averages f(‖x‖²/d) over a handful of covariates.
func (m model) meanOverNorms(rng *rand.Rand, f numerics.InnerProductKernel) float64 {
	return floats.Sum(f.Diagonal(m.Draw(handful, rng))) / handful
}

// printedLog is log^0.51 d.
func printedLog(d int) float64 { return math.Pow(math.Log(float64(d)), 0.51) }

var innerProducts = oracles.Claim{
	ID:         "lr/inner-products",
	Title:      "Normalised inner products are small",
	Where:      "Step 2",
	Statement:  `For $i ≠ j$, $|⟨x_i, x_j⟩/d| = O(d^{−θ})$.`,
	Hypotheses: []string{assumption1, assumption2},
	Note:       `Read for one pair, in the mean. The maximum over all pairs is lr/inner-products/maximum.`,
	Quantity:   `$E|⟨x_i, x_j⟩/d|$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		r := drawRegime(c, everyLaw...)
		return oracles.Growth{
			Ladder: fewPoints(2 * handful),
			Trial:  func(d int, rng *rand.Rand) float64 { return r.at(d).meanOverPairs(rng, math.Abs) },
			InMean: true, Order: oracles.BigO, Exponent: -r.theta(),
		}
	}),
}

var innerProductsAttained = tight.Attained(innerProducts, `For sub-Gaussian entries, $E|⟨x_i, x_j⟩|/\sqrt{\mathrm{Tr}(Σ^2)} → \sqrt{2/π}$.`,
	oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := drawRegime(c, subGaussianLaws...)
		return oracles.Sequence{
			Ladder: fewPoints(2 * handful),
			Trial: func(d int, rng *rand.Rand) float64 {
				m := r.at(d)
				return m.meanOverPairs(rng, math.Abs) / math.Sqrt(m.meanSquare)
			},
			Limit: math.Sqrt(2 / math.Pi), InMean: true, Order: 1,
		}
	}).Weighing(0.5),
).Plotting(`$E|⟨x_i, x_j⟩|/\sqrt{\mathrm{Tr}(Σ^2)}$`)

var largestInnerProduct = oracles.Claim{
	ID:         "lr/inner-products/maximum",
	Title:      "All inner products are nearly deterministic at once",
	Where:      "Step 2; Proposition A.1 of the paper",
	Statement:  `$\max_{ij} |⟨x_i, x_j⟩/d − τ δ_{ij}| = O(d^{−θ} \mathrm{log}^{0.51} d)$.`,
	Hypotheses: []string{assumption1, assumption2},
	Note:       `The paper's constant is $1$ for $d$ large enough, which waits for $\mathrm{log}^{0.01} d$ to grow. Only the order can be checked.`,
	Quantity:   `$\max_{ij} |⟨x_i, x_j⟩/d − τ δ_{ij}|/\log^{0.51} d$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		r := drawRegime(c, everyLaw...)
		return oracles.Growth{
			Ladder: r.ladder(price.Gram),
			Trial: r.trial(func(m model, x *mat.Dense, _ *rand.Rand) float64 {
				deviations := mat.DenseCopyOf(numerics.ShiftDiagonal(numerics.Cosines(x), -m.Tau())).RawMatrix().Data
				return max(floats.Max(deviations), -floats.Min(deviations))
			}),
			Order: oracles.BigO, Exponent: -r.theta(), Times: printedLog,
		}
	}).Weighing(2),
}

var normConcentration = oracles.Claim{
	ID:         "lr/norm-concentration",
	Title:      "Squared norms concentrate at τ",
	Where:      "Step 2",
	Statement:  `$‖x_i‖^2/d = τ + O(d^{−θ})$.`,
	Hypotheses: []string{assumption1, assumption2},
	Note:       `Sparse entries of size $d^{2/(8+m)}$ attain the exponent. Random signs are left out, since their deviation is exactly $0$.`,
	Quantity:   `$E|‖x_i‖^2/d − τ|$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		r := drawRegime(c, everyLaw[1:]...)
		return oracles.Growth{
			Ladder: fewPoints(handful),
			Trial: func(d int, rng *rand.Rand) float64 {
				m := r.at(d)
				return m.meanOverNorms(rng, func(t float64) float64 { return math.Abs(t - m.Tau()) })
			},
			InMean: true, Order: oracles.BigO, Exponent: -r.theta(),
		}
	}),
}

var diagonalGap = oracles.Claim{
	ID:         "lr/diagonal-gap",
	Title:      "The diagonal carries an implicit ridge",
	Where:      "Step 2",
	Statement:  `$K_{ii}$ exceeds the off-diagonal formula $α + β‖x_i‖^2/d$ by $γ(1 + o(1))$.`,
	Hypotheses: highDimension,
	Uses:       []string{"lr/norm-concentration"},
	Quantity:   `$(K_{ii} − α − β‖x_i‖^2/d)/γ$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		r := drawRegime(c, everyLaw...)
		return oracles.Sequence{
			Ladder: fewPoints(handful),
			Trial: func(d int, rng *rand.Rand) float64 {
				m := r.at(d)
				return m.meanOverNorms(rng, func(t float64) float64 { return m.h(t) - m.alpha - m.beta*t }) / m.gamma
			},
			Limit: 1, Order: 2 * r.theta(),
		}
	}),
}
