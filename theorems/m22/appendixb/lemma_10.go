package appendixb

import (
	"math"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
)

func lemma10Claims() []oracles.Claim {
	return []oracles.Claim{lemma10, lemma10Attained, lemma10Trace, lemma10Dimension}
}

const smallTopEigenvalues = `on the hypercube, $\max_{0≤k≤ℓ} ξ_{d,d−k} = O(d^{−ℓ−1})$`

var lemma10 = oracles.Claim{
	ID:         "m22/lemma-10",
	Title:      "Eigenvalues above degree ℓ are of order d^(−ℓ−1)",
	Where:      "Lemma 10, eqs 82-83",
	Statement:  `$\sup_{k≥ℓ+1} ξ_{d,k}(h_d) = O(d^{−ℓ−1})$.`,
	Hypotheses: []string{`$h_d$ is positive semidefinite`, `$h_d(1) = O(1)$`, smallTopEigenvalues},
	Uses:       []string{"m22/lemma-10/proof/trace", "m22/lemma-10/proof/dimension"},
	Note:       `On the hypercube the kernel also carries $Q_{d−ℓ−1}$, the highest degree that the hypothesis leaves free.`,
	Quantity:   `$\sup_{k≥ℓ+1} ξ_{d,k}$`,
	Check:      oracles.Rate(func(c *oracles.Case) oracles.Growth { return largestHighEigenvalue(c, generators.Domain(c)) }),
}

var lemma10Trace = oracles.Claim{
	ID:        "m22/lemma-10/proof/trace",
	Title:     "The eigenvalues add up to h(1)",
	Where:     "Lemma 10, proof",
	Statement: `$h(1) = ∑_k ξ_{d,k} B(d,k)$, where $ξ_{d,k} = E[h(⟨1,x⟩/d) Q_k(⟨1,x⟩)]$.`,
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		domain, degree := generators.Domain(c), c.Int("degree", 0, 5)
		d := generators.Dimension(c, domain, 0, 12)
		h, rule := generators.TaylorPolynomial(c, degree), domain.CosineRule(d, 2*degree)
		for k := range degree + 1 {
			right += domain.Dim(d, k) * rule.Mean(func(t float64) float64 { return h.At(domain, d, t) * domain.Gegenbauer(d, k, t) })
		}
		return h.At(domain, d, 1), right
	}),
}

var lemma10Dimension = oracles.Claim{
	ID:         "m22/lemma-10/proof/dimension",
	Title:      "Degree ℓ+1 has the smallest dimension among the high degrees",
	Where:      "Lemma 10, proof",
	Statement:  `$\sup_k 1/B(d,k) = 1/B(d,ℓ+1)$, over $k ≥ ℓ+1$ on the sphere and over $ℓ+1 ≤ k ≤ d−ℓ−1$ on the hypercube.`,
	Hypotheses: []string{`$d ≥ 2ℓ+2$`},
	Note:       `On the sphere the supremum is taken up to $k = 60$.`,
	Check: oracles.Identity(func(c *oracles.Case) (left, right float64) {
		domain, ell := generators.Domain(c), c.Int("ell", 0, 6)
		d, last := c.Int("d", 2*ell+2, 40), 60
		if domain == numerics.Hypercube {
			last = d - ell - 1
		}
		for k := ell + 1; k <= last; k++ {
			left = math.Max(left, 1/domain.Dim(d, k))
		}
		return left, 1 / domain.Dim(d, ell+1)
	}),
}

func largestHighEigenvalue(c *oracles.Case, domain numerics.Domain) oracles.Growth {
	ell := c.Int("ell", 0, 3)
	h, belowTop := generators.Kernel(c, ell), ell+1
	if c.Dropped(smallTopEigenvalues) {
		belowTop = ell
	}
	return oracles.Growth{
		Ladder: oracles.Ladder{Size: "d", From: 16, Cost: func(int) time.Duration { return 400 * time.Microsecond }},
		Exact: func(d int) float64 {
			xi := domain.Xi(d, h.Mu(domain, d))
			largest := slices.Max(xi[ell+1:])
			if domain == numerics.Hypercube {
				largest = max(largest, numerics.AtDegree(xi, d-belowTop)+1/domain.Dim(d, d-belowTop))
			}
			return largest
		},
		Order: oracles.BigO, Exponent: float64(-ell - 1),
	}
}

var lemma10Attained = tight.Attained(lemma10, `On the hypercube, a kernel that carries $Q_{d−ℓ−1}$ has $\sup_{k≥ℓ+1} ξ_{d,k} = Ω(d^{−ℓ−1})$.`,
	oracles.Rate(tight.FromBelow(func(c *oracles.Case) oracles.Growth { return largestHighEigenvalue(c, numerics.Hypercube) })))
