package appendixa

import (
	"math"
	"math/bits"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
)

func rowSumClaims() []oracles.Claim {
	return []oracles.Claim{
		eq29,
		pairCount, pairCount.Corrected(`At most $(4ℓ)^{2ℓ} d^{ℓ−⌈u/2⌉}$ pairs $γ ≠ δ$ have $v(γ,δ) = S$.`,
			oracles.Inequality(pairsWithLoneSet(func(u int) int { return (u + 1) / 2 })).Costing(pairCountCost)),
		eq30, eq30Sharp,
		eq31, eq31.Corrected(`$‖\tilde{C}‖_{1,∞} = \max_α ∑_β |E[Y_α^2 Y_β^2] − 1| = o(B)$.`, oracles.Limit(diagonalRowShare(1)).Weighing(rowSumWeight)),
		uAlphaSize, uAlphaSize.Corrected(`The $β$ with $S_β ∩ S_α ≠ ∅$ or $\max S_β ≥ d − \sqrt{d}$ number $O(d^{ℓ−1/2})$.`,
			oracles.Rate(exceptionalSetSize(everyVacant))),
		tight.Attained(uAlphaSize, `The $β$ with $S_β ∩ S_α ≠ ∅$ or $\max S_β ≥ d − \sqrt{d}$ number $Ω(d^{ℓ−1/2})$.`, oracles.Rate(tight.FromBelow(exceptionalSetSize(everyVacant)))),
		uAlphaCount,
		eq32, eq32.Corrected(`$∑_β |E[Y_α^2 Y_β^2] − 1| = O(d^{ℓ−1/2})$, uniformly in $α$.`, oracles.Rate(diagonalRowGrowth(1, 0.5)).Weighing(rowSumWeight)),
		eq32Sharp,
	}
}

const rowsOnWindow = `Checked for $ℓ ≤ 2$, with complete and exact sums. The maximum is over the indices supported on the positions $1$, $2$, $d−2$ and $d−1$; ` +
	`at $d = 22$ that gives 97% of the full maximum of eq 29.`

func rowIndices(d, ell int) []numerics.HarmonicIndex {
	return indexWindow{1, 2, d - 2, d - 1}.indices(ell)
}

// largestOffDiagonalRowSum returns the maximum over α ≠ β among the rows of Σ_{γ≠δ} |E[Y_α Y_β Y_γ Y_δ]|.
func largestOffDiagonalRowSum(rows []numerics.HarmonicIndex, ell int) float64 {
	all := numerics.HarmonicIndices(len(rows[0]), ell)
	masks, byMask := make([]uint64, len(all)), map[uint64][]int{}
	for i, gamma := range all {
		masks[i] = oddPositions(gamma)
		byMask[masks[i]] = append(byMask[masks[i]], i)
	}
	largest := 0.0
	for a, alpha := range rows {
		for _, beta := range rows[:a] {
			rowMask, sum := oddPositions(alpha)^oddPositions(beta), 0.0
			for i, gamma := range all {
				for _, k := range byMask[rowMask^masks[i]] {
					if k < i {
						sum += 2 * math.Abs(numerics.HarmonicMoment(alpha, beta, gamma, all[k]))
					}
				}
			}
			largest = max(largest, sum)
		}
	}
	return largest
}

// largestDiagonalRowSum returns the maximum over α among the rows of Σ_β |E[Y_α² Y_β²] − centre|.
func largestDiagonalRowSum(rows []numerics.HarmonicIndex, ell int, centre float64) float64 {
	all, largest := numerics.HarmonicIndices(len(rows[0]), ell), 0.0
	for _, alpha := range rows {
		sum := 0.0
		for _, beta := range all {
			sum += math.Abs(squaresMoment(alpha, beta) - centre)
		}
		largest = max(largest, sum)
	}
	return largest
}

// The row sums settle slowly, so their ladders need to reach past d = 100.
const rowSumWeight = 4

// rowSumLadder prices a few dozen moments for each harmonic of degree ℓ.
func rowSumLadder(ell int) oracles.Ladder {
	return oracles.Ladder{Size: "d", From: 8, To: 1024, Cost: func(d int) time.Duration {
		return time.Duration(numerics.Sphere.Dim(d, ell)) * time.Duration(ell*ell*(d+200)) * 20
	}}
}

var eq29 = oracles.Claim{
	ID:        "m22/eq-29",
	Title:     "Off-diagonal row sums of fourth moments are o(B)",
	Where:     "Appendix A.2, eq 29",
	Statement: `$\max_{α≠β} ∑_{γ≠δ} |E[Y_α Y_β Y_γ Y_δ]| = o(B)$.`,
	Uses:      []string{"m22/eq-30"},
	Note:      rowsOnWindow,
	Quantity:  `the largest row sum, over $B$`,
	Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		ell := c.Each("ell", 1, 2)
		return oracles.Sequence{Ladder: rowSumLadder(ell), Exact: func(d int) float64 {
			return largestOffDiagonalRowSum(rowIndices(d, ell), ell) / numerics.Sphere.Dim(d, ell)
		}}
	}).Weighing(rowSumWeight),
}

var pairCount = oracles.Claim{
	ID:    "m22/pair-count",
	Title: "Counting the pairs with a given set of lone positions",
	Where: "Appendix A.2, before eq 30",
	Statement: `Let $v(γ,δ)$ be the positions outside $S_α ∪ S_β$ at which exactly one of $γ$ and $δ$ is non-zero. ` +
		`At most $(4ℓ)^{2ℓ} d^{ℓ−u}$ pairs $γ ≠ δ$ have $v(γ,δ) = S$.`,
	Hypotheses: []string{distinctRow, someLonePosition},
	Erratum: &oracles.Erratum{
		Grade:        oracles.Gap,
		Cause:        `The count of pairs has the exponent $ℓ−u$ for $ℓ−⌈u/2⌉$`,
		Reason:       `The $u$ positions of $S$ are shared between $γ$ and $δ$, so each of the two may spend only half of them.`,
		Confirmation: `Closed form: for $ℓ = 1$ and $S = \{3,4\}$, two pairs have $v = S$, and the bound $16/d$ is below $2$ from $d = 9$ on.`,
		Repair:       `Write $d^{ℓ−⌈u/2⌉}$.`,
		Consequence:  `Eq 30 survives: it needs only $d^{ℓ−1}$, which the repair gives for every $u ≥ 1$.`,
	},
	Check: oracles.Inequality(pairsWithLoneSet(func(u int) int { return u })).Costing(pairCountCost),
}

const (
	distinctRow      = `$α ≠ β$`
	someLonePosition = `$|S| = u > 0$`
	pairCountCost    = 40 * time.Microsecond
)

// pairsWithLoneSet draws S as the set v of one pair, and counts all pairs that share it.
func pairsWithLoneSet(saved func(u int) int) func(*oracles.Case) (left, right float64) {
	return func(c *oracles.Case) (left, right float64) {
		d, ell := c.Int("d", 3, 20), c.Int("ell", 1, 2)
		alpha, beta := drawIndex(c, "alpha", d, ell), drawIndex(c, "beta", d, ell)
		c.Assume(distinctRow, !slices.Equal(alpha, beta))
		taken := supportMask(alpha) | supportMask(beta)
		set := (supportMask(drawIndex(c, "gamma", d, ell)) ^ supportMask(drawIndex(c, "delta", d, ell))) &^ taken
		c.Assume(someLonePosition, set != 0)
		outside := map[uint64]float64{}
		for _, gamma := range numerics.HarmonicIndices(d, ell) {
			outside[supportMask(gamma)&^taken]++
		}
		for support, count := range outside {
			left += count * outside[support^set]
		}
		return left, intPower(float64(4*ell), 2*ell) * intPower(float64(d), ell-saved(bits.OnesCount64(set)))
	}
}

var eq30 = oracles.Claim{
	ID:        "m22/eq-30",
	Title:     "Off-diagonal row sums grow no faster than d^(ℓ−1) times logarithms",
	Where:     "Appendix A.2, eq 30",
	Statement: `$∑_{γ≠δ} |E[Y_α Y_β Y_γ Y_δ]| ≤ C_ℓ d^{ℓ−1} \log(d)^{2ℓ}$, uniformly in $α ≠ β$.`,
	Uses:      []string{"m22/lemma-2", "m22/pair-count"},
	Note:      `For $ℓ = 2$ the logarithms leave the exponent undecided at reachable sizes; m22/eq-30/sharp decides it. ` + rowsOnWindow,
	Quantity:  `the largest row sum, over $\log(d)^{2ℓ}$`,
	Check:     oracles.Rate(offDiagonalRowGrowth(2)),
}

var eq30Sharp = oracles.Claim{
	ID:        "m22/eq-30/sharp",
	Title:     "Off-diagonal row sums need no logarithms",
	Where:     "Appendix A.2, eq 30",
	Statement: `$∑_{γ≠δ} |E[Y_α Y_β Y_γ Y_δ]| ≤ C_ℓ d^{ℓ−1}$, uniformly in $α ≠ β$, for $ℓ ≤ 2$.`,
	Added:     true,
	Note:      `At reachable sizes the logarithms of eq 30 could hide a whole power of $d$; this form cannot. ` + rowsOnWindow,
	Quantity:  "the largest row sum",
	Check:     oracles.Rate(offDiagonalRowGrowth(0)).Weighing(rowSumWeight),
}

func offDiagonalRowGrowth(logsPerDegree int) func(*oracles.Case) oracles.Growth {
	return func(c *oracles.Case) oracles.Growth {
		ell := c.Each("ell", 1, 2)
		return oracles.Growth{
			Ladder: rowSumLadder(ell), Order: oracles.BigO, Exponent: float64(ell - 1),
			Exact: func(d int) float64 { return largestOffDiagonalRowSum(rowIndices(d, ell), ell) },
			Times: func(d int) float64 { return intPower(math.Log(float64(d)), logsPerDegree*ell) },
		}
	}
}

// missingCentre is the erratum that eqs 31 and 32 share.
var missingCentre = &oracles.Erratum{
	Grade:        oracles.Slip,
	Cause:        `The row sums of $\tilde{C}$ lack the $−1$ of its definition`,
	Reason:       `The $−1$ in the definition of $\tilde{C}$ is missing from the sum, which is then exactly $B$.`,
	Confirmation: `Closed form: $∑_β Y_β^2 = B$ at every point by eq 92, and $E[Y_α^2] = 1$. For $d = 3$ and $ℓ = 2$, sympy gives $5$ in every row, and $16/7$ with the $−1$.`,
	Repair:       `Sum $|E[Y_α^2 Y_β^2] − 1|$.`,
	Consequence:  `None: Lemma 3 bounds the centred terms, and step 2 needs only those.`,
}

var eq31 = oracles.Claim{
	ID:        "m22/eq-31",
	Title:     "Diagonal row sums of fourth moments are o(B)",
	Where:     "Appendix A.2, eq 31",
	Statement: `$‖\tilde{C}‖_{1,∞} = \max_α ∑_β |E[Y_α^2 Y_β^2]| = o(B)$.`,
	Uses:      []string{"m22/eq-32"},
	Note:      rowsOnWindow,
	Erratum:   missingCentre,
	Quantity:  `$‖\tilde{C}‖_{1,∞}/B$`,
	Check:     oracles.Limit(diagonalRowShare(0)),
}

func diagonalRowShare(centre float64) func(*oracles.Case) oracles.Sequence {
	return func(c *oracles.Case) oracles.Sequence {
		ell := c.Each("ell", 1, 2)
		return oracles.Sequence{Ladder: rowSumLadder(ell), Exact: func(d int) float64 {
			return largestDiagonalRowSum(rowIndices(d, ell), ell, centre) / numerics.Sphere.Dim(d, ell)
		}}
	}
}

var uAlphaSize = oracles.Claim{
	ID:        "m22/u-alpha-size",
	Title:     "Few indices fall outside Lemma 3",
	Where:     "Appendix A.2, before eq 32",
	Statement: `The $β$ with $S_β ∪ S_α ≠ ∅$ or $\max S_β ≥ d − \sqrt{d}$ number $O(d^{ℓ−1/2})$.`,
	Uses:      []string{"m22/eq-26"},
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `For $ℓ ≥ 1$ the union is never empty, so the set holds all $B = Θ(d^ℓ)$ indices.`,
		Confirmation: `Closed form: for $ℓ = 1$ the set has $d$ elements, against a bound of order $\sqrt{d}$.`,
		Repair:       `Write $S_β ∩ S_α ≠ ∅$, the negation of the hypothesis of Lemma 3.`,
		Consequence:  `None.`,
	},
	// Any position that β uses makes the union non-empty.
	Quantity: `the number of these $β$`,
	Check:    oracles.Rate(exceptionalSetSize(func(int) int { return 0 })),
}

func everyVacant(vacant int) int { return vacant }

// exceptionalSetSize counts the complement of U_α, whose elements place ℓ units on usable positions.
// A position is vacant if it lies below d − √d and α does not occupy it.
func exceptionalSetSize(usable func(vacant int) int) func(*oracles.Case) oracles.Growth {
	return func(c *oracles.Case) oracles.Growth {
		ell := c.Each("ell", 1, 2, 3, 4)
		occupied := c.Int("occupied", 0, ell)
		return oracles.Growth{
			Ladder: oracles.Ladder{Size: "d", From: 64}, Order: oracles.BigO, Exponent: float64(ell) - 0.5,
			Exact: func(d int) float64 { return exceptionalCount(d, ell, occupied, usable) },
		}
	}
}

func exceptionalCount(d, ell, occupied int, usable func(vacant int) int) float64 {
	below := int(math.Ceil(float64(d)-math.Sqrt(float64(d)))) - 1
	return numerics.Sphere.Dim(d, ell) - numerics.Binomial(usable(below-occupied)+ell-1, ell)
}

var uAlphaCount = oracles.Claim{
	ID:        "m22/u-alpha-size/count",
	Title:     "The indices outside Lemma 3, one by one",
	Where:     uAlphaSize.Where,
	Statement: `The closed form that m22/u-alpha-size/corrected follows counts the $β$ with $S_β ∩ S_α ≠ ∅$ or $\max S_β ≥ d − \sqrt{d}$, where $S_α$ holds the first few positions.`,
	Added:     true,
	Check: oracles.Identity(func(c *oracles.Case) (listed, formula float64) {
		d, ell := c.Int("d", 7, 14), c.Int("ell", 1, 3)
		occupied := c.Int("occupied", 0, ell)
		for _, beta := range numerics.HarmonicIndices(d, ell) {
			for j := 1; j < d; j++ {
				if beta.At(j) > 0 && (j <= occupied || (d-j)*(d-j) <= d) {
					listed++
					break
				}
			}
		}
		return listed, exceptionalCount(d, ell, occupied, everyVacant)
	}).Costing(quadraticFormCost),
}

var eq32 = oracles.Claim{
	ID:        "m22/eq-32",
	Title:     "Diagonal row sums grow no faster than d^(ℓ−1/2)",
	Where:     "Appendix A.2, eq 32",
	Statement: `$∑_β |E[Y_α^2 Y_β^2]| = O(d^{ℓ−1/2})$, uniformly in $α$.`,
	Uses:      []string{"m22/u-alpha-size", "m22/lemma-2", "m22/lemma-3"},
	Note:      rowsOnWindow,
	Erratum:   missingCentre,
	Quantity:  "the largest row sum",
	Check:     oracles.Rate(diagonalRowGrowth(0, 0.5)),
}

var eq32Sharp = oracles.Claim{
	ID:        "m22/eq-32/sharp",
	Title:     "Diagonal row sums grow like d^(ℓ−1)",
	Where:     "Appendix A.2, eq 32",
	Statement: `$∑_β |E[Y_α^2 Y_β^2] − 1| = O(d^{ℓ−1})$, uniformly in $α$, for $ℓ ≤ 2$.`,
	Added:     true,
	Note:      `The corrected eq 32 has half a power of $d$ to spare; this is the order that is measured. ` + rowsOnWindow,
	Quantity:  "the largest row sum",
	Check:     oracles.Rate(diagonalRowGrowth(1, 1)).Weighing(rowSumWeight),
}

// diagonalRowGrowth claims the order d^(ℓ − saving).
func diagonalRowGrowth(centre, saving float64) func(*oracles.Case) oracles.Growth {
	return func(c *oracles.Case) oracles.Growth {
		ell := c.Each("ell", 1, 2)
		return oracles.Growth{
			Ladder: rowSumLadder(ell), Order: oracles.BigO, Exponent: float64(ell) - saving,
			Exact: func(d int) float64 { return largestDiagonalRowSum(rowIndices(d, ell), ell, centre) },
		}
	}
}
