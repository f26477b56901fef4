package calculus

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// Root returns the one zero on the line. It is undefined if there is none, or if there are several.
func (l Line[T]) Root() T {
	points := l.grid(32, 1)
	if l.Costly {
		points = l.grid(12, 4)
	}
	if l.Watch != nil {
		for _, place := range l.fewFeatures() {
			points = append(points, l.approach(place, 1)[1], l.approach(place, -1)[1])
		}
	}
	for side, end := range l.Ends {
		if end != nil {
			points = append(points, *end, l.approach(*end, 1-2*side)[2])
		}
	}
	zeros := l.zeros(l.sort(points))
	// That far out float64 would take its rounding for a change of sign.
	if len(zeros) == 0 && slices.Contains(l.Ends[:], nil) && !l.IsRough() {
		const farthest = 1000 // octaves
		for e := 32.0; e < farthest; e *= 1.25 {
			points = append(points, l.twoTo(e), l.Neg(l.twoTo(e)))
		}
		zeros = l.zeros(l.sort(points))
	}
	arith.Require(len(zeros) > 0, "a root that is not there")
	arith.Require(len(zeros) == 1, "several roots")
	return zeros[0]
}

// approach returns three points ever nearer to a place, on the side of that sign.
func (l Line[T]) approach(place T, side int) (points [3]T) {
	scale := l.Size(place)
	if l.Ends[0] != nil && l.Ends[1] != nil {
		if width := l.Size(l.Sub(*l.Ends[1], *l.Ends[0])); math.IsInf(scale, -1) || width < scale {
			scale = width
		}
	}
	if math.IsInf(scale, -1) {
		scale = 0
	}
	for k := range points {
		points[k] = l.Add(place, l.Mul(l.Int(side), l.twoTo(scale-float64((k+1)*l.Bits()/4))))
	}
	return points
}

// zeros finds those at the points, between them, and where the function turns back near zero.
func (l Line[T]) zeros(points []T) (zeros []T) {
	f := func(x T) T { return l.finite(x)[0] }
	var xs, ys []T
	for _, x := range points {
		if x = l.Midpoint(x); l.inside(x) || l.isEnd(x) {
			if y, undefined := try(f, x); undefined == nil && (len(xs) == 0 || l.less(xs[len(xs)-1], x)) {
				xs, ys = append(xs, x), append(ys, l.Value(y))
			}
		}
	}
	between := func(low, high T) {
		if c, undefined := try(func(T) crossed[T] { return l.crossing(f, low, high) }, l.Zero); undefined == nil && c.vanishes {
			arith.Resolve(c.simple || !l.Varies(c.x), "a derivative of a multiple root")
			zeros = append(zeros, l.Truncated(c.x, c.doubt))
		}
	}
	signs := make([]int, len(ys))
	for i, y := range ys {
		if signs[i] = l.Sign(y); l.IsRough() && arith.Underflowed(l.Float64(y)) {
			signs[i] = 0
		}
	}
	for i, last := 0, -1; i <= len(xs); i++ {
		if i < len(xs) && signs[i] == 0 {
			continue
		}
		// Between last and i nothing can be told from zero. Toward infinity that is a function dying out.
		switch vanishing := i - last - 1; {
		case last >= 0 && i < len(xs) && signs[last] != signs[i] && vanishing <= 2:
			between(xs[last], xs[i])
		case vanishing == 0 || last < 0 && l.Ends[0] == nil || i == len(xs) && l.Ends[1] == nil:
		case vanishing == 1 || l.isEnd(xs[last+1]) || l.isEnd(xs[i-1]):
			at := i - 1
			if l.isEnd(xs[last+1]) {
				at = last + 1
			}
			arith.Resolve(!l.Varies(f(xs[at])), "a derivative of a multiple root")
			arith.Require(l.within(l.Sub(xs[i-1], xs[last+1]), l.Sub(xs[len(xs)-1], xs[0]), leastBits/2), "several roots")
			zeros = append(zeros, l.Truncated(xs[at], l.Sub(xs[i-1], xs[last+1])))
		case last >= 0 && i < len(xs):
			zeros = append(zeros, xs[last+1], xs[i-1])
		}
		if last = i; 0 < i && i+1 < len(xs) && l.dips(ys[i-1], ys[i], ys[i+1]) {
			nearness := func(x T) (T, bool) {
				y, undefined := try(f, x)
				return l.Mul(l.Int(-signs[i]), l.Value(y)), undefined == nil
			}
			top := l.climb(nearness, summit[T]{low: xs[i-1], x: xs[i], high: xs[i+1], y: l.Neg(l.Abs(ys[i]))}, l.Goal)
			if touches := l.within(top.y, l.Largest(ys[i-1:i+2]), 1.3*l.Goal); touches {
				arith.Resolve(!l.Varies(f(top.x)), "a derivative of a multiple root")
				zeros = append(zeros, l.Truncated(top.x, l.Mul(l.Sub(xs[i+1], xs[i-1]), l.twoTo(-l.Goal/2))))
			} else if l.Sign(top.y) > 0 {
				between(xs[i-1], top.x)
				between(top.x, xs[i+1])
			}
		}
	}
	return zeros
}

func (l Line[T]) isEnd(x T) bool {
	return slices.ContainsFunc(l.Ends[:], func(end *T) bool { return end != nil && !l.less(x, *end) && !l.less(*end, x) })
}

// A crossed is a change of sign, located.
type crossed[T any] struct {
	x, doubt T
	// vanishes says that it is no jump or pole, and simple that the slope there is not zero.
	vanishes, simple bool
}

// crossing narrows a change of sign by the Illinois method, with a bisection whenever that stalls. Steps of Newton's
// method then give it the error of the function, and its derivatives.
func (l Line[T]) crossing(f func(T) T, low, high T) crossed[T] {
	value := func(x T) T { return l.Value(f(x)) }
	a, b, atA, atB := low, high, l.Midpoint(value(low)), l.Midpoint(value(high))
	rise, width := l.Sub(atB, atA), l.Size(l.Sub(high, low))
	if l.Sign(atA) == 0 {
		b, atB = a, atA
	}
	for step, before := 1, width; l.Sign(atB) != 0; step++ {
		gap := l.Size(l.Sub(b, a))
		if step > 8 && gap < width-2*leastBits && !l.within(value(b), rise, 4) {
			return crossed[T]{x: l.bisected(value, a, b)}
		}
		if gap <= max(l.Size(b), width-leastBits)-float64(l.Bits()-4) {
			break
		}
		c := l.Sub(b, l.Quo(l.Mul(atB, l.Sub(b, a)), l.Sub(atB, atA)))
		if stalled := step%4 == 0 && gap > before-2; stalled {
			c = l.Mul(l.Half, l.Add(a, b))
		} else if l.within(l.Sub(c, b), b, float64(l.Bits()-3)) && l.within(atB, rise, leastBits) {
			break
		}
		if c = l.Midpoint(c); step%4 == 0 {
			before = gap
		}
		atC := value(c)
		if l.Sign(atC) == l.Sign(atB) {
			atA = l.Midpoint(l.Mul(l.Half, atA))
		} else {
			a, atA = b, atB
		}
		if b, atB = c, l.Midpoint(atC); l.Sign(atC) == 0 {
			break
		}
	}
	h := l.twoTo(min(max(l.Size(b), width-leastBits/2), width) - float64(l.Bits())/3)
	slopeOver := func(h T) T {
		from, to := l.Max(l.Midpoint(l.Sub(b, h)), low), l.Min(l.Midpoint(l.Add(b, h)), high)
		return l.Quo(l.Sub(value(to), value(from)), l.Sub(to, from))
	}
	slope := slopeOver(h)
	for size, doubt := l.Magnitude(slope); doubt > size-8 && l.Size(h) < width; size, doubt = l.Magnitude(slope) {
		h = l.Mul(h, l.twoTo(8)) // the function's own error hides so small a step
		slope = slopeOver(h)
	}
	c := crossed[T]{x: b, doubt: l.Mul(l.Int(16), h), vanishes: l.within(l.Mul(slope, h), rise, 6)}
	if !c.vanishes || l.Sign(slope) == 0 {
		return c
	}
	if y := f(b); l.Varies(y) {
		c.simple = l.within(l.Sub(slopeOver(l.Mul(l.Int(4), h)), slope), slope, 10)
		for range len(l.Components([]T{y})) + 1 {
			c.x = l.Sub(c.x, l.Quo(f(c.x), slope))
		}
		// The slope's own error is left in the derivatives only to a high power.
		c.doubt = l.Add(c.doubt, l.Quo(f(c.x), slope))
	} else {
		c.doubt = l.Add(c.doubt, l.Quo(l.Abs(y), l.Abs(slope)))
	}
	return c
}

// bisected locates a jump or a pole, where no slope is of any use.
func (l Line[T]) bisected(f func(T) T, a, b T) T {
	sign := l.Sign(f(b))
	for range l.Bits() - 2*leastBits {
		middle := l.Midpoint(l.Mul(l.Half, l.Add(a, b)))
		if y, undefined := try(f, middle); undefined != nil {
			return middle
		} else if l.Sign(y) == sign {
			b = middle
		} else {
			a = middle
		}
	}
	return b
}
