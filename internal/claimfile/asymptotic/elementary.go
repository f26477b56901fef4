package asymptotic

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

func (s *Arithmetic) Function(name arith.Elementary) func(*Function) *Function {
	general := [arith.Elementaries]func(*Function) *Function{
		arith.Exp: s.exp, arith.Log: s.log, arith.Atan: s.atan, arith.Tanh: s.tanh, arith.Erfc: s.erfc,
		arith.Gamma: s.gamma, arith.LogGamma: s.lgamma, arith.Floor: s.floor,
		arith.Sin: func(x *Function) *Function { return s.wave(arith.Sin, x) },
		arith.Cos: func(x *Function) *Function { return s.wave(arith.Cos, x) },
	}[name]
	ofNumber := s.ar.Function(name)
	return func(x *Function) *Function {
		if x.isConstant() {
			return s.Constant(ofNumber(x.number()))
		}
		return general(x)
	}
}

// monotone applies a function to a constant or a wobble.
func (s *Arithmetic) monotone(x *Function, exact func(number) number, rough func(float64) float64) *Function {
	if x.isConstant() {
		return s.Constant(exact(x.number()))
	}
	a, b := rough(x.low), rough(x.high)
	return between(min(a, b), max(a, b))
}

// factorise writes x as c·top^exponent·(1 + small).
func (s *Arithmetic) factorise(x *Function) (first term, small *Function) {
	first, rest := s.split(x)
	if rest == nil {
		return first, nil
	}
	return first, s.Mul(rest, s.Mul(s.power(first.coefficient, s.numbers.Int(-1)), s.raised(x.top, s.ar.Neg(first.exponent))))
}

// power raises a function of one sign, which must be positive unless the exponent is −1.
func (s *Arithmetic) power(x *Function, p number) *Function {
	if x.top == nil {
		arith.Reach(x.isConstant() || x.low > 0 || x.high < 0, wobbles)
		return s.monotone(x, func(c number) number { return s.numbers.Power(c, p) }, func(c float64) float64 { return math.Pow(c, s.ar.Float64(p)) })
	}
	first, small := s.factorise(x)
	return s.Mul(s.Mul(s.power(first.coefficient, p), s.raised(x.top, s.ar.Mul(first.exponent, p))), s.at(s.binomialSeries(p), small))
}

func (s *Arithmetic) Sqrt(x *Function) *Function {
	if s.isZero(x) {
		return nil
	}
	return s.power(x, s.numbers.Half)
}

func (s *Arithmetic) Pow(base, exponent *Function) *Function {
	if exponent.isConstant() {
		return s.power(base, exponent.number())
	}
	return s.exp(s.Mul(exponent, s.log(base)))
}

// Alternating knows only that an integer which changes with the size has some parity.
func (s *Arithmetic) Alternating(exponent *Function) *Function {
	if exponent.isConstant() {
		return s.Constant(s.ar.Alternating(exponent.number()))
	}
	arith.Reach(exponent.whole, notExpandable)
	return between(-1, 1)
}

func (s *Arithmetic) log(x *Function) *Function {
	if x.top == nil {
		arith.Reach(x.isConstant() || x.low > 0, wobbles)
		return s.monotone(x, s.numbers.Log, math.Log)
	}
	first, small := s.factorise(x)
	total := s.Add(s.log(first.coefficient), s.at(s.logSeries(), small))
	if exponent := s.Constant(first.exponent); exponent != nil {
		total = s.Add(total, s.Mul(exponent, s.logOf(x.top)))
	}
	return total
}

func (s *Arithmetic) exp(x *Function) *Function {
	switch {
	case s.isZero(x):
		return s.one
	case x.top == nil:
		return s.monotone(x, s.ar.Function(arith.Exp), math.Exp)
	}
	switch first, rest := s.split(x); s.ar.Sign(first.exponent) {
	case -1:
		return s.at(s.expSeries(), x)
	case 0:
		return s.Mul(s.exp(first.coefficient), s.at(s.expSeries(), rest))
	}
	// x is large. Its exponential is a power of a scale whose logarithm is of the same order, or else a new scale.
	l := s.leading(x)
	sign, certain := l.sign(s)
	arith.Reach(certain, wobbles)
	rank := 0
	for ; rank < len(s.scales); rank++ {
		existing := s.scales[rank]
		if existing.log == nil {
			continue
		}
		log := s.leading(existing.log)
		order := s.outgrows(l, log)
		if order < 0 {
			break
		}
		if order == 0 {
			arith.Reach(l.factor.isConstant() && log.factor.isConstant(), wobbles)
			exponent := s.ar.Quo(l.factor.value, log.factor.value)
			return s.Mul(s.raised(existing, exponent), s.exp(s.Sub(x, s.Mul(s.Constant(exponent), existing.log))))
		}
	}
	added := s.insert(rank, &scale{exponential: true, log: s.Mul(s.Float(float64(sign)), x)})
	return s.raised(added, s.numbers.Int(sign))
}

// settles returns the finite limit of x and the way there, or reports that it has none.
func (s *Arithmetic) settles(x *Function) (limit number, small *Function, finite bool) {
	switch l := s.leading(x); {
	case l.trend(s) < 0:
		return limit, x, true
	case l.trend(s) == 0 && l.factor.isConstant():
		return l.factor.value, s.Sub(x, l.factor), true
	}
	return limit, nil, false
}

// direction returns the sign of a function that tends to infinity. Any other is beyond reach.
func (s *Arithmetic) direction(x *Function) int {
	arith.Reach(s.leading(x).trend(s) > 0, wobbles)
	return s.Sign(x)
}

func (s *Arithmetic) wave(name arith.Elementary, x *Function) *Function {
	if c, small, finite := s.settles(x); finite {
		return s.at(s.waveSeries(name, c), small)
	}
	return between(-1, 1)
}

func (s *Arithmetic) atan(x *Function) *Function {
	if c, small, finite := s.settles(x); finite {
		step := s.Quo(small, s.Add(s.one, s.Mul(s.Constant(c), x)))
		return s.Add(s.Constant(s.ar.Function(arith.Atan)(c)), s.at(s.atanSeries(), step))
	}
	quarterTurn := s.Mul(s.Pi(), s.Float(0.5*float64(s.direction(x))))
	return s.Sub(quarterTurn, s.at(s.atanSeries(), s.Quo(s.one, x)))
}

func (s *Arithmetic) tanh(x *Function) *Function {
	return s.Sub(s.one, s.Quo(s.Float(2), s.Add(s.exp(s.Add(x, x)), s.one)))
}

func (s *Arithmetic) erfc(x *Function) *Function {
	if c, small, finite := s.settles(x); finite {
		return s.at(s.erfcSeries(c), small)
	}
	if s.direction(x) < 0 {
		return s.Sub(s.Float(2), s.erfc(s.Neg(x)))
	}
	square := s.Mul(x, x)
	return s.Mul(s.Quo(s.exp(s.Neg(square)), s.Mul(x, s.Sqrt(s.Pi()))), s.at(s.millsSeries(), s.Quo(s.one, square)))
}

// leftOfOrigin reports whether x tends to a number that a few steps of Γ(x + 1) = x·Γ(x) bring past the poles.
func (s *Arithmetic) leftOfOrigin(x *Function) bool {
	const mostSteps = 64
	c, _, finite := s.settles(x)
	arith.Reach(!finite || s.ar.Float64(c) > -mostSteps, notExpandable)
	return finite && s.ar.Sign(c) <= 0
}

func (s *Arithmetic) lgamma(x *Function) *Function {
	if s.leftOfOrigin(x) {
		s.RequireNonzero(x, "pole of the gamma function")
		return s.Sub(s.lgamma(s.Add(x, s.one)), s.log(s.Abs(x)))
	}
	if c, small, finite := s.settles(x); finite {
		return s.at(s.lgammaSeries(c), small)
	}
	arith.Reach(s.direction(x) > 0, notExpandable)
	half := s.Float(0.5)
	main := s.Sub(s.Mul(s.Sub(x, half), s.log(x)), x)
	return s.Add(s.Add(main, s.Mul(half, s.log(s.Add(s.Pi(), s.Pi())))), s.at(s.stirlingSeries(), s.Quo(s.one, x)))
}

func (s *Arithmetic) gamma(x *Function) *Function {
	if s.leftOfOrigin(x) {
		return s.Quo(s.gamma(s.Add(x, s.one)), x)
	}
	return s.exp(s.lgamma(x))
}

func (s *Arithmetic) floor(x *Function) *Function {
	if x.whole {
		return x
	}
	c, small, finite := s.settles(x)
	if !finite {
		below := s.Add(x, between(-1, 0))
		below.whole = true
		return below
	}
	below := s.numbers.Floor(c)
	if s.ar.Compare(below, c) == 0 && s.Sign(small) < 0 {
		below = s.ar.Sub(below, s.numbers.One)
	}
	return s.Constant(below)
}
