// Package exact judges identities and inequalities: it measures rounding, climbs toward a violation, and shrinks it.
package exact

import (
	"cmp"
	"math"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// A Comparison is the judge of an identity or an inequality.
type Comparison struct {
	Relation evidence.Relation
	Sides    func(c *draw.Case) (left, right evidence.Value)
	// Precise, if not nil, draws the same inputs as Sides and evaluates in higher precision. It decides
	// every suspected violation, and also sees a sample of the other cases, in which rounding could hide one.
	// It may discard a case.
	Precise func(c *draw.Case) Precise
	// Climb, if above 1, multiplies the evaluations with which a bound climbs. Many inputs need long runs.
	Climb int
	// Kinked says that the tightest cases are likely to lie where many kinks meet, as for a worst-case function.
	Kinked bool
	// Guided makes an identity climb as well, by what Sides tells [Case.Guide]. It is for a condition that is claimed to be 1.
	Guided bool
	// Accuracy, if not 0, is the relative error of Sides beyond rounding, such as that of a quadrature.
	Accuracy float64
	// Moderate keeps unbounded inputs to their usual sizes, although there is a Precise.
	Moderate bool
	// Decades, if not 0, is the most powers of ten by which they go beyond those.
	Decades float64
	// Landmarks are numbers that the statement singles out. Now and then an input is drawn at one.
	Landmarks []float64
	// LeastCases is the number of cases below which a search has seen too little to say that the claim holds.
	LeastCases int
	// Open says that a range stands for an endless one, so that no enumeration is exhaustive.
	Open bool
	// Within, if not 0, is a relative accuracy that takes the place of the measured rounding.
	Within float64
	// Tested is not nil if the sides depend on code under test.
	Tested *Tested
}

// Precise is an evaluation in exact or high-precision arithmetic.
type Precise struct {
	Left, Right evidence.Value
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

// An evaluation is both sides of a comparison on one case.
type evaluation struct {
	*draw.Case
	met         bool
	err         error
	left, right evidence.Value
	// excess is by how much the relation is violated, and scale the largest entry of either side.
	excess, scale float64
	// settled says that all of these now come from the precise evaluation.
	settled bool
	// outputs are the values of the code under test, by their sites. typed is the evaluation in float64, once it has been settled.
	outputs map[int]evidence.Value
	typed   *evaluation
	// doubt is the error that is left in its settled sides.
	doubt float64
}

// isLike reports whether an evaluation is usable, with sides as long as those of another.
func (e *evaluation) isLike(other *evaluation) bool {
	return e.usable() && len(e.left.Data) == len(other.left.Data) && len(e.right.Data) == len(other.right.Data)
}

func (q *Comparison) isStrict() bool {
	return q.Relation == evidence.Below || q.Relation == evidence.Above
}

// calls reports whether the sides reach code through [draw.Case.Call].
func (q *Comparison) calls() bool { return q.Tested != nil && !q.Tested.Inline }

func (e *evaluation) usable() bool { return e.met && e.err == nil }

// margin is the relative excess: positive for a violation, and minus the slack otherwise.
func (e *evaluation) margin() float64 {
	if e.Nearness() != nil && e.excess <= 0 {
		return *e.Nearness()
	}
	if e.scale == 0 {
		return math.Copysign(min(1, math.Abs(e.excess)/float.Epsilon), e.excess)
	}
	return e.excess / e.scale
}

func (q *Comparison) evaluate(r *run.Run, o draw.Origin) *evaluation {
	e := &evaluation{}
	if q.calls() {
		o.Caller = e.holding(o.Caller)
	}
	e.Case, e.met, e.err = r.Attempt(o, func(c *draw.Case) {
		e.outputs = nil // the case may have been moved into its hypotheses
		e.left, e.right = q.Sides(c)
	})
	if e.usable() && (!e.left.Finite() || !e.right.Finite()) && q.Precise != nil {
		e.met, e.err = e.Again().Play(func(c *draw.Case) {
			if p := q.Precise(c); !p.Declined {
				e.left, e.right = p.Left, p.Right
			}
		})
	}
	if e.usable() && (!e.left.Finite() || !e.right.Finite()) {
		e.err = evidence.ErrNotFinite
	}
	if e.usable() {
		q.compare(r, e)
	}
	return e
}

func (q *Comparison) failureOf(e *evaluation) *evidence.Failure {
	return &evidence.Failure{Message: e.err.Error(), Inputs: draw.InputsOf(e.Drawn()), OfCode: q.Tested != nil}
}

func (q *Comparison) compare(r *run.Run, e *evaluation) {
	e.scale = max(float.Largest(e.left.Data), float.Largest(e.right.Data))
	e.excess = r.Mutation.Worsen(q.Relation, excess(q.Relation, e.left, e.right), e.scale)
}

func excess(relation evidence.Relation, left, right evidence.Value) float64 {
	switch {
	case len(left.Data) != len(right.Data) || max(left.Cols, 1) != max(right.Cols, 1):
		return max(1, float.Largest(left.Data), float.Largest(right.Data))
	case relation == evidence.Equal:
		return float.Distance(left.Data, right.Data)
	case relation == evidence.LoewnerAtMost && len(left.Data) > 1:
		return largestEigenvalueOfDifference(left, right)
	}
	worst := math.Inf(-1)
	for i := range left.Data {
		worst = max(worst, relation.Direction()*(left.Data[i]-right.Data[i]))
	}
	return worst
}

func largestEigenvalueOfDifference(left, right evidence.Value) float64 {
	n := left.Rows
	// gonum's own rescaling panics on entries near the ends of the range, so none are left there.
	unit := cmp.Or(float.Distance(left.Data, right.Data), 1)
	difference := mat.NewSymDense(n, nil)
	for i := range n {
		for j := i; j < n; j++ {
			if x := ((left.Data[i*n+j]-right.Data[i*n+j])/unit + (left.Data[j*n+i]-right.Data[j*n+i])/unit) / 2; math.Abs(x) > float.Epsilon*float.Epsilon {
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

func (q *Comparison) DrawInputs(c *draw.Case) {
	if q.Tested != nil && q.Tested.Inputs != nil {
		q.Tested.Inputs(c)
	} else {
		q.Sides(c)
	}
}
