package numerics

// A Monomial lists the exponent of each variable.
type Monomial []int

// Monomials lists the monomials of exactly that degree in d ≥ 1 variables.
func Monomials(d, degree int) []Monomial {
	var monomials []Monomial
	// Stars and bars: a star's variable is the number of bars before it.
	for _, stars := range Subsets(d+degree-1, degree) {
		m := make(Monomial, d)
		for earlier, place := range stars {
			m[place-earlier]++
		}
		monomials = append(monomials, m)
	}
	return monomials
}

// At returns the value of the monomial at x.
func (m Monomial) At(x []float64) float64 {
	product := 1.0
	for i, exponent := range m {
		for range exponent {
			product *= x[i]
		}
	}
	return product
}
