package eval

import (
	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/law"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// Every law is an affine image of entries z of mean 0 and variance 1, in which a monomial with a lone factor has mean
// zero. Of a polynomial of degree 4 that leaves the constant and the terms in zᵢ², zᵢ³, zᵢ⁴ and zᵢ²zⱼ². Its values at
// 0, ±eᵢ, ±2eᵢ and ±eᵢ ± eⱼ give their coefficients, and so the mean, with no sampling.

// A standardised variable is a random one as a function of such entries.
type standardised[T any] struct {
	step  *tree.Step
	z     arith.Matrix[T]
	place func(z arith.Matrix[T]) arith.Matrix[T]
	law.Profile[T]
	// Entries are independent, except within runs of the given length, in which E[zᵢ²zⱼ²] is coupling.
	run      int
	coupling T
}

func (p *Program[T]) standardise(step *tree.Step) func(*Frame[T]) *standardised[T] {
	rows, cols, source := p.count(step.Shape.Rows), p.count(step.Shape.Cols), step.Source
	var describe func(*Frame[T], *standardised[T])
	switch moments := p.builtins.Laws[source.Law].Moments; {
	case moments != nil:
		dimension := p.count(step.Dimension)
		describe = func(f *Frame[T], v *standardised[T]) {
			v.run = dimension(f)
			v.Profile, v.coupling = moments(p.Algebra, v.run)
		}
	case !builtin.OfNumbers(source):
		affine := p.transform(step)
		if like := p.builtins.Laws[source.Law].Like; like != nil {
			affine = p.onPoints(step, like)
		}
		describe = func(f *Frame[T], v *standardised[T]) {
			v.Kurtosis, v.place = p.Int(3), func(z arith.Matrix[T]) arith.Matrix[T] { return affine(f, z) }
		}
	default:
		l := p.law(source)
		describe = func(f *Frame[T], v *standardised[T]) {
			l := l.in(f)
			exact := l.exactly(f)
			if p.expanding == nil || source.Needs()&tree.Size == 0 {
				exact, _, _ = l.parameters(f)
			}
			v.Profile = l.Profile(exact[0], exact[1])
		}
	}
	return func(f *Frame[T]) *standardised[T] {
		v := &standardised[T]{step: step, z: f.Zeros(rows(f), cols(f)), run: 1, coupling: p.One}
		v.place = func(z arith.Matrix[T]) arith.Matrix[T] {
			return f.Mapped(z, func(x T) T { return p.Add(v.Mean, p.Mul(v.SD, x)) })
		}
		describe(f, v)
		return v
	}
}

func (p *Program[T]) exactMean(e *tree.Expr) matrixCode[T] {
	var standardisers []func(*Frame[T]) *standardised[T]
	var definitions []action[T]
	for _, step := range e.Steps {
		if step.Action == tree.Sample {
			standardisers = append(standardisers, p.standardise(step))
		} else {
			definitions = append(definitions, p.step(step))
		}
	}
	polynomial := p.matrix(e.Args[0])
	return func(f *Frame[T]) arith.Matrix[T] {
		defer f.keep(e.Steps)()
		var variables []*standardised[T]
		for _, standardise := range standardisers {
			variables = append(variables, standardise(f))
		}
		value := func() arith.Matrix[T] {
			f.Spend(1)
			for _, v := range variables {
				f.set(v.step, v.place(v.z))
			}
			f.run(definitions)
			return polynomial(f)
		}
		centre := f.Copy(value())
		mean := f.Copy(centre)
		p.cubature(variables, e.Args[0].Degree, func(weight T) {
			before := f.Arena.Mark()
			for k, x := range value().Data {
				mean.Data[k] = p.Add(mean.Data[k], p.Mul(weight, p.Sub(x, centre.Data[k])))
			}
			f.Arena.Release(before)
		})
		return mean
	}
}

// cubature moves the variables to each point but the centre, and gives the weight of the change in value there.
func (p *Program[T]) cubature(variables []*standardised[T], degree int, visit func(weight T)) {
	if degree < 2 {
		return
	}
	type entry struct {
		*standardised[T]
		index int
	}
	var entries []entry
	for _, v := range variables {
		for i := range v.z.Data {
			entries = append(entries, entry{v, i})
		}
	}
	quarter, signs := p.Float(0.25), []T{p.One, p.Neg(p.One)}
	for i, e := range entries {
		for _, sign := range signs {
			near := p.Half
			if degree > 2 {
				even, odd := p.Quo(p.Sub(e.Kurtosis, p.One), p.Int(24)), p.Quo(p.Mul(sign, e.Skewness), p.Int(12))
				e.z.Data[e.index] = p.Add(sign, sign)
				visit(p.Add(even, odd))
				near = p.Sub(near, p.Add(p.Mul(p.Int(4), even), p.Add(odd, odd)))
			}
			e.z.Data[e.index] = sign
			if degree > 3 {
				// The points of each pair count the terms in zᵢ alone once more.
				partners := p.Add(p.Int(len(entries)-e.run), p.Mul(p.Int(e.run-1), e.coupling))
				near = p.Sub(near, p.Mul(p.Half, partners))
				for _, other := range entries[:i] {
					weight := quarter
					if other.standardised == e.standardised && other.index/e.run == e.index/e.run {
						weight = p.Mul(quarter, e.coupling)
					}
					for _, other.z.Data[other.index] = range signs {
						visit(weight)
					}
					other.z.Data[other.index] = p.Zero
				}
			}
			visit(near)
		}
		e.z.Data[e.index] = p.Zero
	}
}
