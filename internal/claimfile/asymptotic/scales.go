package asymptotic

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// A scale tends to infinity faster than every power of those of lower rank.
type scale struct {
	rank int
	// log is its logarithm, in lower scales. That of the lowest is made when it is first needed.
	log *Function
	// exponential tells it from n and the iterated logarithms, of which depth counts the logarithms.
	exponential bool
	depth       int
}

// isAbove puts no scale below all.
func (a *scale) isAbove(b *scale) bool { return a != nil && (b == nil || a.rank > b.rank) }

func (s *Arithmetic) insert(at int, added *scale) *scale {
	const mostScales = 16
	arith.Reach(len(s.scales) < mostScales, notExpandable)
	s.scales = slices.Insert(s.scales, at, added)
	for rank, each := range s.scales {
		each.rank = rank
	}
	return added
}

func (s *Arithmetic) logOf(a *scale) *Function {
	if a.log == nil {
		a.log = s.raised(s.insert(0, &scale{depth: a.depth + 1}), s.numbers.One)
	}
	return a.log
}

// A lead is the leading term of a function: a factor, which is a constant or a wobble, times powers of scales.
type lead struct {
	factor *Function
	// powers descend by rank, and none has the exponent zero.
	powers []power
}

type power struct {
	base     *scale
	exponent number
}

func (s *Arithmetic) leading(x *Function) (l lead) {
	if s.isZero(x) {
		return l
	}
	for x.top != nil {
		first := s.fromFirst(x).terms[0]
		if s.ar.Sign(first.exponent) != 0 {
			l.powers = append(l.powers, power{x.top, first.exponent})
		}
		x = first.coefficient
	}
	l.factor = x
	return l
}

func (l lead) sign(s *Arithmetic) (sign int, certain bool) {
	switch {
	case l.factor.isConstant():
		return s.ar.Sign(l.factor.number()), true
	case l.factor.low > 0:
		return 1, true
	}
	return -1, l.factor.high < 0
}

func (l lead) monomial(s *Arithmetic) *Function {
	m := s.one
	for _, p := range l.powers {
		m = s.Mul(m, s.raised(p.base, p.exponent))
	}
	return m
}

// trend is 1 if the powers tend to infinity, −1 if they or the factor tend to zero, and otherwise 0.
func (l lead) trend(s *Arithmetic) int {
	if l.factor == nil {
		return -1
	}
	return s.outgrows(l, lead{})
}

// outgrows compares the powers of two leads.
func (s *Arithmetic) outgrows(a, b lead) int {
	for xs, ys := a.powers, b.powers; len(xs)+len(ys) > 0; xs, ys = xs[1:], ys[1:] {
		switch {
		case len(ys) == 0 || len(xs) > 0 && xs[0].base.isAbove(ys[0].base):
			return s.ar.Sign(xs[0].exponent)
		case len(xs) == 0 || ys[0].base.isAbove(xs[0].base):
			return -s.ar.Sign(ys[0].exponent)
		}
		if order := s.ar.Compare(xs[0].exponent, ys[0].exponent); order != 0 {
			return order
		}
	}
	return 0
}

// A Behaviour is what a function does at infinity: it is a factor times something that grows, settles at 1 or vanishes.
type Behaviour struct {
	// Trend is 1, 0 or −1 for those three.
	Trend int
	// The factor stays between Low and High. If it Wobbles they may not be attained, and infinite ones mean just that it is bounded.
	Low, High float64
	Wobbles   bool
	// Sign is that of the factor, or 0 if it may vanish.
	Sign int
	// Exponent is the power of n. It is infinite if an exponential outweighs every power, or the function is zero.
	Exponent float64

	lead lead
	of   *Arithmetic
}

// Behaviour returns that of x.
func (s *Arithmetic) Behaviour(x *Function) Behaviour {
	l := s.leading(x)
	b := Behaviour{Trend: l.trend(s), Wobbles: !l.factor.isConstant(), lead: l, of: s}
	b.Low, b.High = s.bounds(l.factor)
	if sign, certain := l.sign(s); certain {
		b.Sign = sign
	}
	switch {
	case l.factor == nil, len(l.powers) > 0 && l.powers[0].base.isAbove(s.size):
		b.Exponent = math.Inf(b.Trend)
	case len(l.powers) > 0 && l.powers[0].base == s.size:
		b.Exponent = s.ar.Float64(l.powers[0].exponent)
	}
	return b
}

// Error bounds that of a factor which does not wobble.
func (b Behaviour) Error() float64 {
	if b.Wobbles {
		return 0
	}
	return b.of.ar.Error(b.lead.factor.number())
}

// Tends returns the limit of x, which may be infinite. It is beyond reach if x keeps wobbling.
func (s *Arithmetic) Tends(x *Function) float64 {
	b := s.Behaviour(x)
	switch {
	case b.Trend < 0:
		return 0
	case b.Trend > 0 && b.Sign != 0:
		return math.Inf(b.Sign)
	}
	arith.Reach(!b.Wobbles, wobbles)
	return b.Low
}

// InWords writes the leading term, with the given name for n.
func (b Behaviour) InWords(size string) string {
	factors := []string{fmt.Sprintf("%.6g", b.Low)}
	if b.Wobbles {
		factors[0] = "a bounded factor"
	}
	for _, p := range b.lead.powers {
		name := strings.Repeat("log(", p.base.depth) + size + strings.Repeat(")", p.base.depth)
		exponent := b.of.ar.Float64(p.exponent)
		if p.base.exponential {
			log := b.of.Behaviour(b.of.Mul(b.of.Constant(p.exponent), p.base.log))
			name, exponent = "exp("+log.InWords(size)+" + …)", 1
		}
		if exponent != 1 {
			name += fmt.Sprintf("^%.6g", exponent)
		}
		factors = append(factors, name)
	}
	if factors[0] == "1" && len(factors) > 1 {
		factors = factors[1:]
	}
	return strings.Join(factors, " · ")
}
