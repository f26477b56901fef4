package appendixb

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/numerics"
)

// tracyWidomMean is that of the largest eigenvalue of a real symmetric matrix, past the edge and in its natural unit.
const tracyWidomMean = -1.2065335745820

// A freeSum is ∑ w_k·Q_k, for non-negative weights, as if the Q_k were free Wishart matrices. Its slopes are w_k·n/B(d,k).
type freeSum struct{ weights, slopes []float64 }

// at returns K(z) = 1/z + ∑ w_k/(1 − slope_k·z), the inverse of the Cauchy transform, with K′ and K″/2.
func (s freeSum) at(z float64) (value, first, halfSecond float64) {
	value, first, halfSecond = 1/z, -1/(z*z), 1/(z*z*z)
	for k, slope := range s.slopes {
		pole := 1 / (1 - slope*z)
		value += s.weights[k] * pole
		first += s.weights[k] * slope * pole * pole
		halfSecond += s.weights[k] * slope * slope * pole * pole * pole
	}
	return value, first, halfSecond
}

// critical is the z at which K is least. The spectrum ends at K(z).
func (s freeSum) critical() float64 {
	low, high := 0.0, 1/slices.Max(s.slopes)
	for middle := high / 2; low < middle && middle < high; middle = (low + high) / 2 {
		if _, first, _ := s.at(middle); first < 0 {
			low = middle
		} else {
			high = middle
		}
	}
	return low
}

// largestEigenvalue is about the mean of that of ∑ weights[k]·Q_k. It lies at the edge of the free sum, less a shift of
// order n^(−2/3). The entries off the diagonal are far from Gaussian at reachable d: n times their fourth cumulant adds a
// term in z³ to K, and the largest of them, θ, puts an outlier at K(1/θ) if it is above 1/z.
func (q proofSequence) largestEigenvalue(d int, weights []float64) float64 {
	n, sum := q.Samples(d), freeSum{weights, q.Domain.Xi(d, weights)}
	floats.Scale(n, sum.slopes)
	z := sum.critical()
	edge, _, halfSecond := sum.at(z)
	mean := edge + tracyWidomMean*math.Cbrt(halfSecond/(n*n))
	if d > largestHypercube { // outliers have long since sunk into the bulk
		return mean
	}
	entries := q.entries(d, weights)
	var second, fourth float64
	for _, entry := range entries {
		second += entry.probability * entry.value * entry.value
		fourth += entry.probability * math.Pow(entry.value, 4)
	}
	mean += n * (fourth - 3*second*second) * z * z * z
	for _, theta := range largestOf(n*(n-1)/2, entries) {
		if theta.value*z > 1 {
			outlier, _, _ := sum.at(1 / theta.value)
			mean += theta.probability * (outlier - edge)
		}
	}
	return mean
}

type atom struct{ value, probability float64 }

// entries is the law of an entry of |∑ weights[k]·Q_k| off the diagonal, the largest values first.
func (q proofSequence) entries(d int, weights []float64) []atom {
	const degree = 400
	cosines := q.Domain.CosineRule(d, degree)
	atoms := make([]atom, len(cosines.Nodes))
	for i, t := range cosines.Nodes {
		atoms[i] = atom{math.Abs(q.Domain.Series(d, weights, t)), cosines.Weights[i]}
	}
	slices.SortFunc(atoms, func(a, b atom) int { return cmp.Compare(b.value, a.value) })
	return atoms
}

// largestOf is the law of the largest of that many independent entries.
func largestOf(count float64, entries []atom) []atom {
	largest, above := make([]atom, len(entries)), 0.0
	for i, entry := range entries {
		largest[i] = atom{entry.value, math.Exp(-above) * -math.Expm1(-count*entry.probability)}
		above += count * entry.probability
	}
	return largest
}

// normOfDegree is the bridge of ‖Q_k‖.
func (q proofSequence) normOfDegree(d, k int) float64 {
	return q.largestEigenvalue(d, numerics.OnlyDegree(k, 1))
}

// distanceOf is the bridge of ‖Δ‖ in ∑ weights[k]·Q_k = κ(I + Δ).
func (q proofSequence) distanceOf(d int, weights []float64) float64 {
	return q.largestEigenvalue(d, weights)/numerics.AboveDegree(weights, -1) - 1
}
