package appendixb

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

const (
	equation80    = `$E_X ‖L‖_{\mathrm{op}}^2 = O(d^δ)$ for every $δ > 0$.`
	boundedKernel = `$h_d(1) = O(1)$.`
)

var squaredNormOfL = proofQuantity{products(0), func(s *proofSetting) float64 { return math.Pow(symmetricNorm(s.L()), 2) }}

func proposition7() []oracles.Claim {
	return slices.Concat([]oracles.Claim{{
		ID: "m22/eq-79", Title: "The low-degree coefficients by the Woodbury formula", Where: "Appendix B.3.2, eq 79",
		Statement: `$D Y^T Ξ = L Y^T A^{−1}/n$.`, Hypotheses: anyDesign(), Uses: []string{"m22/eq-10"},
		Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
			s := smallSetting(c)
			return numerics.Product(s.D(), s.Y().T(), s.Xi()), numerics.Scaled(1/s.size(), numerics.Product(s.L(), s.Y().T(), s.AInverse()))
		}).Costing(stepCost),
	}, {
		ID: "m22/prop-7/eq-80", Title: "L has a small norm", Where: "Proposition 7, eq 80",
		Statement: equation80, Hypotheses: alongTheorem3(models.Assumption1c, boundedKernel),
		Uses: []string{
			"m22/prop-7/proof/l-vs-gram", "m22/prop-7/proof/l-vs-a", "m22/prop-7/proof/l-vs-d", "m22/prop-7/proof/d-bounded",
			"m22/lemma-8", "m22/lemma-9", "m22/cor-1",
		},
		Note:     "The proof takes the kernel to be bounded, as this claim does. Assumption 1 does not ask for that: see m22/prop-7/eq-80/unbounded.",
		Quantity: `$E_X ‖L‖_{\mathrm{op}}^2$, over a bounded equivalent`,
		Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
			q := drawHeavySequence(c)
			return q.staysBounded(squaredNormOfL, q.squaredEdgeOfL)
		}).Weighing(2),
	}, {
		ID: "m22/prop-7/eq-81", Title: "The low-degree estimator is bounded in every moment", Where: "Proposition 7, eq 81",
		Statement: `$E_X ‖L Y^T A^{−2} Y L/n‖_{\mathrm{op}}^q = O(1)$ for fixed $q ≥ 1$.`, Hypotheses: alongTheorem3(models.Assumption1c),
		Uses: []string{
			"m22/prop-7/proof/drop-ridge", "m22/prop-7/proof/oblique", "m22/prop-7/proof/factor-a-inverse", "m22/prop-7/proof/a-inverse",
			"m22/prop-7/proof/contraction", "m22/prop-7/proof/l-vs-d", "m22/prop-7/proof/d-bounded", "m22/lemma-8",
		},
		Quantity: `$E_X ‖L Y^T A^{−2} Y L/n‖_{\mathrm{op}}^q$, over a bounded equivalent`,
		Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
			q, moment := drawHeavySequence(c), float64(c.Int("q", 1, 3))
			power := proofQuantity{products(0), func(s *proofSetting) float64 { return math.Pow(symmetricNorm(s.LYA2YL()), moment) }}
			return q.staysBounded(power, func(d int) float64 { return math.Pow(q.slopeOfEdgeOfL(d), moment) })
		}).Weighing(2),
	}}, unboundedKernel(), boundedD())
}

func unboundedKernel() []oracles.Claim {
	printed := oracles.Claim{
		ID: "m22/prop-7/eq-80/unbounded", Title: "L has a small norm however large the low-degree eigenvalues are", Where: "Proposition 7, eq 80",
		Statement: equation80, Hypotheses: alongTheorem3(models.Assumption1c), Uses: []string{"m22/prop-7/proof/d-bounded"},
		Note: underCorollary1 + " The designs that matter are too rare to be drawn. The check samples those whose first coordinate is constant and weighs them " +
			"by their probability, which bounds the expectation from below.",
		Remark: true,
		Erratum: &oracles.Erratum{
			Grade: oracles.Gap,
			Reason: `Assumption 1 puts no upper bound on the eigenvalues below degree $ℓ$. On the hypercube with $ℓ = 2$, the first coordinate is constant ` +
				`with probability $2^{1−n}$. $Y$ then loses rank, and only $(nD)^{−1}$ keeps $L$ finite.`,
			Confirmation: `Closed form: with $ξ_0 = ξ_1 = 2^{n/2}$, a unit vector in the kernel of $Y$ is an eigenvector of $L$ with eigenvalue $n 2^{n/2}$, ` +
				`so $E_X ‖L‖_{\mathrm{op}}^2 ≥ 2n^2$.`,
			Repair:      `Assume $h_d(1) = O(1)$, as Lemma 10 does.`,
			Consequence: `Eq 80 does not survive without a bound, but it takes a kernel that grows exponentially with $d$, so no kernel in use is affected. The statements in probability, Theorem 3 among them, do not see so rare an event.`,
		},
		Quantity: `a lower bound on $E_X ‖L‖_{\mathrm{op}}^2$`,
		Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
			q := proofSequence{Regime: models.Regime{Domain: numerics.Hypercube, Ell: 2, Psi: 1}, muLevel: 1, muHigh: 1, lambda: c.LogReal("lambda", 0.1, 2)}
			growth := q.isBigOInMean(0, proofQuantity{products(1), func(s *proofSetting) float64 {
				s.x.SetCol(0, slices.Repeat([]float64{1}, s.n))
				xi := math.Exp2(s.size() / 2)
				s.mu[0], s.mu[1] = xi, xi*s.dim(1)
				return math.Exp2(1-s.size()) * squaredNormOfL.of(s)
			}})
			// L has a condition number of n·2^(n/2), so n must stay small.
			growth.From, growth.To = 5, 11
			return growth
		}).Weighing(0.5),
	}
	return []oracles.Claim{printed, printed.Corrected(equation80, oracles.Rate(func(c *oracles.Case) oracles.Growth {
		q := drawProofSequenceOn(c, numerics.Hypercube, drawLevel(c), 1)
		return q.staysBounded(squaredNormOfL, q.squaredEdgeOfL)
	}).Weighing(2)).Plotting(`$E_X ‖L‖_{\mathrm{op}}^2$, over a bounded equivalent`).Assuming(alongTheorem3(models.Assumption1c, boundedKernel)...)}
}

func boundedD() []oracles.Claim {
	printed := oracles.Claim{
		ID: "m22/prop-7/proof/d-bounded", Title: "The low-degree eigenvalues are bounded", Where: "Proposition 7, proof",
		Statement: `$n ‖D‖_{\mathrm{op}} = O(d^ℓ)$.`, Hypotheses: alongTheorem3(),
		Erratum: &oracles.Erratum{
			Grade:        oracles.Gap,
			Cause:        `The proof takes the kernel to be bounded, which Assumption 1 does not ask`,
			Reason:       `Assumption 1 bounds the eigenvalues below degree $ℓ$ only from below, and the kernel may depend on $d$.`,
			Confirmation: `Closed form: adding the constant $d$ to a kernel keeps Assumption 1, and makes $n ‖D‖_{\mathrm{op}} ≥ nd$.`,
			Repair:       `Assume $h_d(1) = O(1)$, as Lemma 10 does. Polynomial growth would be enough for the proof.`,
			Consequence:  `Proposition 7 survives for every kernel of polynomial growth. The remark m22/prop-7/eq-80/unbounded shows why some bound is needed.`,
		},
		Quantity: `$n ‖D‖_{\mathrm{op}}$`,
		Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
			q, growth := drawSpectra(c), c.Real("growth", 0, 2)
			return q.spectrumIsBigO(float64(q.Ell), func(s *proofSetting) float64 {
				s.mu[0] = q.muLow * math.Pow(float64(s.d), growth)
				return s.size() * floats.Max(s.eigenvalues()[:s.ell])
			})
		}),
	}
	return []oracles.Claim{printed, printed.Corrected(`$‖D‖_{\mathrm{op}} ≤ h_d(1)$, so that $n ‖D‖_{\mathrm{op}} = O(d^ℓ)$ if $h_d(1) = O(1)$.`,
		oracles.Inequality(func(c *oracles.Case) (left, right float64) {
			s := smallSetting(c)
			return numerics.OperatorNorm(s.D()), s.atCosine(s.mu)(1)
		})).Assuming(anyDesign()...)}
}
