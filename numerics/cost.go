package numerics

// The costs below are nominal seconds on one core with AVX-512, for a whole trial on n points
// in up to about a hundred dimensions. They are fixed formulas, so that the work planned from them is
// the same on every machine.

// GramCost is the cost of a design and its PolynomialGram.
func GramCost(n int) float64 { return cubicCost(n, 1e-7, 1e-9, 3e-13) }

// ProductCost is the cost of multiplying two n×n matrices.
func ProductCost(n int) float64 { return cubicCost(n, 0, 1e-9, 1.8e-11) }

// InverseCost is the cost of a Gram matrix and its InversePD.
func InverseCost(n int) float64 { return GramCost(n) + cubicCost(n, 2e-7, 2e-9, 1e-11) }

// TestErrorCost is the cost of RidgeRegression.TestError; Fit takes a little less.
func TestErrorCost(n int) float64 { return GramCost(n) + cubicCost(n, 2e-7, 3e-9, 2.7e-11) }

// EigenvaluesCost is the cost of a Gram matrix and its Eigenvalues.
func EigenvaluesCost(n int) float64 { return GramCost(n) + cubicCost(n, 7e-7, 7e-9, 1.4e-11) }

// LanczosCost is the cost of a Gram matrix and its LanczosNorm.
func LanczosCost(n int) float64 { return GramCost(n) + cubicCost(n, 2e-7, 5e-10, 2e-12) }

// TrialBytes bounds the memory that any of these trials holds at once, besides a megabyte or so of buffers.
func TrialBytes(n int) int64 { return 5 * 8 * int64(n) * int64(n) }

func cubicCost(n int, linear, quadratic, cubic float64) float64 {
	size := float64(n)
	return size * (linear + size*(quadratic+size*cubic))
}
