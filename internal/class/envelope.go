package class

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// envelope is the largest Σ wᵢ(gᵢ·z + bᵢ) − softness·‖Σ wᵢgᵢ‖²/2 over probability vectors w, where the rows of the body
// hold gᵢ and bᵢ. Its gradient is Σ wᵢgᵢ. Every convex function with that smoothness agrees with one at any few points.
//
// The pieces with weight all stand equally high, after the softening. One that stands higher takes weight from them, along
// the line on which they stay level, until it has come down to them. A piece whose weight runs out on the way leaves.
func (f *Function[T]) envelope(z []T) (value T, gradient []T) {
	slopeOf := func(piece int) []T { return f.body.Row(piece)[:len(z)] }
	gradient = make([]T, len(z))
	height := func(piece int) T {
		return f.Add(f.Dot(slopeOf(piece), plusTimes(f.Algebra, z, f.Neg(f.softness), gradient)), f.body.At(piece, len(z)))
	}
	highest := func() (piece int) {
		top := height(0)
		for other := 1; other < f.body.Rows; other++ {
			if h := height(other); exceeds(f.Algebra, h, top) {
				piece, top = other, h
			}
		}
		return piece
	}
	level, weights := []int{highest()}, []T{f.One}
	gradient = slopeOf(level[0])
	for round := 0; f.Sign(f.softness) > 0; round++ {
		arith.Resolve(round < 8*f.body.Rows, arith.NoConvergence)
		joining, gained := highest(), f.Zero
		if slices.Contains(level, joining) || f.Negligible(f.Value(f.Sub(height(joining), height(level[0]))), f.Value(f.Abs(f.Value(height(joining))))) {
			break
		}
		for joined := false; !joined; {
			shares, rest := f.inAffineHull(slopeOf(joining), level, slopeOf)
			leaving, step := -1, f.Zero
			for i, share := range shares {
				if sign(f.Algebra, share) > 0 && (leaving < 0 || exceeds(f.Algebra, f.Mul(step, share), weights[i])) {
					leaving, step = i, f.Quo(weights[i], share)
				}
			}
			lead, fall := f.Sub(height(joining), height(level[0])), f.Mul(f.softness, f.Dot(rest, rest))
			if sign(f.Algebra, fall) > 0 && !exceeds(f.Algebra, lead, f.Mul(step, fall)) {
				leaving, step = -1, f.Quo(lead, fall)
			}
			gained, weights, gradient = f.Add(gained, step), plusTimes(f.Algebra, weights, f.Neg(step), shares), plusTimes(f.Algebra, gradient, step, rest)
			if leaving >= 0 {
				level, weights = slices.Delete(level, leaving, leaving+1), slices.Delete(weights, leaving, leaving+1)
			}
			joined = leaving < 0 || len(level) == 0
		}
		level, weights = append(level, joining), append(weights, gained)
	}
	return f.Add(height(level[0]), f.Mul(f.Mul(f.Half, f.softness), f.Dot(gradient, gradient))), gradient
}

// inAffineHull writes a point as a sum of some affinely independent ones, with shares that add up to 1, and an orthogonal rest.
func (f *Function[T]) inAffineHull(point []T, among []int, pointOf func(int) []T) (shares, rest []T) {
	type axis struct{ way, shares []T }
	var axes []axis
	// reduced takes the axes so far out of the way from the first point to another.
	reduced := func(to []T) (a axis) {
		a = axis{minus(f.Algebra, to, pointOf(among[0])), make([]T, len(among))}
		a.shares[0] = f.One
		for _, earlier := range axes {
			along := f.Quo(f.Dot(a.way, earlier.way), f.Dot(earlier.way, earlier.way))
			a = axis{plusTimes(f.Algebra, a.way, f.Neg(along), earlier.way), plusTimes(f.Algebra, a.shares, along, earlier.shares)}
		}
		return a
	}
	for i := 1; i < len(among); i++ {
		a := reduced(pointOf(among[i]))
		a.shares = times(f.Algebra, f.Neg(f.One), a.shares)
		a.shares[i] = f.One
		axes = append(axes, a)
	}
	a := reduced(point)
	if len(axes) == len(point) {
		clear(a.way) // it is all rounding
	}
	return a.shares, a.way
}
