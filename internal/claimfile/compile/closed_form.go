package compile

import (
	"cmp"
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/precise"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// quantity is the left side of a limit, or the ratio of the sides of a rate.
func quantity[T any](q *sequence, al *arith.Algebra[T], f *eval.Frame[T], size int) T {
	if f.Grow(size); q.Form == tree.Rate {
		return al.Quo(f.Side(0).Data[0], al.Abs(f.Side(1).Data[0]))
	}
	return f.Side(0).Data[0]
}

// measure evaluates at high precision, and puts a value beyond reach that would leave the judge no room to multiply it.
func (q *sequence) measure(size int, value func(*eval.Program[precise.Number], *eval.Frame[precise.Number]) precise.Number) float64 {
	const extreme = 660 // binary orders of magnitude
	first := nanoseconds(ladderOperation * q.work(size).Operations)
	budget := &precise.Budget{Limit: q.patience(first)}
	if q.iterates() { // more digits seldom rescue a long iteration, and fractions make it very slow
		budget.Limit = leastPatience + 2*first
	}
	mantissa, exponent, doubt := precise.Measure(budget, func(ar *precise.Arithmetic) precise.Number {
		p, f := q.precisely(ar)
		return value(p, f.Start())
	})
	// The ladder ends where the value is lost in the error of a quadrature.
	scale := math.Abs(math.Ldexp(mantissa, exponent))
	if doubt > 0 && q.Form == tree.Limit && q.Infinite == 0 {
		scale = max(scale, cmp.Or(math.Abs(q.frame.Side(1).Data[0]), scaleOfZero))
	}
	arith.Reach(doubt <= mostDoubt*scale, arith.Imprecise)
	if exponent < -extreme && q.Form == tree.Limit {
		return 0
	}
	arith.Reach(-extreme <= exponent && exponent <= extreme, arith.Overflow)
	return math.Ldexp(mantissa, exponent)
}

func (q *sequence) exactlyAt(size int) float64 {
	return q.measure(size, func(p *eval.Program[precise.Number], f *eval.Frame[precise.Number]) precise.Number {
		return quantity(q, p.Algebra, f, size)
	})
}

func (q *sequence) pricePrecisely() {
	q.price(func(_ int, work cost.Work) float64 {
		return 20_000 + ladderOperation*work.Operations + work.Computing
	})
}

// exactly returns a quantity with no randomness. Remainders cancel, so it is found in high precision, unless that
// would keep the ladder short and float64 is seen to be enough.
func (q *sequence) exactly() func(size int) float64 {
	q.To = q.ladderTop()
	q.pricePrecisely()
	at := q.exactlyAt
	q.begin(func(size int) { at(size) })
	defined := func(size int) bool { return arith.Try(func() { at(q.admitted(size)) }) == nil }
	reach := q.From
	for stride := 4; reach < q.To && q.Cost(min(stride*reach, q.To)) < probeBudget; stride = min(2*stride, 512) {
		next := min(stride*reach, q.To)
		if defined(next) {
			reach = next
			continue
		}
		// The ladder ends where the arithmetic does.
		for next-reach > max(reach/8, 1) {
			if middle := int(math.Sqrt(float64(reach)*float64(next)) + 0.5); middle > reach && defined(middle) {
				reach = middle
			} else {
				next = middle
			}
		}
		q.To = reach
		arith.Reach(reach >= q.From+leastSize, "the ladder ends where it starts")
	}
	if reach < q.To && q.doubleIsEnough(reach) {
		at = q.roughly
		q.price(func(_ int, work cost.Work) float64 { return work.Nanoseconds })
		if q.isNumerical() || q.iterates() {
			q.endWhileAccurate(reach)
		}
	}
	at = q.withExceptions(at)
	return func(size int) float64 {
		defer domain.LeaveUndefined(q.c)
		return at(q.admitted(size))
	}
}

func (q *sequence) roughly(size int) float64 {
	return finite(quantity(q, arith.Float64, q.frame, size))
}

func (q *sequence) iterates() bool {
	return !q.isNumerical() && q.contains(func(e *tree.Expr) bool { return e.Op == tree.Term })
}

// endWhileAccurate ends the ladder of an iteration or a numerical operation near the last size at which float64 is seen to agree
// with a higher precision. An iteration that converges loses its digits at a steady rate, so twice the size has the square of the loss.
func (q *sequence) endWhileAccurate(from int) {
	const longest, stride, halfRange = 1 << 22, 8, 140
	top, accurate, tolerance := longest, from, max(doubleAccuracy, q.Accuracy/stride)
	for top > from && q.work(top).Operations > checkedOperations {
		top /= 2
	}
	sizes := []int{top}
	for q.iterates() && sizes[0] > stride*from {
		sizes = slices.Insert(sizes, 0, sizes[0]/stride)
	}
	for len(sizes) > 0 {
		size, loss := sizes[0], math.Inf(1)
		_ = arith.Try(func() { // with no value all is lost
			if rough := q.roughly(q.admitted(size)); rough != 0 {
				loss = math.Abs(q.exactlyAt(q.admitted(size))/rough - 1)
			}
		})
		switch sizes = sizes[1:]; {
		case loss < tolerance && q.iterates() && math.Abs(math.Log10(math.Abs(q.frame.Side(0).Data[0]))) < halfRange:
			accurate, q.Accuracy = 2*size, max(loss*loss, 1e-28)/float.Epsilon*stride
		case loss < tolerance:
			accurate = size
		case q.iterates():
			sizes = nil
		case size > stride*from: // each check costs the same, so they start at the top
			sizes = []int{size / stride}
		}
	}
	q.To = min(q.To, max(accurate, from))
}

// doubleIsEnough reports whether float64 is accurate at a size, and stays within its range well beyond it.
func (q *sequence) doubleIsEnough(size int) (enough bool) {
	const beyond = 16
	undefined := arith.Try(func() {
		x := q.exactlyAt(size)
		enough = math.Abs(q.roughly(size)-x) < max(doubleAccuracy, q.Accuracy)*math.Abs(x)
		if far := min(beyond*size, largestSize); enough && nanoseconds(q.work(far).Nanoseconds) < probeBudget {
			enough = q.roughly(far) != 0
		}
	})
	return undefined == nil && enough
}
