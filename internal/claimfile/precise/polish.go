package precise

import "math"

// Polish moves numbers until some residuals vanish to the last bits, by steps from one linear model. A step takes the
// residuals and returns the relative change of each number. The results carry what error is left.
// It reports false if the residuals do not shrink as they would beside a simple root.
func (ar *Arithmetic) Polish(start []float64, residuals func([]Number) []Number, step func([]float64) []float64) (polished []Number, ok bool) {
	// A model from differences gains about twenty bits a step, and a multiple root one.
	const leastGain = 4
	defer func(r record, rational bool) { ar.record, ar.rational, ar.iterating = r, rational, false }(ar.record, ar.rational)
	ar.rational, ar.iterating = false, true
	xs, goal := ar.Floats(start), noiseBits-float64(ar.bits)
	for previous := math.Inf(1); ; {
		rs, largest := residuals(xs), noError
		for _, r := range rs {
			largest = max(largest, r.magnitude())
		}
		scaled := make([]float64, len(rs))
		for i, r := range rs {
			mantissa, exponent := ar.Split(r)
			scaled[i] = mantissa * math.Exp2(min(float64(exponent)-largest, 0))
		}
		size := noError
		for j, change := range step(scaled) {
			if change != 0 && largest != noError {
				relative := Number{rounded: width(ar.bits).shift(width(ar.bits).of(change), int(largest)), err: noError}
				xs[j], size = ar.Add(xs[j], ar.Mul(xs[j], relative)), max(size, relative.magnitude())
			}
		}
		if size < goal {
			break
		}
		if !(size < previous-leastGain) {
			return nil, false
		}
		previous = size
	}
	for j, x := range xs {
		xs[j].err = x.magnitude() + goal
	}
	return xs, true
}
