package numerics

// SwapTrace returns the trace, on the functions of degree k, of the map that swaps that many disjoint
// pairs of coordinates.
func (a Domain) SwapTrace(d, k, pairs int) float64 {
	fixed, trace := d-2*pairs, 0.0
	for j := 0; 2*j <= k; j++ {
		// A monomial is unchanged if it has equal powers in each pair; j is the sum of those powers.
		if a == Hypercube {
			trace += Binomial(pairs, j) * Binomial(fixed, k-2*j)
		} else {
			trace += monomials(pairs, j) * (monomials(fixed, k-2*j) - monomials(fixed, k-2*j-2))
		}
	}
	return trace
}

// monomials counts the monomials of a degree in that many variables.
func monomials(variables, degree int) float64 {
	if degree == 0 {
		return 1
	}
	return Binomial(variables+degree-1, degree)
}
