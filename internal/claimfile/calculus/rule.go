package calculus

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// A piece is integrated by the trapezoidal rule in t, where s = c·sinh t is the logarithm of the distance from an end.
// The nodes crowd toward both ends at a double exponential rate, so a singularity or a peak there is no obstacle.
type piece[T any] struct {
	// A piece with no high end runs from low to the infinity that has the sign of unit.
	low  T
	high *T
	unit T
}

func (p piece[T]) isBackward(l Line[T]) bool { return l.Sign(l.Value(p.unit)) < 0 }

func (l Line[T]) newPiece(ends domain.Ends[T]) piece[T] {
	switch {
	case ends[0] == nil:
		return piece[T]{low: *ends[1], unit: l.Neg(l.twoTo(max(l.Size(*ends[1])-4, 0)))}
	case ends[1] == nil:
		return piece[T]{low: *ends[0], unit: l.twoTo(max(l.Size(*ends[0])-4, 0))}
	}
	return piece[T]{*ends[0], ends[1], l.Sub(*ends[1], *ends[0])}
}

// halves cuts a part in two, near its peak if that lies toward an end.
func (l Line[T]) halves(p *part[T]) (_, _ piece[T]) {
	const offRound = 0.0313 // where no formula is 0/0
	cut, _ := l.place(p.piece, l.Float(max(min(p.peak, leastBits), -leastBits/2)+offRound))
	if p.high != nil {
		if math.Abs(p.peak) < 3 || p.peak > leastBits/2 {
			cut, _ = l.place(p.piece, l.Float(min(math.Trunc(p.peak/3)*3, leastBits/2)+offRound))
		}
		return l.newPiece(domain.Ends[T]{&p.low, &cut}), l.newPiece(domain.Ends[T]{&cut, p.high})
	}
	unit := l.Mul(l.Int(2), l.Sub(cut, p.low))
	cut = l.Add(p.low, unit)
	near := domain.Ends[T]{&p.low, &cut}
	if p.isBackward(l) {
		slices.Reverse(near[:])
	}
	return l.newPiece(near), piece[T]{low: cut, unit: l.Midpoint(unit)}
}

// An abscissa is s and ds/dt at a node.
type abscissa[T any] struct{ s, stretch T }

// abscissaAt takes eᵗ.
func (l Line[T]) abscissaAt(p piece[T], growth T) abscissa[T] {
	c, decay := l.Float(1.5), l.Quo(l.One, growth)
	if p.high == nil {
		c = l.Float(0.75)
	}
	return abscissa[T]{l.Mul(c, l.Sub(growth, decay)), l.Mul(c, l.Add(growth, decay))}
}

// place returns the point at s, and dx/ds.
func (l Line[T]) place(p piece[T], s T) (x, slope T) {
	if p.high == nil {
		distance := l.Mul(p.unit, l.Exp(s))
		return l.Add(p.low, distance), l.Abs(distance)
	}
	small := l.Exp(l.Neg(l.Abs(s)))
	whole := l.Add(l.One, small)
	distance := l.Quo(l.Mul(p.unit, small), whole)
	if l.Sign(s) > 0 {
		return l.Sub(*p.high, distance), l.Quo(distance, whole)
	}
	return l.Add(p.low, distance), l.Quo(distance, whole)
}

// density is the integrand in s.
func (l Line[T]) density(p piece[T], s T) []T {
	x, slope := l.place(p, s)
	return l.Components(l.Scaled(slope, arith.Column(l.finite(x))).Data)
}

// The first rule has the step coarsest, and each further one halves that.
const coarsest, rules = 0.25, 6

// A part is a piece of the line with its integral so far.
type part[T any] struct {
	piece[T]
	total[T]
	flanks [2]flank[T]
	rule   int
	// sums are those of the nodes and of their magnitudes, and coarse leaves out every other node.
	sums   total[T]
	coarse []T
	// gaps are between the last two rules, and tails the errors beyond the last nodes.
	gaps, tails []T
	// peak is the s of the highest node, and height its size.
	peak, height float64
	// stalled says that the last rule gained little, as at a kink.
	stalled bool
}

func (l Line[T]) addNode(p *part[T], at abscissa[T], g []T, alsoCoarse bool) {
	for k, y := range g {
		y = l.Mul(y, at.stretch)
		if p.sums.value[k], p.sums.mass[k] = l.Add(p.sums.value[k], y), l.Add(p.sums.mass[k], l.Abs(y)); alsoCoarse {
			p.coarse[k] = l.Add(p.coarse[k], y)
		}
		if size := l.Size(y); size > p.height {
			p.peak, p.height = l.Float64(at.s), size
		}
	}
}

// newPart applies the first rule.
func (l Line[T]) newPart(where piece[T]) *part[T] {
	middle := l.density(where, l.Zero)
	n := len(middle)
	p := &part[T]{piece: where, total: newTotal[T](n), sums: newTotal[T](n), coarse: make([]T, n), gaps: make([]T, n), tails: make([]T, n), height: math.Inf(-1)}
	l.addNode(p, l.abscissaAt(where, l.One), middle, true)
	for side := range p.flanks {
		p.flanks[side] = l.explore(p, 2*side-1, middle)
	}
	l.applyRule(p)
	return p
}

// improve applies the next.
func (l Line[T]) improve(p *part[T]) {
	copy(p.coarse, p.sums.value)
	p.rule++
	l.applyRule(p)
}

func (l Line[T]) applyRule(p *part[T]) {
	step := math.Ldexp(coarsest, -p.rule)
	for side, f := range p.flanks {
		l.fillIn(p, f, float64(2*side-1)*step)
	}
	p.stalled = false
	for k, before := range p.gaps {
		p.value[k], p.mass[k] = l.Mul(l.Float(step), p.sums.value[k]), l.Mul(l.Float(step), p.sums.mass[k])
		gap := l.Abs(l.Midpoint(l.Sub(p.value[k], l.Mul(l.Float(2*step), p.coarse[k]))))
		if _, doubt := l.Magnitude(p.value[k]); l.Size(gap) <= doubt+2 { // the value carries that error anyway
			gap = l.Zero
		}
		gain := l.Size(before) - l.Size(gap)
		p.stalled = p.stalled || p.rule > 2 && gain < 4 && l.within(gap, p.mass[k], 6)
		// The gap is the error of the rule before. No verdict rests on float64, which may count on the digits doubling.
		if p.gaps[k], p.err[k] = gap, l.Add(gap, gap); l.IsRough() && p.rule > 0 && gain > leastBits/2 {
			p.err[k] = l.Mul(gap, l.twoTo(4-min(gain, leastBits)))
		}
	}
}

// fillIn adds the nodes that a rule has beyond the one before, the extrapolated ones included.
func (l Line[T]) fillIn(p *part[T], f flank[T], step float64) {
	stride, j := 2, 1
	if p.rule == 0 {
		stride, j = 1, f.nodes+1
	}
	growth, factor := l.Exp(l.Float(step*float64(j))), l.Exp(l.Float(step*float64(stride)))
	for ; ; j, growth = j+stride, l.Mul(growth, factor) {
		at := l.abscissaAt(p.piece, growth)
		beyond := l.Sub(l.Abs(at.s), l.Abs(f.s[0]))
		if l.Float64(beyond) < 0 {
			l.addNode(p, at, l.density(p.piece, at.s), p.rule == 0 && j%2 == 0)
			continue
		}
		g, counts := make([]T, len(f.rates)), false
		for k, rate := range f.rates {
			if fall := l.Mul(rate, beyond); l.Sign(rate) > 0 && l.Float64(fall) < l.Goal+leastBits {
				g[k], counts = l.Mul(f.g[0][k], l.Exp(l.Neg(fall))), true
			}
		}
		if !counts {
			return
		}
		l.addNode(p, at, g, p.rule == 0 && j%2 == 0)
	}
}
