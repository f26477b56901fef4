package float

import "math"

// Root finds a zero of f between a and b, where it has the given values of opposite signs, to within a distance.
// It is the Illinois method, with a bisection whenever that stalls.
func Root(f func(float64) float64, a, b, atA, atB, within float64) float64 {
	width := math.Abs(b - a)
	for step := 1; atB != 0 && atA != 0 && math.Abs(b-a) > within; step++ {
		c := b - atB*(b-a)/(atB-atA)
		if math.Abs(c-b) < within/2 {
			c = b + math.Copysign(within/2, a-b)
		}
		if stalled := step%4 == 0 && math.Abs(b-a) > width/4; stalled || !(min(a, b) < c && c < max(a, b)) {
			if c = a + (b-a)/2; c == a || c == b {
				break
			}
		}
		if step%4 == 0 {
			width = math.Abs(b - a)
		}
		atC := f(c)
		if (atC > 0) == (atB > 0) {
			atA /= 2
		} else {
			a, atA = b, atB
		}
		b, atB = c, atC
	}
	if atA == 0 {
		return a
	}
	return b
}
