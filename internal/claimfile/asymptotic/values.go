package asymptotic

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// A point gives every scale a value, at which functions can be evaluated.
type point struct {
	*Arithmetic
	scale func(*scale) number
	known map[*Function]number
}

func (p point) value(x *Function) number {
	if x.isConstant() {
		return x.number()
	}
	y, known := p.known[x]
	if known {
		return y
	}
	switch x.kind {
	case monomial:
		y = p.numbers.Power(p.scale(x.top), x.value)
	case sum:
		y = p.ar.Add(p.value(x.a), p.value(x.b))
	case product:
		y = p.ar.Mul(p.value(x.a), p.value(x.b))
	case tail:
		y = p.ar.Sub(p.value(x.a), p.value(x.b))
	case composed:
		y = p.summed(x.taylor, p.value(x.a))
	default:
		arith.Reach(false, wobbles)
	}
	p.known[x] = y
	return y
}

// summed adds a series at a small number, with the last term as its error.
func (p point) summed(t *taylor, x number) (total number) {
	const terms, small = 48, 1.0 / 16
	if t.closed != nil {
		return t.closed(x)
	}
	arith.Reach(math.Abs(p.ar.Float64(x)) < small, notExpandable)
	p.ar.Add(p.numbers.One, p.ar.Mul(x, x)) // so that the precision comes to see the curvature
	power, last := p.numbers.One, number{}
	p.ar.Unrecorded(func() {
		for k := range terms {
			term := p.ar.Mul(t.coefficient(k), power)
			if total, power = p.ar.Add(total, term), p.ar.Mul(power, x); k >= terms-2 {
				last = p.ar.Add(last, p.ar.Abs(term))
			}
		}
	})
	return p.ar.Blurred(total, last)
}

// vanishesAtGenericPoint tells a function that is zero from one whose series merely starts late. Every relation among
// the scales has been used up in building it, so it is zero only if it is so for unrelated values of them.
func (s *Arithmetic) vanishesAtGenericPoint(x *Function) (vanishes bool) {
	p := point{s, func(a *scale) number {
		// Each is far above the last, so that what is small at infinity is mostly small here.
		const gap, generic = 20, 1.2345678987654321
		return s.ar.Float(math.Ldexp(math.Pow(generic, math.Sqrt(float64(a.rank)+1.5)), gap*(a.rank+1)))
	}, map[*Function]number{}}
	undefined := arith.Try(func() { vanishes = s.ar.Sign(p.value(x)) == 0 })
	return undefined == nil && vanishes
}

// atSize evaluates a function at one size.
func (s *Arithmetic) atSize(x *Function, size int) number {
	p := point{Arithmetic: s, known: map[*Function]number{}}
	p.scale = func(a *scale) number {
		if a.exponential {
			return s.numbers.Exp(p.value(a.log))
		}
		y := s.numbers.Int(size)
		for range a.depth {
			y = s.numbers.Log(y)
		}
		return y
	}
	return p.value(x)
}

// substituted returns x with another function, which tends to infinity, in place of n.
func (s *Arithmetic) substituted(x, size *Function) *Function {
	known, scales := map[*Function]*Function{}, map[*scale]*Function{}
	var rebuild func(*Function) *Function
	scaleOf := func(a *scale) *Function {
		switch {
		case scales[a] != nil:
		case a.exponential:
			scales[a] = s.exp(rebuild(a.log))
		default:
			y := size
			for range a.depth {
				y = s.log(y)
			}
			scales[a] = y
		}
		return scales[a]
	}
	rebuild = func(x *Function) *Function {
		if x.level() == nil {
			return x
		}
		y, done := known[x]
		switch {
		case done:
		case x.kind == monomial:
			y = s.power(scaleOf(x.top), x.value)
		case x.kind == sum:
			y = s.Add(rebuild(x.a), rebuild(x.b))
		case x.kind == product:
			y = s.Mul(rebuild(x.a), rebuild(x.b))
		case x.kind == tail:
			y = s.Sub(rebuild(x.a), rebuild(x.b))
		default:
			y = s.at(x.taylor, rebuild(x.a))
		}
		known[x] = y
		return y
	}
	return rebuild(x)
}
