package calculus

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// extrapolated returns the best of several estimates of the limit of partial sums, with an error as large as the scale if
// none applies. Each is held against the same method on fewer terms.
func (s Series[T]) extrapolated(terms, sums []T, scale T, powerLaw bool) (limit, err T) {
	const window = 21
	count := len(sums)
	limit, err = sums[count-1], scale
	consider := func(estimate func(count int) T, counts ...int) {
		_, _ = try(func(T) bool { // a method may divide by zero
			best, gap := estimate(count), s.Zero
			for _, fewer := range counts {
				gap = s.Max(gap, s.Abs(s.Midpoint(s.Sub(best, estimate(fewer)))))
			}
			if _, doubt := s.Magnitude(best); max(s.Size(gap)+2, doubt) < s.Size(err) {
				limit, err = best, s.Add(s.Mul(s.Int(4), gap), s.twoTo(max(doubt, s.Size(scale)-float64(s.Bits()))))
			}
			return true
		}, s.Zero)
	}
	later, earlier := s.Largest(terms[count/2:]), s.Largest(terms[count/4:count/2])
	// These methods would also give a value to a series that diverges.
	if !s.less(later, s.Mul(s.Float(0.999), earlier)) {
		return limit, err
	}
	consecutive := func(count int) T { return s.epsilon(sums[max(count-window, 0):count]) }
	// At one order its error can be the same all along, so the fewer terms take a lower one. A slow wave needs a stride.
	for _, stride := range slices.Compact([]int{1, max(count/(2*window)-1, 0) | 1}) {
		consider(func(last int) T {
			length := window
			if last < count {
				length -= 2
			}
			picked := make([]T, length)
			for i := range picked {
				picked[i] = sums[last-1-(length-1-i)*stride]
			}
			return s.epsilon(picked)
		}, count/2, count*3/4)
	}
	smoothed := func(count int) T { return sums[count-1] }
	if s.changesSign(terms[count/2:]) {
		smoothed = consecutive
	}
	gain := func(count int) T { return s.Abs(s.Sub(smoothed(count), smoothed(count/2))) }
	if falls, undefined := try(func(T) bool { return s.less(gain(count), s.Mul(s.Float(0.995), gain(count/2))) }, s.Zero); undefined != nil || !falls || !powerLaw {
		return limit, err
	}
	consider(func(count int) T { return s.sidi(terms[:count], sums[:count]) }, count/2)
	if !s.IsRough() && !s.within(err, scale, s.Goal) {
		consider(func(count int) T { return s.levinSidi(terms[:count], sums[:count]) }, count/2)
	}
	consider(func(count int) T {
		var octaves []T
		for ; count >= 6 && count%2 == 0; count /= 2 {
			octaves = append([]T{smoothed(count)}, octaves...)
		}
		return s.epsilon(octaves[1-len(octaves)%2:])
	}, count/2, count*3/4)
	return limit, err
}

// epsilon is Wynn's algorithm, which removes geometric terms from a sequence.
func (s Series[T]) epsilon(sequence []T) T {
	before, column, best := make([]T, len(sequence)), sequence, sequence[len(sequence)-1]
	for depth := 1; len(column) > 1; depth++ {
		next := make([]T, len(column)-1)
		for i := range next {
			gap := s.Sub(column[i+1], column[i])
			if size, doubt := s.Magnitude(gap); size <= doubt+leastBits || s.Negligible(gap, column[i]) {
				return best
			}
			next[i] = s.Add(before[i+1], s.Quo(s.One, gap))
		}
		if before, column = column, next; depth%2 == 0 {
			best = column[len(column)-1]
		}
	}
	return best
}

// sidi is the W algorithm, for a remainder that is k·termₖ times a series in 1/k.
func (s Series[T]) sidi(terms, sums []T) T {
	const mostPoints = 14
	var xs, ms, ns []T
	for count := 4; count <= len(sums); count = nextCount(count) {
		weight := s.Quo(s.One, s.Mul(s.Int(count), terms[count-1]))
		xs, ms, ns = append(xs, s.Quo(s.One, s.Int(count))), append(ms, s.Mul(sums[count-1], weight)), append(ns, weight)
	}
	skipped := max(len(xs)-mostPoints, 0)
	xs, ms, ns = xs[skipped:], ms[skipped:], ns[skipped:]
	for span := 1; span < len(xs); span++ {
		for i := range len(xs) - span {
			gap := s.Sub(xs[i+span], xs[i])
			ms[i], ns[i] = s.Quo(s.Sub(ms[i+1], ms[i]), gap), s.Quo(s.Sub(ns[i+1], ns[i]), gap)
		}
	}
	return s.Quo(ms[0], ns[0])
}

// levinSidi is their transformation of order 2, for a remainder that also has k²·(termₖ − termₖ₋₁) times a series in 1/k,
// as that of terms with a logarithm has.
func (s Series[T]) levinSidi(terms, sums []T) T {
	const powers = 7
	var counts []int
	for count := float64(len(sums)); len(counts) < 2*powers+1; count *= 0.88 {
		counts = append(counts, int(count))
	}
	system, right := arith.NewMatrix[T](len(counts), len(counts)), make([]T, len(counts))
	for i, count := range counts {
		k, row := s.Int(count), system.Row(i)
		row[0], row[1], row[2], right[i] = s.One, s.Mul(k, terms[count-1]), s.Mul(s.Mul(k, k), s.Sub(terms[count-1], terms[count-2])), sums[count-1]
		for j := 3; j < len(row); j++ {
			row[j] = s.Quo(row[j-2], k)
		}
	}
	// The weights of the sums add up to 1, whatever their own errors.
	return s.Dot(arith.Map(s.Inverse(arith.Map(system, s.Midpoint)), s.Midpoint).Row(0), right)
}
