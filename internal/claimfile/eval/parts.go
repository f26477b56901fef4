package eval

import (
	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

func (p *Program[T]) entry(e *tree.Expr) numberCode[T] {
	if e.Args[0].Shape.IsColumn() && e.Args[2].Op == tree.Constant {
		entries, index := p.entries(e.Args[0]), p.count(e.Args[1])
		return func(f *Frame[T]) T {
			v, i := entries(f), index(f)
			machine.RequireWithin(i, 1, len(v))
			return v[i-1]
		}
	}
	matrix, row, col := p.matrix(e.Args[0]), p.count(e.Args[1]), p.count(e.Args[2])
	return func(f *Frame[T]) T {
		a, i, j := matrix(f), row(f), col(f)
		machine.RequireWithin(i, 1, a.Rows)
		machine.RequireWithin(j, 1, a.Cols)
		return a.At(i-1, j-1)
	}
}

func (p *Program[T]) block(e *tree.Expr) matrixCode[T] {
	matrix, bounds := p.matrix(e.Args[0]), tree.Map(e.Args[1:], p.count)
	return func(f *Frame[T]) arith.Matrix[T] {
		a, top, left, rows, cols := matrix(f), bounds[0](f), bounds[1](f), bounds[2](f), bounds[3](f)
		machine.RequireWithin(top, rows, a.Rows)
		machine.RequireWithin(left, cols, a.Cols)
		out := f.Alloc(rows, cols)
		for i := 0; i < rows && cols > 0; i++ {
			copy(out.Row(i), a.Row(top - 1 + i)[left-1:])
		}
		return out
	}
}

func (p *Program[T]) member(e *tree.Expr) matrixCode[T] {
	slot, index, members := e.Args[0].Slot, p.count(e.Args[1]), p.count(e.Args[2])
	return func(f *Frame[T]) arith.Matrix[T] {
		family, k, count := f.matrices[slot], index(f), members(f)
		machine.RequireWithin(k, 1, count)
		size := len(family.Data) / count
		return arith.Matrix[T]{Rows: size / family.Cols, Cols: family.Cols, Data: family.Data[(k-1)*size : k*size]}
	}
}

// joined compiles blocks that stand above or beside one another.
func (p *Program[T]) joined(e *tree.Expr) matrixCode[T] {
	blocks, rows, cols, above := tree.Map(e.Args, p.matrix), p.count(e.Shape.Rows), p.count(e.Shape.Cols), e.Op == tree.Above
	return func(f *Frame[T]) arith.Matrix[T] {
		out, top, left := f.Alloc(rows(f), cols(f)), 0, 0
		for _, block := range blocks {
			a := block(f)
			arith.Require(above && a.Cols == out.Cols || !above && a.Rows == out.Rows, machine.ShapesDiffer)
			arith.Require(top+a.Rows <= out.Rows && left+a.Cols <= out.Cols, machine.ShapesDiffer)
			for i := 0; i < a.Rows && a.Cols > 0; i++ {
				copy(out.Row(top + i)[left:], a.Row(i))
			}
			if above {
				top += a.Rows
			} else {
				left += a.Cols
			}
		}
		return out
	}
}

func (p *Program[T]) filled(e *tree.Expr) matrixCode[T] {
	value, rows, cols := p.number(e.Args[0]), p.count(e.Args[1]), p.count(e.Args[2])
	return func(f *Frame[T]) arith.Matrix[T] {
		x, out := value(f), f.Alloc(rows(f), cols(f))
		machine.Fill(out.Data, x)
		return out
	}
}
