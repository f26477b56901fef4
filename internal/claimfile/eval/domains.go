package eval

import (
	"fmt"
	"math"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
)

// Every input is built from factors that are exact in float64 and free of constraints. Built again in another
// arithmetic, it lies in its domain to the precision of that arithmetic, as a rounded copy would not.

// A drawer draws one value of a domain under a name.
type drawer[T any] func(f *Frame[T], name string, rows, cols int) arith.Matrix[T]

// The usual range of positive, and of the shift that makes a matrix positive definite.
const (
	leastPositive, greatestPositive = 1e-4, 1e4
	leastShift, greatestShift       = 1e-6, 4
)

func (p *Program[T]) input(step *checker.Step) action[T] {
	draw, rows, cols := p.domain(step), p.count(step.Shape.Rows), p.count(step.Shape.Cols)
	if step.Members == nil {
		return func(f *Frame[T]) {
			a := draw(f, step.Name, rows(f), cols(f))
			f.set(step, a)
			f.show(step.Name, a, step.Shape)
		}
	}
	members := p.count(step.Members)
	return func(f *Frame[T]) {
		count, rows, cols := members(f), rows(f), cols(f)
		family := f.alloc(entriesOf(count, rows), cols)
		for k := range count {
			name := fmt.Sprint(step.Name, "[", k+1, "]")
			a := draw(f, name, rows, cols)
			copy(family.Data[k*len(a.Data):], a.Data)
			f.show(name, a, step.Shape)
		}
		f.set(step, family)
	}
}

func (p *Program[T]) domain(step *checker.Step) drawer[T] {
	free := func(f *Frame[T], name string, rows, cols int) arith.Matrix[T] {
		return f.array(name, rows, cols, step.Shape.Column())
	}
	switch step.Source.Name {
	case "vector", "matrix":
		return free
	case "unit":
		return func(f *Frame[T], name string, n, _ int) arith.Matrix[T] {
			return f.normalised(f.copyOf(free(f, name+".direction", n, 1)))
		}
	case "symmetric":
		return func(f *Frame[T], name string, n, _ int) arith.Matrix[T] {
			a := f.copyOf(free(f, name+".upper", n, n))
			for i := range n {
				for j := range i {
					a.Set(i, j, a.At(j, i))
				}
			}
			return a
		}
	case "psd", "pd":
		definite := step.Source.Name == "pd"
		return func(f *Frame[T], name string, n, _ int) arith.Matrix[T] {
			g := free(f, name+".factor", n, n)
			a := f.product(g, g.TransposeInto(f.alloc(n, n)))
			if definite {
				name += ".shift"
				_, shift := f.real(name, 1, positives, func() []float64 { return []float64{f.inputs.Case.Positive(name, leastShift, greatestShift)} })
				for i := range n {
					a.Set(i, i, p.Add(a.At(i, i), shift[0]))
				}
			}
			return a
		}
	case "orthogonal":
		return func(f *Frame[T], name string, n, _ int) arith.Matrix[T] {
			mirrors := free(f, name+".mirrors", n, n)
			name += ".sign"
			sign := f.inputs.number(name, func() float64 { return float64(f.inputs.Case.Each(name, 1, -1)) })
			return f.reflections(mirrors, p.Float(sign))
		}
	}
	return p.numbers(step)
}

// normalised scales a vector to length 1 in place. The zero vector, to which every input shrinks, becomes (1, 0, …).
func (f *Frame[T]) normalised(v arith.Matrix[T]) arith.Matrix[T] {
	p := f.program
	length := p.Norm(v.Data)
	if p.Sign(length) == 0 {
		v.Data[0] = p.One
		return v
	}
	for i, x := range v.Data {
		v.Data[i] = p.Quo(x, length)
	}
	return v
}

// reflections returns diag(sign, 1, …) times the reflection in each row of mirrors that is not zero. It is rational.
func (f *Frame[T]) reflections(mirrors arith.Matrix[T], sign T) arith.Matrix[T] {
	p, q := f.program, f.identity(mirrors.Rows)
	q.Data[0] = sign
	for k := range mirrors.Rows {
		v := mirrors.Row(k)
		half := p.Mul(p.Half, p.Dot(v, v))
		for i := 0; i < q.Rows && p.Sign(half) != 0; i++ {
			row := q.Row(i)
			along := p.Quo(p.Dot(row, v), half)
			for j := range row {
				row[j] = p.Sub(row[j], p.Mul(along, v[j]))
			}
		}
	}
	return q
}

// numbers compiles a domain of scalars, for one of them or for an array.
func (p *Program[T]) numbers(step *checker.Step) drawer[T] {
	if step.Source.Name == "range" {
		lo, hi := p.count(step.Source.Args[0]), p.count(step.Source.Args[1])
		return func(f *Frame[T], name string, rows, cols int) arith.Matrix[T] {
			return arith.Matrix[T]{Rows: rows, Cols: cols, Data: p.Floats(f.inputs.integers(name, step.Shape, entriesOf(rows, cols), lo(f), hi(f)))}
		}
	}
	args := each(step.Source.Args, p.number)
	if step.Source.Name == "set" {
		return p.members(step, args)
	}
	return func(f *Frame[T], name string, rows, cols int) arith.Matrix[T] {
		out := f.alloc(rows, cols)
		bounds, exact := allReals, [2]T{}
		if step.Source.Name == "positive" {
			bounds = positives
		}
		for i, arg := range args {
			exact[i] = arg(f)
			bounds[i] = p.Float64(exact[i])
			arith.Reach(math.Abs(bounds[i]) < math.Inf(1), arith.Overflow)
		}
		drawn, values := f.real(name, entriesOf(rows, cols), bounds, func() []float64 { return f.inputs.reals(name, step, len(out.Data), bounds) })
		for k, x := range drawn {
			out.Data[k] = values[k]
			for i := range args {
				if x == bounds[i] { // 0.1 in float64 lies outside real(0, 1/10)
					out.Data[k], f.inputs.OnBoundary = exact[i], true
				}
			}
		}
		return out
	}
}

// members compiles {a, b, c}. The factor is a position in the list, unless all are whole constants.
func (p *Program[T]) members(step *checker.Step, members []numberCode[T]) drawer[T] {
	var whole []int
	for _, arg := range step.Source.Args {
		if arg.Op == checker.Constant && arg.Value.IsInt() && arg.Value.Num().BitLen() <= 53 {
			whole = append(whole, int(arg.Value.Num().Int64()))
		}
	}
	return func(f *Frame[T], name string, rows, cols int) arith.Matrix[T] {
		out, in := f.alloc(rows, cols), f.inputs
		if step.Shape.Scalar() && len(whole) == len(members) {
			out.Data[0] = p.Float(in.number(name, func() float64 { return float64(in.Case.Each(name, whole...)) }))
			return out
		}
		for k, position := range in.integers(name+".choice", step.Shape, len(out.Data), 1, len(members)) {
			out.Data[k] = members[int(position)-1](f)
		}
		return out
	}
}

func (in *Inputs) integers(name string, shape checker.Shape, count, lo, hi int) []float64 {
	return in.factor(name, count, func() []float64 {
		if shape.Scalar() {
			return []float64{float64(in.Case.Int(name, lo, hi))}
		}
		values := make([]float64, count)
		for i, n := range in.Case.Ints(name, count, lo, hi) {
			values[i] = float64(n)
		}
		return values
	})
}

func (in *Inputs) reals(name string, step *checker.Step, count int, bounds [2]float64) []float64 {
	switch positive := step.Source.Name == "positive"; {
	case positive && step.Shape.Scalar():
		return []float64{in.Case.Positive(name, leastPositive, greatestPositive)}
	case positive:
		return in.Case.Positives(name, count, leastPositive, greatestPositive)
	case step.Shape.Scalar():
		return []float64{in.Case.Real(name, bounds[0], bounds[1])}
	}
	return in.Case.Reals(name, count, bounds[0], bounds[1])
}
