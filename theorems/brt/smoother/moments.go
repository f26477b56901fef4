package smoother

import (
	"iter"
	"math"

	"gonum.org/v1/gonum/integrate/quad"
)

// Moments are expectations over the design of the singular-kernel weights wᵢ at one point x₀.
// Each is taken on the event E that the ball holds a point, and gᵢ is f(Xᵢ) − f(x₀).
type Moments struct {
	Empty        float64 // the probability that E fails
	Variance     float64 // σ_X² = E Σ wᵢ²
	PairWeights  float64 // E Σ_{i≠j} wᵢwⱼ
	DiagonalBias float64 // E Σ wᵢ²gᵢ²
	PairBias     float64 // E Σ_{i≠j} wᵢwⱼgᵢgⱼ
}

// SquaredBias returns b² = E (Σ wᵢgᵢ)².
func (m Moments) SquaredBias() float64 { return m.DiagonalBias + m.PairBias }

// SingularVariance returns σ_X² = E Σ wᵢ² for n points whose density is constant on a ball of the given probability,
// under the kernel ‖u‖^−a in dimension d, where ratio is a/d. The relative error is below 1e-11, and the work grows
// like log² n.
func SingularVariance(n, mass, ratio float64) float64 {
	return smootherMoments(n, ratio, func(float64) shell { return shell{mass: mass} }).Variance
}

// shell holds the densities of E 1, E g and E g² with respect to s = (‖X − x₀‖/h)^d.
type shell struct {
	mass, first, second float64
}

// weightedShell is a node of the radial rule: a kernel value, and its shell times the quadrature weight.
type weightedShell struct {
	kernel float64
	shell
}

const (
	// laplaceStep is the trapezoid rule's step in log t. The integrand is analytic within π/2 of the real axis,
	// so the error is about exp(−π²/step).
	laplaceStep = 0.25
	// laplaceReach is the argument past which z²·exp(−z) is below rounding error.
	laplaceReach = 45
	// radialNodes is the order of the Gauss rule on each panel in log s.
	radialNodes = 10
)

// smootherMoments integrates 1/S² = ∫ t·exp(−tS) dt, which turns an expectation over n points into powers of the
// one-point transform ψ(t) = E exp(−t·K_h(X)).
func smootherMoments(n, ratio float64, at func(s float64) shell) Moments {
	// Points with s < exp(−depth) are so rare that even with all the weight they leave σ_X² ≥ 1/count unchanged.
	logCount := math.Log1p(n * at(1).mass)
	depth := 32 + 2*logCount
	// The shells count all n points, since those of one would underflow beside a small weight.
	rule := radialRule(ratio, depth, n, at)
	var mass float64
	for _, node := range rule {
		mass += node.mass
	}
	m := Moments{Empty: powerOfComplement(mass/n, n)}
	// Below the knee the integrand is a power of t, and log t = u − exp(knee − u) crosses that tail in a few steps.
	knee := -max(ratio, 1) * (logCount + 4)
	for u := knee - math.Log(max(ratio, 0.5)*depth); u < math.Log(laplaceReach); u += laplaceStep {
		stretch := math.Exp(knee - u)
		step := laplaceStep * (1 + stretch)
		lost, once, twice := laplaceTransforms(rule, math.Exp(u-stretch))
		lost /= n
		single := step * powerOfComplement(lost, n-1)
		m.Variance += single * twice.mass
		m.DiagonalBias += single * twice.second
		if n < 2 {
			continue
		}
		pair := step * powerOfComplement(lost, n-2) * (n - 1) / n
		m.PairWeights += pair * once.mass * once.mass
		m.PairBias += pair * once.first * once.first
		if (n-2)*lost > laplaceReach+depth {
			break
		}
	}
	return m
}

// radialRule tabulates the kernel, and n times the shells, on −depth ≤ log s ≤ 0.
func radialRule(ratio, depth, n float64, at func(s float64) shell) []weightedShell {
	rule := make([]weightedShell, 0, 16*radialNodes)
	for logS, weight := range logPanels(depth, 1.5/ratio) {
		s := math.Exp(logS)
		w, density := n*weight*s, at(s)
		rule = append(rule, weightedShell{math.Exp(-ratio * logS), shell{w * density.mass, w * density.first, w * density.second}})
	}
	return rule
}

// logPanels yields Gauss nodes and weights on [−depth, 0]. The panels widen with depth, up to widest,
// since by then only the slowest of the integrand's exponentials is left.
func logPanels(depth, widest float64) iter.Seq2[float64, float64] {
	return func(yield func(node, weight float64) bool) {
		var offsets, weights [radialNodes]float64
		quad.Legendre{}.FixedLocations(offsets[:], weights[:], 0, 1)
		for start := 0.0; start < depth; {
			end := min(start+min(1.5+start/2, widest), depth)
			for i, offset := range offsets {
				if !yield(-start-offset*(end-start), weights[i]*(end-start)) {
					return
				}
			}
			start = end
		}
	}
}

// laplaceTransforms returns n·(1 − ψ(t)), and the shells' integrals against z·exp(−z) and z²·exp(−z) for z = t·K_h(X).
func laplaceTransforms(rule []weightedShell, t float64) (lost float64, once, twice shell) {
	for _, node := range rule {
		z := t * node.kernel
		var complement, decay float64
		switch {
		case z > laplaceReach:
			lost += node.mass
			continue
		case z < 0.01:
			// The series keeps 1 − exp(−z) accurate, at a fraction of the cost of Expm1.
			complement = z * (1 - z*(1.0/2-z*(1.0/6-z*(1.0/24-z*(1.0/120-z*(1.0/720))))))
			decay = 1 - complement
		default:
			decay = math.Exp(-z)
			complement = 1 - decay
		}
		lost += node.mass * complement
		decay *= z
		once.mass += node.mass * decay
		once.first += node.first * decay
		twice.mass += node.mass * decay * z
		twice.second += node.second * decay * z
	}
	return lost, once, twice
}

// powerOfComplement returns (1 − p)ⁿ, accurately for tiny p and huge n.
func powerOfComplement(p, n float64) float64 {
	if n == 0 {
		return 1
	}
	return math.Exp(n * math.Log1p(-min(p, 1)))
}
