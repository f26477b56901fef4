package eval

import (
	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// iterate compiles clauses around a body. What one turn allocates is freed before the next.
func (p *Program[T]) iterate(clauses []tree.Clause, body action[T]) action[T] {
	if len(clauses) == 0 {
		return func(f *Frame[T]) {
			before := f.Arena.Mark()
			body(f)
			f.Arena.Release(before)
		}
	}
	clause, inner := clauses[0], p.iterate(clauses[1:], body)
	switch {
	case clause.IsFilter():
		holds := p.test(clause.Args[0])
		return func(f *Frame[T]) {
			if holds(f) {
				inner(f)
			}
		}
	case clause.Domain != tree.Range:
		return p.overMembers(clause, inner)
	}
	slot, ar := clause.Slot, p.Arithmetic
	from, to := p.count(clause.Args[0]), p.count(clause.Args[1])
	return func(f *Frame[T]) {
		first, last := from(f), to(f)
		f.Spend(max(last-first+1, 0))
		for i := first; i <= last; i++ {
			f.Numbers[slot] = ar.Float(float64(i))
			inner(f)
		}
	}
}

func (p *Program[T]) overMembers(clause tree.Clause, inner action[T]) action[T] {
	each, args := p.builtins.Domains[clause.Domain].Each, tree.Map(clause.Args, p.number)
	return func(f *Frame[T]) {
		values := f.Arena.Take(len(args))
		for i, arg := range args {
			values[i] = arg(f)
		}
		count, member := each(&f.Machine, values)
		for index := range count {
			a := member(index)
			f.bind(clause.Slot, a)
			inner(f)
		}
	}
}

func (p *Program[T]) loop(e *tree.Expr) code[T] {
	if e.Fold == tree.List {
		return code[T]{matrix: p.list(e)}
	}
	return byShape(e, p.numberLoop, p.matrixLoop)
}

// A loop keeps its partial result in the frame, under its own slot, so that its closures hold no state.

func (p *Program[T]) numberLoop(e *tree.Expr) numberCode[T] {
	fold, term, slot := builtin.FoldOf(e), p.number(e.Args[0]), e.Slot
	combine, series := p.builtins.Functions[fold.By].OfNumbers, p.series(e)
	run := p.iterate(e.Clauses, func(f *Frame[T]) {
		x := term(f)
		if f.terms[slot]++; f.terms[slot] > 1 {
			x = combine(&f.Machine, f.Numbers[slot], x)
		}
		f.Numbers[slot] = x
	})
	return func(f *Frame[T]) T {
		if series != nil {
			if total, grows := series(f); grows {
				return total
			}
		}
		f.terms[slot] = 0
		run(f)
		switch {
		case f.terms[slot] == 0:
			return p.ofNone(fold)
		case fold.Averages:
			return p.Quo(f.Numbers[slot], p.Int(f.terms[slot]))
		}
		return f.Numbers[slot]
	}
}

func (p *Program[T]) ofNone(fold *builtin.Fold) T {
	arith.Require(fold.OfNone != nil, machine.EmptyLoop)
	return p.Int(*fold.OfNone)
}

func (p *Program[T]) matrixLoop(e *tree.Expr) matrixCode[T] {
	fold, term, slot := builtin.FoldOf(e), p.matrix(e.Args[0]), e.Slot
	combine, rows, cols := p.builtins.Functions[fold.By].OfNumbers, p.count(e.Shape.Rows), p.count(e.Shape.Cols)
	run := p.iterate(e.Clauses, func(f *Frame[T]) {
		a, out := term(f), f.matrices[slot]
		machine.RequireSameShape(a, out)
		switch f.terms[slot]++; {
		case f.terms[slot] == 1:
			copy(out.Data, a.Data)
		case fold.By == tree.Multiply:
			copy(out.Data, f.Multiplied(out, a).Data)
		default:
			for i, x := range a.Data {
				out.Data[i] = combine(&f.Machine, out.Data[i], x)
			}
		}
	})
	return func(f *Frame[T]) arith.Matrix[T] {
		out := f.Zeros(rows(f), cols(f))
		if fold.Terms == builtin.Square {
			machine.Square(out)
		}
		f.matrices[slot], f.terms[slot] = out, 0
		run(f)
		switch {
		case f.terms[slot] == 0:
			diagonal := p.ofNone(fold)
			for i := range min(out.Rows, out.Cols) {
				out.Set(i, i, diagonal)
			}
		case fold.Averages:
			return p.Scaled(p.Quo(p.One, p.Int(f.terms[slot])), out)
		}
		return out
	}
}

func (p *Program[T]) list(e *tree.Expr) matrixCode[T] {
	entry, slot, rows, cols := p.number(e.Args[0]), e.Slot, p.count(e.Shape.Rows), p.count(e.Shape.Cols)
	run := p.iterate(e.Clauses, func(f *Frame[T]) {
		x := entry(f)
		f.matrices[slot].Data[f.terms[slot]] = x
		f.terms[slot]++
	})
	return func(f *Frame[T]) arith.Matrix[T] {
		out := f.Zeros(rows(f), cols(f))
		f.matrices[slot], f.terms[slot] = out, 0
		run(f)
		return out
	}
}

func (p *Program[T]) either(e *tree.Expr) matrixCode[T] {
	turns, atOnce, byTurns := p.number(e.Args[0]), p.matrix(e.Args[1]), p.matrix(e.Args[2])
	return func(f *Frame[T]) (a arith.Matrix[T]) {
		if !tree.PaysAtOnce(p.Float64(turns(f))) {
			return byTurns(f)
		}
		// The vectors of all the turns together may be too large for one matrix.
		defer func() {
			if raised := recover(); raised != nil {
				if _, tooLarge := raised.(machine.LimitError); !tooLarge {
					panic(raised)
				}
				a = byTurns(f)
			}
		}()
		return atOnce(f)
	}
}
