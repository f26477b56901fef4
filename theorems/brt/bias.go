package brt

import (
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems/brt/smoother"
	"github.com/lemmacheck/lemmacheck/theorems/internal/tight"
)

const (
	occupiedBall = `The event $E$ holds.`
	smoothTarget = `$1 < β ≤ 2$.`
	// justAboveOne is the least β of the smooth case.
	justAboveOne = 1.01
)

// drawOccupiedBall draws an estimator and any design in the unit ball that has a point within its bandwidth.
func drawOccupiedBall(c *oracles.Case) (smoother.Estimator, []smoother.Point) {
	n, estimator := c.Int("n", 1, 8), smoother.Estimator{A: c.Real("a", 0.01, 5), H: c.Real("h", 0.01, 1)}
	norms, cosines := c.Reals("norms", n, 0, 1), c.Reals("cosines", n, -1, 1)
	c.Assume(occupiedBall, slices.Min(norms) <= estimator.H)
	points := make([]smoother.Point, n)
	for i := range points {
		points[i] = smoother.Point{Radius: norms[i], Cosine: cosines[i]}
	}
	return estimator, points
}

// pairsAsBallShrinks follows the pair terms along h = 1/size, with about count points in the ball.
func (s setting) pairsAsBallShrinks(c *oracles.Case, order oracles.Relation, exponent float64) oracles.Growth {
	count, ladder := c.LogReal("count", 1, 1000), byQuadrature("inverse_h")
	ladder.To = 1e9
	return oracles.Growth{Ladder: ladder, Order: order, Exponent: exponent, Exact: func(size int) float64 {
		return s.at(1/float64(size)).Moments(math.Round(count*math.Pow(float64(size), s.d())), s.p, s.f).PairBias
	}}
}

var weightsConvex = oracles.Claim{
	ID:         "brt/weights-convex",
	Title:      "The weights are a convex combination within the ball",
	Where:      "Step 10",
	Statement:  `The $w_i$ are nonnegative, sum to one, and vanish outside the $h$-ball: $Σ_i w_i = Σ_i |w_i| = Σ_{‖X_i‖ ≤ h} w_i = 1$.`,
	Hypotheses: []string{singularKernel, occupiedBall},
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
		estimator, points := drawOccupiedBall(c)
		w, inside := estimator.Weights(smoother.Radii(points)), 0.0
		for i, x := range points {
			if x.Radius <= estimator.H {
				inside += w[i]
			}
		}
		return mat.NewVecDense(3, []float64{floats.Sum(w), floats.Norm(w, 1), inside}), mat.NewVecDense(3, []float64{1, 1, 1})
	}),
}

var biasHolder = oracles.Claim{
	ID:         "brt/bias-holder",
	Title:      "The bias of a rough target, for every design",
	Where:      "Step 10",
	Statement:  `$|Σ_i w_i f(X_i) − f(0)| ≤ L_f h^β$.`,
	Hypotheses: []string{singularKernel, occupiedBall, holderClass, roughTarget},
	Uses:       []string{"brt/weights-convex"},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		estimator, points := drawOccupiedBall(c)
		most := 1.0
		if c.Dropped(roughTarget) {
			most = 2
		}
		return biasAndBound(estimator, points, smoother.DrawTarget(c, 0.01, most))
	}),
}

func biasAndBound(estimator smoother.Estimator, points []smoother.Point, f smoother.HolderTarget) (bias, bound float64) {
	return math.Abs(estimator.Estimate(smoother.Radii(points), f.Values(points)) - f.Level), holderBound(estimator, f.HolderConstant(), f.Beta)
}

func holderBound(estimator smoother.Estimator, constant, beta float64) float64 {
	return constant * math.Pow(estimator.H, beta)
}

var biasHolderAttained = tight.Attained(biasHolder, `For $f(x) = L_f ‖x‖^β$ and one point at the edge of the ball, $|f(X_1) − f(0)| = L_f h^β$.`,
	oracles.Identity(func(c *oracles.Case) (bias, bound float64) {
		estimator, f := smoother.Estimator{A: 1, H: c.Real("h", 0.01, 1)}, smoother.HolderTarget{Beta: c.Real("beta", 0.01, 1), Cusp: c.LogReal("cusp", 0.25, 4)}
		return biasAndBound(estimator, []smoother.Point{{Radius: estimator.H}}, f)
	}))

var holderConstants = oracles.Claim{
	ID:    "brt/holder-constants",
	Title: "The Hölder constants in the bounds are the least ones",
	Where: "Step 10",
	Statement: `Opposite points of the unit sphere attain $L_f$ for a linear target and $β ≤ 1$, and $L_p$ for a tilted density. ` +
		`For $f(x) = c‖x‖^2$, the remainder of the linear expansion is $L_f ‖x‖^2$.`,
	Added: true,
	Check: oracles.MatrixIdentity(func(c *oracles.Case) (quotients, constants mat.Matrix) {
		beta, scale := c.Real("beta", 0.1, 1), c.LogReal("scale", 0.25, 4)
		line, parabola := smoother.HolderTarget{Beta: beta, Slope: scale}, smoother.HolderTarget{Beta: 2, Cusp: scale}
		p := smoother.Design{D: c.Int("d", 1, 4), Tilt: c.Real("tilt", 0.1, 0.8), Smoothness: beta}
		ahead, behind := smoother.Point{Radius: 1, Cosine: 1}, smoother.Point{Radius: 1, Cosine: -1}
		quotient := func(f func(smoother.Point) float64) float64 { return (f(ahead) - f(behind)) / math.Pow(2, beta) }
		return mat.NewVecDense(3, []float64{quotient(line.At), quotient(p.Density), parabola.At(ahead)}),
			mat.NewVecDense(3, []float64{line.HolderConstant(), p.HolderConstant(), parabola.HolderConstant()})
	}),
}

const fullUniformBall = `The density is constant on the whole $h$-ball.`

var oddCancellation = oracles.Claim{
	ID:         "brt/odd-cancellation",
	Title:      "The linear part cancels in the pair terms",
	Where:      "Step 10",
	Statement:  `For a linear $f$ with increments $g_i = ⟨∇f(0), X_i⟩$, $E[Σ_{i≠j} w_i w_j g_i g_j 1_E] = 0$.`,
	Hypotheses: []string{singularKernel, fullUniformBall},
	Quantity:   `$∑_{i≠j} E[w_i w_j g_i g_j 1_E]$`,
	Check: oracles.Expectation(func(c *oracles.Case) oracles.Mean {
		s, n := drawUniform(c, 3).anySingularity(c), c.Int("n", 2, 8)
		estimator := s.drawBandwidth(c, 0.3)
		if c.Dropped(fullUniformBall) {
			s.p.Faces = 1
		}
		return oracles.Mean{
			Sample: func(rng *rand.Rand) float64 {
				points := s.p.DrawBall(n, estimator.H, rng)
				terms := estimator.Weights(smoother.Radii(points))
				floats.Mul(terms, smoother.HolderTarget{Slope: 1}.Values(points))
				return math.Pow(floats.Sum(terms), 2) - floats.Dot(terms, terms)
			},
			Relation: oracles.Equal, Scale: estimator.H * estimator.H / (4 * s.d()), Cost: 5 * pointCost,
		}
	}),
}

var pairBound = oracles.Claim{
	ID:         "brt/pair-bound",
	Title:      "The bound on one pair term",
	Where:      "Step 10",
	Statement:  `For $i ≠ j$ and $g_i = f(X_i) − f(0)$, $E[w_i w_j g_i g_j 1_E] ≤ h^{2β} (L_f + ‖∇f(0)‖ L_p/p_{\mathrm{min}})^2 E[w_i w_j 1_E]$.`,
	Hypotheses: []string{singularKernel, boundedDensity, holderClass, smoothTarget, insideSupport},
	Uses:       []string{"brt/odd-cancellation"},
	Check: oracles.IntegralBound(func(c *oracles.Case) (mean, bound float64) {
		s := drawProblem(c, 30, justAboveOne).anySingularity(c)
		h, m := s.drawMoments(c)
		pMin, _ := s.p.DensityRange()
		constant := s.f.HolderConstant() + math.Abs(s.f.Slope)*s.p.HolderConstant()/pMin
		return m.PairBias, math.Pow(h, 2*s.f.Beta) * constant * constant * m.PairWeights
	}).Costing(2 * quadratureCost).Weighing(3),
}

var pairWeights = oracles.Claim{
	ID:         "brt/pair-weights",
	Title:      "The pairs' weights total at most one",
	Where:      "Step 10",
	Statement:  `$Σ_{i≠j} E[w_i w_j 1_E] ≤ 1$.`,
	Hypotheses: []string{singularKernel, boundedDensity},
	Uses:       []string{"brt/weights-convex"},
	Check: oracles.IntegralBound(func(c *oracles.Case) (mean, bound float64) {
		_, m := drawDesign(c, 6).anySingularity(c).drawMoments(c)
		return m.PairWeights, 1
	}).Costing(2 * quadratureCost),
}

var biasSmooth = oracles.Claim{
	ID:         "brt/bias-smooth",
	Title:      "The pair terms of a smooth target total O(h^2β)",
	Where:      "Step 10",
	Statement:  `With $g_i = f(X_i) − f(0)$, $Σ_{i≠j} E[w_i w_j g_i g_j 1_E] = O(h^{2β})$.`,
	Hypotheses: []string{singularKernel, boundedDensity, holderClass, smoothTarget, insideSupport},
	Uses:       []string{"brt/pair-bound", "brt/pair-weights"},
	Quantity:   `$∑_{i≠j} E[w_i w_j g_i g_j 1_E]$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		return drawProblem(c, 4, justAboveOne).anySingularity(c).pairsOfHolderOrder(c, oracles.BigO)
	}),
}

var biasSmoothAttained = tight.Attained(biasSmooth, `For a target without a slope, $Σ_{i≠j} E[w_i w_j g_i g_j 1_E] = Ω(h^{2β})$.`,
	oracles.Rate(func(c *oracles.Case) oracles.Growth {
		s := drawProblem(c, 4, justAboveOne).anySingularity(c)
		s.f.Slope = 0
		return s.pairsOfHolderOrder(c, oracles.Omega)
	}))

func (s setting) pairsOfHolderOrder(c *oracles.Case, order oracles.Relation) oracles.Growth {
	return s.pairsAsBallShrinks(c, order, -2*s.f.Beta)
}

var biasOnBoundary = oracles.Claim{
	ID:         "brt/bias-smooth/boundary",
	Title:      "On the boundary the linear part does not cancel",
	Where:      "Step 10",
	Statement:  `At a boundary point where $f$ has a slope across the boundary, the pair terms are of the exact order $h^2$, however smooth $f$ is.`,
	Hypotheses: []string{singularKernel, boundedDensity, holderClass, smoothTarget},
	Added:      true,
	Quantity:   `$∑_{i≠j} E[w_i w_j g_i g_j 1_E]$`,
	Check: oracles.Rate(func(c *oracles.Case) oracles.Growth {
		s := drawDesign(c, 4).anySingularity(c)
		s.p.Faces = max(s.p.Faces, 1)
		s.f = smoother.HolderTarget{Beta: c.Real("beta", 1.25, 2), Slope: c.Real("slope", 0.5, 4), Cusp: c.Real("cusp", 0, 1)}
		return s.pairsAsBallShrinks(c, oracles.Theta, -2)
	}),
}

var diagonalTerms = oracles.Claim{
	ID:         "brt/diagonal-terms",
	Title:      "The diagonal terms of the squared bias",
	Where:      "Step 10",
	Statement:  `$Σ_i E[w_i^2 (f(X_i) − f(0))^2 1_E] ≤ σ_X^2$.`,
	Hypotheses: []string{singularKernel, squareSummable, holderClass, smoothTarget},
	Note:       `The paragraph compares orders as $h → 0$. The sentence fails only if it is read with the constant 1 at a bandwidth that is not small.`,
	Remark:     true,
	Erratum: &oracles.Erratum{
		Grade:        oracles.Slip,
		Reason:       `The notes' wording leaves out the size of the increments. The left side grows with the square of $f$, and the right side does not depend on $f$.`,
		Confirmation: `Closed form: for $n = d = h = 1$, $X_1$ uniform on $[−1, 1]$ and $f(x) = 2x$, the only weight is $1$, so the left side is $4/3$ and $σ_X^2 = 1$.`,
		Repair:       `Multiply the right side by $(‖∇f(0)‖ h + L_f h^β)^2$.`,
		Consequence:  `None: the factor is below $1$ once $h$ is small, and the risk bound has an unnamed constant.`,
	},
	Check: oracles.IntegralBound(func(c *oracles.Case) (mean, bound float64) {
		_, m := drawProblem(c, 6, justAboveOne).admissible(c).drawMoments(c)
		return m.DiagonalBias, m.Variance
	}).Costing(quadratureCost),
}

var diagonalTermsCorrected = diagonalTerms.Corrected(
	`$Σ_i E[w_i^2 (f(X_i) − f(0))^2 1_E] ≤ (‖∇f(0)‖ h + L_f h^β)^2 σ_X^2$.`,
	oracles.IntegralBound(func(c *oracles.Case) (mean, bound float64) {
		s := drawProblem(c, 30, justAboveOne).admissible(c)
		h, m := s.drawMoments(c)
		return m.DiagonalBias, math.Pow(math.Abs(s.f.Slope)*h+s.f.HolderConstant()*math.Pow(h, s.f.Beta), 2) * m.Variance
	}).Costing(quadratureCost).Weighing(2),
)
