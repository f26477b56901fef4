package oracles

import (
	"cmp"
	"errors"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

// Identity checks that two numbers are equal up to rounding.
func Identity(sides func(c *Case) (left, right float64)) Check {
	return newCheck(KindIdentity, Exact, numbers(Equal, sides))
}

// MatrixIdentity checks that two matrices or vectors have the same shape and are equal up to rounding.
func MatrixIdentity(sides func(c *Case) (left, right mat.Matrix)) Check {
	return newCheck(KindIdentity, Exact, matrices(Equal, sides))
}

// Inequality checks that left ≤ right, and climbs toward the tightest case.
func Inequality(sides func(c *Case) (left, right float64)) Check {
	return newCheck(KindInequality, Exact, numbers(AtMost, sides))
}

// Loewner checks that right − left is positive semidefinite.
func Loewner(sides func(c *Case) (left, right mat.Matrix)) Check {
	return newCheck(KindInequality, Exact, matrices(LoewnerAtMost, sides))
}

// Integral checks an expectation that is computed by enumeration or quadrature against its formula.
func Integral(sides func(c *Case) (mean, formula float64)) Check {
	return newCheck(KindExpectation, Exact, numbers(Equal, sides))
}

// MatrixIntegral is [Integral] for matrices.
func MatrixIntegral(sides func(c *Case) (mean, formula mat.Matrix)) Check {
	return newCheck(KindExpectation, Exact, matrices(Equal, sides))
}

// IntegralBound checks that an expectation computed by enumeration or quadrature is at most its bound.
func IntegralBound(sides func(c *Case) (mean, bound float64)) Check {
	return newCheck(KindExpectation, Exact, numbers(AtMost, sides))
}

// A Comparison is the general form of the exact checks.
type Comparison struct {
	Relation Relation
	Sides    func(c *Case) (left, right Value)
	// Precise, if not nil, draws the same inputs as Sides and evaluates in higher precision. It decides
	// every suspected violation, and also sees a sample of the other cases, in which rounding could hide one.
	// It may discard a case.
	Precise func(c *Case) Precise
	// Kind, if not empty, replaces identity or inequality, for an expectation or a probability that is computed exactly.
	Kind Kind
	// Climb, if above 1, multiplies the evaluations with which a bound climbs. Many inputs need long runs.
	Climb int
	// Guided makes an identity climb as well, by what Sides tells [Case.Guide]. It is for a condition that is claimed to be 1.
	Guided bool
	// Accuracy, if not 0, is the relative error of Sides beyond rounding, such as that of a quadrature.
	Accuracy float64
	// Moderate keeps unbounded inputs to their usual sizes, although there is a Precise.
	Moderate bool
	// Landmarks are numbers that the statement singles out. Now and then an input is drawn at one.
	Landmarks []float64
	// LeastCases is the number of cases below which a search has seen too little to say that the claim holds.
	LeastCases int
}

// Precise is an evaluation in exact or high-precision arithmetic.
type Precise struct {
	Left, Right Value
	// Excess is computed before rounding: the largest |left − right| for Equal, left − right for AtMost and Below,
	// right − left for AtLeast and Above, and the largest eigenvalue of left − right for LoewnerAtMost.
	Excess float64
	// Error bounds the error of Excess. It is 0 in exact arithmetic.
	Error float64
	// Arithmetic is its name: "exact rational", "256-bit".
	Arithmetic string
	// Note says what the sides are, where they are not those of the statement.
	Note string
	// Declined says that the case is too large, and leaves it to the measured rounding. A larger case is worth
	// the time if it is being recorded for a reader (see [Case.Showing]).
	Declined bool
}

// Compare checks a [Comparison].
func Compare(comparison Comparison) Check {
	kind := KindInequality
	if comparison.Relation == Equal {
		kind = KindIdentity
	}
	return newCheck(cmp.Or(comparison.Kind, kind), Exact, &comparison)
}

func numbers(relation Relation, sides func(*Case) (float64, float64)) *Comparison {
	return &Comparison{Relation: relation, Sides: func(c *Case) (Value, Value) {
		left, right := sides(c)
		return Number(left), Number(right)
	}}
}

func matrices(relation Relation, sides func(*Case) (mat.Matrix, mat.Matrix)) *Comparison {
	return &Comparison{Relation: relation, Sides: func(c *Case) (Value, Value) {
		left, right := sides(c)
		return Matrix(left), Matrix(right)
	}}
}

// An evaluation is both sides of a comparison on one case.
type evaluation struct {
	*Case
	met         bool
	err         error
	left, right Value
	// excess is by how much the relation is violated, and scale the largest entry of either side.
	excess, scale float64
	// settled says that all of these now come from the precise evaluation.
	settled bool
}

func (e *evaluation) usable() bool { return e.met && e.err == nil }

// margin is the relative excess: positive for a violation, and minus the slack otherwise.
func (e *evaluation) margin() float64 {
	if e.guide != nil && e.excess <= 0 {
		return *e.guide
	}
	if e.scale == 0 {
		return math.Copysign(min(1, math.Abs(e.excess)/epsilon), e.excess)
	}
	return e.excess / e.scale
}

var errNotFinite = errors.New("a side is NaN or has overflowed")

func (q *Comparison) evaluate(r *run, o origin) *evaluation {
	e := &evaluation{}
	e.Case, e.met, e.err = r.attempt(o, func(c *Case) { e.left, e.right = q.Sides(c) })
	if e.usable() && (!e.left.finite() || !e.right.finite()) && q.Precise != nil {
		e.met, e.err = e.again().play(func(c *Case) {
			if p := q.Precise(c); !p.Declined {
				e.left, e.right = p.Left, p.Right
			}
		})
	}
	if e.usable() && (!e.left.finite() || !e.right.finite()) {
		e.err = errNotFinite
	}
	if e.usable() {
		e.scale = max(largest(e.left.Data), largest(e.right.Data))
		e.excess = r.Mutation.worsen(q.Relation, excess(q.Relation, e.left, e.right), e.scale)
	}
	return e
}

// again returns a new case with the same inputs.
func (c *Case) again() *Case {
	return c.run.newCase(origin{given: inputsOf(c.drawn), showing: c.Showing(), solved: c.origin.solved})
}

func excess(relation Relation, left, right Value) float64 {
	switch {
	case len(left.Data) != len(right.Data) || max(left.Cols, 1) != max(right.Cols, 1):
		return max(1, largest(left.Data), largest(right.Data))
	case relation == Equal:
		return distance(left.Data, right.Data)
	case relation == LoewnerAtMost && len(left.Data) > 1:
		return largestEigenvalueOfDifference(left, right)
	}
	worst := math.Inf(-1)
	for i := range left.Data {
		worst = max(worst, relation.direction()*(left.Data[i]-right.Data[i]))
	}
	return worst
}

func largestEigenvalueOfDifference(left, right Value) float64 {
	n := left.Rows
	// gonum's own rescaling panics on entries near the ends of the range, so none are left there.
	unit := cmp.Or(distance(left.Data, right.Data), 1)
	difference := mat.NewSymDense(n, nil)
	for i := range n {
		for j := i; j < n; j++ {
			if x := ((left.Data[i*n+j]-right.Data[i*n+j])/unit + (left.Data[j*n+i]-right.Data[j*n+i])/unit) / 2; math.Abs(x) > epsilon*epsilon {
				difference.SetSym(i, j, x)
			}
		}
	}
	var eigen mat.EigenSym
	if !eigen.Factorize(difference, false) {
		panic("the eigenvalues of the difference did not converge")
	}
	return unit * floats.Max(eigen.RawValues())
}

// largest is the greatest absolute value. It is on the path of every case, and five times faster than floats.Norm.
func largest(xs []float64) (greatest float64) {
	for _, x := range xs {
		greatest = max(greatest, math.Abs(x))
	}
	return greatest
}

func distance(xs, ys []float64) float64 { return floats.Distance(xs, ys, math.Inf(1)) }

func (q *Comparison) rehearse(c *Case) { q.Sides(c) }
