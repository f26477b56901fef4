package calculus

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// A Series has a term at each integer from First on. The ends of its line are not used.
type Series[T any] struct {
	Line[T]
	First int
	// Cheap says that a term far out takes no longer than an early one, and Smooth that it is analytic between the integers too.
	Cheap, Smooth bool
	// Landmark is the largest number in the formula. A term that is not smooth may change its course there.
	Landmark float64
}

const diverges = "a series that does not converge"

// Total returns that of each entry. One that diverges is infinite, or else undefined.
func (s Series[T]) Total() []T { return s.result(s.seen(s.summed(s.term))) }

func (s Series[T]) term(k int) []T { return s.flat(s.Int(s.First + k)) }

// Product multiplies out as far as a factor is seen that is not positive, and sums the logarithms of the rest.
func (s Series[T]) Product() T {
	const leastScanned, mostScanned = 64, 4096
	head, partial, factor, from := s.One, s.One, s.At, s.First
	for k := s.First; k < s.First+int(min(leastScanned+2*s.Landmark, mostScanned)); k++ {
		y := factor(s.Int(k))[0]
		if partial = s.Mul(partial, y); s.Sign(s.Value(y)) <= 0 {
			head, from = partial, k+1
		}
	}
	s.First, s.At = from, func(k T) []T { return []T{s.Log(factor(k)[0])} }
	logarithm := s.summed(s.term)
	if logarithm.diverges[0] < 0 && !s.IsRough() && len(logarithm.value) == 1 {
		return s.Zero
	} else if logarithm.diverges[0] > 0 {
		return s.infinite(s.Sign(head))
	}
	for k := range logarithm.mass { // the error of a logarithm is absolute
		logarithm.mass[k] = s.Add(logarithm.mass[k], s.One)
	}
	return s.Mul(head, s.Exp(s.result(logarithm)[0]))
}

func columnOf[T any](rows [][]T, k int) []T {
	column := make([]T, len(rows))
	for i, row := range rows {
		column[i] = row[k]
	}
	return column
}

func (s Series[T]) changesSign(terms []T) bool {
	return slices.ContainsFunc(terms, func(x T) bool { return s.Sign(x) > 0 }) && slices.ContainsFunc(terms, func(x T) bool { return s.Sign(x) < 0 })
}

// summed adds terms, and after each further half tries whether the rest is negligible, is an integral, or can be extrapolated.
func (s Series[T]) summed(term func(k int) []T) total[T] {
	most := 1 << 11
	if s.Cheap && s.IsRough() {
		most = 1 << 18
	} else if s.Cheap {
		most = 1 << 14
	}
	probes, atCrossings, quiet := s.probes()
	if !s.Smooth {
		quiet = int(min(2*s.Landmark, 1e15))
	}
	terms := [][]T{term(0)}
	t := newTotal[T](len(terms[0]))
	var sums [][]T
	for count := 8; ; count = nextCount(count) {
		for len(sums) < count {
			if len(terms) == len(sums) {
				terms = append(terms, term(len(terms)))
			}
			for k, y := range terms[len(sums)] {
				t.value[k], t.mass[k] = s.Add(t.value[k], y), s.Add(t.mass[k], s.Abs(y))
			}
			sums = append(sums, slices.Clone(t.value))
		}
		last := nextCount(count) > most
		if s.hasDiedOut(terms, slices.Concat(probes, atCrossings), &t) && (count >= quiet || atCrossings != nil) {
			return t
		}
		if arith.Reach(quiet <= most || count < 48, arith.Imprecise); count < max(quiet, 48) || !last && s.fallsFast(terms) {
			continue
		}
		if rest, ok := s.byIntegral(count, t); ok {
			return s.added(t, rest)
		}
		limit, ok := s.added(t), true
		for k := range t.value {
			switch c := s.courseOf(probes, k); {
			case c.slow && c.sign != 0:
				limit.diverges[k] = c.sign
			case c.stays:
				arith.Resolve(!s.IsRough(), arith.Imprecise)
				arith.Require(false, diverges)
			default:
				limit.value[k], limit.err[k] = s.extrapolated(columnOf(terms, k), columnOf(sums, k), s.scaleOf(t, k), s.keepsItsPower(probes, k, count))
				// An extrapolation amplifies rounding, so less is asked of it. It is believed no further than that.
				bits := max(0.8*s.Goal, s.neededBits()+3)
				ok = ok && s.within(limit.err[k], s.scaleOf(t, k), bits)
				limit.err[k] = s.Add(limit.err[k], s.Mul(t.mass[k], s.twoTo(-bits)))
			}
		}
		// Terms that were all zero so far say nothing of the rest.
		if arith.Reach(s.Sign(s.Sum(t.mass)) != 0 || !last, arith.Imprecise); (ok || last) && s.Sign(s.Sum(t.mass)) != 0 {
			return limit
		}
	}
}

// fallsFast reports whether the terms lose a quarter of a bit each, so that adding them up is the best way.
func (s Series[T]) fallsFast(terms [][]T) bool {
	count := len(terms)
	size := func(from, to int) float64 { return s.Size(s.Largest(slices.Concat(terms[from:to]...))) }
	return size(count*7/8, count) < size(count*3/4, count*7/8)-float64(count)/32-1
}

// nextCount goes through the powers of two and three times them.
func nextCount(count int) int {
	if count&(count-1) == 0 {
		return count / 2 * 3
	}
	return count / 3 * 4
}

// hasDiedOut reports whether the later half of the terms and all the probes beyond are negligible. It then notes them as error.
func (s Series[T]) hasDiedOut(terms [][]T, probes []probe[T], t *total[T]) bool {
	const leastOfZeros = 64
	count, errs := len(terms), make([]T, len(t.value))
	for k := range errs {
		errs[k] = s.Mul(s.Int(count), s.Largest(columnOf(terms[count/2:], k)))
		for _, p := range probes {
			if size, doubt := s.Magnitude(p.largest[k]); p.index >= count && size > doubt+1 {
				errs[k] = s.Add(errs[k], s.Mul(s.Int(4*p.index), p.largest[k]))
			}
		}
		goal := s.Goal
		if !s.IsRough() && len(errs) == 1 && s.Sign(t.mass[k]) != 0 { // terms that cancel need more
			goal += min(s.Size(t.mass[k])-s.Size(t.value[k]), float64(s.Bits())/2)
		}
		if !s.within(errs[k], s.scaleOf(*t, k), goal) {
			return false
		}
	}
	if count < leastOfZeros && s.Sign(s.Largest(t.mass)) == 0 {
		return false
	}
	t.err = errs
	return true
}

// byIntegral returns the sum from an index on by Gregory's formula: an integral, and the differences of the first terms.
func (s *Series[T]) byIntegral(from int, head total[T]) (rest total[T], ok bool) {
	if !s.Smooth {
		return rest, false
	}
	order, start := int(s.Goal/3), s.Int(s.First+from)
	between, undefined := try(s.flat, s.Add(start, s.Half))
	if undefined != nil {
		return rest, false
	}
	rows, weights := make([][]T, order+1), []T{s.One}
	for j := range rows {
		rows[j] = s.term(from + j)
		var weight T // the next coefficient of x/log(1 + x)
		for i, earlier := range weights {
			weight = s.Add(weight, s.Quo(earlier, s.Int((j-i+2)*(1-(j-i)%2*2))))
		}
		weights = append(weights, s.Truncated(weight, s.Zero))
	}
	rest = newTotal[T](len(between))
	for k := range between {
		differences, interpolated, binomial := columnOf(rows, k), s.Zero, s.One
		for j := range rows {
			correction := s.Mul(weights[j+1], differences[0])
			rest.value[k], interpolated = s.Add(rest.value[k], correction), s.Add(interpolated, s.Mul(binomial, differences[0]))
			if binomial = s.Quo(s.Mul(binomial, s.Float(0.5-float64(j))), s.Int(j+1)); j >= order-1 {
				rest.err[k] = s.Add(rest.err[k], s.Mul(s.Int(8), s.Abs(s.Midpoint(correction))))
			}
			for i := range differences[1:] {
				differences[i] = s.Sub(differences[i+1], differences[i])
			}
			differences = differences[:len(differences)-1]
		}
		// Between the integers the term must be the smooth curve through them.
		scale := s.scaleOf(head, k)
		if !s.within(rest.err[k], scale, s.Goal) || !s.within(s.Sub(interpolated, between[k]), between[k], leastBits) && !s.within(between[k], scale, s.Goal+leastBits) {
			return rest, false
		}
	}
	line := s.Line
	line.Ends, line.Watch = domain.Ends[T]{&start, nil}, nil
	s.Smooth = false // another start would do no better
	_, undefined = try(func(T) bool {
		rest = s.added(rest, line.integrate())
		s.result(s.added(head, rest))
		return true
	}, start)
	return rest, undefined == nil
}
