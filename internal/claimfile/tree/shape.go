package tree

import "math/big"

// A Shape gives the rows and columns of a value as expressions.
type Shape struct{ Rows, Cols *Expr }

var (
	// One is the size 1.
	One = unitSize()
	// Scalar is the shape of a number.
	Scalar = Shape{One, One}
)

func unitSize() *Expr {
	e := &Expr{Value: big.NewRat(1, 1), Text: "1", Print: 1, Nodes: 1}
	e.Shape = Shape{e, e}
	return e
}

// ShapeOf is that of a number, a column or a matrix, for no, one or two sizes.
func ShapeOf(sizes ...*Expr) Shape {
	shape := Scalar
	if len(sizes) > 0 {
		shape.Rows = sizes[0]
	}
	if len(sizes) > 1 {
		shape.Cols = sizes[1]
	}
	return shape
}

// IsScalar reports whether the shape is 1×1 in every case.
func (s Shape) IsScalar() bool { return s.Rows.Is(1) && s.Cols.Is(1) }

// IsColumn reports whether the shape has one column in every case.
func (s Shape) IsColumn() bool { return s.Cols.Is(1) }

// IsVector reports whether it has one row or one column.
func (s Shape) IsVector() bool { return s.Rows.Is(1) || s.Cols.Is(1) }

// IsSquare is false only for a shape that surely is not.
func (s Shape) IsSquare() bool { return MayEqual(s.Rows, s.Cols) }

// Fits is false only for shapes that surely differ.
func (s Shape) Fits(t Shape) bool { return MayEqual(s.Rows, t.Rows) && MayEqual(s.Cols, t.Cols) }

// Length is the number of entries.
func (s Shape) Length() *Expr { return SizeOf(Multiply, s.Rows, s.Cols) }

// Transposed swaps rows and columns.
func (s Shape) Transposed() Shape { return Shape{s.Cols, s.Rows} }

// Needs is what the sizes depend on.
func (s Shape) Needs() Needs { return s.Rows.Needs | s.Cols.Needs }

// MovesFrom is [Expr.MovesFrom] of either size.
func (s Shape) MovesFrom(first int) bool { return s.Rows.MovesFrom(first) || s.Cols.MovesFrom(first) }

// MayEqual is false only for sizes that surely differ. Evaluation compares the others.
func MayEqual(a, b *Expr) bool {
	return a.Print == b.Print || (a.Opaque || b.Opaque) && !a.Is(1) && !b.Is(1)
}

// SizeOf adds, subtracts or multiplies two sizes, or takes the lesser.
func SizeOf(f Function, a, b *Expr) *Expr {
	switch {
	case f == Multiply && a.Is(1), f == Lesser && b.Is(1) && !a.Is(1):
		return b
	case f == Multiply && b.Is(1), f == Lesser && (a.Print == b.Print || a.Is(1)):
		return a
	}
	const legible = 20 // nodes
	e := Binary(f, a, b)
	if e.Op != Constant && e.Nodes < legible {
		e.Text = a.Text + map[Function]string{Add: "+", Subtract: "-", Multiply: "*"}[f] + b.Text
		if f == Lesser {
			e.Text = "min(" + a.Text + ", " + b.Text + ")"
		}
	}
	return e
}

func (s Shape) String() string {
	if s.IsScalar() {
		return "a number"
	}
	return sizeInWords(s.Rows) + "×" + sizeInWords(s.Cols)
}

func sizeInWords(size *Expr) string {
	switch {
	case size.Text == "":
		return "…"
	case size.Applies(Add, Subtract):
		return "(" + size.Text + ")"
	}
	return size.Text
}

// RangeLength counts the whole numbers from first to last.
func RangeLength(first, last *Expr) *Expr {
	if first.Is(1) {
		return last
	}
	return SizeOf(Add, SizeOf(Subtract, last, first), One)
}
