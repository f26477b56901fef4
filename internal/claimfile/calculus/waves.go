package calculus

import (
	"cmp"
	"math"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// overWaves integrates toward an infinite end half a period at a time, if the function oscillates and has not died out
// after a hundred of them. It sums those as a series.
func (l Line[T]) overWaves(p piece[T]) (t total[T], waves bool) {
	const longest, farthest = 100 * math.Pi, 40
	if p.high != nil || l.Watch == nil {
		return t, false
	}
	at := func(distance T) T { return l.Add(p.low, l.Mul(p.unit, distance)) }
	phase := func(x T) (fastest T) {
		for _, w := range l.Watch(x) {
			if w.Kind == Phase {
				fastest = l.Max(fastest, l.Abs(l.Value(w.Value)))
			}
		}
		return fastest
	}
	start, highest, last := phase(at(l.Zero)), math.Inf(-1), 0.0
	if l.Float64(l.Sub(phase(at(l.twoTo(farthest))), start)) < longest {
		return t, false
	}
	for e := -farthest / 2.0; e <= farthest && l.Float64(l.Sub(phase(at(l.twoTo(e-2))), start)) < longest; e++ {
		last = math.Inf(-1)
		for _, nudge := range []float64{0, 0.011, 0.037} {
			if values, undefined := try(l.flat, at(l.twoTo(e+nudge))); undefined == nil {
				last = max(last, l.Size(l.Largest(values))+e)
			}
		}
		highest = max(highest, last)
	}
	if last < highest-l.Goal {
		return t, false
	}
	cuts, distance := []T{p.low}, l.twoTo(-farthest/2)
	cut := func(k int) T {
		for len(cuts) <= k {
			level := l.Mul(l.Pi(), l.Float(math.Floor(l.Float64(start)/math.Pi)+float64(len(cuts)+1)))
			short := func(distance T) T { return l.Sub(phase(at(distance)), level) }
			from := distance
			for ; l.Sign(short(distance)) < 0; distance = l.Midpoint(l.Add(distance, distance)) {
				arith.Reach(l.Size(distance) < 2*farthest, arith.Imprecise)
				from = distance
			}
			if l.less(from, distance) {
				distance = l.Midpoint(l.crossing(short, from, distance).x)
			}
			cuts = append(cuts, l.Midpoint(at(distance)))
		}
		return cuts[k]
	}
	var inherited []total[T]
	halfWaves := Series[T]{Line: l}
	halfWaves.Goal = min(l.Goal, 2*leastBits) - 4
	t = halfWaves.summed(func(k int) []T {
		low, high := cut(k), cut(k+1)
		if p.isBackward(l) {
			low, high = high, low
		}
		one := l
		one.Ends, one.Watch, one.Goal = domain.Ends[T]{&low, &high}, nil, halfWaves.Goal+4
		inherited = append(inherited, one.integrate())
		return inherited[len(inherited)-1].value
	})
	all := l.added(inherited...)
	for k := range t.err {
		t.err[k], t.diverges[k] = l.Add(t.err[k], all.err[k]), cmp.Or(all.diverges[k], t.diverges[k])
	}
	return t, true
}
