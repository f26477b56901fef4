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

func (l Line[T]) halves(p piece[T]) (_, _ piece[T]) {
	if p.high != nil {
		middle := l.Add(p.low, l.Mul(l.Float(0.4921875), p.unit)) // not where a formula may be 0/0
		return l.newPiece(domain.Ends[T]{&p.low, &middle}), l.newPiece(domain.Ends[T]{&middle, p.high})
	}
	unit := l.Mul(l.Int(4), p.unit)
	cut := l.Add(p.low, unit)
	near := domain.Ends[T]{&p.low, &cut}
	if p.isBackward(l) {
		slices.Reverse(near[:])
	}
	return l.newPiece(near), piece[T]{low: cut, unit: unit}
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

// place returns the point at s, dx/ds, and whether the point can be told well from the end that it is near.
func (l Line[T]) place(p piece[T], s T) (x, slope T, distinct bool) {
	anchor, sign := p.low, 1
	var distance T
	if p.high == nil {
		distance = l.Mul(p.unit, l.Exp(s))
		slope = l.Abs(distance)
	} else {
		small := l.Exp(l.Neg(l.Abs(s)))
		whole := l.Add(l.One, small)
		distance = l.Quo(l.Mul(p.unit, small), whole)
		if slope = l.Quo(distance, whole); l.Sign(s) > 0 {
			anchor, sign = *p.high, -1
		}
	}
	nearest := min(l.Size(anchor)-float64(l.Bits())/2, l.Size(p.unit)-leastBits/2)
	return l.Add(anchor, l.Mul(l.Int(sign), distance)), slope, l.Size(distance) >= nearest
}

// density is the integrand in s.
func (l Line[T]) density(p piece[T], s T) []T {
	x, slope, _ := l.place(p, s)
	return l.Components(l.Scaled(slope, arith.Column(l.finite(x))).Data)
}

// A flank is one side of a piece, from the middle outward.
type flank[T any] struct {
	// s and g are the abscissas and the integrand at the nodes of the first rule, as far as they could be evaluated.
	s []T
	g [][]T
	// tail, if not nil, is for each component the rate at which it goes on falling, as a power of the distance does.
	tail []T
}

// The first rule has the step coarsest, and each further one halves that.
const coarsest, rules = 0.25, 4

// ruled integrates over a piece with ever finer rules.
func (l Line[T]) ruled(p piece[T]) part[T] {
	middle := l.density(p, l.Zero)
	t, coarse := newTotal[T](len(middle)), make([]T, len(middle))
	sums := newTotal[T](len(middle))
	add := func(g []T, stretch T, alsoCoarse bool) {
		for k, y := range g {
			y = l.Mul(y, stretch)
			if sums.value[k], sums.mass[k] = l.Add(sums.value[k], y), l.Add(sums.mass[k], l.Abs(y)); alsoCoarse {
				coarse[k] = l.Add(coarse[k], y)
			}
		}
	}
	add(middle, l.abscissaAt(p, l.One).stretch, true)
	var flanks [2]flank[T]
	for side := range flanks {
		flanks[side] = l.explore(p, 2*side-1, middle, &sums, add)
		l.extrapolate(&flanks[side], &t, sums)
	}
	for rule, step := 0, coarsest; ; rule, step = rule+1, step/2 {
		for side, f := range flanks {
			l.refine(p, f, float64(2*side-1)*step, rule, add)
		}
		done := true
		gaps := make([]T, len(middle))
		for k := range middle {
			t.value[k], t.mass[k] = l.Mul(l.Float(step), sums.value[k]), l.Mul(l.Float(step), sums.mass[k])
		}
		for k := range middle {
			gaps[k] = l.Abs(l.Midpoint(l.Sub(t.value[k], l.Mul(l.Float(2*step), coarse[k]))))
			done = done && (t.diverges[k] != 0 || l.within(gaps[k], l.scaleOf(t, k), l.Goal) || l.isNoise(gaps[k], t.value[k]) || l.less(gaps[k], t.err[k]))
		}
		if done && rule > 0 || rule == rules-1 {
			for k := range middle {
				t.err[k] = l.Add(t.err[k], l.Mul(l.Int(2), gaps[k]))
			}
			return part[T]{p, t, done}
		}
		copy(coarse, sums.value)
	}
}

// isNoise reports whether a gap lies within the error that a value carries anyway.
func (l Line[T]) isNoise(gap, value T) bool {
	_, doubt := l.Magnitude(value)
	return l.Size(gap) <= doubt+2
}

// explore takes the nodes of the first rule on one side, until they no longer count or can no longer be evaluated.
func (l Line[T]) explore(p piece[T], sign int, middle []T, sums *total[T], add func([]T, T, bool)) flank[T] {
	const nearMiddle, leastNodes = 4, 8
	reach := float64(1 << 14)
	if l.IsRough() {
		reach = 600
	}
	f := flank[T]{s: []T{l.Zero}, g: [][]T{middle}}
	factor, growth := l.Exp(l.Float(float64(sign)*coarsest)), l.One
	for j, faded := 1, 0; faded < 2; j++ {
		growth = l.Mul(growth, factor)
		at := l.abscissaAt(p, growth)
		if math.Abs(l.Float64(at.s)) > reach {
			break
		} else if _, _, distinct := l.place(p, at.s); !distinct && j > nearMiddle {
			break
		}
		g, undefined := try(func(s T) []T { return l.density(p, s) }, at.s)
		if undefined != nil && (undefined.Cause == arith.NoValue || j <= nearMiddle) {
			panic(*undefined)
		} else if undefined != nil || j > nearMiddle && l.hasLostDigits(g, *sums) {
			break
		}
		add(g, at.stretch, j%2 == 0)
		f.s, f.g = append(f.s, at.s), append(f.g, g)
		if faded++; j < leastNodes || !l.fades(g, at.stretch, *sums) {
			faded = 0
		}
	}
	return f
}

// fades reports whether a node adds nothing to sums that are not zero.
func (l Line[T]) fades(g []T, stretch T, sums total[T]) bool {
	for k, y := range g {
		if l.Size(y)+l.Size(stretch) > l.Size(l.scaleOf(sums, k))-l.Goal-4 {
			return false
		}
	}
	return l.Sign(l.Largest(sums.mass)) != 0
}

// hasLostDigits reports whether cancellation has left a node with an error that would count.
func (l Line[T]) hasLostDigits(g []T, sums total[T]) bool {
	for k, y := range g {
		if size, doubt := l.Magnitude(y); doubt > size-leastBits && doubt > l.Size(l.scaleOf(sums, k))-l.Goal {
			return true
		}
	}
	return false
}

// extrapolate goes on from the last nodes of a flank as from a power of the distance. It notes the doubt of that, and a divergence.
func (l Line[T]) extrapolate(f *flank[T], t *total[T], sums total[T]) {
	last := len(f.s) - 1
	f.tail = make([]T, len(t.value))
	for k, y := range f.g[last] {
		t.err[k] = l.Add(t.err[k], l.Mul(l.Abs(y), l.twoTo(-l.Goal)))
		rates, undefined := try(func(T) (rates [3]T) {
			for i := range rates {
				a, b := last-i-1, last-i
				rates[i] = l.Quo(l.Log(l.Quo(f.g[a][k], f.g[b][k])), l.Abs(l.Sub(f.s[b], f.s[a])))
			}
			return rates
		}, l.Zero)
		level := func(rate T) bool { return l.Sign(rate) <= 0 || l.Size(rate) < -2*leastBits }
		switch {
		case l.within(y, l.scaleOf(sums, k), l.Goal+2) && (undefined != nil || l.Float64(rates[0]) > 0.5):
			t.err[k] = l.Add(t.err[k], l.Mul(l.Int(2), l.Abs(y)))
		case undefined != nil:
			t.err[k] = l.Add(t.err[k], l.Mul(l.Abs(y), l.twoTo(leastBits/2)))
		case level(rates[0]) && level(rates[1]) && level(rates[2]) && !l.oscillates():
			arith.Require(t.diverges[k]*l.Sign(y) >= 0, "an integral that is infinite in both directions")
			t.diverges[k] = l.Sign(y)
		default:
			arith.Reach(l.Sign(rates[0]) > 0 && l.Sign(rates[1]) > 0, arith.Imprecise)
			f.tail[k] = rates[0]
			t.err[k] = l.Add(t.err[k], l.Abs(l.Midpoint(l.Mul(l.Int(8), l.Sub(l.Quo(y, rates[0]), l.Quo(y, rates[1]))))))
		}
	}
}

// oscillates reports whether the formula has a wave that turns ever faster, which nodes far apart cannot follow.
func (l Line[T]) oscillates() bool {
	if l.Watch == nil {
		return false
	}
	_, rows := l.watched(l.grid(2, leastBits/2))
	return slices.ContainsFunc(slices.Concat(rows...), func(w Watched[T]) bool { return w.Kind == Phase && math.Abs(l.Float64(w.Value)) > 1e4 })
}

// refine adds the nodes that a rule has beyond the one before, the extrapolated ones included.
func (l Line[T]) refine(p piece[T], f flank[T], step float64, rule int, add func([]T, T, bool)) {
	last := len(f.s) - 1
	evaluated, stride, j := last<<rule, 2, 1
	if rule == 0 {
		stride, j = 1, evaluated+1
	}
	growth, factor := l.Exp(l.Float(step*float64(j))), l.Exp(l.Float(step*float64(stride)))
	for ; ; j, growth = j+stride, l.Mul(growth, factor) {
		at := l.abscissaAt(p, growth)
		if j < evaluated {
			add(l.density(p, at.s), at.stretch, false)
			continue
		}
		g, counts := make([]T, len(f.tail)), false
		for k, rate := range f.tail {
			if fall := l.Mul(rate, l.Abs(l.Sub(at.s, f.s[last]))); l.Sign(rate) > 0 && l.Float64(fall) < l.Goal+leastBits {
				g[k], counts = l.Mul(f.g[last][k], l.Exp(l.Neg(fall))), true
			}
		}
		if !counts {
			return
		}
		add(g, at.stretch, rule == 0 && j%2 == 0)
	}
}
