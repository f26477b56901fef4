package fast

import (
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/cores"
)

const (
	// band is the half-width of the band that the first stage of the reduction leaves.
	band = 24
	// negligible is a squared length not worth a reflection, in a matrix scaled to norm one or so.
	negligible = 1e-80
	// stripRows is how many rows are used twice, as rows and as columns, while they are in the cache.
	stripRows = 48
)

// reduceToBand applies an orthogonal similarity to the upper triangle a, after which only the
// diagonal and the band diagonals above it count. Nearly all the work is in matrix products.
func reduceToBand(a view) {
	n := a.rows
	w := reserve((5*n + 2*band) * band)
	defer w.Release()
	// Side by side as [V W V], the update VWᵀ + WVᵀ is a single product.
	vwv, vt, x := w.matrix(n, 3*band, 3*band), w.matrix(n, band, band), w.matrix(n, band, band)
	t, inner := w.matrix(band, band, band), w.matrix(band, band, band)
	for i := band; i < n-1; i += band {
		m := n - i
		side, rest := a.block(i-band, i, i, n), a.corner(i, n)
		v, vt, x := vwv.block(0, m, 0, band), vt.block(0, m, 0, band), x.block(0, m, 0, band)
		copyView(v, side.t())
		factorisePanel(v, t, side.t())
		multiply(1, v, t, 0, vt)
		multiplySymmetric(rest, vt, x)
		multiply(1, vt.t(), x, 0, inner)
		multiply(-0.5, v, inner, 1, x)
		copyView(vwv.block(0, m, band, 2*band), x)
		copyView(vwv.block(0, m, 2*band, 3*band), v)
		multiply(-1, vwv.block(0, m, 0, 2*band), vwv.block(0, m, band, 3*band).t(), 1, rest)
	}
}

// factorisePanel overwrites v = QR with the reflectors V of Q = I − VTVᵀ, and sets t and the upper
// triangle of r.
func factorisePanel(v, t, r view) {
	clear(t.data)
	products, weights := make([]float64, band), make([]float64, band)
	for j := range min(band, v.rows) {
		head, rows := v.row(j, 0, band), v.rows-j
		kernels.combine(&head[0], v.rowStep, rows, &head[j], v.rowStep, &products[0])
		length, tau := reflection(head[j], products[j])
		for c := range products {
			products[c] = tau * (products[c] - length*head[c])
		}
		for i := range j {
			sum := 0.0
			for c, entry := range t.row(i, i, j) {
				sum += entry * products[i+c]
			}
			*t.at(i, j) = -sum
		}
		*t.at(j, j) = tau
		head[j] -= length
		weights[j] = 0
		copy(weights[j+1:], products[j+1:])
		kernels.reflect(&head[0], v.rowStep, rows, &head[j], v.rowStep, &weights[0], nil)
		*r.at(j, j) = length
		for c := j + 1; c < band; c++ {
			*r.at(j, c), head[c] = head[c], 0
		}
	}
}

// reflection describes the I − tau·vvᵀ, with v = x − length·e₁, that takes x to length·e₁.
func reflection(first, squaredLength float64) (length, tau float64) {
	if squaredLength < negligible {
		return first, 0
	}
	length = -math.Copysign(math.Sqrt(squaredLength), first)
	return length, 1 / (squaredLength - length*first)
}

// multiplySymmetric sets x = a·v for the symmetric matrix whose upper triangle is a. A large one is
// dealt out into partial sums, whether or not there are cores to share them.
func multiplySymmetric(a, v, x view) {
	n := a.rows
	parts := min(1+n*n*band/(2*sharedVolume), 4)
	w := reserve((parts - 1) * n * band)
	defer w.Release()
	sums := []view{x}
	for range parts - 1 {
		sums = append(sums, w.matrix(n, band, band))
	}
	cores.Share(parts, func(part int) {
		clear(sums[part].data[:n*band])
		for i := part * stripRows; i < n; i += parts * stripRows {
			addStrip(a, v, sums[part], i)
		}
	})
	for _, sum := range sums[1:] {
		floats.Add(x.data[:n*band], sum.data)
	}
}

// addStrip adds to x what the strip of a from row i, and its mirror image, contribute to a·v.
func addStrip(a, v, x view, i int) {
	end := min(i+stripRows, a.rows)
	vStrip, xStrip := v.block(i, end, 0, band), x.block(i, end, 0, band)
	square, w := temporary(end-i, end-i)
	defer w.Release()
	expand(square, a.corner(i, end))
	multiply(1, square, vStrip, 1, xStrip)
	for j := end; j < a.rows; j += maxDepth {
		last := min(j+maxDepth, a.rows)
		part := a.block(i, end, j, last)
		multiply(1, part.t(), vStrip, 1, x.block(j, last, 0, band))
		multiply(1, part, v.block(j, last, 0, band), 1, xStrip)
	}
}

// chaseBulges reduces the band of a to a tridiagonal matrix. Each sweep clears one row, and chases
// the fill that this causes down the band.
func chaseBulges(a view) (diagonal, beside []float64) {
	// Rows overlap in memory, each keeping band entries to the left of the diagonal and twice as many
	// to the right. Zeros beyond the last row and column make every block a whole one.
	const stride = 3 * band
	n := a.rows
	w := reserve((n+band)*(stride+1) + 3*band)
	defer w.Release()
	u, v, weights := w.floats(band), w.floats(band), w.floats(band)
	b := view{data: w.floats((n + band) * (stride + 1)), rowStep: stride, colStep: 1}
	clear(b.data)
	for i := range n {
		for j := i; j < min(i+band+1, n); j++ {
			*b.at(i, j) = *a.at(i, j)
			if j < i+band {
				*b.at(j, i) = *a.at(i, j)
			}
		}
	}
	diagonal, beside = make([]float64, n), make([]float64, n)
	for sweep := range n {
		diagonal[sweep] = *b.at(sweep, sweep)
		copy(u, b.row(sweep, sweep+1, sweep+1+band))
		beside[sweep] = toReflector((*[band]float64)(u))
		for i := sweep + 1; i < n; i += band {
			// The block has moved on by one since the last sweep, so its last row is out of date.
			last := i + band - 1
			row, column := b.row(last, i, last), b.data[i*stride+last:]
			for j := range row {
				row[j] = column[j*stride]
			}
			kernels.combine(b.at(i, i), stride, band, &u[0], 1, &weights[0])
			kernels.reflect(b.at(i, i), stride, band, &u[0], 1, &weights[0], &u[0])
			if i+band >= n {
				break
			}
			u, v = v, u
			top := b.row(i, i+band, i+2*band)
			kernels.combine(&top[0], stride, band, &v[0], 1, &weights[0])
			kernels.reflect(&top[0], stride, 1, &v[0], 1, &weights[0], nil)
			copy(u, top)
			clear(top)
			top[0] = toReflector((*[band]float64)(u))
			kernels.reflect(b.at(i+1, i+band), stride, band-1, &v[1], 1, &weights[0], &u[0])
		}
	}
	return diagonal, beside[:n-1]
}

// toReflector overwrites x with the u for which I − uuᵀ takes x to length·e₁.
func toReflector(x *[band]float64) (length float64) {
	var s0, s1, s2 float64
	for i := 0; i < band-2; i += 3 {
		s0, s1, s2 = s0+x[i]*x[i], s1+x[i+1]*x[i+1], s2+x[i+2]*x[i+2]
	}
	length, tau := reflection(x[0], s0+s1+s2)
	x[0] -= length
	scale := math.Sqrt(tau)
	for i := range x {
		x[i] *= scale
	}
	return length
}
