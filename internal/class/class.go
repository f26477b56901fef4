// Package class builds the members of classes of functions, kernels, laws and covariances, for Go claims and claim files alike.
//
// A member meets its class by construction, in whatever arithmetic it is built. Its factors have no constraint, so it is
// climbed and shrunk like any input. It travels as a table of numbers.
package class

import (
	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// A maker draws the factors of one member.
type maker[T any] struct {
	domain.Member[T]
	// moderate keeps every scale near 1, for a judge that would not notice what is rare or tiny.
	moderate bool
}

// scales are positive. Most are within a factor of 30 from 1, on either side.
func (m maker[T]) scales(suffix string, count int) []T {
	const usual, moderate = 30.0, 3.0
	if m.moderate {
		return m.List(suffix, count).Magnitudes(1/moderate, moderate).Data
	}
	return m.List(suffix, count).Positives(1/usual, usual).Data
}

func (m maker[T]) scale(suffix string) T { return m.scales(suffix, 1)[0] }

// fractions lie in (0, 1]. Half of them are 1, since an extremal member mostly uses all the room that it has.
func (m maker[T]) fractions(suffix string, count int) []T {
	return arith.Map(arith.Column(m.scales(suffix, count)), func(x T) T { return m.Min(x, m.One) }).Data
}

// clamped are from lo to hi, and half of them at one of those.
func (m maker[T]) clamped(suffix string, count int, lo, hi float64) []T {
	beyond := (hi - lo) / 2
	return arith.Map(m.List(suffix, count).Between(lo-beyond, hi+beyond), func(x T) T { return m.Max(m.Float(lo), m.Min(x, m.Float(hi))) }).Data
}

func (m maker[T]) option(suffix string, options ...string) string {
	return m.Part(suffix).Option(false, options...)
}

// Empty starts the reason for which a case is left if its class has no member. All that is claimed of those is then true.
const Empty = "an empty class: "

func (m maker[T]) requireMembers(some bool, otherwise string) {
	if !some {
		m.Inputs.Case.Discard(Empty + otherwise)
	}
}

// sign is that of a value, whatever its derivatives. A member picks its piece by it, so at a kink it has that piece's gradient.
func sign[T any](al *arith.Algebra[T], x T) int { return al.Sign(al.Value(x)) }

func exceeds[T any](al *arith.Algebra[T], a, b T) bool { return sign(al, al.Sub(a, b)) > 0 }

func times[T any](al *arith.Algebra[T], c T, xs []T) []T { return al.Scaled(c, arith.Column(xs)).Data }

// plusTimes returns xs + c·ys.
func plusTimes[T any](al *arith.Algebra[T], xs []T, c T, ys []T) []T {
	return arith.Zip(arith.Column(xs), arith.Column(ys), func(x, y T) T { return al.Add(x, al.Mul(c, y)) }).Data
}

func minus[T any](al *arith.Algebra[T], xs, ys []T) []T {
	return arith.Zip(arith.Column(xs), arith.Column(ys), al.Sub).Data
}

// length is the norm, with no derivative at 0.
func length[T any](al *arith.Algebra[T], xs []T) T {
	if len(xs) == 1 {
		return al.Mul(al.Int(sign(al, xs[0])), xs[0])
	}
	if square := al.Dot(xs, xs); sign(al, square) > 0 {
		return al.Sqrt(square)
	}
	return al.Zero
}

// intoBall returns the nearest point of the unit ball.
func intoBall[T any](al *arith.Algebra[T], xs []T) []T {
	if square := al.Dot(xs, xs); exceeds(al, square, al.One) {
		return times(al, al.Quo(al.One, length(al, xs)), xs)
	}
	return xs
}

// A reader takes a table apart, in the order in which it was written.
type reader[T any] struct {
	*arith.Algebra[T]
	rest []T
}

func (r *reader[T]) list(count int) (xs []T) {
	xs, r.rest = r.rest[:count], r.rest[count:]
	return xs
}

func (r *reader[T]) number() T { return r.list(1)[0] }

func (r *reader[T]) whole() int { return int(r.Float64(r.number())) }

// matrix reads its number of columns, and then all that is left.
func (r *reader[T]) matrix() arith.Matrix[T] {
	cols := r.whole()
	return arith.Matrix[T]{Rows: len(r.rest) / max(cols, 1), Cols: cols, Data: r.rest}
}
