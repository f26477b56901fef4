package eval

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
)

// numberFunction returns nil for a function whose value is a matrix.
func (p *Program[T]) numberFunction(e *checker.Expr) numberCode[T] {
	switch e.Name {
	case "pi":
		pi := p.Pi()
		return func(*Frame[T]) T { return pi }
	case "entry":
		return p.entry(e)
	case "leastform":
		a, b := p.matrix(e.Args[0]), p.matrix(e.Args[1])
		return func(f *Frame[T]) T {
			x, y := a(f), b(f)
			requireSameShape(square(x), y)
			return p.LeastForm(x, y)
		}
	case "mod":
		a, b := p.number(e.Args[0]), p.number(e.Args[1])
		return func(f *Frame[T]) T { return p.Mod(a(f), b(f)) }
	case "binomial":
		a, b := p.number(e.Args[0]), p.number(e.Args[1])
		return func(f *Frame[T]) T { return p.Binomial(a(f), b(f), f.spend) }
	case "harmonics", "stieltjes", "dstieltjes":
		return p.fieldNumber(e)
	case "sum":
		entries, ar := p.entries(e.Args[0]), p.Arithmetic
		return func(f *Frame[T]) T { return ar.Sum(entries(f)) }
	case "sumsq":
		entries, ar := p.entries(e.Args[0]), p.Arithmetic
		return func(f *Frame[T]) T {
			xs := entries(f)
			return ar.Dot(xs, xs)
		}
	case "fro":
		entries := p.entries(e.Args[0])
		return func(f *Frame[T]) T { return p.Norm(entries(f)) }
	}
	reduce := p.reduction(e.Name)
	if reduce == nil {
		return nil
	}
	a := p.matrix(e.Args[0])
	return func(f *Frame[T]) T { return reduce(a(f)) }
}

// reduction returns a function from one matrix to a number, or nil if there is none of that name.
func (p *Program[T]) reduction(name string) func(arith.Matrix[T]) T {
	switch name {
	case "prod", "min", "max":
		op := p.folding(name)
		return func(a arith.Matrix[T]) T {
			if name == "prod" && len(a.Data) == 0 {
				return p.One
			}
			x := nonEmpty(a).Data[0]
			for _, y := range a.Data[1:] {
				x = op(x, y)
			}
			return x
		}
	case "tr":
		return func(a arith.Matrix[T]) T {
			sum := p.Zero
			for i := range square(a).Rows {
				sum = p.Add(sum, a.At(i, i))
			}
			return sum
		}
	case "det":
		return func(a arith.Matrix[T]) T { return p.Determinant(square(a)) }
	case "logdet":
		return func(a arith.Matrix[T]) T { return p.LogDeterminant(square(a)) }
	case "rank":
		return func(a arith.Matrix[T]) T { return p.Int(p.Rank(nonEmpty(a))) }
	case "opnorm":
		return func(a arith.Matrix[T]) T { return p.OperatorNorm(nonEmpty(a)) }
	}
	return nil
}

func (p *Program[T]) folding(name string) func(T, T) T {
	switch name {
	case "sum", "mean":
		name = "+"
	case "prod":
		name = "*"
	}
	return p.binary(name)
}

// transformation returns a function from one matrix to another, or nil if there is none of that name.
func (p *Program[T]) transformation(name string) func(*Frame[T], arith.Matrix[T]) arith.Matrix[T] {
	type matrix = arith.Matrix[T]
	ofSquare := func(op func(matrix) matrix) func(*Frame[T], matrix) matrix {
		return func(_ *Frame[T], a matrix) matrix { return op(square(a)) }
	}
	switch name {
	case "inv":
		return ofSquare(p.Inverse)
	case "expm":
		return ofSquare(p.Expm)
	case "logm":
		return ofSquare(p.Logm)
	case "sqrtm":
		return ofSquare(p.Sqrtm)
	case "eigvals":
		return ofSquare(func(a matrix) matrix { return arith.Column(p.Eigenvalues(a)) })
	case "svdvals":
		return func(_ *Frame[T], a matrix) matrix { return arith.Column(p.SingularValues(nonEmpty(a))) }
	case "pinv":
		return func(_ *Frame[T], a matrix) matrix { return p.PseudoInverse(nonEmpty(a)) }
	case "sort":
		return func(f *Frame[T], a matrix) matrix {
			a = f.copyOf(a)
			slices.SortFunc(a.Data, func(x, y T) int { return p.Sign(p.Sub(x, y)) })
			return a
		}
	case "transpose":
		return func(f *Frame[T], a matrix) matrix {
			if a.Rows == 1 || a.Cols == 1 {
				return matrix{Rows: a.Cols, Cols: a.Rows, Data: a.Data}
			}
			return a.TransposeInto(f.alloc(a.Cols, a.Rows))
		}
	case "diagonal":
		return func(f *Frame[T], a matrix) matrix {
			out := f.alloc(min(a.Rows, a.Cols), 1)
			for i := range out.Data {
				out.Data[i] = a.At(i, i)
			}
			return out
		}
	case "diagonal matrix":
		return func(f *Frame[T], a matrix) matrix {
			out := f.zeros(len(a.Data), len(a.Data))
			for i, x := range a.Data {
				out.Set(i, i, x)
			}
			return out
		}
	}
	return nil
}

func (p *Program[T]) matrixFunction(e *checker.Expr) matrixCode[T] {
	switch e.Name {
	case "I":
		n := p.count(e.Args[0])
		return func(f *Frame[T]) arith.Matrix[T] { return f.identity(n(f)) }
	case "fill":
		value, rows, cols := p.number(e.Args[0]), p.count(e.Args[1]), p.count(e.Args[2])
		return func(f *Frame[T]) arith.Matrix[T] {
			x, out := value(f), f.alloc(rows(f), cols(f))
			for i := range out.Data {
				out.Data[i] = x
			}
			return out
		}
	case "product":
		a, b := p.matrix(e.Args[0]), p.matrix(e.Args[1])
		return func(f *Frame[T]) arith.Matrix[T] { return f.product(a(f), b(f)) }
	case "power":
		a, exponent := p.matrix(e.Args[0]), p.number(e.Args[1])
		return func(f *Frame[T]) arith.Matrix[T] { return p.MatrixPower(square(a(f)), exponent(f)) }
	case "kron":
		a, b := p.matrix(e.Args[0]), p.matrix(e.Args[1])
		return func(f *Frame[T]) arith.Matrix[T] { return f.kronecker(a(f), b(f)) }
	case "block":
		return p.block(e)
	case "above", "beside":
		return p.joined(e)
	case "gegenbauer":
		return p.gegenbauer(e)
	}
	a, transform := p.matrix(e.Args[0]), p.transformation(e.Name)
	return func(f *Frame[T]) arith.Matrix[T] { return transform(f, a(f)) }
}

func (f *Frame[T]) identity(n int) arith.Matrix[T] {
	out := f.zeros(n, n)
	for i := range n {
		out.Set(i, i, f.program.One)
	}
	return out
}

func (f *Frame[T]) product(a, b arith.Matrix[T]) arith.Matrix[T] {
	arith.Require(a.Cols == b.Rows, shapesDiffer)
	if len(a.Data) == 0 || len(b.Data) == 0 {
		return f.zeros(a.Rows, b.Cols)
	}
	out := f.alloc(a.Rows, b.Cols)
	f.program.Product(out, a, b)
	return out
}

func (f *Frame[T]) kronecker(a, b arith.Matrix[T]) arith.Matrix[T] {
	out := f.alloc(a.Rows*b.Rows, a.Cols*b.Cols)
	for i := range out.Rows {
		for j := range out.Cols {
			out.Set(i, j, f.program.Mul(a.At(i/b.Rows, j/b.Cols), b.At(i%b.Rows, j%b.Cols)))
		}
	}
	return out
}
