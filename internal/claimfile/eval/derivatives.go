package eval

import (
	"maps"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/jet"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// derivative compiles an outermost one. An arithmetic of jets serves one evaluation, so each frame compiles its own.
func derivative[T any](p *Program[T], e *tree.Expr) matrixCode[T] {
	around := maps.Clone(p.functions)
	compile := func() matrixCode[T] {
		jets := jet.Over(p.Algebra)
		q := bareProgram(jets, machine.Textbook[jet.Number[T]]{Algebra: arith.Over(jets)}, p.claim)
		adopt(q, around)
		q.differentiate = func(e *tree.Expr) matrixCode[jet.Number[T]] { return partials(q, jets, e) }
		inner := q.differentiate(e)
		return func(f *Frame[T]) arith.Matrix[T] {
			g := translated(f, q, jet.Constants[T])
			defer resumed(f, g)
			return jet.ValuesOf(inner(g))
		}
	}
	return func(f *Frame[T]) arith.Matrix[T] {
		if f.derivatives == nil {
			f.derivatives = map[*tree.Expr]matrixCode[T]{}
		}
		if f.derivatives[e] == nil {
			f.derivatives[e] = compile()
		}
		return f.derivatives[e](f)
	}
}

// partials compiles a derivative within the arithmetic of jets.
func partials[T any](q *Program[jet.Number[T]], jets *jet.Arithmetic[T], e *tree.Expr) matrixCode[jet.Number[T]] {
	type (
		number = jet.Number[T]
		matrix = arith.Matrix[number]
	)
	body, point, order, slot := q.matrix(e.Args[0]), q.matrix(e.Args[1]), q.count(e.Args[2]), e.Parameters[0].Slot
	rows, cols := q.count(e.Shape.Rows), q.count(e.Shape.Cols)
	var steps []action[number]
	for _, step := range e.Steps {
		steps = append(steps, q.step(step))
	}
	return func(f *Frame[number]) matrix {
		at, out := point(f), arith.NewMatrix[number](max(rows(f), 0), max(cols(f), 0))
		g := translated(f, q, slices.Clone[[]number])
		defer resumed(f, g)
		value := func(x []number) []number {
			g.Arena.Release(machine.Mark{})
			g.Spend(1)
			g.progress = nil
			g.bind(slot, matrix{Rows: at.Rows, Cols: at.Cols, Data: x})
			g.run(steps)
			return body(g).Data
		}
		// along differentiates in the direction that moves two entries, which may be the same, by half a unit each.
		along := func(order, i, j int) []number {
			direction := make([]float64, len(at.Data))
			direction[i] += 0.5
			direction[j] += 0.5
			return jets.Derivative(value, at.Data, direction, order)
		}
		//exhaustive:enforce
		switch e.Partial {
		case tree.Slope:
			copy(out.Data, along(order(f), 0, 0))
		case tree.Gradient:
			for k := range out.Data {
				if i, j := k/out.Cols, k%out.Cols; !e.Symmetric {
					out.Data[k] = along(1, k, k)[0]
				} else if j <= i {
					out.Data[k] = along(1, k, j*out.Cols+i)[0]
					out.Set(j, i, out.Data[k])
				}
			}
		case tree.Jacobian:
			for j := range out.Cols {
				for i, slope := range along(1, j, j) {
					out.Set(i, j, slope)
				}
			}
		case tree.Hessian:
			for i := range out.Rows {
				out.Set(i, i, along(2, i, i)[0])
				for j := range i { // along the mean of two axes it is (Hᵢᵢ + 2Hᵢⱼ + Hⱼⱼ)/4
					out.Set(i, j, q.Sub(q.Mul(q.Int(2), along(2, i, j)[0]), q.Mul(q.Half, q.Add(out.At(i, i), out.At(j, j)))))
					out.Set(j, i, out.At(i, j))
				}
			}
		}
		return out
	}
}

// differentiatedMean compiles a computed mean as that of each component of its integrand. The quadrature runs over the
// laws as they are at the point, and a parameter that varies must only shift or scale its law.
func (p *Program[T]) differentiatedMean(e *tree.Expr, enumerate func(*Frame[T]) (arith.Matrix[T], bool)) matrixCode[T] {
	const fixedLaw = "a derivative in a parameter that changes the shape of a law"
	var outer *Frame[T] // a program of jets serves one frame
	var steps []func(rough *Frame[float64])
	for _, step := range e.Steps {
		if step.Action != tree.Sample {
			define := p.step(step)
			steps = append(steps, func(*Frame[float64]) { define(outer) })
			continue
		}
		l, args := p.law(step.Source), tree.Map(step.Source.Args, p.entries)
		steps = append(steps, func(rough *Frame[float64]) {
			drawn := rough.matrices[step.Slot]
			x := arith.Matrix[T]{Rows: drawn.Rows, Cols: drawn.Cols, Data: p.Floats(drawn.Data)}
			if slices.ContainsFunc(args, func(arg func(*Frame[T]) []T) bool { return slices.ContainsFunc(arg(outer), p.Varies) }) {
				arith.Reach(l.Affine != nil && builtin.OfNumbers(step.Source) && !step.Extreme.Folded, fixedLaw)
				exact := l.exactly(outer)
				_, origin, unit := l.Affine(exact[0], exact[1])
				x = arith.Map(x, func(x T) T { return p.Add(origin, p.Mul(unit, p.Quo(p.Sub(x, p.Value(origin)), p.Value(unit)))) })
			}
			outer.set(step, x)
		})
	}
	integrand, rows, cols := p.entries(e.Args[0]), p.count(e.Shape.Rows), p.count(e.Shape.Cols)
	integrate := p.integrateBy(e, func(rough *Program[float64]) func(*Frame[float64]) []float64 {
		trace := rough.entries(e.Args[0])
		return func(f *Frame[float64]) []float64 {
			trace(f)
			defer outer.Arena.Release(outer.Arena.Mark())
			for _, step := range steps {
				step(f)
			}
			return p.rounded(p.Components(integrand(outer)))
		}
	})
	return func(f *Frame[T]) arith.Matrix[T] {
		if mean, finite := enumerate(f); finite {
			return mean
		}
		defer f.keep(e.Steps)()
		mean := f.Zeros(rows(f), cols(f))
		components := p.Components(mean.Data)
		for k := range components {
			outer = f
			components[k] = p.fromSample(integrate(f, k, false))
		}
		copy(mean.Data, p.Assembled(components))
		return mean
	}
}
