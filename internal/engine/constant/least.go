package constant

import (
	"cmp"
	"math"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// LeastConstant is taken for 0, and MostConstant for beyond reach.
const LeastConstant, MostConstant = 1e-30, 1e300

// Least returns the least constant at which a gap is not positive, to a relative tolerance. The search starts at a guess.
// It is infinite if the gap is positive up to [MostConstant].
func Least(gap func(constant float64) float64, guess, tolerance float64) float64 {
	at := func(x float64) float64 {
		return cmp.Or(gap(math.Exp(x)), -tolerance) // a tie holds, and may go on below
	}
	a := math.Log(guess)
	atA := at(a)
	b, atB := a, atA
	for step := math.Copysign(0.25, atA); (atB > 0) == (atA > 0); step *= 3 {
		switch {
		case step > 0 && b >= math.Log(MostConstant):
			return math.Inf(1)
		case step < 0 && b <= math.Log(LeastConstant):
			return 0
		}
		a, atA, b = b, atB, min(max(b+step, math.Log(LeastConstant)), math.Log(MostConstant))
		atB = at(b)
	}
	return math.Exp(float.Root(at, a, b, atA, atB, tolerance))
}
