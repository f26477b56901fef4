package calculus

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// mostFeatures bounds those of one function. Any more are left to adaptation.
const mostFeatures = 128

// features returns, in order, the places between the ends where a watched part vanishes or comes nearest to that.
// That is how a kink, a jump or a peak is found, however narrow. 0 is always one.
func (l Line[T]) features() (places []T) {
	if l.inside(l.Zero) {
		places = append(places, l.Zero)
	}
	if l.Watch == nil {
		return places
	}
	xs, rows := l.watched(l.grid(12, 3))
	var dips [][2]int
	for i := 1; i < len(xs); i++ {
		for k := range min(len(rows[i-1]), len(rows[i])) {
			before, here := rows[i-1][k], rows[i][k]
			for _, level := range l.levelsBetween(before, here, mostFeatures-len(places)) {
				part := func(x T) T { return l.Sub(l.part(x, k), level) }
				if x, undefined := try(func(T) T { return l.crossing(part, xs[i-1], xs[i]).x }, l.Zero); undefined == nil {
					places = l.noted(places, x)
				}
			}
			if i+1 < len(xs) && k < len(rows[i+1]) && here.Kind == AtZero && l.dips(before.Value, here.Value, rows[i+1][k].Value) {
				dips = append(dips, [2]int{i, k})
			}
		}
	}
	for _, dip := range dips {
		i, k := dip[0], dip[1]
		if len(places) < mostFeatures && !slices.ContainsFunc(places, func(x T) bool { return l.less(xs[i-1], x) && l.less(x, xs[i+1]) }) {
			nearness := func(x T) (T, bool) {
				y, undefined := try(func(x T) T { return l.part(x, k) }, x)
				return l.Neg(l.Abs(l.Value(y))), undefined == nil
			}
			top, _ := nearness(xs[i])
			places = l.noted(places, l.climb(nearness, summit[T]{low: xs[i-1], x: xs[i], high: xs[i+1], y: top}, roughBits).x)
		}
	}
	return l.sort(places)
}

// watched leaves out the points at which the function has no value.
func (l Line[T]) watched(grid []T) (xs []T, rows [][]Watched[T]) {
	for _, x := range grid {
		if row := l.Watch(x); !slices.ContainsFunc(row, func(w Watched[T]) bool { return math.IsNaN(l.Float64(w.Value)) }) {
			xs, rows = append(xs, x), append(rows, row)
		}
	}
	return xs, rows
}

func (l Line[T]) part(x T, k int) T {
	row := l.Watch(x)
	arith.Require(k < len(row), "a part of a formula that was not reached")
	return row[k].Value
}

// levelsBetween lists the values that matter which a part passes from one point to the next, if they are few enough.
func (l Line[T]) levelsBetween(a, b Watched[T], most int) (levels []T) {
	switch from, to := l.Float64(a.Value), l.Float64(b.Value); {
	case most <= 0 || a.Kind != b.Kind:
	case a.Kind == AtIntegers && math.Abs(to-from) < float64(most) && math.Abs(to) < 1e15:
		for n := math.Floor(min(from, to)) + 1; n <= max(from, to); n++ {
			levels = append(levels, l.Float(n))
		}
	case l.Sign(l.Value(a.Value)) != l.Sign(l.Value(b.Value)) && !(l.IsRough() && max(math.Abs(from), math.Abs(to)) < 1e-280):
		levels = append(levels, l.Zero)
	}
	return levels
}

// dips reports whether the middle one of three values of one sign is much the nearest to zero.
func (l Line[T]) dips(a, b, c T) bool {
	x, y, z := l.Float64(a), l.Float64(b), l.Float64(c)
	return x*y > 0 && y*z > 0 && math.Abs(y) < min(math.Abs(x), math.Abs(z)) && math.Abs(x+z-2*y) > min(math.Abs(y)/4, 1)
}

// noted adds a place, unless it is one that is there already or an end.
func (l Line[T]) noted(places []T, x T) []T {
	same := func(other T) bool { return l.within(l.Sub(l.Value(x), l.Value(other)), x, float64(l.Bits()-12)) }
	if !l.inside(x) || slices.ContainsFunc(l.Ends[:], func(end *T) bool { return end != nil && same(*end) }) {
		return places
	}
	if at := slices.IndexFunc(places, same); at >= 0 {
		if l.Varies(x) {
			places[at] = x
		}
		return places
	}
	return append(places, x)
}
