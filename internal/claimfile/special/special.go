// Package special has the functions that are written once over any arithmetic, by series and iterations. So they reach
// any precision, and carry derivatives.
package special

import (
	"math"

	"gonum.org/v1/gonum/mathext"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// Functions are those of one arithmetic.
type Functions[T any] struct{ *arith.Algebra[T] }

// mostTerms bounds any series here.
const mostTerms = 50_000

// rounded keeps an iteration from piling up ever longer fractions.
func (al Functions[T]) rounded(x T) T { return al.Truncated(x, al.Zero) }

// isLost reports whether a term, derivatives and all, lies that many bits below a sum.
func (al Functions[T]) isLost(term, sum T, bits int) bool {
	return al.Size(al.Bound(term)) <= al.Size(al.Bound(sum))-float64(bits)
}

// series adds first, next(first, 1), …. From the index falling on, each term is at most half of the one before.
func (al Functions[T]) series(first T, falling float64, next func(term T, k int) T) T {
	sum, term := first, first
	for k := 1; ; k++ {
		arith.Reach(falling < mostTerms && k < mostTerms, arith.Imprecise)
		term = next(term, k)
		if sum = al.Add(sum, term); float64(k) >= falling && al.isLost(term, sum, al.Bits()) {
			return al.Truncated(sum, term)
		}
	}
}

// newton follows the steps of Newton's method from a guess. Each doubles the digits, so half of them foretell the end.
func (al Functions[T]) newton(x T, step func(x T) T) T {
	const mostSteps = 64
	x = al.rounded(x)
	for range mostSteps {
		by := step(x)
		if x = al.Sub(x, by); al.isLost(by, x, al.Bits()/2) || al.Sign(al.Bound(by)) == 0 {
			break
		}
	}
	by := step(x)
	return al.Truncated(al.Sub(x, by), al.Add(by, by))
}

// Beta is Γ(a)Γ(b)/Γ(a + b).
func (al Functions[T]) Beta(a, b T) T {
	const overflows = 170
	if sum := al.Add(a, b); !(al.Float64(sum) > overflows && al.Sign(a) > 0 && al.Sign(b) > 0) {
		return al.Mul(al.Gamma(a), al.Quo(al.Gamma(b), al.Gamma(sum)))
	}
	return al.Exp(al.Sub(al.Add(al.LogGamma(a), al.LogGamma(b)), al.LogGamma(al.Add(a, b))))
}

// Asin is undefined outside [−1, 1].
func (al Functions[T]) Asin(x T) T {
	cosine := al.Root(al.Mul(al.Sub(al.One, x), al.Add(al.One, x)))
	return al.Mul(al.Int(2), al.Atan(al.Quo(x, al.Add(al.One, cosine))))
}

// Acos is undefined outside [−1, 1].
func (al Functions[T]) Acos(x T) T {
	if al.Sign(al.Value(x)) < 0 {
		return al.Sub(al.Pi(), al.Acos(al.Neg(x)))
	}
	return al.Mul(al.Int(2), al.Atan(al.Root(al.Quo(al.Sub(al.One, x), al.Add(al.One, x)))))
}

// NormalCDF is that of the standard normal law.
func (al Functions[T]) NormalCDF(x T) T {
	return al.Mul(al.Half, al.Erfc(al.Mul(al.Neg(al.Sqrt(al.Half)), x)))
}

// NormalDensity is that of the standard normal law.
func (al Functions[T]) NormalDensity(x T) T {
	return al.Quo(al.Exp(al.Neg(al.Mul(al.Half, al.Mul(x, x)))), al.Sqrt(al.Add(al.Pi(), al.Pi())))
}

// NormalQuantile solves log Φ(z) = log p, which is concave, in the lower tail.
func (al Functions[T]) NormalQuantile(p T) T {
	arith.Require(al.Sign(p) >= 0 && al.Compare(p, al.One) <= 0, "a quantile of a probability outside [0, 1]")
	if al.Sign(al.Sub(al.Value(p), al.Half)) > 0 {
		return al.Neg(al.NormalQuantile(al.Sub(al.One, p)))
	}
	logarithm, rough := al.Log(p), al.Float64(al.Midpoint(p))
	guess := -math.Sqrt(-2 * al.Float64(logarithm))
	if rough > 1e-300 {
		guess = mathext.NormalQuantile(rough)
	}
	if !al.Varies(p) && (al.IsRough() || al.Size(al.Sub(p, al.Half)) == math.Inf(-1)) {
		return al.Float(guess)
	}
	return al.newton(al.Float(guess), func(z T) T {
		below := al.NormalCDF(z)
		return al.Quo(al.Mul(al.Sub(al.Log(below), logarithm), below), al.NormalDensity(z))
	})
}

// LambertW is the solution of w·eʷ = x that is at least −1.
func (al Functions[T]) LambertW(x T) T {
	gap := al.Add(al.Mul(al.Exp(al.One), al.Value(x)), al.One)
	arith.Require(al.Compare(gap, al.Zero) >= 0 || al.Negligible(gap, al.One), "lambertw of a number below -1/e")
	var guess T
	switch value := al.Midpoint(x); {
	case al.Negligible(gap, al.One):
		arith.Resolve(!al.Varies(x), arith.DivisionByZero)
		return al.Truncated(al.Int(-1), al.Mul(al.Int(2), al.Sqrt(al.Abs(gap))))
	case al.Float64(value) < -0.25:
		p := al.Sqrt(al.Add(gap, gap))
		guess = al.Sub(al.Sub(p, al.One), al.Quo(al.Mul(p, p), al.Int(3)))
	case al.Float64(value) < 3:
		guess = al.Quo(value, al.Add(al.One, al.Mul(al.Half, value)))
	default:
		guess = al.Sub(al.Log(value), al.Log(al.Log(value)))
	}
	return al.newton(al.Midpoint(guess), func(w T) T {
		return al.Quo(al.Sub(w, al.Mul(x, al.Exp(al.Neg(w)))), al.Add(w, al.One))
	})
}

// Zeta is Riemann's. It comes from the alternating series, accelerated by Chebyshev polynomials.
func (al Functions[T]) Zeta(s T) T {
	two, rest := al.Int(2), al.Sub(al.One, s)
	if al.RequireNonzero(rest, "pole of the zeta function"); al.Float64(al.Midpoint(s)) < -0.5 {
		if n, whole := al.Whole(s); whole && n%2 == 0 {
			return al.Zero
		}
		factor := al.Mul(al.Quo(al.Power(al.Mul(two, al.Pi()), s), al.Pi()), al.Sin(al.Mul(al.Half, al.Mul(al.Pi(), s))))
		return al.Mul(al.Mul(factor, al.Gamma(rest)), al.Zeta(rest))
	}
	const bitsPerTerm, spare = 2.54, 6
	n := int(float64(al.Bits())/bitsPerTerm) + spare
	scale := al.WholePower(al.Add(al.Int(3), al.Sqrt(al.Int(8))), n)
	scale = al.Mul(al.Half, al.Add(scale, al.Quo(al.One, scale)))
	b, c, sum, powers := al.rounded(al.Int(-1)), al.Neg(scale), al.Zero, make([]T, n+1)
	for k := range n {
		powers[k+1] = al.inversePower(powers, k+1, s)
		c = al.Sub(b, c)
		sum = al.Add(sum, al.Mul(c, powers[k+1]))
		b = al.Quo(al.Mul(al.Int(2*(k+n)*(k-n)), b), al.Int((2*k+1)*(k+1)))
	}
	alternating := al.Truncated(al.Quo(sum, scale), al.Quo(al.Int(n*n), scale))
	return al.Quo(alternating, al.Sub(al.One, al.Mul(two, powers[2])))
}

// inversePower is k⁻ˢ, from those of its factors where it has any.
func (al Functions[T]) inversePower(lower []T, k int, s T) T {
	for factor := 2; factor*factor <= k; factor++ {
		if k%factor == 0 {
			return al.Mul(lower[factor], lower[k/factor])
		}
	}
	return al.Exp(al.Neg(al.Mul(s, al.Log(al.Int(k)))))
}

// Hermite is the probabilists' polynomial of degree k.
func (al Functions[T]) Hermite(k int, x T) T {
	arith.Require(k >= 0, "a negative degree")
	below, h := al.One, x
	for j := 1; j <= k; j++ {
		below, h = h, al.Sub(al.Mul(x, h), al.Mul(al.Int(j), below))
	}
	return below
}
