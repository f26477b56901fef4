// Package arith says what a formula needs of a number type, supplies that for float64, and builds on it the
// operations that are the same at every precision.
package arith

import "math/big"

// An Arithmetic computes with numbers of type T. An operation with no value panics with an [Undefined].
type Arithmetic[T any] interface {
	Rational(x *big.Rat) T
	Float(x float64) T
	// Floats converts numbers in bulk, and may return xs itself.
	Floats(xs []float64) []T
	Pi() T
	Float64(x T) float64
	// Whole returns x as an int, if it is one up to rounding.
	Whole(x T) (int, bool)

	Add(a, b T) T
	Sub(a, b T) T
	Mul(a, b T) T
	Quo(a, b T) T
	Neg(x T) T
	Abs(x T) T
	Sqrt(x T) T
	// Function returns an elementary one. The caller keeps the argument within its domain.
	Function(Elementary) func(T) T
	// LogGammaTerm returns the coefficient of sᵏ in log|Γ(x + s)|, for k ≥ 1 and x off the poles.
	LogGammaTerm(x T, k int) T
	// Pow raises a positive base to any power.
	Pow(base, exponent T) T
	// Alternating raises −1 to a power that Whole has refused. It is undefined unless that is an integer all the same.
	Alternating(exponent T) T

	Sign(x T) int
	// RequireNonzero makes an expression undefined at zero: doubtfully so, if the zero may come from rounding.
	RequireNonzero(x T, reason string)
	// Compare orders two numbers, and calls them equal if rounding alone could have parted them.
	Compare(a, b T) int
	// Negligible reports whether x could be the rounding error of a quantity of size scale.
	Negligible(x, scale T) bool
	// Truncated gives x an error that no precision would lessen, such as that of a quadrature.
	Truncated(x, by T) T
	// Midpoint is a plain number near x, with no error and no derivative: a place for an iteration to go on from.
	Midpoint(x T) T
	// Magnitude is the binary logarithm of |x| to within 1, and that of its error, which float64 does not know.
	Magnitude(x T) (size, doubt float64)
	// Bits is the precision.
	Bits() int
	// Infinity is the value of a divergent integral.
	Infinity() T
	// Converged runs an iteration whose steps correct one another's errors.
	Converged(a Matrix[T], iteration func(Matrix[T]) Matrix[T]) Matrix[T]

	Sum(xs []T) T
	Dot(xs, ys []T) T
	// Product sets dst to a·b.
	Product(dst, a, b Matrix[T])
	Inverse(a Matrix[T]) Matrix[T]
	Determinant(a Matrix[T]) T
	// SymmetricEigen returns ascending eigenvalues, and on request the eigenvectors as columns.
	SymmetricEigen(a Matrix[T], vectors bool) ([]T, Matrix[T])
	// RealEigenvalues returns the ascending eigenvalues of a general matrix. It is undefined if any is complex.
	RealEigenvalues(a Matrix[T]) []T
	// SVD returns descending singular values, and on request the thin factors of a = u·diag(values)·vᵀ.
	SVD(a Matrix[T], vectors bool) (values []T, u, v Matrix[T])
}

// Undefined is the panic of an expression that has no value.
type Undefined struct {
	Reason string
	Cause  Cause
}

// A Cause says why an evaluation ended without a value.
type Cause int

const (
	NoValue  Cause = iota // there is none
	Doubtful              // more digits might give it one
	Beyond                // there may be one, which the arithmetic cannot reach
	Unmet                 // the hypothesis that Reason quotes is false
)

// Require makes an expression undefined unless ok.
func Require(ok bool, reason string) {
	if !ok {
		panic(Undefined{reason, NoValue})
	}
}

// Resolve makes an expression undefined at this precision unless ok.
func Resolve(ok bool, reason string) {
	if !ok {
		panic(Undefined{reason, Doubtful})
	}
}

// Reach puts an expression beyond the arithmetic unless ok.
func Reach(ok bool, reason string) {
	if !ok {
		panic(Undefined{reason, Beyond})
	}
}

// Reasons that every arithmetic gives.
const (
	DivisionByZero  = "division by zero"
	Singular        = "inverse of a singular matrix"
	Complex         = "complex eigenvalues"
	Overflow        = "overflow"
	FractionalPower = "fractional power of a negative number"
	Imprecise       = "too few digits"
	TooCostly       = "too costly at high precision"
	NoConvergence   = "a matrix iteration did not converge"
)

// Try runs f, and returns why it was undefined if it was.
func Try(f func()) (undefined *Undefined) {
	defer func() {
		switch raised := recover().(type) {
		case nil:
		case Undefined:
			undefined = &raised
		default:
			panic(raised)
		}
	}()
	f()
	return nil
}
