package calculus

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// A total is an integral or a sum of several components, each with its error and the total of its magnitudes.
type total[T any] struct {
	value, err, mass []T
	// diverges has the sign of the infinity to which each goes, or 0.
	diverges []int
}

const bothInfinities = "an integral that is infinite in both directions"

func newTotal[T any](components int) total[T] {
	return total[T]{make([]T, components), make([]T, components), make([]T, components), make([]int, components)}
}

func (l Line[T]) added(totals ...total[T]) total[T] {
	sum := newTotal[T](len(totals[0].value))
	for _, t := range totals {
		for k, sign := range t.diverges {
			sum.value[k], sum.err[k], sum.mass[k] = l.Add(sum.value[k], t.value[k]), l.Add(sum.err[k], t.err[k]), l.Add(sum.mass[k], t.mass[k])
			if arith.Require(sign*sum.diverges[k] >= 0, bothInfinities); sign != 0 {
				sum.diverges[k] = sign
			}
		}
	}
	return sum
}

// scaleOf is what the error of a component is measured by: its own mass, unless that is mere rounding beside the others.
func (l Line[T]) scaleOf(t total[T], k int) T {
	if len(t.mass) == 1 {
		return t.mass[0]
	}
	return l.Add(t.mass[k], l.Mul(l.Largest(t.mass), l.twoTo(l.Goal+8-float64(l.Bits()))))
}

// result gives each entry its error.
func (l Line[T]) result(t total[T]) []T {
	const safety = 4 // the errors are estimates
	values := make([]T, len(t.value))
	for k, sign := range t.diverges {
		if sign != 0 {
			arith.Require(len(l.Components([]T{l.One})) == 1, "a derivative of what diverges")
			values[k] = l.infinite(sign)
			continue
		}
		l.accept(t.err[k], l.scaleOf(t, k))
		values[k] = l.Truncated(t.value[k], l.Mul(l.Int(safety), t.err[k]))
	}
	return l.Assembled(values)
}

// seen refuses a total of nothing but underflows, since its mass may lie where no node did.
func (l Line[T]) seen(t total[T]) total[T] {
	size, doubt := l.Magnitude(l.Sum(t.mass))
	vanished := l.IsRough() && size < -900 && l.Watch != nil || math.IsInf(size, -1) && !math.IsInf(doubt, -1) && doubt < underflow
	arith.Reach(l.Nested || !vanished, arith.Imprecise)
	return t
}

// flat returns the line whose entries are the components of this one's.
func (l Line[T]) flat(x T) []T { return l.Components(l.finite(x)) }

// Integral returns that of each entry. Ends in the wrong order change its sign.
func (l Line[T]) Integral(entries int) []T {
	if low, high := l.Ends[0], l.Ends[1]; low != nil && high != nil {
		switch l.Compare(*low, *high) {
		case 0:
			return make([]T, entries)
		case 1:
			l.Ends = domain.Ends[T]{high, low}
			return arith.Map(arith.Column(l.Integral(entries)), l.Neg).Data
		}
	}
	return l.result(l.seen(l.integrate()))
}

// pieces cuts the line at its features.
func (l Line[T]) pieces() (pieces []domain.Ends[T]) {
	low := l.Ends[0]
	for _, place := range l.features() {
		pieces, low = append(pieces, domain.Ends[T]{low, &place}), &place
	}
	return append(pieces, domain.Ends[T]{low, l.Ends[1]})
}

// integrate works on the piece with the largest error until the whole is good enough, or stops getting better.
func (l Line[T]) integrate() total[T] {
	const mostHalvings, patience = 200, 12
	var parts []*part[T]
	var waves []total[T]
	for _, ends := range l.pieces() {
		p := l.newPiece(ends)
		if t, oscillates := l.overWaves(p); oscillates {
			waves = append(waves, t)
		} else {
			parts = append(parts, l.newPart(p))
		}
	}
	for halvings, idle, best := 0, 0, math.Inf(1); ; {
		totals := slices.Clone(waves)
		for _, p := range parts {
			totals = append(totals, total[T]{p.value, arith.Zip(arith.Column(p.err), arith.Column(p.tails), l.Add).Data, p.mass, p.diverges})
		}
		sum, worst, excess := l.added(totals...), -1, -l.Goal
		for k := range sum.value {
			scale := l.Size(l.scaleOf(sum, k))
			for i, p := range parts {
				if over := l.Size(p.err[k]) - scale; over > excess && sum.diverges[k] == 0 && l.less(p.tails[k], p.err[k]) {
					worst, excess = i, over
				}
			}
		}
		switch {
		case worst < 0 || halvings == mostHalvings || idle == patience:
			// Two rules can agree by chance beyond what was asked of them.
			for k, mass := range sum.mass {
				sum.err[k] = l.Add(sum.err[k], l.Mul(mass, l.twoTo(-l.Goal-2)))
			}
			return sum
		case parts[worst].rule < rules-1 && !parts[worst].stalled:
			l.improve(parts[worst])
			continue
		}
		if halvings, idle = halvings+1, idle+1; excess < best || excess > -6 {
			best, idle = min(best, excess), 0
		}
		first, second := l.halves(parts[worst])
		parts = slices.Replace(parts, worst, worst+1, l.newPart(first), l.newPart(second))
	}
}
