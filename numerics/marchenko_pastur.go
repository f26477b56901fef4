package numerics

import "math"

// MarchenkoPastur is the limiting law of the eigenvalues of Z·Zᵀ/p, for an n×p matrix Z of
// independent standard entries with n/p → Psi > 0.
type MarchenkoPastur struct{ Psi float64 }

// Edges returns the ends (1 ∓ √ψ)² of the continuous part.
func (m MarchenkoPastur) Edges() (lower, upper float64) {
	root := math.Sqrt(m.Psi)
	return (1 - root) * (1 - root), (1 + root) * (1 + root)
}

// Atom returns the mass at zero.
func (m MarchenkoPastur) Atom() float64 { return max(0, 1-1/m.Psi) }

// Density returns the density of the continuous part.
func (m MarchenkoPastur) Density(x float64) float64 {
	lower, upper := m.Edges()
	if x <= lower || x >= upper {
		return 0
	}
	return math.Sqrt((upper-x)*(x-lower)) / (2 * math.Pi * m.Psi * x)
}

// CDF returns the mass of (−∞, x], the atom included.
func (m MarchenkoPastur) CDF(x float64) float64 {
	lower, upper := m.Edges()
	switch {
	case x < 0:
		return 0
	case x <= lower:
		return m.Atom()
	case x >= upper:
		return 1
	}
	// The density integrates in closed form in the angle θ with x = 1 + ψ − 2√ψ·cos θ.
	root, sin, cos := math.Sqrt(m.Psi), math.Sqrt(x-lower), math.Sqrt(upper-x)
	theta := 2 * math.Atan2(sin, cos)
	turn := math.Atan2((1+root)*sin, math.Abs(1-root)*cos)
	return m.Atom() + (sin*cos+(1+m.Psi)*theta-2*math.Abs(1-m.Psi)*turn)/(2*math.Pi*m.Psi)
}

// Stieltjes returns r(z) = ∫ ν(dx)/(x − z) for z < 0.
func (m MarchenkoPastur) Stieltjes(z float64) float64 {
	b := 1 - m.Psi - z
	if b > 0 {
		return 2 / (b + m.radical(z))
	}
	return (b - m.radical(z)) / (2 * z * m.Psi)
}

// StieltjesDerivative returns r'(z) = ∫ ν(dx)/(x − z)² for z < 0.
func (m MarchenkoPastur) StieltjesDerivative(z float64) float64 {
	r := m.Stieltjes(z)
	return r * (1 + m.Psi*r) / m.radical(z)
}

// radical returns √((λ₊ − z)(λ₋ − z)).
func (m MarchenkoPastur) radical(z float64) float64 {
	return math.Hypot(1-m.Psi-z, 2*math.Sqrt(-z*m.Psi))
}

// Bias returns B(ψ,ζ) = 1 − ψ + ψζ²·r'(−ζ) for ζ > 0, in a form that does not cancel.
func (m MarchenkoPastur) Bias(zeta float64) float64 {
	scaled := zeta / m.Psi
	return scaled * scaled * MarchenkoPastur{1 / m.Psi}.StieltjesDerivative(-scaled)
}

// Variance returns V(ψ,ζ) = ψ·(r(−ζ) − ζ·r'(−ζ)) for ζ > 0, in a form that does not cancel.
func (m MarchenkoPastur) Variance(zeta float64) float64 {
	weighted := m.Psi * m.Stieltjes(-zeta)
	return weighted / ((1 + weighted) * m.radical(-zeta))
}

// Mean returns ∫ f dν by quadrature against Atom and Density. The tanh-sinh rule crowds its nodes
// at the edges, where the density has a square root and, near ψ = 1, almost a pole.
func (m MarchenkoPastur) Mean(f func(x float64) float64) float64 {
	const step, nodes = 1.0 / 64, 256
	lower, upper := m.Edges()
	sum := m.Atom() * f(0)
	for k := -nodes; k <= nodes; k++ {
		growth := math.Exp(float64(k) * step)
		odds := math.Exp(math.Pi / 2 * (growth - 1/growth))
		offset := (upper - lower) * odds / (1 + odds)
		weight := step * math.Pi / 2 * (growth + 1/growth) * offset / (1 + odds)
		sum += weight * m.Density(lower+offset) * f(lower+offset)
	}
	return sum
}
