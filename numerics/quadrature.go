package numerics

import (
	"math"
	"sync"

	"gonum.org/v1/gonum/lapack/gonum"
)

// Rule is a probability law on finitely many real nodes.
type Rule struct {
	Nodes, Weights []float64
}

// Mean returns the expectation of f under the rule.
func (r Rule) Mean(f func(t float64) float64) float64 {
	sum := 0.0
	for i, t := range r.Nodes {
		sum += r.Weights[i] * f(t)
	}
	return sum
}

// CoordinateRule returns the Gauss rule for one coordinate of a uniform point on
// the unit sphere of R^d, d ≥ 2. It is exact for polynomials up to the given degree.
func CoordinateRule(d, degree int) Rule { return UnitGegenbauer(d).Gauss(degree) }

// GaussianRule returns the Gauss rule for the standard Gaussian. It is exact for
// polynomials up to the given degree.
func GaussianRule(degree int) Rule { return UnitHermite().Gauss(degree) }

// CosineRule returns the law of ⟨x,y⟩/d for a uniform x and any fixed y of the domain.
// On the sphere it is exact for polynomials up to the given degree.
func (a Domain) CosineRule(d, degree int) Rule {
	if a == Sphere {
		return CoordinateRule(d, degree)
	}
	var rule Rule
	for flips := range d + 1 {
		rule.Nodes = append(rule.Nodes, float64(d-2*flips)/float64(d))
		rule.Weights = append(rule.Weights, math.Ldexp(Binomial(d, flips), -d))
	}
	return rule
}

// A coordinate of the sphere in R^3 is uniform on [−1, 1], so this is a Gauss–Legendre rule.
var legendreRule = sync.OnceValue(func() Rule { return CoordinateRule(3, 143) })

// AngleIntegral returns the integral of f from 0 to end. It is exact up to rounding
// for a trigonometric polynomial whose degree times end is at most 180.
func AngleIntegral(end float64, f func(theta float64) float64) float64 {
	return end * legendreRule().Mean(func(t float64) float64 { return f(end * (1 + t) / 2) })
}

// Gauss returns the smallest rule that agrees with the law of b on polynomials
// up to the given degree.
//
// The nodes are the eigenvalues of the Jacobi matrix. The weights come from the
// Christoffel function, which keeps the tiny outer ones accurate; eigenvectors do not.
func (b Recurrence) Gauss(degree int) Rule {
	n := degree/2 + 1
	links := make([]float64, n)
	for k := 1; k < n; k++ {
		links[k] = b(k)
	}
	rule := Rule{Nodes: make([]float64, n), Weights: make([]float64, n)}
	if !(gonum.Implementation{}).Dsterf(n, rule.Nodes, append([]float64(nil), links[1:]...)) {
		panic("numerics: the nodes of a Gauss rule did not converge")
	}
	for i := range (n + 1) / 2 {
		// Exact symmetry makes odd moments cancel.
		t := (rule.Nodes[n-1-i] - rule.Nodes[i]) / 2
		weight := christoffelWeight(links, t)
		rule.Nodes[i], rule.Nodes[n-1-i] = -t, t
		rule.Weights[i], rule.Weights[n-1-i] = weight, weight
	}
	return rule
}

// christoffelWeight returns 1/Σ p_k(t)² over k < len(links), where links[k] = b_k.
func christoffelWeight(links []float64, t float64) float64 {
	below, value, sum := 0.0, 1.0, 1.0
	for k := 1; k < len(links) && !math.IsInf(sum, 1); k++ {
		below, value = value, (t*value-links[k-1]*below)/links[k]
		sum += value * value
	}
	return 1 / sum
}
