// Package price gives the nominal seconds of a whole trial on n points in up to about a hundred dimensions, on one
// core with AVX-512. The formulas are fixed, so that the work planned from them is the same on every machine.
package price

// Gram is the cost of a design and its PolynomialGram.
func Gram(n int) float64 { return cubic(n, 1e-7, 1e-9, 3e-13) }

// Product is the cost of multiplying two n×n matrices.
func Product(n int) float64 { return cubic(n, 0, 1e-9, 1.8e-11) }

// Inverse is the cost of a Gram matrix and its InversePD.
func Inverse(n int) float64 { return Gram(n) + cubic(n, 2e-7, 2e-9, 1e-11) }

// TestError is the cost of RidgeRegression.TestError; Fit takes a little less.
func TestError(n int) float64 { return Gram(n) + cubic(n, 2e-7, 3e-9, 2.7e-11) }

// Eigenvalues is the cost of a Gram matrix and its Eigenvalues.
func Eigenvalues(n int) float64 { return Gram(n) + cubic(n, 7e-7, 7e-9, 1.4e-11) }

// Lanczos is the cost of a Gram matrix and its LanczosNorm.
func Lanczos(n int) float64 { return Gram(n) + cubic(n, 2e-7, 5e-10, 2e-12) }

// TrialBytes bounds the memory that any of these trials holds at once, besides a megabyte or so of buffers.
func TrialBytes(n int) int64 { return 5 * 8 * int64(n) * int64(n) }

func cubic(n int, first, second, third float64) float64 {
	size := float64(n)
	return size * (first + size*(second+size*third))
}
