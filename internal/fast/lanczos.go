package fast

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
)

// LanczosNorm returns the largest absolute eigenvalue of a, once the residual of its Ritz vector is
// below tolerance times that. It reports false if a is not finite or n steps were not enough. The
// extreme Ritz values need no reorthogonalisation (Paige, 1980).
func LanczosNorm(a blas64.Symmetric, tolerance float64) (float64, bool) {
	n := a.N
	previous, q, next := make([]float64, n), make([]float64, n), make([]float64, n)
	start := rand.New(rand.NewPCG(1, 1))
	for i := range q {
		q[i] = start.NormFloat64()
	}
	floats.Scale(1/floats.Norm(q, 2), q)

	var diagonal, beside []float64
	var settled [2]bool
	beta, scale := 0.0, 0.0
	// On a small matrix, testing for convergence costs several steps.
	testEvery := min(1+2000/n, 8)
	for step := 1; step <= n; step++ {
		floats.ScaleTo(next, -beta, previous)
		addSymmetricProduct(next, a, q)
		alpha := floats.Dot(next, q)
		floats.AddScaled(next, -alpha, q)
		beta = length(next)
		if scale = max(scale, math.Abs(alpha), beta); !(scale < hugeNorm) {
			return 0, false
		}
		diagonal = append(diagonal, alpha)
		if step%testEvery == 0 || beta <= tolerance*scale {
			ritz, ok := tridiagonalEigenvalues(diagonal, beside, true)
			if !ok {
				return 0, false
			}
			ends := [2]float64{ritz[0], ritz[step-1]}
			norm, done := max(math.Abs(ends[0]), math.Abs(ends[1])), true
			for i, end := range ends {
				residual := beta * lastComponent(diagonal, beside, end)
				settled[i] = settled[i] || residual <= tolerance*norm
				done = done && (settled[i] || math.Abs(end)+outOfReach*residual < norm)
			}
			if done {
				return norm, true
			}
		}
		beside = append(beside, beta)
		floats.Scale(1/beta, next)
		previous, q, next = q, next, previous
	}
	return 0, false
}

// outOfReach is how many residuals short of the norm the other end of the spectrum must stay, for the
// iteration to stop before that end has converged too.
const outOfReach = 10

// length is the Euclidean norm. The careful routine is slow, so it serves only near underflow and overflow.
func length(x []float64) float64 {
	if squares := floats.Dot(x, x); squares > 1e-200 && squares < 1e200 {
		return math.Sqrt(squares)
	}
	return floats.Norm(x, 2)
}

// lastComponent returns the size of the last entry of the unit eigenvector of a tridiagonal matrix for
// an extreme eigenvalue. The entries grow upward, which makes that the stable direction.
func lastComponent(diagonal, beside []float64, eigenvalue float64) float64 {
	entry, below, squares := 1.0, 0.0, 1.0
	for i := len(beside); i > 0 && squares < 1e100; i-- {
		entry, below = ((eigenvalue-diagonal[i])*entry-below)/beside[i-1], entry*beside[i-1]
		squares += entry * entry
	}
	return 1 / math.Sqrt(squares)
}

// addSymmetricProduct adds a·x to y, and reads each stored entry once.
func addSymmetricProduct(y []float64, a blas64.Symmetric, x []float64) {
	n, t := a.N, triangle(a)
	if kernels == nil {
		blas64.Symv(1, a, blas64.Vector{N: n, Inc: 1, Data: x}, 1, blas64.Vector{N: n, Inc: 1, Data: y})
		return
	}
	lanes := kernels.lanes
	for i := range n % lanes {
		row := t.row(i, i, n)
		y[i] += floats.Dot(row, x[i:])
		floats.AddScaled(y[i+1:], x[i], row[1:])
	}
	for i := n % lanes; i < n; i += lanes {
		kernels.symmetricStrip(t.at(i, i), t.rowStep, (n-i)/lanes-1, &x[i], &y[i])
	}
}
