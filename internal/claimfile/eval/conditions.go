package eval

import (
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
)

type testCode[T any] func(*Frame[T]) bool

func (p *Program[T]) test(e *checker.Expr) testCode[T] {
	switch {
	case e.Op == checker.Relation:
		return p.relation(e)
	case e.Op != checker.Logic:
		code := p.number(e)
		return func(f *Frame[T]) bool { return p.Sign(code(f)) != 0 }
	}
	a := p.test(e.Args[0])
	if e.Name == "not" {
		return func(f *Frame[T]) bool { return !a(f) }
	}
	// Expectations are read in order, so none may be skipped.
	b, decisive, lazy := p.test(e.Args[1]), e.Name == "or", e.Needs&checker.Mean == 0
	return func(f *Frame[T]) bool {
		decided := a(f) == decisive
		if !decided || !lazy {
			decided = b(f) == decisive || decided
		}
		return decided == decisive
	}
}

func (p *Program[T]) relation(e *checker.Expr) testCode[T] {
	// accepts is indexed by one more than the sign of the difference.
	accepts := [3]bool{strings.Contains(e.Name, "<"), strings.Contains(e.Name, "="), strings.Contains(e.Name, ">")}
	ar := p.Arithmetic
	if e.Args[0].Shape.Scalar() {
		a, b := p.number(e.Args[0]), p.number(e.Args[1])
		return func(f *Frame[T]) bool {
			sign := ar.Compare(p.compared(f, a(f), b(f)))
			f.tied = f.tied || sign == 0
			return accepts[1+sign]
		}
	}
	a, b := p.matrix(e.Args[0]), p.matrix(e.Args[1])
	return func(f *Frame[T]) bool {
		x, y := a(f), b(f)
		requireSameShape(x, y)
		scale := p.Max(p.Largest(x.Data), p.Largest(y.Data))
		for i := range x.Data {
			sign := 0
			if !ar.Negligible(ar.Sub(p.compared(f, x.Data[i], y.Data[i])), scale) {
				sign = ar.Compare(x.Data[i], y.Data[i])
			}
			if !accepts[1+sign] {
				return false
			}
		}
		return true
	}
}

func (p *Program[T]) ifElse(e *checker.Expr) numberCode[T] {
	holds, a, b := p.test(e.Args[0]), p.number(e.Args[1]), p.number(e.Args[2])
	lazy := e.Needs&checker.Mean == 0
	return func(f *Frame[T]) T {
		if !holds(f) {
			if !lazy {
				a(f)
			}
			return b(f)
		}
		x := a(f)
		if !lazy {
			b(f)
		}
		return x
	}
}
