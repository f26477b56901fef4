package asymptotic

import "github.com/lemmacheck/lemmacheck/internal/arith"

// A taylor is a power series around zero. It need only be asymptotic.
type taylor struct {
	// next returns the coefficient after those that are known.
	next  func(known []number) number
	known []number
	// closed, if not nil, gives the sum.
	closed      func(x number) number
	derivatives map[int]*taylor
}

func (t *taylor) coefficient(k int) number {
	for len(t.known) <= k {
		t.known = append(t.known, t.next(t.known))
	}
	return t.known[k]
}

// derived returns the kth derivative over k!.
func (t *taylor) derived(s *Arithmetic, k int) *taylor {
	if k == 0 {
		return t
	}
	if t.derivatives == nil {
		t.derivatives = map[int]*taylor{}
	}
	if t.derivatives[k] == nil {
		al := s.numbers
		t.derivatives[k] = &taylor{next: func(known []number) number {
			j := len(known)
			return al.Mul(t.coefficient(j+k), al.Binomial(al.Int(j+k), al.Int(k), func(int) {}))
		}}
	}
	return t.derivatives[k]
}

// at returns the series at a function that tends to zero.
func (s *Arithmetic) at(t *taylor, small *Function) *Function {
	if s.isZero(small) {
		return s.Constant(t.coefficient(0))
	}
	return &Function{kind: composed, top: small.top, a: small, taylor: t}
}

// recurrent returns the series with a first coefficient, and a ratio of the kth to the one before.
func (s *Arithmetic) recurrent(first number, ratio func(k int) (numerator, denominator number), closed func(number) number) *taylor {
	return &taylor{closed: closed, next: func(known []number) number {
		if len(known) == 0 {
			return first
		}
		numerator, denominator := ratio(len(known))
		return s.ar.Quo(s.ar.Mul(known[len(known)-1], numerator), denominator)
	}}
}

func (s *Arithmetic) expSeries() *taylor {
	if al := s.numbers; s.series.exp == nil {
		s.series.exp = s.recurrent(al.One, func(k int) (_, _ number) { return al.One, al.Int(k) }, al.Exp)
	}
	return s.series.exp
}

// binomialSeries is (1 + x)^p.
func (s *Arithmetic) binomialSeries(p number) *taylor {
	al := s.numbers
	return s.recurrent(al.One, func(k int) (_, _ number) { return al.Sub(p, al.Int(k-1)), al.Int(k) },
		func(x number) number { return al.Power(al.Add(al.One, x), p) })
}

// logSeries is log(1 + x).
func (s *Arithmetic) logSeries() *taylor {
	if al := s.numbers; s.series.log == nil {
		s.series.log = &taylor{closed: func(x number) number { return al.Log(al.Add(al.One, x)) }, next: func(known []number) number {
			if k := len(known); k > 0 {
				return al.Quo(al.Int(2*(k%2)-1), al.Int(k))
			}
			return al.Zero
		}}
	}
	return s.series.log
}

func (s *Arithmetic) atanSeries() *taylor {
	if al := s.numbers; s.series.atan == nil {
		s.series.atan = &taylor{closed: al.Atan, next: func(known []number) number {
			if k := len(known); k%2 == 1 {
				return al.Quo(al.Int(2-k%4), al.Int(k))
			}
			return al.Zero
		}}
	}
	return s.series.atan
}

// waveSeries is f(c + x), for the sine or the cosine f.
func (s *Arithmetic) waveSeries(name arith.Elementary, c number) *taylor {
	al := s.numbers
	value, slope := al.Sin(c), al.Cos(c)
	if name == arith.Cos {
		value, slope = slope, al.Neg(value)
	}
	return &taylor{closed: func(x number) number { return al.Function(name)(al.Add(c, x)) }, next: func(known []number) number {
		if k := len(known); k >= 2 {
			return al.Quo(known[k-2], al.Int(-k*(k-1)))
		}
		return []number{value, slope}[len(known)]
	}}
}

// erfcSeries is y(x) = erfc(c + x), from y″ = −2(c + x)·y′.
func (s *Arithmetic) erfcSeries(c number) *taylor {
	al := s.numbers
	return &taylor{closed: func(x number) number { return al.Erfc(al.Add(c, x)) }, next: func(known []number) number {
		switch k := len(known); k {
		case 0:
			return al.Erfc(c)
		case 1:
			return al.Quo(al.Mul(al.Int(-2), al.Exp(al.Neg(al.Mul(c, c)))), al.Sqrt(al.Pi()))
		default:
			return al.Quo(al.Add(al.Mul(al.Mul(c, al.Int(k-1)), known[k-1]), al.Mul(al.Int(k-2), known[k-2])), al.Float(-0.5*float64(k*(k-1))))
		}
	}}
}

// millsSeries is x·√π·exp(x²)·erfc(x), in powers of 1/x².
func (s *Arithmetic) millsSeries() *taylor {
	al := s.numbers
	return s.recurrent(al.One, func(k int) (_, _ number) { return al.Int(1 - 2*k), al.Int(2) }, nil)
}

// lgammaSeries is log|Γ(c + x)|.
func (s *Arithmetic) lgammaSeries(c number) *taylor {
	al := s.numbers
	return &taylor{closed: func(x number) number { return al.LogGamma(al.Add(c, x)) }, next: func(known []number) number {
		if len(known) == 0 {
			return al.LogGamma(c)
		}
		return s.ar.LogGammaTerm(c, len(known))
	}}
}

// stirlingSeries is what Stirling's formula leaves of log Γ(x), in powers of 1/x.
func (s *Arithmetic) stirlingSeries() *taylor {
	return &taylor{next: func(known []number) number { return s.ar.StirlingTerm(len(known)) }}
}
