package fast

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
)

// A lanczos iteration builds a tridiagonal matrix from a symmetric one. Its extreme Ritz values need no
// reorthogonalisation (Paige, 1980), and nor do functions of it (Musco, Musco and Sidford, 2018).
type lanczos struct {
	// addProduct adds the matrix times x to y.
	addProduct        func(y, x []float64)
	previous, q, next []float64
	diagonal, beside  []float64
	// beta is the length of next, and scale the largest entry so far.
	beta, scale float64
}

// newLanczos starts from the direction of v, or from a fixed random one if v is nil.
func newLanczos(a blas64.Symmetric, v []float64) *lanczos {
	n, t := a.N, triangle(a)
	memory := make([]float64, 3*n)
	l := &lanczos{previous: memory[:n], q: memory[n : 2*n], next: memory[2*n:]}
	l.addProduct = func(y, x []float64) { addSymmetricProduct(y, t, x) }
	if copy(l.next, v); v == nil {
		FillNormal(rand.New(rand.NewPCG(1, 1)), 0, 1, l.next)
	}
	l.beta = length(l.next)
	return l
}

// step adds a row to the tridiagonal matrix, and reports whether that is still finite.
func (l *lanczos) step() bool {
	if l.diagonal != nil {
		l.beside = append(l.beside, l.beta)
	}
	floats.Scale(1/l.beta, l.next)
	l.previous, l.q, l.next = l.q, l.next, l.previous
	floats.ScaleTo(l.next, -l.beta, l.previous)
	l.addProduct(l.next, l.q)
	alpha := Dot(l.next, l.q)
	AddScaled(l.next, -alpha, l.q)
	l.diagonal, l.beta = append(l.diagonal, alpha), length(l.next)
	l.scale = max(l.scale, math.Abs(alpha), l.beta)
	return l.scale < hugeNorm
}

// An End is one end of a spectrum.
type End int

// The ends.
const (
	Least End = iota
	Greatest
	Farthest // from zero, as an absolute value
)

// Extreme returns the eigenvalue at one end, once the residual of its Ritz vector is below tolerance times both that
// and the width of the spectrum, so that adding a multiple of the identity costs no digits.
// It reports false if a is not finite, or if the end is too crowded or too near zero to be found in so many steps.
func Extreme(a blas64.Symmetric, end End, tolerance float64, steps int) (float64, bool) {
	// On a small matrix, testing for convergence costs several steps.
	l, testEvery := newLanczos(a, nil), min(1+4000/a.N, 12)
	if tolerance >= roundedTolerance && end == Farthest {
		if r, ok := round(triangle(a)); ok {
			defer r.memory.Release()
			l.addProduct = r.addProduct
		}
	}
	var settled [2]bool
	for step := 1; step <= steps && l.step(); step++ {
		exhausted := l.beta <= tolerance*l.scale
		if step%testEvery != 0 && !exhausted {
			continue
		}
		ritz, ok := tridiagonalEigenvalues(l.diagonal, l.beside, true)
		if !ok {
			break
		}
		ends := [2]float64{Least: ritz[0], Greatest: ritz[step-1]}
		norm := max(math.Abs(ends[Least]), math.Abs(ends[Greatest]))
		enough := func(size float64) float64 { return max(tolerance*min(size, ends[Greatest]-ends[Least]), 0x1p-50*size) }
		if end != Farthest {
			size := math.Abs(ends[end])
			if l.beta*lastComponent(l.diagonal, l.beside, ends[end]) <= enough(size) {
				return ends[end], true
			} else if size < nearZero*norm || l.beta == 0 {
				break
			}
			continue
		}
		done := true
		for i, value := range ends {
			residual := l.beta * lastComponent(l.diagonal, l.beside, value)
			settled[i] = settled[i] || residual <= enough(norm)
			done = done && (settled[i] || math.Abs(value)+outOfReach*residual < norm)
		}
		if done {
			return norm, true
		}
	}
	return 0, false
}

// nearZero is the fraction of the norm below which an end would take about as long as the whole spectrum.
const nearZero = 2e-3

// FunctionTimes sets dst to f(a)·v, for an f that is smooth on the spectrum. It reports false if so many steps were not enough.
func FunctionTimes(dst []float64, f func(float64) float64, a blas64.Symmetric, v []float64, steps int) bool {
	const negligibleTerm = 1e-13
	l, size, test := newLanczos(a, v), length(v), 24
	w := reserve(steps * a.N)
	defer w.Release()
	basis := w.matrix(steps, a.N, a.N)
	for step := 1; kernels != nil && step <= steps && l.step() && l.beta > negligibleTerm*l.scale; step++ {
		if copy(basis.row(step-1, 0, a.N), l.q); step != test && step != steps {
			continue
		}
		test += test / 2
		z := rowMajor(make([]float64, step*step), step, step, step)
		weights, ok := tridiagonalEigenvectors(l.diagonal, l.beside, z)
		if !ok {
			return false
		}
		for j, x := range weights {
			weights[j] = size * f(x) * *z.at(0, j)
		}
		term := func(k int) float64 { return Dot(z.row(k, 0, step), weights) }
		if total := length(weights); total < hugeNorm && math.Hypot(term(step-1), term(step-2)) < negligibleTerm*total {
			clear(dst)
			for k := range step {
				AddScaled(dst, term(k), basis.row(k, 0, a.N))
			}
			return true
		}
	}
	return false
}

// outOfReach is how many residuals short of the norm the other end of the spectrum must stay, for the
// iteration to stop before that end has converged too.
const outOfReach = 10

// length is the Euclidean norm. The careful routine is slow, so it serves only near underflow and overflow.
func length(x []float64) float64 {
	if squares := Dot(x, x); squares > 1e-200 && squares < 1e200 {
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
