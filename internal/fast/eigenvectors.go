package fast

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/blas/blas64"
	"gonum.org/v1/gonum/floats"
)

// These are relative to the norm of the matrix.
const (
	// Eigenvalues nearer than clustered share one shift, a little beyond them, so that no direction among them is favoured.
	clustered = 0x1p-43
	// mostResidual is what an eigenvector may leave.
	mostResidual = 0x1p-40
)

// Eigenvectors returns the ascending eigenvalues of a, which it destroys, and sets the columns of z to their vectors.
// The entries of a must be finite, and far from the ends of the range. It reports false where there are no kernels, and where
// inverse iteration cannot tell the vectors apart.
func Eigenvectors(a blas64.Symmetric, z blas64.General) (values []float64, ok bool) {
	if kernels == nil || a.N < 2 {
		return nil, false
	}
	reflectors, vectors := triangle(a), rowMajor(z.Data, a.N, a.N, z.Stride)
	diagonal, beside := reduceToTridiagonal(reflectors)
	if values, ok = tridiagonalEigenvectors(diagonal, beside, vectors); !ok {
		return nil, false
	}
	for end := a.N - 1; end > 0; end -= 2 * band {
		first := max(end-2*band, 0)
		reflectRows(reflectors.block(first, end, first+1, a.N).as(upper), vectors.block(first+1, a.N, 0, a.N))
	}
	return values, true
}

// reduceToTridiagonal leaves, to the right of each diagonal entry, the u of that row's reflection I − uuᵀ.
func reduceToTridiagonal(a view) (diagonal, beside []float64) {
	const depth = 8 // rows whose updates are applied together
	n := a.rows
	diagonal, beside = make([]float64, n), make([]float64, n-1)
	// The pending update is −UᵀW − WᵀU. One above the other as [U; W; U], it is a single product.
	pending, memory := temporary(3*depth, n)
	defer memory.Release()
	for first := 0; first < n; first += depth {
		clear(pending.data)
		end := min(first+depth, n)
		for i := first; i < end; i++ {
			row, done := a.row(i, i, n), i-first
			for k := range done {
				u, w := pending.row(k, i, n), pending.row(depth+k, i, n)
				AddScaled(row, -u[0], w)
				AddScaled(row, -w[0], u)
			}
			if diagonal[i] = row[0]; i == n-1 {
				break
			}
			u, w := row[1:], pending.row(depth+done, i+1, n)
			length, tau := reflection(u[0], Dot(u, u))
			beside[i], u[0] = length, u[0]-length
			floats.Scale(math.Sqrt(tau), u)
			addSymmetricProduct(w, a.corner(i+1, n), u)
			for k := range done {
				earlierU, earlierW := pending.row(k, i+1, n), pending.row(depth+k, i+1, n)
				AddScaled(w, -Dot(earlierW, u), earlierU)
				AddScaled(w, -Dot(earlierU, u), earlierW)
			}
			AddScaled(w, -Dot(w, u)/2, u)
			copy(pending.row(done, i+1, n), u)
			copy(pending.row(2*depth+done, i+1, n), u)
		}
		if end < n {
			multiply(-1, pending.block(0, 2*depth, end, n).t(), pending.block(depth, 3*depth, end, n), 1, a.corner(end, n))
		}
	}
	return diagonal, beside
}

// reflectRows multiplies z by the reflections whose vectors are the rows of u, from the last to the first.
// Their product is I − uᵀt⁻¹u, where t is the upper triangle of uuᵀ with ones on its diagonal.
func reflectRows(u, z view) {
	count := u.rows
	w := reserve(count * (u.columns + count + z.columns))
	defer w.Release()
	whole, t, y := w.matrix(count, u.columns, u.columns), w.matrix(count, count, count), w.matrix(count, z.columns, z.columns)
	u.pack(whole.data, u.columns, 0, count, 0, u.columns)
	multiply(1, whole, whole.t(), 0, t)
	multiply(1, whole, z, 0, y)
	solve(t.as(upper), true, y)
	multiply(-1, whole.t(), y, 1, z)
}

// tridiagonalEigenvectors runs inverse iteration for all the eigenvalues at once, makes the columns of z orthonormal, and checks them.
func tridiagonalEigenvectors(diagonal, beside []float64, z view) (values []float64, ok bool) {
	n := len(diagonal)
	if values, ok = tridiagonalEigenvalues(diagonal, beside, false); !ok {
		return nil, false
	}
	norm := max(-values[0], values[n-1])
	shifts, passes := append([]float64{}, values...), 1
	for j := n - 2; j >= 0; j-- {
		if values[j+1]-values[j] < clustered*norm {
			shifts[j+1] = max(shifts[j+1], values[j+1]+clustered*norm/4)
			shifts[j], passes = shifts[j+1], 2
		}
	}
	squares, memory := Squares(n, 1)
	defer memory.Release()
	inverses := triangle(squares[0])
	invertPivots(diagonal, beside, shifts, norm, inverses)
	start := rand.New(rand.NewPCG(1, 1))
	for i := range n {
		FillNormal(start, 0, 1, z.row(i, 0, n))
	}
	for range 2 {
		solveShifted(beside, inverses, z, norm*0x1p-52)
	}
	for range passes {
		if !orthonormalise(z.t(), squares[0]) {
			return nil, false
		}
	}
	return values, leavesLittle(diagonal, beside, values, z, mostResidual*norm)
}

// invertPivots sets column j of dst to the inverses of the pivots of the matrix less shifts[j].
func invertPivots(diagonal, beside, shifts []float64, norm float64, dst view) {
	above, square := make([]float64, len(shifts)), 0.0
	for i, entry := range diagonal {
		row := dst.row(i, 0, len(shifts))
		for j, shift := range shifts {
			pivot := entry - shift - square*above[j]
			if least := norm * 0x1p-53; math.Abs(pivot) < least {
				pivot = least
			}
			row[j] = 1 / pivot
		}
		if above = row; i < len(beside) {
			square = beside[i] * beside[i]
		}
	}
}

// solveShifted divides each column of z by its own shifted matrix, and multiplies it by scale.
func solveShifted(beside []float64, inverses, z view, scale float64) {
	n := z.rows
	for i, b := range beside {
		above, row := z.row(i, 0, n), z.row(i+1, 0, n)
		for j, inverse := range inverses.row(i, 0, n) {
			row[j] -= b * inverse * above[j]
		}
	}
	below, b := make([]float64, n), 0.0
	for i := n - 1; i >= 0; i-- {
		row := z.row(i, 0, n)
		for j, inverse := range inverses.row(i, 0, n) {
			row[j] = (scale*row[j] - b*below[j]) * inverse
		}
		if below = row; i > 0 {
			b = beside[i-1]
		}
	}
}

func leavesLittle(diagonal, beside, values []float64, z view, most float64) bool {
	n := z.rows
	residual := make([]float64, n)
	for i, entry := range diagonal {
		for j, x := range z.row(i, 0, n) {
			residual[j] = (entry - values[j]) * x
		}
		if i > 0 {
			AddScaled(residual, beside[i-1], z.row(i-1, 0, n))
		}
		if i < n-1 {
			AddScaled(residual, beside[i], z.row(i+1, 0, n))
		}
		if extent := ExtentOf(residual); !extent.Finite || extent.Largest() > most {
			return false
		}
	}
	return true
}
