package asymptotic

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// A series is in descending powers of one scale.
type series struct {
	terms []term
	// rest is the exponent from which on terms are missing, or nil if none are.
	rest *number
}

type term struct {
	exponent    number
	coefficient *Function
}

// in returns the series of x in a scale that is not below its own.
func (s *Arithmetic) in(top *scale, x *Function) series {
	switch {
	case x == nil:
		return series{}
	case x.top != top:
		return series{terms: []term{{coefficient: x}}}
	case x.expanded == nil:
		x.expanded = new(s.expand(x))
	}
	return *x.expanded
}

func (s *Arithmetic) expand(x *Function) series {
	switch x.kind {
	case sum:
		return s.added(s.in(x.top, x.a), s.in(x.top, x.b))
	case product:
		return s.multiplied(s.in(x.top, x.a), s.in(x.top, x.b))
	case tail:
		all := s.fromFirst(x.a)
		return series{all.terms[1:], all.rest}
	case composed:
		return s.compose(x)
	}
	return series{terms: []term{{x.value, s.one}}}
}

func (s *Arithmetic) larger(a, b *number) *number {
	if a == nil || b != nil && s.ar.Compare(*b, *a) > 0 {
		return b
	}
	return a
}

func (s *Arithmetic) added(a, b series) series {
	total := series{rest: s.larger(a.rest, b.rest)}
	for xs, ys := a.terms, b.terms; len(xs)+len(ys) > 0; {
		order := len(xs) - len(ys)
		if len(xs) > 0 && len(ys) > 0 {
			order = s.ar.Compare(xs[0].exponent, ys[0].exponent)
		}
		var next term
		switch {
		case order > 0:
			next, xs = xs[0], xs[1:]
		case order < 0:
			next, ys = ys[0], ys[1:]
		default:
			next, xs, ys = term{xs[0].exponent, s.Add(xs[0].coefficient, ys[0].coefficient)}, xs[1:], ys[1:]
		}
		switch {
		case total.rest != nil && s.ar.Compare(next.exponent, *total.rest) <= 0:
			return total
		case next.coefficient == nil:
		case len(total.terms) == s.terms:
			total.rest = &next.exponent
			return total
		default:
			total.terms = append(total.terms, next)
		}
	}
	return total
}

// highest is the exponent that nothing in the series exceeds, or nil for zero.
func (a series) highest() *number {
	if len(a.terms) > 0 {
		return &a.terms[0].exponent
	}
	return a.rest
}

func (s *Arithmetic) plus(a, b *number) *number {
	if a == nil || b == nil {
		return nil
	}
	return new(s.ar.Add(*a, *b))
}

func (s *Arithmetic) multiplied(a, b series) series {
	total := series{rest: s.larger(s.plus(a.highest(), b.rest), s.plus(b.highest(), a.rest))}
	for _, x := range a.terms {
		var row series
		for _, y := range b.terms {
			exponent := s.ar.Add(x.exponent, y.exponent)
			if total.rest != nil && s.ar.Compare(exponent, *total.rest) <= 0 {
				break
			}
			row.terms = append(row.terms, term{exponent, s.Mul(x.coefficient, y.coefficient)})
		}
		total = s.added(total, row)
	}
	return total
}

// compose expands f(a). If a is small only by a lower scale, f is expanded around that part of it.
func (s *Arithmetic) compose(x *Function) series {
	small, around := s.fromFirst(x.a), (*Function)(nil)
	if s.ar.Sign(small.terms[0].exponent) == 0 {
		around, small.terms = small.terms[0].coefficient, small.terms[1:]
	}
	var total series
	power := series{terms: []term{{coefficient: s.one}}}
	for k := 0; k <= s.terms && power.highest() != nil; k++ {
		if total.rest != nil && s.ar.Compare(*power.highest(), *total.rest) <= 0 {
			return total
		}
		total = s.added(total, s.multiplied(s.in(x.top, s.at(x.taylor.derived(s, k), around)), power))
		power = s.multiplied(power, small)
	}
	return s.added(total, series{rest: power.highest()})
}

// fromFirst returns the series of a function that is not zero, from its first term that is not.
func (s *Arithmetic) fromFirst(x *Function) series {
	arith.Require(!s.isZero(x), arith.DivisionByZero)
	all := s.in(x.top, x)
	return series{all.terms[x.nonzero:], all.rest}
}

// isZero reports whether x is zero from some size on. A wobble may not be.
func (s *Arithmetic) isZero(x *Function) bool {
	if x.level() == nil {
		return x == nil
	}
	if !x.searched {
		all := s.in(x.top, x)
		x.nonzero = slices.IndexFunc(all.terms, func(t term) bool { return !s.isZero(t.coefficient) })
		arith.Reach(x.nonzero >= 0 || all.rest == nil || s.vanishesAtGenericPoint(x), moreTerms)
		x.searched = true
	}
	return x.nonzero < 0
}

// split returns the leading term of a function in its highest scale, and the rest.
func (s *Arithmetic) split(x *Function) (first term, rest *Function) {
	all := s.fromFirst(x)
	if first = all.terms[0]; len(all.terms) == 1 && all.rest == nil {
		return first, nil
	}
	return first, &Function{kind: tail, top: x.top, a: x, b: s.Mul(first.coefficient, s.raised(x.top, first.exponent))}
}
