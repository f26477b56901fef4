package appendixb

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

func lemma6() []oracles.Claim {
	return slices.Concat([]oracles.Claim{{
		ID: "m22/lemma-6", Title: "In traces, the kernel's resolvent is that of the Gegenbauer matrix", Where: "Lemma 6, eq 59",
		Statement:  `$\mathrm{Tr}(Ξ Q_ℓ W)/n = \mathrm{Tr}((Q_ℓ + ζ_* I)^{−1} Q_ℓ W)/(μ_ℓ n) + o_P(1)$ for every $W$ with $‖W‖_{\mathrm{op}} = O_P(1)$.`,
		Hypotheses: alongTheorem3(models.Assumption1c),
		Uses:       []string{"m22/lemma-6/proof/woodbury", "m22/lemma-6/proof/projector", "m22/lemma-6/proof/resolvent", "m22/eq-47"},
		Note:       "The gap is taken at the worst W of norm 1, where it is the mean singular value of the difference of the two matrices.",
		Quantity:   `$μ_ℓ$ times the gap, at the worst $W$`,
		Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			return drawHeavySequence(c).vanishesLikeRoot(proofQuantity{products(7), (*proofSetting).worstGapOfLemma6})
		}).Weighing(3),
	}, {
		ID: "m22/lemma-6/proof/woodbury", Title: "The resolvent less its low-rank correction", Where: "Lemma 6, proof",
		Statement:  `$\mathrm{Tr}(Ξ Q_ℓ W)/n = \mathrm{Tr}(A^{−1} Q_ℓ W)/n − \mathrm{Tr}(A^{−1} Y L Y^T A^{−1} Q_ℓ W)/n^2$.`,
		Hypotheses: anyDesign(),
		Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
			s := smallSetting(c)
			n, qw := s.size(), numerics.Product(s.Q(s.ell), c.Matrix("W", s.n, s.n))
			correction := numerics.Product(s.AInverse(), s.YLY(), s.AInverse())
			return numerics.TraceProduct(s.Xi(), qw) / n, numerics.TraceProduct(s.AInverse(), qw)/n - numerics.TraceProduct(correction, qw)/(n*n)
		}).Costing(stepCost),
	}}, lemma6Projector(), lemma6Resolvent())
}

// YLY returns YLYᵀ.
func (s *proofSetting) YLY() *mat.Dense { return numerics.Product(s.Y(), s.L(), s.Y().T()) }

// ATilde returns Q_ℓ + ζI.
func (s *proofSetting) ATilde() *mat.Dense { return plusIdentity(s.Q(s.ell), s.zeta()) }

// worstGapOfLemma6 is the largest gap of eq 59 over ‖W‖ ≤ 1, in units of 1/μ_ℓ.
func (s *proofSetting) worstGapOfLemma6() float64 {
	gap := numerics.Product(numerics.Minus(numerics.Scaled(s.mu[s.ell], s.Xi()), inverseOfPositive(s.ATilde())), s.Q(s.ell))
	mean := 0.0
	for _, square := range numerics.Eigenvalues(upperHalf(numerics.Product(gap, gap.T()))) {
		mean += math.Sqrt(max(square, 0)) / s.size()
	}
	return mean
}

func lemma6Projector() []oracles.Claim {
	printed := oracles.Claim{
		ID: "m22/lemma-6/proof/projector", Title: "The low-rank correction is a contraction", Where: "Lemma 6, proof",
		Statement: `$‖A^{−1} Y L Y^T‖_{\mathrm{op}}/n ≤ 1$.`, Hypotheses: anyDesign(),
		Erratum: &oracles.Erratum{
			Grade: oracles.Gap,
			Cause: obliqueForOrthogonal,
			Reason: `The matrix has its eigenvalues in $[0, 1]$, but it is not symmetric. It is close to an oblique projector, whose norm exceeds 1. ` +
				`Kernel matrices of one or two points commute, so it takes three points to see this.`,
			Confirmation: unitExample + `With $μ_{d,0} = 100$ and the three points $x$, $x$ and $−x$, the left side is $50\sqrt{393}/963$, about 1.029.`,
			Repair: `The symmetric form is a contraction: $‖A^{−1/2} Y L Y^T A^{−1/2}‖_{\mathrm{op}}/n ≤ 1$. ` +
				`The printed norm is then at most $(‖A‖_{\mathrm{op}}/λ)^{1/2}$.`,
			Consequence: `Lemma 6 survives: the extra factor is $O_P(d^δ)$ for every $δ > 0$ by Lemma 9, and it multiplies a term of order $1/d$.`,
		},
		Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
			s := smallSetting(c)
			return numerics.OperatorNorm(numerics.Product(s.AInverse(), s.YLY())) / s.size(), 1
		}).Costing(stepCost),
	}
	return []oracles.Claim{printed, printed.Corrected(`$‖A^{−1/2} Y L Y^T A^{−1/2}‖_{\mathrm{op}}/n ≤ 1$.`,
		oracles.Inequality(func(c *oracles.Case) (left, right float64) {
			s := smallSetting(c)
			root := numerics.PowerPD(s.A(), -0.5)
			return numerics.OperatorNorm(numerics.Product(root, s.YLY(), root)) / s.size(), 1
		}).Costing(stepCost))}
}

func lemma6Resolvent() []oracles.Claim {
	sidesWith := func(sign float64) func(c *oracles.Case) (left, right float64) {
		return func(c *oracles.Case) (left, right float64) {
			s := smallSetting(c)
			mu, qw := s.mu[s.ell], numerics.Product(s.Q(s.ell), c.Matrix("W", s.n, s.n))
			delta, resolvent := plusIdentity(numerics.Scaled(1/mu, s.H(s.above())), -s.kappaH()/mu), inverseOfPositive(s.ATilde())
			product := numerics.Product(inverseOfPositive(numerics.Plus(s.ATilde(), delta)), delta, resolvent)
			left = c.Rounded(numerics.TraceProduct(s.AInverse(), qw)) - numerics.TraceProduct(resolvent, qw)/mu
			return left / s.size(), sign * numerics.TraceProduct(product, qw) / (s.size() * mu)
		}
	}
	const difference = `$\mathrm{Tr}(A^{−1} Q_ℓ W)/n − \mathrm{Tr}(\tilde{A}^{−1} Q_ℓ W)/(n μ_{d,ℓ}) = `
	const product = `\mathrm{Tr}((\tilde{A} + Δ)^{−1} Δ \tilde{A}^{−1} Q_ℓ W)/(n μ_{d,ℓ})$.`
	printed := oracles.Claim{
		ID: "m22/lemma-6/proof/resolvent", Title: "The difference of the two resolvents", Where: "Lemma 6, proof",
		Note:      `The source prints $ξ_*$ for $ζ_*$ in the definition of $\tilde{A}$.`,
		Statement: difference + product, Hypotheses: anyDesign(`$\tilde{A} = Q_ℓ + ζ I$ and $A = μ_{d,ℓ} (\tilde{A} + Δ)$.`),
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `The resolvent identity has a minus sign: adding $Δ$ makes the inverse smaller.`,
			Confirmation: unitExample + `With two equal points and $W = I$, the left side is −2/35 and the right side 2/35.`,
			Repair:       `Change the sign of the right side.`,
			Consequence:  `None: only its absolute value is used.`,
		},
		Check: oracles.Identity(sidesWith(1)).Costing(stepCost),
	}
	return []oracles.Claim{printed, printed.Corrected(difference+"−"+product, oracles.Identity(sidesWith(-1)).Costing(stepCost))}
}
