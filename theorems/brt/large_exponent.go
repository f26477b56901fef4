package brt

import (
	"math"
	"time"

	"github.com/lemmacheck/lemmacheck/oracles"
)

// The notes leave open whether the estimator fails for a ≥ d/2, or only the proof. The added claims answer that:
// K_h(X) has a tail of index d/a, so one point outweighs the other N with probability about N^(1−d/a).

var largeExponentHypotheses = []string{singularKernel, boundedDensity, holderClass, insideSupport, centredNoise, `$σ_ξ^2 > 0$.`}

func logarithm(size int) float64 { return math.Log(float64(size)) }

var largeA = oracles.Claim{
	ID:         "brt/large-a",
	Title:      "For a ≥ d/2 the proof breaks down",
	Where:      "Steps 9 and 12",
	Statement:  `The proof's $∫K^2$ is infinite. Without the innermost $1/k$ of the ball's volume it is of order $\mathrm{log} k$ for $a = d/2$, and $k^{2a/d−1}$ for $a > d/2$.`,
	Hypotheses: []string{singularKernel, `$a ≥ d/2$.`},
	Note:       `The notes add that no failure of the estimator is shown. The claims below this one show that it does fail.`,
	Quantity:   `the truncated $∫K^2$, over $\log k$ if $a = d/2$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		s, growth := drawUniform(c, 6), oracles.Growth{Ladder: byQuadrature("k"), Order: oracles.Theta}
		if c.EachChoice("exponent", "critical", "larger") == "critical" {
			s.a, growth.Times = s.d()/2, logarithm
		} else {
			s = s.singular(c, 0.55, 2)
		}
		growth.Exact, growth.Exponent = func(k int) float64 { return s.kernelIntegral(1 / float64(k)) }, 2*s.a/s.d()-1
		return growth
	}),
}

var criticalA = oracles.Claim{
	ID:         "brt/large-a/critical",
	Title:      "At a = d/2 the variance gains a logarithm",
	Where:      "Step 12",
	Statement:  `For $a = d/2$ and a density that is constant on the ball, $σ_X^2 N/\mathrm{log} N → 1/2$, where $N = n P(‖X_1‖ ≤ h)$.`,
	Hypotheses: []string{singularKernel},
	Added:      true,
	Note:       `Checked through the increment of $N σ_X^2$ when $N$ doubles, which has the same limit over $\mathrm{log} 2$ and reaches it much sooner.`,
	Quantity:   `the slope of $N σ_X^2$ against $\log N$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		s, ladder := drawUniform(c, 6), byQuadrature("count")
		s.a, ladder.To = s.d()/2, 1e7
		h := s.drawBandwidth(c, 1e-6).H
		return oracles.Sequence{Ladder: ladder, Limit: 0.5, Exact: func(count int) float64 {
			return float64(count) * (2*s.variance(h, 2*count) - s.variance(h, count)) / math.Ln2
		}}
	}),
}

var rateLost = oracles.Claim{
	ID:         "brt/large-a/rate-lost",
	Title:      "For d/2 < a < d the estimator loses the minimax rate",
	Where:      "Step 12",
	Statement:  `For $d/2 < a < d$ and $h = n^{−1/(2β+d)}$, the risk is of the exact order $n^{−2βq/(2β+d)}$, with $q = d/a − 1 < 1$.`,
	Note:       onTenthRoot,
	Hypotheses: largeExponentHypotheses,
	Added:      true,
	Quantity:   `the risk, where $n = m^{10}$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		s := drawProblem(c, 3, 0.75).singular(c, 0.55, 0.9)
		return s.riskIs(c, oracles.Theta, s.balanced(), s.minimax()*(s.d()/s.a-1))
	}),
}

// bestRisk is the least risk over bandwidths from n^(−1/d) to 1, by ternary search.
func (s setting) bestRisk(size int) float64 {
	n, low, high := float64(size), 0.0, 1.0
	for range searchSteps {
		if third := (high - low) / 3; s.riskAlong(low+third, n) < s.riskAlong(high-third, n) {
			high -= third
		} else {
			low += third
		}
	}
	return s.riskAlong((low+high)/2, n)
}

const searchSteps = 18

var retuned = oracles.Claim{
	ID:         "brt/large-a/retuned",
	Title:      "Another bandwidth does not win the rate back",
	Where:      "Step 12",
	Statement:  `For $d/2 < a < d$ and $q = d/a − 1$, the risk at the best bandwidth is of the exact order $n^{−2βq/(2β+dq)}$, which is slower than the minimax rate.`,
	Hypotheses: append([]string{`$f(x) = 1 + L‖x‖^β$.`}, largeExponentHypotheses...),
	Added:      true,
	Quantity:   "the risk at the best bandwidth",
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		s, ladder := drawProblem(c, 3, 0.75).singular(c, 0.55, 0.9), byQuadrature("n")
		s.f.Level, s.f.Slope = 1, 0
		ladder.Cost = func(int) time.Duration { return 4 * searchSteps * quadratureCost }
		q := s.d()/s.a - 1
		return oracles.Growth{Ladder: ladder, Exact: s.bestRisk, Order: oracles.Theta, Exponent: -2 * s.f.Beta * q / (2*s.f.Beta + s.d()*q)}
	}),
}

var inconsistent = oracles.Claim{
	ID:         "brt/large-a/inconsistent",
	Title:      "For a > d the estimator is inconsistent",
	Where:      "Step 12",
	Statement:  `For $a > d$ the risk at the tuned bandwidth tends to $σ_ξ^2 (1 − d/a)$.`,
	Hypotheses: largeExponentHypotheses,
	Added:      true,
	Quantity:   "the risk",
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		s := drawProblem(c, 3, 0.75).singular(c, 1.2, 3)
		return oracles.Sequence{Ladder: byQuadrature("n"), Exact: s.risk, Limit: s.noise * (1 - s.d()/s.a)}
	}),
}
