package eval

import (
	"gonum.org/v1/gonum/stat/combin"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
)

// iterate compiles clauses around a body. What one turn allocates is freed before the next.
func (p *Program[T]) iterate(clauses []checker.Clause, body action[T]) action[T] {
	if len(clauses) == 0 {
		return func(f *Frame[T]) {
			before := f.arena.mark()
			body(f)
			f.arena.release(before)
		}
	}
	clause, inner := clauses[0], p.iterate(clauses[1:], body)
	slot, ar := clause.Slot, p.Arithmetic
	switch clause.Name {
	case "if":
		holds := p.test(clause.Args[0])
		return func(f *Frame[T]) {
			if holds(f) {
				inner(f)
			}
		}
	case "set":
		members := each(clause.Args, p.number)
		return func(f *Frame[T]) {
			f.spend(len(members))
			for _, member := range members {
				f.Numbers[slot] = member(f)
				inner(f)
			}
		}
	case "permutations":
		return p.permutations(clause, inner)
	}
	from, to := p.count(clause.Args[0]), p.count(clause.Args[1])
	return func(f *Frame[T]) {
		first, last := from(f), to(f)
		f.spend(max(last-first+1, 0))
		for i := first; i <= last; i++ {
			f.Numbers[slot] = ar.Float(float64(i))
			inner(f)
		}
	}
}

func (p *Program[T]) permutations(clause checker.Clause, inner action[T]) action[T] {
	length := p.count(clause.Args[0])
	return func(f *Frame[T]) {
		const longest = 12 // 12! is already past the limit
		m := length(f)
		f.spend(combin.NumPermutations(min(max(m, 0), longest), min(max(m, 0), longest)))
		order := f.alloc(m, 1)
		for i := range m {
			order.Data[i] = p.Int(i + 1)
		}
		f.matrices[clause.Slot] = order
		var arrange func(fixed int)
		arrange = func(fixed int) {
			if fixed == m {
				f.Numbers[clause.Slot] = order.Data[0]
				inner(f)
			}
			for i := fixed; i < m; i++ {
				order.Data[fixed], order.Data[i] = order.Data[i], order.Data[fixed]
				arrange(fixed + 1)
				order.Data[fixed], order.Data[i] = order.Data[i], order.Data[fixed]
			}
		}
		arrange(0)
	}
}

// A loop keeps its partial result in the frame, under its own slot, so that its closures hold no state.

func (p *Program[T]) numberLoop(e *checker.Expr) numberCode[T] {
	term, op, slot := p.number(e.Args[0]), p.folding(e.Name), e.Slot
	run := p.iterate(e.Clauses, func(f *Frame[T]) {
		x := term(f)
		if f.terms[slot]++; f.terms[slot] > 1 {
			x = op(f.Numbers[slot], x)
		}
		f.Numbers[slot] = x
	})
	empty, isMean, neutral := p.Zero, e.Name == "mean", e.Name == "sum" || e.Name == "prod"
	if e.Name == "prod" {
		empty = p.One
	}
	series := p.series(e)
	return func(f *Frame[T]) T {
		if series != nil {
			if total, grows := series(f); grows {
				return total
			}
		}
		f.Numbers[slot], f.terms[slot] = empty, 0
		run(f)
		arith.Require(neutral || f.terms[slot] > 0, emptyLoop)
		if isMean {
			return p.Quo(f.Numbers[slot], p.Int(f.terms[slot]))
		}
		return f.Numbers[slot]
	}
}

const emptyLoop = "min, max or mean of no terms"

func (p *Program[T]) matrixLoop(e *checker.Expr) matrixCode[T] {
	run, slot := p.iterate(e.Clauses, p.accumulate(e)), e.Slot
	rows, cols, isProduct, isMean := p.count(e.Shape.Rows), p.count(e.Shape.Cols), e.Name == "prod", e.Name == "mean"
	return func(f *Frame[T]) arith.Matrix[T] {
		out := f.zeros(rows(f), cols(f))
		for i := 0; isProduct && i < square(out).Rows; i++ {
			out.Set(i, i, p.One)
		}
		f.matrices[slot], f.terms[slot] = out, 0
		if run(f); isMean {
			arith.Require(f.terms[slot] > 0, emptyLoop)
			return p.Scaled(p.Quo(p.One, p.Int(f.terms[slot])), out)
		}
		return out
	}
}

// accumulate compiles one turn of a loop whose result is a matrix.
func (p *Program[T]) accumulate(e *checker.Expr) action[T] {
	slot, ar := e.Slot, p.Arithmetic
	if e.Name == "list" {
		entry := p.number(e.Args[0])
		return func(f *Frame[T]) {
			f.matrices[slot].Data[f.terms[slot]] = entry(f)
			f.terms[slot]++
		}
	}
	term, isProduct := p.matrix(e.Args[0]), e.Name == "prod"
	return func(f *Frame[T]) {
		a, out := term(f), f.matrices[slot]
		requireSameShape(a, out)
		switch f.terms[slot]++; {
		case f.terms[slot] == 1:
			copy(out.Data, a.Data)
		case isProduct:
			copy(out.Data, f.product(out, a).Data)
		default:
			for i, x := range a.Data {
				out.Data[i] = ar.Add(out.Data[i], x)
			}
		}
	}
}
