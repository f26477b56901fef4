package numerics

// Hermite returns He_k(x), the monic polynomial of degree k that is orthogonal to
// lower degrees under the standard Gaussian.
func Hermite(k int, x float64) float64 {
	below, value := 0.0, 1.0
	for i := range k {
		below, value = value, x*value-float64(i)*below
	}
	return value
}

// HermiteCoefficients returns the monomial coefficients of He_k, constant term first.
func HermiteCoefficients(k int) []float64 {
	coefficients := make([]float64, k+1)
	coefficients[k] = 1
	for power := k; power >= 2; power -= 2 {
		coefficients[power-2] = -coefficients[power] * float64(power*(power-1)) / float64(k-power+2)
	}
	return coefficients
}
