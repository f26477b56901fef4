package asymptotic

import (
	"github.com/lemmacheck/lemmacheck/internal/arith"
)

type matrix = arith.Matrix[*Function]

func (s *Arithmetic) Sum(xs []*Function) *Function     { return arith.Sum(s, xs) }
func (s *Arithmetic) Dot(xs, ys []*Function) *Function { return arith.Dot(s, xs, ys) }
func (s *Arithmetic) Product(dst, a, b matrix)         { arith.Product(s, dst, a, b) }
func (s *Arithmetic) Inverse(a matrix) matrix          { return arith.Inverse(s, a, s.betterPivot) }
func (s *Arithmetic) Determinant(a matrix) *Function   { return arith.Determinant(s, a, s.betterPivot) }

func (s *Arithmetic) betterPivot(a, b *Function) bool { return s.isZero(b) && !s.isZero(a) }

// The factorisations take constant matrices only.

func (s *Arithmetic) constants(a matrix) arith.Matrix[number] {
	out := arith.NewMatrix[number](a.Rows, a.Cols)
	for i, x := range a.Data {
		arith.Reach(x.isConstant(), notExpandable)
		out.Data[i] = x.number()
	}
	return out
}

func (s *Arithmetic) functions(a arith.Matrix[number]) matrix {
	out := arith.NewMatrix[*Function](a.Rows, a.Cols)
	for i, x := range a.Data {
		out.Data[i] = s.Constant(x)
	}
	return out
}

func (s *Arithmetic) SymmetricEigen(a matrix, vectors bool) ([]*Function, matrix) {
	values, basis := s.ar.SymmetricEigen(s.constants(a), vectors)
	return s.functions(arith.Column(values)).Data, s.functions(basis)
}

func (s *Arithmetic) RealEigenvalues(a matrix) []*Function {
	return s.functions(arith.Column(s.ar.RealEigenvalues(s.constants(a)))).Data
}

func (s *Arithmetic) SVD(a matrix, vectors bool) ([]*Function, matrix, matrix) {
	values, u, v := s.ar.SVD(s.constants(a), vectors)
	return s.functions(arith.Column(values)).Data, s.functions(u), s.functions(v)
}

func (s *Arithmetic) Converged(matrix, func(matrix) matrix) matrix {
	panic(arith.Undefined{Reason: notExpandable, Cause: arith.Beyond})
}
