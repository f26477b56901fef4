package maintext

import (
	"math"
	"math/bits"
	"slices"
	"time"

	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

func independentVariance(factor func(m4 float64) float64) func(*oracles.Case) (variance, bound float64) {
	return func(c *oracles.Case) (variance, bound float64) {
		b, m4 := c.Int("B", 1, 4), c.Real("m4", 1, 9)
		return varianceAndBound(generators.PositiveSemidefinite(c, "A", b), m4, factor(m4))
	}
}

// varianceAndBound returns the variance of yᵀAy/B, and factor·Tr(A²)/B². The entries of y are 0 or
// ±√m₄, which gives them variance 1 and any fourth moment m₄ ≥ 1, and all 3^B values are enumerated.
func varianceAndBound(a mat.Matrix, m4, factor float64) (variance, bound float64) {
	b, _ := a.Dims()
	values, weights := [3]float64{0, math.Sqrt(m4), -math.Sqrt(m4)}, [3]float64{1 - 1/m4, 0.5 / m4, 0.5 / m4}
	y := mat.NewVecDense(b, nil)
	for _, outcome := range combin.Cartesian(slices.Repeat([]int{3}, b)) {
		weight := 1.0
		for i, choice := range outcome {
			y.SetVec(i, values[choice])
			weight *= weights[choice]
		}
		variance += weight * math.Pow(mat.Inner(y, a, y)-mat.Trace(a), 2)
	}
	return variance / float64(b*b), factor * numerics.TraceProduct(a, a) / float64(b*b)
}

var independentEntries = oracles.Claim{
	ID:         "m22/independent-entries-variance",
	Title:      "The variance of a quadratic form in independent entries",
	Where:      "Section 3.3, after Proposition 1",
	Statement:  `The variance of $y^T A y/B$ is at most $\mathrm{Tr}(A^2)/B^2$.`,
	Hypotheses: []string{`$y$ has $B$ independent centred entries of variance 1 and fourth moment $m_4$, and $A$ is positive semidefinite.`},
	Note:       `The sentence is an aside that compares orders of magnitude. It fails only if it is read with the constant 1.`,
	Remark:     true,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `A constant is missing. The variance of $y^T A y$ is $2 \mathrm{Tr}(A^2) + (m_4 − 3) ∑_i A_{ii}^2$.`,
		Confirmation: `Closed form: for normal entries and $A = I$ the variance of a $χ^2$ law gives $2/B$, twice the bound.`,
		Repair:       `Multiply the bound by $\max(2, m_4 − 1)$.`,
		Consequence:  `None: the remark needs only the order.`,
	},
	Check: oracles.IntegralBound(independentVariance(func(float64) float64 { return 1 })),
}

func kurtosisFactor(m4 float64) float64 { return max(2, m4-1) }

var independentEntriesCorrected = independentEntries.Corrected(`The variance of $y^T A y/B$ is at most $\max(2, m_4 − 1) \mathrm{Tr}(A^2)/B^2$.`,
	oracles.IntegralBound(independentVariance(kurtosisFactor)))

var independentEntriesAttained = tight.Attained(independentEntriesCorrected, `For a diagonal $A$ and $m_4 ≥ 3$, the variance equals that bound.`,
	oracles.Integral(func(c *oracles.Case) (variance, bound float64) {
		b, m4 := c.Int("B", 1, 4), c.Real("m4", 3, 9)
		return varianceAndBound(mat.NewDiagDense(b, c.Reals("diagonal", b, 0, 4)), m4, kurtosisFactor(m4))
	}))

// subsetMasks lists the subsets of size ℓ as bits, in the order of the features.
func subsetMasks(d, ell int) []uint64 {
	var masks []uint64
	for _, subset := range numerics.Subsets(d, ell) {
		var mask uint64
		for _, i := range subset {
			mask |= 1 << i
		}
		masks = append(masks, mask)
	}
	return masks
}

// drawCubeForm draws A, and returns the variance of the quadratic form over all corners, with the
// vector a of the entries of A/B off the diagonal and the matrix M of the proof.
func drawCubeForm(c *oracles.Case) (variance float64, a *mat.VecDense, m *mat.SymDense) {
	ell := c.Int("ell", 1, 3)
	d := c.Int("d", ell+1, 5)
	sets := subsetMasks(d, ell)
	b := len(sets)
	form := generators.PositiveSemidefinite(c, "A", b)
	variance = numerics.Hypercube.Cubature(d, d).Mean(func(x []float64) float64 {
		y := mat.NewVecDense(b, numerics.Hypercube.Features(ell, x))
		return math.Pow((c.Rounded(mat.Inner(y, form, y))-mat.Trace(form))/float64(b), 2)
	})
	var entries []float64
	var differences []uint64
	for i, first := range sets {
		for j, second := range sets {
			if i != j {
				entries, differences = append(entries, form.At(i, j)/float64(b)), append(differences, first^second)
			}
		}
	}
	m = mat.NewSymDense(len(entries), nil)
	for i, difference := range differences {
		for j := i; j < len(differences); j++ {
			if differences[j] == difference {
				m.SetSym(i, j, 1)
			}
		}
	}
	return variance, mat.NewVecDense(len(entries), entries), m
}

var cubeFormHypotheses = []string{
	`$x$ is uniform on the hypercube, and $a$ lists the entries $A_{S_1 S_2}$ with $S_1 ≠ S_2$.`,
	`$M$ has a 1 where two pairs of sets have the same symmetric difference, and 0 elsewhere.`,
}

var cubeVariance = oracles.Claim{
	ID:         "m22/hypercube-variance",
	Title:      "The variance of a quadratic form in parities",
	Where:      "Section 3.3, proof of Proposition 1",
	Statement:  `The variance of $Y_ℓ(x)^T A Y_ℓ(x)/B$ is $a^T M a/B^2$.`,
	Hypotheses: cubeFormHypotheses,
	Check: oracles.Integral(func(c *oracles.Case) (variance, formula float64) {
		variance, a, m := drawCubeForm(c)
		return variance, mat.Inner(a, m, a)
	}),
}

var cubeVarianceBound = oracles.Claim{
	ID:         "m22/hypercube-variance/bound",
	Title:      "The variance of a quadratic form in parities is bounded through the norm of M",
	Where:      cubeVariance.Where,
	Statement:  `The variance of $Y_ℓ(x)^T A Y_ℓ(x)/B$ is at most $‖M‖_{\mathrm{op}} ‖a‖^2/B^2$.`,
	Hypotheses: cubeFormHypotheses,
	Uses:       []string{"m22/hypercube-variance"},
	Check: oracles.IntegralBound(func(c *oracles.Case) (variance, bound float64) {
		variance, a, m := drawCubeForm(c)
		return variance, numerics.OperatorNorm(m) * mat.Dot(a, a)
	}).Costing(100 * time.Microsecond),
}

// rowSum counts the ordered pairs of sets of size ℓ whose symmetric difference is a given set of size 2k.
func rowSum(sets []uint64, ell, k int) (count float64) {
	difference := uint64(1)<<(2*k) - 1
	for _, set := range sets {
		if bits.OnesCount64(set^difference) == ell {
			count++
		}
	}
	return count
}

var cubeRowSum = oracles.Claim{
	ID:         "m22/hypercube-row-sum",
	Title:      "Few pairs of sets share a symmetric difference",
	Where:      cubeVariance.Where,
	Statement:  `At most $\binom{2k}{k} \binom{d}{ℓ−k}$ ordered pairs of subsets of size $ℓ$ have a given symmetric difference of size $2k$.`,
	Hypotheses: []string{`$1 ≤ k ≤ ℓ$ and $ℓ + k ≤ d$.`},
	Check: oracles.Inequality(func(c *oracles.Case) (pairs, bound float64) {
		ell := c.Int("ell", 1, 4)
		k := c.Int("k", 1, ell)
		d := c.Int("d", ell+k, 14)
		return rowSum(subsetMasks(d, ell), ell, k), numerics.Binomial(2*k, k) * numerics.Binomial(d, ell-k)
	}),
}

var cubeRowSumOrder = oracles.Claim{
	ID:        "m22/hypercube-row-sum/order",
	Title:     "The largest row sum of M is of order d^(ℓ−1)",
	Where:     cubeVariance.Where,
	Statement: `The largest row sum of $M$, which bounds $‖M‖_{\mathrm{op}}$, is $O(d^{ℓ−1})$.`,
	Uses:      []string{"m22/hypercube-row-sum"},
	Quantity:  `the largest row sum of $M$`,
	Check:     oracles.Rate(largestRowSum),
}

func largestRowSum(c *oracles.Case) oracles.Growth {
	ell := c.Each("ell", 1, 2, 3)
	return oracles.Growth{
		Ladder: oracles.Ladder{Size: "d", From: 12, To: 64, Cost: func(d int) time.Duration { return models.InSeconds(1e-7 * numerics.Binomial(d, ell)) }},
		Exact: func(d int) (largest float64) {
			sets := subsetMasks(d, ell)
			for k := 1; k <= ell; k++ {
				largest = max(largest, rowSum(sets, ell, k))
			}
			return largest
		},
		Order: oracles.BigO, Exponent: float64(ell - 1),
	}
}

var cubeRowSumAttained = tight.Attained(cubeRowSumOrder, `The largest row sum of $M$ is $Ω(d^{ℓ−1})$.`, oracles.Rate(tight.FromBelow(largestRowSum)))
