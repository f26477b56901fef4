package appendixb

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// tracyWidomMean is that of the largest eigenvalue of a real symmetric matrix, past the edge and in its natural unit.
const tracyWidomMean = -1.2065335745820

// meanOfLargest is about the mean of f at the largest eigenvalue of ∑ weights[k]·Q_k. That lies at the edge of the free sum,
// less a shift of order n^(−2/3). The entries off the diagonal are far from Gaussian at reachable d: their fourth cumulant
// moves the edge, and the closest pair of points puts an outlier past it if its ρ is above 1.
func (q proofSequence) meanOfLargest(d int, weights []float64, f func(eigenvalue float64) float64) float64 {
	n, sum := q.Samples(d), q.FreeSum(d, weights)
	z := sum.Critical()
	edge, _, halfSecond := sum.At(z)
	bulk := edge + tracyWidomMean*math.Cbrt(halfSecond/(n*n))
	if d > largestHypercube { // outliers have long since sunk into the bulk
		return f(bulk)
	}
	const degree = 400
	var common numerics.Rule
	pairs := q.pairs(d, sum, z, q.Domain.CosineRule(d, degree))
	for _, p := range pairs {
		if p.rho < 1 {
			common.Nodes, common.Weights = append(common.Nodes, p.cosine), append(common.Weights, p.probability)
		}
	}
	moved := func(z float64) float64 {
		value, _, _ := sum.At(z)
		return value + n*fourthCumulant(q.pairs(d, sum, z, common))
	}
	bulk += moved(leastAt(moved, z/2, z)) - edge
	mean, count, closer := f(bulk), n*(n-1)/2, 0.0
	for _, p := range pairs {
		if p.rho > 1 {
			// For one degree, 1/ρ is linear in 1/z. The outlier is K at the z where ρ = 1.
			outlier, _, _ := sum.At(1 / (1/z + (1-1/p.rho)*p.rho*p.rho/(p.slope*z*z)))
			isClosest := math.Exp(-closer) * -math.Expm1(-count*p.probability)
			mean += isClosest * (f(bulk+outlier-edge) - f(bulk))
			closer += count * p.probability
		}
	}
	return mean
}

// A pair is two points at some cosine. With the paths through all other points, its entry acts as
// ρ(z) = z·|∑ w_k·Q_k/(1 − slope_k·z)|, whose derivative in z is its slope.
type pair struct{ cosine, probability, rho, slope float64 }

// fourthCumulant is what pairs add to K(z), over n.
func fourthCumulant(pairs []pair) float64 {
	var second, mixed, fourth float64
	for _, p := range pairs {
		second += p.probability * p.rho * p.rho
		mixed += p.probability * p.rho * p.slope
		fourth += p.probability * p.rho * p.rho * p.rho * p.slope
	}
	return fourth - 3*second*mixed
}

// leastAt returns where a function with one minimum between low and high has it, to a millionth of that range.
func leastAt(f func(float64) float64, low, high float64) float64 {
	const steps = 35
	for range steps {
		if third := (high - low) / 3; f(low+third) > f(high-third) {
			low += third
		} else {
			high -= third
		}
	}
	return low
}

// pairs is the law of a pair, the largest ρ first.
func (q proofSequence) pairs(d int, sum models.FreeSum, z float64, cosines numerics.Rule) []pair {
	once, twice := slices.Clone(sum.Weights), slices.Clone(sum.Weights)
	for k, slope := range sum.Slopes {
		pole := 1 / (1 - slope*z)
		once[k] *= z * pole
		twice[k] *= pole * pole
	}
	pairs := make([]pair, len(cosines.Nodes))
	for i, t := range cosines.Nodes {
		pairs[i] = pair{t, cosines.Weights[i], math.Abs(q.Domain.Series(d, once, t)), math.Abs(q.Domain.Series(d, twice, t))}
	}
	slices.SortFunc(pairs, func(a, b pair) int { return cmp.Compare(b.rho, a.rho) })
	return pairs
}

// momentOfNorm is the bridge of E‖∑ weights[k]·Q_k‖^power.
func (q proofSequence) momentOfNorm(d int, weights []float64, power float64) float64 {
	return q.meanOfLargest(d, weights, func(top float64) float64 { return math.Pow(top, power) })
}

// momentOfDistance is the bridge of E‖Δ‖^power in ∑ weights[k]·Q_k = κ(I + Δ).
func (q proofSequence) momentOfDistance(d int, weights []float64, power float64) float64 {
	kappa := floats.Sum(weights)
	return q.meanOfLargest(d, weights, func(top float64) float64 { return math.Pow(top/kappa-1, power) })
}
