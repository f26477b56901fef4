package routine

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/fast"
)

// A Function of a matrix acts on the eigenvalues of a symmetric one. It may have a parameter.
type Function struct {
	ofNumber func(m core, x, parameter float64) float64
	ofMatrix func(m core, a matrix, parameter float64) matrix
	// entire says that it has a value everywhere, and not only at positive numbers.
	entire bool
}

// Functions are those of the language. The parameter of a power is its exponent, which must not be whole.
var Functions = map[tree.Function]Function{
	tree.Sqrtm: {
		ofNumber: func(m core, x, _ float64) float64 { return m.Root(x) },
		ofMatrix: func(m core, a matrix, _ float64) matrix { return m.Sqrtm(a) },
	},
	tree.Logm: {
		ofNumber: func(m core, x, _ float64) float64 { return m.Log(x) },
		ofMatrix: func(m core, a matrix, _ float64) matrix { return m.Logm(a) },
	},
	tree.Expm: {
		ofNumber: func(m core, x, _ float64) float64 { return m.Exp(x) },
		ofMatrix: func(m core, a matrix, _ float64) matrix { return m.Expm(a) },
		entire:   true,
	},
	tree.MatrixPower: {ofNumber: core.Power, ofMatrix: core.MatrixPower},
}

func functionCost(n float64) float64 { return cubic(5, 65, n) }

// Of is the function of a, with the parameter b.
func (f Function) Of() *Routine {
	return &Routine{
		Cost: func(a, _, _ extent) float64 { return functionCost(a.Rows) },
		Run:  func(m core, a, b, _ matrix) matrix { return f.of(m, a, b.Data[0]) },
	}
}

func (f Function) of(m core, a matrix, parameter float64) matrix {
	if isModerateAndSymmetric(m, machine.Square(a)) {
		if values, vectors, ok := eigenvectors(m, a); ok {
			out := product(m, scaledColumns(m, vectors, f.ofEach(m, values, parameter)), vectors, false, true)
			fast.Mirror(upper(out))
			return out
		}
	}
	return f.ofMatrix(m, a, parameter)
}

func (f Function) ofEach(m core, values []float64, parameter float64) []float64 {
	return m.Mapped(arith.Column(values), func(x float64) float64 { return f.ofNumber(m, x, parameter) }).Data
}

// Trace is that of the function of a, with the parameter b.
func (f Function) Trace() *Routine {
	return &Routine{Cost: Eigenvalues.Cost, Run: func(m core, a, b, _ matrix) matrix {
		if isModerateAndSymmetric(m, machine.Square(a)) {
			return m.Boxed(m.Sum(f.ofEach(m, eigenvalues(m, a).Data, b.Data[0])))
		}
		return m.Boxed(m.Trace(f.ofMatrix(m, a, b.Data[0])))
	}}
}

// Times is the function of a, with the parameter c, times the column b.
func (f Function) Times() *Routine {
	const from = 64 // the order
	return &Routine{
		// How many steps it takes depends on the spectrum, and it may have to give up.
		Cost: func(a, _, _ extent) float64 { return functionCost(a.Rows) / max(1, min(a.Rows/from, 4)) },
		Run: func(m core, a, v, c matrix) matrix {
			parameter, out := c.Data[0], m.Alloc(v.Rows, 1)
			of := func(x float64) float64 {
				if x <= 0 && !f.entire {
					return math.NaN()
				}
				return f.ofNumber(m, x, parameter)
			}
			if a.Rows >= from && a.Rows == v.Rows && isModerateAndSymmetric(m, a) && (f.entire || fast.Cholesky(upper(m.Copy(a)))) &&
				fast.FunctionTimes(out.Data, of, upper(a), v.Data, min(a.Rows/2+8, 200)) {
				return out
			}
			return product(m, f.of(m, a, parameter), v, false, false)
		},
	}
}
