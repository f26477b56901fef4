package appendixb

import (
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// tailNorm returns Σ_{k≥m} F_{d,k}²/μ_{d,k}.
func (s *proofSetting) tailNorm(m int) (sum float64) {
	for k := m; k < len(s.energy); k++ {
		sum += s.energy[k] / s.mu[k]
	}
	return sum
}

// tailAgainstA returns ‖A^(−1/2)·F_{≥m}·A^(−1/2)‖.
func (s *proofSetting) tailAgainstA(m int) float64 {
	root := numerics.PowerPD(s.A(), -0.5)
	return numerics.OperatorNorm(numerics.Product(root, s.F(numerics.DegreesAbove(m-1)), root))
}

func highDegreeNorm() []oracles.Claim {
	sides := func(c *oracles.Case) (left, right float64) {
		s := smallSetting(c).withTarget(c)
		m := c.Int("m", s.ell, len(s.mu)-1)
		return s.tailAgainstA(m), s.tailNorm(m)
	}
	printed := oracles.Claim{
		ID: "m22/t4-high-degree-norm", Title: "The target's tail against A", Where: "Appendix B.3.1, step 4",
		Statement:  `$‖A^{−1/2} F_{≥m} A^{−1/2}‖_{\mathrm{op}} = ∑_{k≥m} F_{d,k}^2/μ_{d,k}$.`,
		Hypotheses: anyDesign(`$m ≥ ℓ$ and $F_{≥m} = ∑_{k≥m} F_{d,k}^2 Q_k$.`),
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Cause:        equalsForAtMost,
			Reason:       `Each degree contributes at most $F_{d,k}^2/μ_{d,k}$, and strictly less when $λ > 0$.`,
			Confirmation: unitExample + `With one point and $m = 1$, the left side is 3/4 and the right side 3.`,
			Repair:       writeAtMost,
			Consequence:  onlyBoundIsUsed,
		},
		Check: oracles.Identity(sides).Costing(stepCost),
	}
	return []oracles.Claim{printed, printed.Corrected(`$‖A^{−1/2} F_{≥m} A^{−1/2}‖_{\mathrm{op}} ≤ ∑_{k≥m} F_{d,k}^2/μ_{d,k}$.`,
		oracles.Inequality(sides).Costing(stepCost))}
}

func highDegreeSum() []oracles.Claim {
	printed := oracles.Claim{
		ID: "m22/t4-high-degree-norm/rate", Title: "The target's tail against the kernel's is small", Where: "Appendix B.3.1, step 4",
		Statement:  `$∑_{k≥m} F_{d,k}^2/μ_{d,k} = O(n^{1−δ})$ for some $δ > 0$, with the $m$ of Assumption 3.`,
		Hypotheses: alongTheorem3(), Note: `Checked in the weaker form $O(n)$.`,
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `Assumption 3 bounds the sum over $k > m$, and says nothing of the term $k = m$.`,
			Confirmation: `Closed form: $ℓ = 1$, $m = 2$, $F_{d,2}^2 = F_{d,3}^2 = μ_{d,3} = 1$ and $μ_{d,2} = d^{−2}$ meet Assumption 3, and the sum is $d^2 + 1$.`,
			Repair:       `Split the degrees at $k ≤ m$ and $k > m$.`,
			Consequence:  `None: the argument for the degrees below $m$ covers $m$ too.`,
		},
		Quantity: `$∑_{k≥m} F_{d,k}^2/μ_{d,k}$`,
		Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
			// With m = ℓ+1 and a target of degree ℓ+2, Assumption 3 holds with the exponent δ however fast μ_{d,m} decays.
			q, decay := drawSpectra(c), c.Real("decay", 0, 4)
			return q.spectrumIsBigO(float64(q.Ell), func(s *proofSetting) float64 {
				m := s.ell + 1
				s.mu[m] /= math.Pow(float64(s.d), decay)
				s.mu[m+1] /= math.Pow(float64(s.d), q.delta)
				s.mu = append(s.mu, q.muHigh) // keeps μ_{>ℓ} positive
				return s.tailNorm(m)
			})
		}),
	}
	return []oracles.Claim{printed, printed.Corrected(
		`$‖A^{−1/2} F_{≥m} A^{−1/2}‖_{\mathrm{op}} ≤ F_{d,m}^2 ‖Q_m‖_{\mathrm{op}}/λ + ∑_{k>m} F_{d,k}^2/μ_{d,k}$ on every design, and Assumption 3 bounds that sum.`,
		oracles.Inequality(func(c *oracles.Case) (left, right float64) {
			s := smallSetting(c).withTarget(c)
			m := c.Int("m", s.ell, len(s.mu)-1)
			return s.tailAgainstA(m), s.energy[m]*numerics.OperatorNorm(s.Q(m))/s.lambda + s.tailNorm(m+1)
		}).Costing(stepCost)).Assuming(anyDesign()...)}
}

func boundOfT41() []oracles.Claim {
	printed := oracles.Claim{
		ID: "m22/eq-73/bound", Title: "The variance of T₄₁ by a trace", Where: "Appendix B.3.1, step 4, before eq 73",
		Statement:  `With $W = Ξ M_{<ℓ} Ξ$ and a constant $C$, $E_X \mathrm{Var}(f_{<ℓ}^T Ξ M Ξ f_{≥ℓ} | X) ≤ C E_X \mathrm{Tr}(F_{≥ℓ} W F_{≥ℓ} W)$.`,
		Hypotheses: alongTheorem3(models.Assumption1c),
		Note:       "The order of each side is the same on every design, so the ladder follows their ratio design by design.",
		Erratum: &oracles.Erratum{
			Grade: oracles.Gap,
			Cause: `The trace that is to bound the variance of $T_{41}$ belongs to another term`,
			Reason: `$T_{41}$ is linear in the random coefficients, with a variance of order $1/n$. The trace is of order $1/(nd)$: ` +
				`it bounds the variance of another term, the part $f_{≥ℓ}^T W f_{≥ℓ}$ of $T_{42}$.`,
			Confirmation: simulatedExample + `With $ℓ = 1$ and $β_* = 1$, the constant would have to be 37 at $d = 100$ and 146 at $d = 400$.`,
			Repair: `Use $\mathrm{Var}(T_{41} | X) = w^T F_{≥ℓ} w ≤ ‖F_{≥ℓ}‖_{\mathrm{op}} ‖w‖^2$, where $w = Ξ M Ξ f_{<ℓ}$ has $‖w‖^2 = O_P(1/n)$. ` +
				`Keep the printed argument for the low-degree part of $T_{42}$, which eq 74 leaves out.`,
			Consequence: `Eq 73 and Proposition 5 survive.`,
		},
		Quantity: "the variance, over the trace",
		Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
			return drawHeavySequence(c).isBigO(0, proofQuantity{products(5), func(s *proofSetting) float64 {
				return s.varianceOfT41() / (varianceOfForm(s.XiMXiOn(s.below()), s.F(s.all())) / 2)
			}})
		}),
	}
	return []oracles.Claim{printed, printed.Corrected(`$E_X \mathrm{Var}(f_{<ℓ}^T Ξ M Ξ f_{≥ℓ} | X) = O(d^δ/n)$ for every $δ > 0$.`,
		oracles.Rate(func(c *oracles.Case) oracles.Growth {
			q := drawHeavySequence(c)
			return q.straightened(q.isBigOInMean(-float64(q.Ell), proofQuantity{products(0.5), (*proofSetting).varianceOfT41}), q.transientOfT41)
		}).Weighing(2)).Plotting(`$E_X \mathrm{Var}(f_{<ℓ}^T Ξ M Ξ f_{≥ℓ} | X)$, over a factor that tends to a constant`)}
}

func highPartOfM() []oracles.Claim {
	sides := func(c *oracles.Case) (left, right mat.Matrix) {
		s := smallSetting(c)
		return s.M(s.atLeast()), numerics.Scaled(floats.Max(s.eigenvalues()[s.ell:]), s.H(s.atLeast()))
	}
	printed := oracles.Claim{
		ID: "m22/t4-m-high", Title: "M from degree ℓ on, against the kernel", Where: "Appendix B.3.1, step 4",
		Statement: `$M_{≥ℓ} = (\sup_{k≥ℓ} ξ_k) ∑_{k≥ℓ} μ_{d,k} Q_k$.`, Hypotheses: anyDesign(), Uses: []string{"m22/kernel-square-decomposition"},
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Cause:        equalsForAtMost,
			Reason:       `Degree $k$ carries its own $ξ_k$, and the largest gives only an upper bound.`,
			Confirmation: unitExample + `With one point, the left side is 5/3 and the right side 3.`,
			Repair:       `Write $⪯$ for $=$.`,
			Consequence:  `None: only the upper bound is used.`,
		},
		Check: oracles.MatrixIdentity(sides),
	}
	return []oracles.Claim{printed, printed.Corrected(`$M_{≥ℓ} ⪯ (\sup_{k≥ℓ} ξ_k) ∑_{k≥ℓ} μ_{d,k} Q_k$.`, oracles.Loewner(sides))}
}

func rateOfT42() []oracles.Claim {
	decaysAs := func(q proofSequence, powerOfN float64) oracles.Growth {
		return q.isBigOInMean(powerOfN*float64(q.Ell), proofQuantity{products(3), (*proofSetting).varianceOfT42})
	}
	printed := oracles.Claim{
		ID: "m22/eq-74/rate", Title: "The rate at which the variance of T₄₂ vanishes", Where: "Appendix B.3.1, eq 74",
		Statement:  `$E_X \mathrm{Var}(f_{≥ℓ}^T Ξ M Ξ f_{≥ℓ} | X) = O(d^δ/n^2)$ for every $δ > 0$.`,
		Hypotheses: alongTheorem3(models.Assumption1c), Uses: []string{"m22/t4-m-high", "m22/cor-1", "m22/lemma-9"}, Note: gaussianTarget,
		Erratum: &oracles.Erratum{
			Grade:        oracles.Slip,
			Reason:       `The factor $n$ that the trace brings is lost in the last step.`,
			Confirmation: simulatedExample + `With $ℓ = 1$, $n$ times the variance is 0.36 at $d = 100$ and 0.26 at $d = 400$.`,
			Repair:       `Write $O(d^δ/n)$.`,
			Consequence:  `None: the variance still vanishes.`,
		},
		Quantity: `$E_X \mathrm{Var}(f_{≥ℓ}^T Ξ M Ξ f_{≥ℓ} | X)$`,
		Check:    oracles.Rate(func(c *oracles.Case) oracles.Growth { return decaysAs(drawHeavySequence(c), -2) }),
	}
	return []oracles.Claim{printed, printed.Corrected(`$E_X \mathrm{Var}(f_{≥ℓ}^T Ξ M Ξ f_{≥ℓ} | X) = O(d^δ/n)$ for every $δ > 0$.`,
		oracles.Rate(func(c *oracles.Case) oracles.Growth {
			q := drawHeavySequenceAt(c, drawLateLevel)
			return q.straightened(decaysAs(q, -1), q.overSamples)
		})).Plotting(printed.Quantity + ", over a factor that tends to a constant")}
}

func equations73To75() []oracles.Claim {
	return []oracles.Claim{
		{
			ID: "m22/eq-73", Title: "The variance of T₄₁ vanishes", Where: "Appendix B.3.1, eq 73",
			Statement:  `$E_X \mathrm{Var}(f_{<ℓ}^T Ξ M Ξ f_{≥ℓ} | X) = o(1)$.`,
			Hypotheses: alongTheorem3(models.Assumption1c), Note: gaussianTarget,
			Uses:     []string{"m22/eq-73/bound", "m22/t4-high-degree-norm", "m22/eq-79", "m22/prop-6", "m22/lemma-9", "m22/prop-7/eq-80", "m22/prop-7/eq-81"},
			Quantity: `$E_X \mathrm{Var}(f_{<ℓ}^T Ξ M Ξ f_{≥ℓ} | X)$`,
			Check:    oracles.Limit(vanishingInMean(products(2), (*proofSetting).varianceOfT41)),
		},
		{
			ID: "m22/eq-74", Title: "The variance of T₄₂ vanishes", Where: "Appendix B.3.1, eq 74",
			Statement:  `$E_X \mathrm{Var}(f_{≥ℓ}^T Ξ M Ξ f_{≥ℓ} | X) = o(1)$.`,
			Hypotheses: alongTheorem3(models.Assumption1c), Note: gaussianTarget,
			Uses:     []string{"m22/eq-74/rate"},
			Quantity: `$E_X \mathrm{Var}(f_{≥ℓ}^T Ξ M Ξ f_{≥ℓ} | X)$`,
			Check:    oracles.Limit(vanishingInMean(products(3), (*proofSetting).varianceOfT42)),
		},
		{
			ID: "m22/eq-75", Title: "The variance of T₄ vanishes", Where: "Appendix B.3.1, eq 75",
			Statement:  `$E_X \mathrm{Var}(f^T Ξ M Ξ f | X) = o(1)$.`,
			Hypotheses: alongTheorem3(models.Assumption1c), Note: gaussianTarget,
			Uses:     []string{"m22/eq-73", "m22/eq-74"},
			Quantity: `$E_X \mathrm{Var}(f^T Ξ M Ξ f | X)$`,
			Check:    oracles.Limit(vanishingInMean(products(3), (*proofSetting).varianceOfT4)).Weighing(2),
		},
	}
}
