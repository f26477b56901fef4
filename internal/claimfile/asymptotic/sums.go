package asymptotic

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

const (
	// sumTerms is how many terms of a sum's expansion are found, and seriesTerms what the series must keep for that.
	sumTerms, seriesTerms = 6, 12
	// The constant of a sum is found from a partial sum, of a length within these.
	shortestPartialSum, longestPartialSum = 128, 8192
)

// Series returns the sum of term(k) for k from first to last, which tends to infinity.
// It is a constant, plus an antidifference that is found term by term, plus a bounded multiple of the next term.
func (s *Arithmetic) Series(term func(k *Function) *Function, first int, last *Function, regular int) *Function {
	arith.Reach(s.terms >= seriesTerms, moreTerms)
	arith.Reach(s.direction(last) > 0, notExpandable)
	var expansion, next *Function
	for found, rest := 0, term(s.Size()); ; found++ {
		l := s.leading(rest)
		if l.factor == nil {
			next = nil
			break
		}
		var difference *Function
		if next, difference = s.antidifference(l.monomial(s)); found == sumTerms || !l.factor.isConstant() {
			break
		}
		expansion, rest = s.Add(expansion, s.Mul(l.factor, next)), s.Sub(rest, s.Mul(l.factor, difference))
	}
	total := s.Add(expansion, s.Mul(s.Bounded(), next))
	if s.leading(next).trend(s) < 0 {
		total = s.Add(total, s.constantOfSum(term, first, max(shortestPartialSum, 8*max(regular, first)), expansion, next))
	}
	return s.substituted(total, last)
}

// antidifference returns a function g and g(n) − g(n − 1), whose leading term is the monomial m.
func (s *Arithmetic) antidifference(m *Function) (g, difference *Function) {
	previous := func(x *Function) *Function { return s.substituted(x, s.Sub(s.Size(), s.one)) }
	// g is m times the number of terms that matter: 1/(the relative step of m), or else n, n·log n, n·log n·log log n.
	var lengths []*Function
	if step := s.Sub(s.one, s.Quo(previous(m), m)); s.leading(step).trend(s) > 0 {
		lengths = append(lengths, s.Quo(s.substituted(m, s.Add(s.Size(), s.one)), m))
	} else if !s.isZero(step) {
		lengths = append(lengths, s.Quo(s.one, step))
	}
	const deepest = 4
	length, log := (*Function)(nil), s.Size()
	for i := range deepest + 1 {
		if i >= len(lengths) {
			if length == nil {
				length = log
			} else {
				log = s.log(log)
				length = s.Mul(length, log)
			}
			lengths = append(lengths, length)
		}
		g = s.leading(s.Mul(m, lengths[i])).monomial(s)
		difference = s.Sub(g, previous(g))
		if ratio := s.leading(s.Quo(difference, m)); ratio.trend(s) == 0 {
			return s.Quo(g, ratio.factor), s.Quo(difference, ratio.factor)
		}
	}
	panic(arith.Undefined{Reason: notExpandable, Cause: arith.Beyond})
}

// constantOfSum compares partial sums of two lengths with the expansion, whose error goes as next.
func (s *Arithmetic) constantOfSum(term func(k *Function) *Function, first, length int, expansion, next *Function) (c *Function) {
	if length > longestPartialSum {
		return s.Bounded()
	}
	var partial, early number
	var doubt float64
	s.ar.Unrecorded(func() {
		for k := first; k <= length; k++ {
			x := term(s.Float(float64(k)))
			arith.Reach(x.isConstant(), notExpandable)
			if partial = s.ar.Add(partial, x.number()); k == length/2 {
				early = s.ar.Sub(partial, s.atSize(expansion, k))
			}
		}
		partial = s.ar.Sub(partial, s.atSize(expansion, length))
		const safety = 8
		if doubt = safety * math.Abs(s.ar.Float64(s.ar.Sub(partial, early))); next != nil {
			fall := s.ar.Float64(s.ar.Quo(s.atSize(next, length/2), s.atSize(next, length)))
			doubt /= min(math.Abs(fall-1), 1)
		}
	})
	const sharp, usable = 1e-8, 1e-2
	switch value := s.ar.Float64(partial); {
	case doubt == 0:
		return s.Constant(partial)
	case doubt < sharp*max(math.Abs(value), 1e-3):
		return s.Truncated(s.Constant(partial), s.Float(doubt))
	case doubt < usable*math.Abs(value):
		return between(value-doubt, value+doubt)
	}
	return s.Bounded()
}
