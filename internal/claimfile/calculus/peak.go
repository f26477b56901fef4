package calculus

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// A summit is a point that is at least as high as the two around it.
type summit[T any] struct {
	low, x, high, y T
	// doubt is how much higher the function may be nearby.
	doubt T
	// limit says that the height is only approached.
	limit bool
}

// climb narrows a summit by golden sections, until its width is that many bits below what it was, and below its place.
func (l Line[T]) climb(height func(T) (T, bool), s summit[T], bits float64) summit[T] {
	const section = 0.3819660112501051
	narrow := max(l.Size(s.x), l.Size(l.Sub(s.high, s.low))-leastBits/2) - bits
	narrow = min(narrow, l.Size(l.Sub(s.high, s.low))-bits/2)
	var falls [2]T
	for l.Size(l.Sub(s.high, s.low)) > max(narrow, l.Size(s.x)-float64(l.Bits()-4)) {
		ends, side := [2]*T{&s.low, &s.high}, 1
		if l.less(l.Sub(s.high, s.x), l.Sub(s.x, s.low)) {
			side = 0
		}
		x := l.Midpoint(l.Add(s.x, l.Mul(l.Float(section), l.Sub(*ends[side], s.x))))
		switch y, ok := height(x); {
		case ok && l.Sign(l.Sub(y, s.y)) > 0:
			*ends[1-side], falls[1-side], s.x, s.y = s.x, l.Sub(y, s.y), x, y
		case ok:
			*ends[side], falls[side] = x, l.Sub(s.y, y)
		default:
			*ends[side], falls[side] = x, l.Zero
		}
	}
	s.doubt = l.Mul(l.Int(4), l.Add(l.Abs(falls[0]), l.Abs(falls[1])))
	return s
}

// A sample is a point of a search. It has no height if it is filtered out, or has no value.
type sample[T any] struct {
	x, y T
	ok   bool
	// before, on the last point of an approach to an end or a feature, is where the two earlier ones are.
	before []T
}

// Supremum returns that of the line, and Maximiser the one place where it is reached.
func (l Line[T]) Supremum() T {
	best := l.summits()[0]
	y := best.y
	// By the envelope theorem the place may stay where it is, for a first derivative.
	if at, undefined := try(l.At, best.x); undefined == nil && len(at) > 0 && l.Varies(at[0]) {
		arith.Reach(len(l.Components(at)) <= 2 && !best.limit, ThroughOptimum)
		return l.Truncated(at[0], l.Mul(l.Bound(at[0]), l.twoTo(-l.Goal/2)))
	}
	return l.Truncated(y, best.doubt)
}

// ThroughOptimum is why a derivative is out of reach.
const ThroughOptimum = "a derivative through an optimum"

// Several is why a maximiser is undefined.
const Several = "an optimum that is reached at several places"

func (l Line[T]) Maximiser() T {
	summits := l.summits()
	best := summits[0]
	arith.Require(!best.limit || l.Size(best.x) < l.farthest()-1, "an optimum that is not reached")
	arith.Reach(!l.Varies(best.x) && !slices.ContainsFunc(l.At(best.x), l.Varies), ThroughOptimum)
	scale := max(l.Size(best.x), -leastBits/2)
	ties := func(y T) bool { return l.Compare(l.Truncated(best.y, best.doubt), y) <= 0 }
	// The doubt is the least distance at which the function is seen to be lower on both sides.
	for bits := 0.7 * l.Goal; bits >= leastBits; bits -= max((bits-leastBits)/2, 1) {
		h := l.twoTo(scale - bits)
		if slices.ContainsFunc([]T{l.Add(best.x, h), l.Sub(best.x, h)}, func(x T) bool { y, ok := l.height(x); return ok && ties(y) }) {
			continue
		}
		arith.Require(!slices.ContainsFunc(summits, func(other summit[T]) bool {
			return !l.within(l.Sub(other.x, best.x), h, -4) && ties(l.Truncated(other.y, other.doubt))
		}), Several)
		return l.Truncated(best.x, h)
	}
	panic(arith.Undefined{Reason: Several})
}

func (l Line[T]) height(x T) (y T, ok bool) {
	if !l.inside(x) && !l.isEnd(x) {
		return y, false
	}
	values, undefined := try(l.finite, x)
	if undefined != nil || len(values) == 0 {
		return y, false
	}
	return l.Value(values[0]), true
}

// farthest is the octave at which infinity is looked at. A formula may have lost half of its digits there.
func (l Line[T]) farthest() float64 { return max(float64(l.Bits())*3/8, 33) }

// survey samples a grid, the ends and the features, and approaches each of those.
func (l Line[T]) survey() []sample[T] {
	var samples []sample[T]
	add := func(x T, before ...T) {
		y, ok := l.height(x)
		samples = append(samples, sample[T]{x, y, ok, before})
	}
	approach := func(points [3]T) {
		add(points[0])
		add(points[1])
		add(points[2], points[0], points[1])
	}
	undefined := 0
	grid := l.grid(48, 1)
	if l.Nested || l.Costly {
		grid = l.grid(24, 3)
	}
	for _, x := range grid {
		if add(x); samples[len(samples)-1].ok {
			undefined = 0
		} else if _, why := try(l.At, x); why != nil && why.Cause == arith.NoValue {
			if undefined++; undefined > 1 { // a whole region has no value
				panic(*why)
			}
		}
	}
	for _, place := range l.fewFeatures() {
		add(place)
		approach(l.approach(place, -1))
		approach(l.approach(place, 1))
	}
	for side, end := range l.Ends {
		if end != nil {
			add(*end)
			approach(l.approach(*end, 1-2*side))
			continue
		}
		var far [3]T
		for k := range far {
			if far[k] = l.Mul(l.Int(2*side-1), l.twoTo(l.farthest()*float64(k+1)/3)); l.Ends[1-side] != nil {
				far[k] = l.Add(far[k], *l.Ends[1-side])
			}
		}
		approach(far)
	}
	slices.SortStableFunc(samples, func(a, b sample[T]) int { return l.Sign(l.Sub(l.Midpoint(a.x), l.Midpoint(b.x))) })
	return samples
}

// summits returns the highest few, the best first.
func (l Line[T]) summits() []summit[T] {
	const mostSummits = 12
	samples := l.survey()
	var summits []summit[T]
	for i, here := range samples {
		left, right := samples[max(i-1, 0)], samples[min(i+1, len(samples)-1)]
		if !here.ok || left.ok && l.Sign(l.Sub(left.y, here.y)) > 0 || right.ok && l.Sign(l.Sub(right.y, here.y)) > 0 {
			continue
		}
		s := summit[T]{low: l.Midpoint(left.x), x: here.x, high: l.Midpoint(right.x), y: here.y}
		if here.before != nil {
			s = l.approached(s, here.before)
		}
		summits = append(summits, s)
	}
	arith.Require(len(summits) > 0, "an optimum over no points")
	descending := func(a, b summit[T]) int { return l.Sign(l.Sub(l.Midpoint(b.y), l.Midpoint(a.y))) }
	slices.SortStableFunc(summits, descending)
	arith.Reach(len(summits) <= mostSummits || l.isFlat(summits) || l.isOutOfTheRace(summits, mostSummits, samples), "an optimum among too many peaks")
	summits = summits[:min(len(summits), mostSummits)]
	for i, s := range summits {
		if !s.limit {
			if summits[i] = l.climb(l.height, s, l.Goal); l.Varies(s.x) && l.within(l.Sub(summits[i].y, s.y), s.y, l.Goal) {
				summits[i].x = s.x // an end or a kink, which moves with the parameters
			}
		}
	}
	slices.SortStableFunc(summits, descending)
	if best := summits[0]; best.limit {
		l.accept(best.doubt, l.Max(l.Abs(best.y), l.typical(samples)))
	}
	return summits
}

func (l Line[T]) isFlat(summits []summit[T]) bool {
	return l.within(l.Sub(summits[0].y, summits[2].y), summits[0].y, l.Goal)
}

// isOutOfTheRace reports whether the summits from some rank on are well below the best, as those of a dying wave are.
func (l Line[T]) isOutOfTheRace(summits []summit[T], from int, samples []sample[T]) bool {
	return l.less(l.Mul(l.Float(0.1), l.typical(samples)), l.Sub(summits[0].y, summits[from].y))
}

// typical is the median size of the heights.
func (l Line[T]) typical(samples []sample[T]) T {
	var sizes []T
	for _, s := range samples {
		if s.ok && math.Abs(l.Size(s.x)) < leastBits/2 {
			sizes = append(sizes, l.Abs(s.y))
		}
	}
	if sizes == nil {
		return l.Zero
	}
	return l.sort(sizes)[len(sizes)/2]
}

// approached takes the limit of heights that rise all the way to an end, a pole or a jump.
func (l Line[T]) approached(s summit[T], before []T) summit[T] {
	first, okFirst := l.height(before[0])
	second, okSecond := l.height(before[1])
	earlier, later := l.Sub(second, first), l.Sub(s.y, second)
	switch s.limit = true; {
	case !okFirst || !okSecond || l.Sign(earlier) <= 0 || l.Sign(later) <= 0:
		s.limit = false
	case l.Size(later) >= l.Size(earlier)-1 && l.less(l.Mul(l.Half, earlier), later):
		if !l.within(later, s.y, l.Goal) {
			s.y = l.infinite(1)
		}
	default:
		s.doubt = l.Mul(l.Int(8), l.Mul(later, l.Quo(later, earlier)))
	}
	return s
}
