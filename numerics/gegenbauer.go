package numerics

import "math"

// recurrence returns the weights in t·Q_k = up·Q_{k+1} + down·Q_{k−1}. They are non-negative and
// add up to one.
func (a Domain) recurrence(d, k int) (up, down float64) {
	dim, degree := float64(d), float64(k)
	switch {
	case k == 0:
		return 1, 0
	case a.finite(d):
		return (dim - degree) / dim, degree / dim
	}
	return (degree + dim - 2) / (2*degree + dim - 2), degree / (2*degree + dim - 2)
}

// topDegree returns the highest degree up to k that exists on A_d.
func (a Domain) topDegree(d, k int) int {
	if a.finite(d) {
		return min(d, k)
	}
	return k
}

// Gegenbauer returns Q_k(d·t), the Gegenbauer polynomial of A_d at the cosine t = ⟨x,y⟩/d. It is
// scaled to equal 1 at t = 1, and is zero for k > d on the hypercube.
func (a Domain) Gegenbauer(d, k int, t float64) float64 {
	return a.GegenbauerUpTo(d, k, t)[k]
}

// GegenbauerUpTo returns Q_0(d·t), …, Q_k(d·t).
func (a Domain) GegenbauerUpTo(d, k int, t float64) []float64 {
	q := make([]float64, k+1)
	q[0] = 1
	parity, mirrored := 0.0, false
	if a.finite(d) && 2*k > d {
		parity, mirrored = fullParity(d, t)
	}
	below := 0.0
	for j := range a.topDegree(d, k) {
		if mirrored && 2*(j+1) > d {
			// Past d/2 the recurrence amplifies rounding by up to 2^d; the mirror image does not.
			q[j+1] = parity * q[d-j-1]
			continue
		}
		up, down := a.recurrence(d, j)
		q[j+1], below = (t*q[j]-down*below)/up, q[j]
	}
	return q
}

// fullParity returns ∏ x_i y_i for two corners at cosine t, and whether such corners exist.
func fullParity(d int, t float64) (float64, bool) {
	flips := float64(d) * (1 - t) / 2
	whole := math.Round(flips)
	return 1 - 2*math.Mod(math.Abs(whole), 2), math.Abs(flips-whole) <= float64(d)*0x1p-48
}

// Series returns Σ_k coefficients[k]·Q_k(d·t).
func (a Domain) Series(d int, coefficients []float64, t float64) float64 {
	if len(coefficients) == 0 {
		return 0
	}
	sum := 0.0
	for k, q := range a.GegenbauerUpTo(d, len(coefficients)-1, t) {
		sum += coefficients[k] * q
	}
	return sum
}

// GegenbauerMonomials returns the coefficients of 1, t, …, t^k in Q_k(d·t).
func (a Domain) GegenbauerMonomials(d, k int) []float64 {
	return a.SeriesMonomials(d, OnlyDegree(k, 1))
}

// OnlyDegree returns the series weight·Q_k.
func OnlyDegree(k int, weight float64) []float64 {
	return append(make([]float64, k, k+1), weight)
}

// SeriesMonomials returns the coefficients of 1, t, t², … in Σ_k coefficients[k]·Q_k(d·t).
// Monomials cancel at high degrees unless the coefficients decay; Series does not.
func (a Domain) SeriesMonomials(d int, coefficients []float64) []float64 {
	size := len(coefficients)
	sum := make([]float64, size)
	if size == 0 {
		return sum
	}
	below, q := make([]float64, size), make([]float64, size)
	q[0], sum[0] = 1, coefficients[0]
	for k := range a.topDegree(d, size-1) {
		up, down := a.recurrence(d, k)
		for j := range k + 2 {
			below[j] *= -down
			if j > 0 {
				below[j] += q[j-1]
			}
			below[j] /= up
			sum[j] += coefficients[k+1] * below[j]
		}
		below, q = q, below
	}
	return sum
}

// Expand returns the μ_{d,k} with Σ_j taylor[j]·t^j = Σ_k μ_{d,k}·Q_k(d·t) on A_d, as many as
// there are Taylor coefficients. It runs Horner's rule in the Gegenbauer basis, where non-negative
// coefficients never cancel, so each μ_{d,k} keeps its relative accuracy at any d.
func (a Domain) Expand(d int, taylor []float64) []float64 {
	size := len(taylor)
	if size == 0 {
		return nil
	}
	top := a.topDegree(d, size-1)
	up, down := make([]float64, top+1), make([]float64, top+1)
	for k := range up {
		up[k], down[k] = a.recurrence(d, k)
	}
	mu := make([]float64, size+1)
	for j := size - 1; j >= 0; j-- {
		fromBelow := taylor[j]
		for k := range min(top, size-1-j) + 1 {
			next := fromBelow
			if k < top {
				next += down[k+1] * mu[k+1]
			}
			fromBelow, mu[k] = up[k]*mu[k], next
		}
	}
	return mu[:size]
}
