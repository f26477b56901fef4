package numerics

import (
	"fmt"
	"math"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// Domain is a family of sets A_d, each with its uniform law. Every point has squared norm d.
type Domain int

// The two domains.
const (
	Sphere    Domain = iota // the sphere of radius √d in d dimensions
	Hypercube               // {−1, +1}^d
)

// String returns "sphere" or "hypercube".
func (a Domain) String() string {
	switch a {
	case Sphere:
		return "sphere"
	case Hypercube:
		return "hypercube"
	}
	return fmt.Sprintf("Domain(%d)", int(a))
}

// Dim returns B(d,k), the dimension of the polynomials of degree k that are orthogonal to all
// lower degrees. It is zero for k > d on the hypercube, and exact while k·B(d,k) < 2^53.
func (a Domain) Dim(d, k int) float64 {
	if a.finite(d) {
		return Binomial(d, k)
	}
	return Binomial(d+k-2, k) + Binomial(d+k-3, k-1)
}

// finite reports whether A_d is a hypercube, which the sphere also is at d = 1.
func (a Domain) finite(d int) bool { return a == Hypercube || d == 1 }

// DimUpTo returns B(d,0) + … + B(d,k), the dimension of the polynomials of degree at most k.
func (a Domain) DimUpTo(d, k int) float64 {
	sum := 0.0
	for j := range k + 1 {
		sum += a.Dim(d, j)
	}
	return sum
}

// Binomial returns n choose k, and zero unless 0 ≤ k ≤ n.
func Binomial(n, k int) float64 {
	const overflows = 600 // (2k choose k) passes 2^1024 well before
	switch {
	case n < 0:
		return 0
	case min(k, n-k) > overflows:
		return math.Inf(1)
	}
	return arith.Float64.Binomial(float64(n), float64(k), func(int) {})
}

// Factorial returns k!.
func Factorial(k int) float64 {
	product := 1.0
	for j := 2; j <= k; j++ {
		product *= float64(j)
	}
	return product
}
