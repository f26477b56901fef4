package calculus

import (
	"cmp"
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// A flank is one side of a piece. Past its last node the integrand goes on as a power of the distance does.
type flank[T any] struct {
	// nodes counts those of the first rule. s and g are the abscissas and the integrand at the last few points, the outermost first.
	nodes int
	s     []T
	g     [][]T
	// For each component: the rate at which it falls in s, the error of that, and the sign of its divergence.
	rates, errs []T
	diverges    []int
}

// limits returns how far s may go on one side. Toward a finite end there are several: a singularity is best
// extrapolated from where the distance still has half its digits, but a narrow peak may lie nearer than that.
func (l Line[T]) limits(p piece[T], sign int) []float64 {
	reach, anchor := float64(1<<14), p.low
	if l.IsRough() {
		reach = 600
	}
	if sign > 0 && p.high != nil {
		anchor = *p.high
	}
	lost := l.Size(anchor) - l.Size(p.unit)
	if sign > 0 && p.high == nil || math.IsInf(lost, 0) || math.IsNaN(lost) {
		return []float64{reach}
	}
	var limits []float64
	for _, bits := range []int{l.Bits() / 2, l.Bits() * 3 / 4, l.Bits() - 4} {
		if s := min((float64(bits)-lost)*math.Ln2, reach); s > 5 {
			limits = append(limits, s)
		}
	}
	return append(limits, 5)[:max(len(limits), 1)]
}

// explore takes the nodes of the first rule on one side, until they no longer count or can no longer be evaluated.
func (l Line[T]) explore(p *part[T], sign int, middle []T) flank[T] {
	const nearMiddle, leastNodes, kept = 4, 8, 4
	nodes := flank[T]{s: []T{l.Zero}, g: [][]T{middle}}
	density := func(s T) []T { return l.density(p.piece, s) }
	factor, growth, faded := l.Exp(l.Float(float64(sign)*coarsest)), l.One, 0
	// advance reports whether it was the limit that stopped it.
	advance := func(limit float64) bool {
		for faded < 2 {
			next, j := l.Mul(growth, factor), nodes.nodes+1
			at := l.abscissaAt(p.piece, next)
			if math.Abs(l.Float64(at.s)) > limit {
				return true
			}
			g, undefined := try(density, at.s)
			if undefined != nil && (undefined.Cause == arith.NoValue || j <= nearMiddle) {
				panic(*undefined)
			} else if undefined != nil || j > nearMiddle && l.hasLostDigits(g, p.sums) {
				break
			}
			l.addNode(p, at, g, j%2 == 0)
			growth, nodes.nodes, nodes.s, nodes.g = next, j, slices.Insert(nodes.s, 0, at.s), slices.Insert(nodes.g, 0, g)
			if faded++; j < leastNodes || !l.fades(g, at.stretch, p.sums) {
				faded = 0
			}
		}
		return false
	}
	var f flank[T]
	limits := l.limits(p.piece, sign)
	for _, limit := range limits {
		limited := advance(limit)
		if f = nodes; limited && len(limits) > 1 {
			near := flank[T]{nodes: nodes.nodes}
			_, undefined := try(func(T) bool {
				for back := range kept {
					s := l.Float(float64(sign) * (limit - float64(back)))
					near.s, near.g = append(near.s, s), append(near.g, density(s))
				}
				return true
			}, l.Zero)
			if undefined == nil {
				f = near
			}
		}
		if l.extrapolate(&f, p.sums) || !limited {
			break
		}
	}
	for k, sign := range f.diverges {
		arith.Require(sign*p.diverges[k] >= 0, bothInfinities)
		p.tails[k], p.diverges[k] = l.Add(p.tails[k], f.errs[k]), cmp.Or(sign, p.diverges[k])
	}
	return f
}

// fades reports whether a node adds nothing to sums that are not zero.
func (l Line[T]) fades(g []T, stretch T, sums total[T]) bool {
	for k, y := range g {
		if l.Size(y)+l.Size(stretch) > l.Size(l.scaleOf(sums, k))-l.Goal {
			return false
		}
	}
	return l.Size(l.Largest(sums.mass)) > math.Inf(-1)
}

// hasLostDigits reports whether cancellation has left a node with an error that would count.
func (l Line[T]) hasLostDigits(g []T, sums total[T]) bool {
	for k, y := range g {
		if size, doubt := l.Magnitude(y); doubt > max(size-leastBits, l.Size(l.scaleOf(sums, k))-l.Goal, underflow) {
			return true
		}
	}
	return false
}

// extrapolate finds the rates of a flank from its last points, and reports whether they are good enough.
func (l Line[T]) extrapolate(f *flank[T], sums total[T]) (good bool) {
	n := len(f.g[0])
	f.rates, f.errs, f.diverges, good = make([]T, n), make([]T, n), make([]int, n), true
	for k, y := range f.g[0] {
		scale := l.scaleOf(sums, k)
		if l.Sign(y) == 0 || l.within(y, scale, l.Goal) && l.within(y, f.g[1][k], 2) {
			// Nothing is known of a function that is still zero, though.
			f.errs[k], good = l.Mul(l.Int(4), l.Abs(y)), good && l.Sign(scale) != 0
			continue
		}
		rates, undefined := try(func(T) (rates [3]T) {
			for i := range rates {
				rates[i] = l.Quo(l.Log(l.Quo(f.g[i+1][k], f.g[i][k])), l.Abs(l.Sub(f.s[i], f.s[i+1])))
			}
			return rates
		}, l.Zero)
		level := func(rate T) bool { return l.Sign(rate) <= 0 || l.Size(rate) < -2*leastBits }
		switch {
		case undefined == nil && level(rates[0]) && level(rates[1]) && level(rates[2]) && !l.oscillates():
			f.diverges[k] = l.Sign(y)
		case undefined != nil || level(rates[0]) || level(rates[1]):
			f.errs[k] = l.Mul(l.Abs(y), l.twoTo(leastBits))
		default:
			f.rates[k], f.errs[k] = rates[0], l.Abs(l.Midpoint(l.Mul(l.Int(8), l.Sub(l.Quo(y, rates[0]), l.Quo(y, rates[1])))))
		}
		good = good && f.diverges[k] == 0 && l.within(f.errs[k], scale, min(l.Goal, float64(l.Bits())/2+4))
	}
	return good
}

// oscillates reports whether the formula has a wave that turns ever faster, which nodes far apart cannot follow.
func (l Line[T]) oscillates() bool {
	if l.Watch == nil {
		return false
	}
	_, rows := l.watched(l.grid(2, leastBits/2))
	return slices.ContainsFunc(slices.Concat(rows...), func(w Watched[T]) bool { return w.Kind == Phase && math.Abs(l.Float64(w.Value)) > 1e4 })
}
