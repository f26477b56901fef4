package generators

import (
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/class"
	members "github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Function is a member of a class of functions on ℝⁿ. A counterexample shows it as a formula. It is not for concurrent use.
type Function struct{ member *class.Function[float64] }

// At returns its value.
func (f Function) At(x ...float64) float64 { return f.member.At(x) }

// Gradient is, at a kink, that of one of the pieces which meet there: for a convex function, a subgradient.
func (f Function) Gradient(x ...float64) []float64 { return f.member.Gradient(x) }

// Extremum is a minimiser, or the maximiser of a concave function. The class must have asked for one.
func (f Function) Extremum() []float64 { return f.member.Extremum() }

// Convexity narrows the convex functions. A constant that is 0 asks for nothing.
type Convexity struct {
	// The gradient is Lipschitz with the constant Smooth, and the function itself with Lipschitz. Strong is its least curvature.
	Smooth, Strong, Lipschitz float64
	// Extremum keeps to the functions that have one.
	Extremum bool
}

func (k Convexity) constants() class.Convexity[float64] {
	return class.Convexity[float64]{Smooth: unlessZero(k.Smooth), Strong: unlessZero(k.Strong), Lipschitz: unlessZero(k.Lipschitz)}
}

func unlessZero(x float64) *float64 {
	if x == 0 {
		return nil
	}
	return &x
}

// Convex draws a convex function: a quadratic, a norm or Huber's function, or a few pieces that can agree with any other at a few points.
// An empty class discards the case.
func Convex(c *oracles.Case, name string, n int, k Convexity) Function {
	defer members.LeaveUndefined(c)
	return shownFunction(c, name, class.Convex(member(c, name), functions(c, n, k.Extremum), k.constants()))
}

// Concave draws the negative of a [Convex] function.
func Concave(c *oracles.Case, name string, n int, k Convexity) Function {
	defer members.LeaveUndefined(c)
	return shownFunction(c, name, class.Concave(member(c, name), functions(c, n, k.Extremum), k.constants()))
}

// Smooth draws a function whose gradient is Lipschitz with that constant. It has a minimiser if that is asked for.
func Smooth(c *oracles.Case, name string, n int, constant float64, minimiser bool) Function {
	defer members.LeaveUndefined(c)
	return shownFunction(c, name, class.Smooth(member(c, name), functions(c, n, minimiser), constant))
}

// Lipschitz draws a function with that constant.
func Lipschitz(c *oracles.Case, name string, n int, constant float64) Function {
	defer members.LeaveUndefined(c)
	return shownFunction(c, name, class.Lipschitz(member(c, name), functions(c, n, false), constant))
}

// Holder draws a function with |f(x) − f(y)| ≤ constant·‖x − y‖^exponent, for an exponent above 0 and at most 1.
func Holder(c *oracles.Case, name string, n int, exponent, constant float64) Function {
	defer members.LeaveUndefined(c)
	return shownFunction(c, name, class.Holder(member(c, name), functions(c, n, false), exponent, constant))
}

// Increasing draws a function of one number that never falls. It may jump.
func Increasing(c *oracles.Case, name string) Function {
	return shownFunction(c, name, class.Increasing(member(c, name), isSampled(c)))
}

func member(c *oracles.Case, name string) members.Member[float64] {
	return members.InFloat64(c, name, 1, 1)
}

// isSampled reports whether the judge would miss what is rare or tiny in a member.
func isSampled(c *oracles.Case) bool { return (*draw.Case)(c).IsSampled() }

func functions(c *oracles.Case, n int, extremum bool) class.Functions {
	return class.Functions{Dimension: n, Extremum: extremum, Moderate: isSampled(c)}
}

func showInWords(c *oracles.Case, name string, inWords func([]float64) string, table []float64) {
	if (*draw.Case)(c).Showing() {
		c.Show(name, evidence.Text(inWords(table)))
	}
}

func shownFunction(c *oracles.Case, name string, f *class.Function[float64]) Function {
	showInWords(c, name, class.FunctionInWords, f.Table())
	return Function{f}
}

// A BoundedKernel is positive semidefinite, and at most 1 on the diagonal.
type BoundedKernel struct{ member *class.Kernel[float64] }

// AnyKernel draws one on ℝᵈ: white, Gaussian or Laplace, or with features in the unit ball. For kernels of inner products see [Kernel].
func AnyKernel(c *oracles.Case, name string, d int) BoundedKernel {
	k := class.Kernels(member(c, name), d, isSampled(c))
	showInWords(c, name, class.KernelInWords, k.Table())
	return BoundedKernel{k}
}

// At returns its value.
func (k BoundedKernel) At(x, y []float64) float64 { return k.member.At(x, y) }

// Gram returns its values between the rows of two matrices.
func (k BoundedKernel) Gram(x, y *mat.Dense) *mat.Dense {
	gram := arith.NewMatrix[float64](x.RawMatrix().Rows, y.RawMatrix().Rows)
	for i := range gram.Data {
		gram.Data[i] = k.At(x.RawRowView(i/gram.Cols), y.RawRowView(i%gram.Cols))
	}
	return arith.Dense(gram)
}
