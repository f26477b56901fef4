package fast

import "gonum.org/v1/gonum/blas/blas64"

// A shape says which entries of a view count. The others are zero in an operand, and are left alone
// in a result.
type shape uint8

const (
	full shape = iota
	upper
	lower
)

// A view is a matrix in someone else's memory. One of its two steps is 1.
type view struct {
	data             []float64
	rows, columns    int
	rowStep, colStep int
	shape            shape
}

// rowMajor checks the bounds once, on behalf of the kernels.
func rowMajor(data []float64, rows, columns, stride int) view {
	if rows < 1 || columns < 1 || stride < columns || len(data) < (rows-1)*stride+columns {
		panic("fast: the dimensions of a matrix do not fit its data")
	}
	return view{data: data, rows: rows, columns: columns, rowStep: stride, colStep: 1}
}

// triangle views the stored half of a, which like every mat.SymDense must be the upper one.
func triangle(a blas64.Symmetric) view { return rowMajor(a.Data, a.N, a.N, a.Stride).as(upper) }

func (v view) as(s shape) view {
	v.shape = s
	return v
}

func (v view) t() view {
	mirrored := [...]shape{full: full, upper: lower, lower: upper}
	return view{v.data, v.columns, v.rows, v.colStep, v.rowStep, mirrored[v.shape]}
}

func (v *view) at(i, j int) *float64 { return &v.data[i*v.rowStep+j*v.colStep] }

// row returns columns j0 to j1 of row i, in a view whose colStep is 1.
func (v *view) row(i, j0, j1 int) []float64 { return v.data[i*v.rowStep+j0 : i*v.rowStep+j1] }

// block returns rows i0 to i1 and columns j0 to j1, as a full matrix.
func (v *view) block(i0, i1, j0, j1 int) view {
	return view{v.data[i0*v.rowStep+j0*v.colStep:], i1 - i0, j1 - j0, v.rowStep, v.colStep, full}
}

// corner returns the diagonal block from i0 to i1, which keeps the shape.
func (v *view) corner(i0, i1 int) view { return v.block(i0, i1, i0, i1).as(v.shape) }

// columnsOf returns the range of the columns that count in any of rows i0 to i1.
func (v *view) columnsOf(i0, i1 int) (int, int) {
	switch v.shape {
	case upper:
		return i0, v.columns
	case lower:
		return 0, min(i1, v.columns)
	}
	return 0, v.columns
}

// rowsOf returns the range of the rows that count in any of columns j0 to j1.
func (v *view) rowsOf(j0, j1 int) (int, int) {
	switch v.shape {
	case upper:
		return 0, min(j1, v.rows)
	case lower:
		return j0, v.rows
	}
	return 0, v.rows
}

// pack copies rows i0 to i1 and columns j0 to j1 into rows of dst, with zeros outside the shape.
func (v *view) pack(dst []float64, stride, i0, i1, j0, j1 int) {
	copyView(rowMajor(dst, i1-i0, j1-j0, stride), v.block(i0, i1, j0, j1))
	switch v.shape {
	case upper:
		for i := max(i0, j0+1); i < i1; i++ {
			clear(dst[(i-i0)*stride:][:min(i, j1)-j0])
		}
	case lower:
		for i := i0; i < min(i1, j1-1); i++ {
			clear(dst[(i-i0)*stride:][max(i+1, j0)-j0 : j1-j0])
		}
	}
}

// copyView copies every entry of src, whatever its shape.
func copyView(dst, src view) {
	if dst.colStep != 1 {
		dst, src = dst.t(), src.t()
	}
	rows, columns := 0, 0
	switch {
	case src.colStep == 1 && src.columns >= kernels.lanes:
		kernels.copyRows(&dst.data[0], dst.rowStep, &src.data[0], src.rowStep, src.rows, src.columns)
		return
	case src.rowStep == 1:
		rows, columns = src.rows&^3, src.columns&^3
		for j := 0; j < columns; j += 4 {
			kernels.transpose(dst.at(0, j), dst.rowStep, src.at(0, j), src.colStep, rows/4)
		}
	}
	for j := range src.columns {
		if j == columns {
			rows = 0
		}
		for i := rows; i < src.rows; i++ {
			*dst.at(i, j) = *src.at(i, j)
		}
	}
}

func roundUp(n, multiple int) int { return (n + multiple - 1) / multiple * multiple }

// evenPart returns the size of the fewest equal parts of n that do not exceed limit, itself a multiple.
func evenPart(n, limit, multiple int) int {
	parts := (n + limit - 1) / limit
	return roundUp((n+parts-1)/parts, multiple)
}

// half splits n so that the first part is a whole number of tiles.
func half(n int) int {
	if n > 4*kernels.panel() {
		return roundUp(n/2-kernels.panel()/2, kernels.panel())
	}
	return roundUp(n/2, kernels.lanes)
}
