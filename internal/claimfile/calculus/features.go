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
	grid := l.grid(12, 3)
	if l.Nested || l.Costly {
		grid = l.grid(6, 6)
	}
	xs, rows := l.watched(grid)
	for i := 1; i < len(xs); i++ {
		places = l.crossings(places, [2]T(xs[i-1:]), [2][]Watched[T](rows[i-1:]))
	}
	for i := 1; i+1 < len(xs); i++ {
		for k := range min(len(rows[i-1]), len(rows[i]), len(rows[i+1])) {
			if rows[i][k].Kind != AtZero || !l.dips(rows[i-1][k].Value, rows[i][k].Value, rows[i+1][k].Value) || len(places) >= mostFeatures ||
				slices.ContainsFunc(places, func(x T) bool { return l.less(xs[i-1], x) && l.less(x, xs[i+1]) }) {
				continue
			}
			if x, undefined := try(func(T) T { return l.dip(k, xs[i-1], xs[i], xs[i+1]) }, l.Zero); undefined == nil {
				places = l.noted(places, x)
			}
		}
	}
	return l.sort(places)
}

// fewFeatures leaves out those of a long sum, such as one over a sample. A search needs none of its many small kinks.
func (l Line[T]) fewFeatures() []T {
	const few = 48
	if grid := l.grid(1, leastBits); l.Watch != nil && len(grid) > 0 && len(l.Watch(grid[len(grid)/2])) > few {
		l.Watch = nil
	}
	return l.features()
}

// crossings adds the places between two points where a watched part passes a level that matters.
func (l Line[T]) crossings(places []T, xs [2]T, rows [2][]Watched[T]) []T {
	common, aliased := min(len(rows[0]), len(rows[1])), false
	for k := range common {
		if aliased = aliased || rows[0][k].Kind == Phase && math.Abs(l.Float64(l.Sub(rows[0][k].Value, rows[1][k].Value))) > 4*math.Pi; aliased && rows[0][k].Kind == Wavy {
			continue // any one of its many zeros is of no use
		}
		for _, level := range l.levelsBetween(rows[0][k], rows[1][k], mostFeatures-len(places)) {
			part := func(x T) T { return l.Sub(l.part(x, k), level) }
			x, undefined := try(func(T) T { return l.crossing(part, xs[0], xs[1]).x }, l.Zero)
			if undefined != nil {
				continue
			}
			known := len(places)
			if places = l.noted(places, x); len(places) == known || len(rows[0][k+1:])+len(rows[1][k+1:]) == 0 {
				continue
			}
			// This may be a branch, with other parts on its two sides.
			before, after := l.Midpoint(l.approach(x, -1)[2]), l.Midpoint(l.approach(x, 1)[2])
			if l.less(xs[0], before) && l.less(after, xs[1]) {
				places = l.crossings(places, [2]T{xs[0], before}, [2][]Watched[T]{rows[0], l.Watch(before)})
				return l.crossings(places, [2]T{after, xs[1]}, [2][]Watched[T]{l.Watch(after), rows[1]})
			}
		}
	}
	return places
}

// dip returns where a part comes nearest to zero, by parabolas through its best three points.
func (l Line[T]) dip(k int, xs ...T) T {
	const mostSteps = 40
	size := func(x T) T { return l.Midpoint(l.Abs(l.part(x, k))) }
	ys := []T{size(xs[0]), size(xs[1]), size(xs[2])}
	for step := range mostSteps {
		left, right := l.Sub(xs[1], xs[0]), l.Sub(xs[2], xs[1])
		a, b := l.Mul(right, l.Sub(ys[0], ys[1])), l.Mul(left, l.Sub(ys[2], ys[1]))
		x := l.Midpoint(l.Add(xs[1], l.Quo(l.Sub(l.Mul(a, right), l.Mul(b, left)), l.Mul(l.Int(2), l.Add(a, b)))))
		if step%3 == 2 { // parabolas alone can creep
			x = l.Midpoint(l.Add(xs[1], l.Mul(l.Float(0.38), l.Sub(right, left))))
		}
		y, side := size(x), 2*max(l.Sign(l.Sub(x, xs[1])), 0)
		if l.within(l.Sub(y, ys[1]), l.Min(ys[1], l.One), 8) {
			break
		} else if l.less(y, ys[1]) {
			xs[2-side], ys[2-side], side = xs[1], ys[1], 1
		}
		xs[side], ys[side] = x, y
	}
	return xs[1]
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
	case l.Sign(l.Value(a.Value))*l.Sign(l.Value(b.Value)) < 0:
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
