package calculus

import (
	"math"
	"slices"
	"sort"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// A probe is the largest of a few terms far out, for each component.
type probe[T any] struct {
	index   int
	largest []T
	// signs is that of all of them, or 0 if they have several.
	signs []int
}

// probes looks at the terms in every other octave, and where a watched part changes its sign. quiet is an index past those.
func (s Series[T]) probes() (regular, atCrossings []probe[T], quiet int) {
	const farthest, margin = 1 << 44, 32
	signs := func(index int) (signs []int) {
		for _, w := range s.Watch(s.Int(s.First + index)) {
			if w.Kind == AtZero {
				signs = append(signs, s.Sign(s.Value(w.Value)))
			}
		}
		return signs
	}
	crosses := func(a, b []int) bool {
		for k := range min(len(a), len(b)) {
			if (a[k] < 0) != (b[k] < 0) {
				return true
			}
		}
		return false
	}
	var before []int
	for index := 4; index <= farthest && s.Cheap; index *= 4 {
		if regular = s.probed(regular, index); s.Watch == nil || !s.Smooth {
			continue
		}
		here := signs(index)
		for from := index / 4; crosses(before, here) && len(atCrossings) < mostFeatures; before = signs(from) {
			from += 1 + sort.Search(index-from-1, func(i int) bool { return crosses(before, signs(from+1+i)) })
			atCrossings, quiet = s.probed(atCrossings, from-2), from+margin
		}
		before = here
	}
	return regular, atCrossings, quiet
}

// probed adds the probe at an index, if the terms there have values.
func (s Series[T]) probed(probes []probe[T], index int) []probe[T] {
	const together = 4
	var terms [][]T
	for k := range together {
		values, undefined := try(s.term, index+k)
		if undefined != nil {
			return probes
		}
		terms = append(terms, values)
	}
	p := probe[T]{index, make([]T, len(terms[0])), make([]int, len(terms[0]))}
	for k := range p.largest {
		column := columnOf(terms, k)
		if p.largest[k] = s.Largest(column); !s.changesSign(column) {
			p.signs[k] = s.Sign(s.Sum(column))
		}
	}
	return append(probes, p)
}

// A course is what the probes show of one component.
type course struct {
	// stays says that the terms do not tend to zero, and slow that they do so no faster than 1/k.
	stays, slow bool
	sign        int
}

func (s Series[T]) courseOf(probes []probe[T], k int) (c course) {
	const last, farEnough = 4, 1 << 20
	if len(probes) < last || probes[len(probes)-1].index < farEnough {
		return c
	}
	probes = probes[len(probes)-last:]
	c = course{true, true, probes[0].signs[k]}
	for i, p := range probes[1:] {
		if s.Sign(p.largest[k]) == 0 || s.Sign(probes[i].largest[k]) == 0 || s.IsRough() && arith.Underflowed(s.Float64(p.largest[k])) {
			return course{}
		}
		ratio := s.Float64(s.Quo(p.largest[k], probes[i].largest[k]))
		c.stays, c.slow = c.stays && ratio > 0.999, c.slow && ratio*float64(p.index/probes[i].index) > 0.99999
		if p.signs[k] != c.sign {
			c.sign = 0
		}
	}
	return c
}

// keepsItsPower reports whether the terms fall at the farthest probes much as they do just past those that were summed.
func (s Series[T]) keepsItsPower(probes []probe[T], k, count int) bool {
	const drift = 0.1
	var powers []float64
	for i := 1; i < len(probes); i++ {
		size, doubt := s.Magnitude(probes[i].largest[k])
		if s.IsRough() && probes[i].index > 1<<20 || doubt > size-8 && doubt > underflow {
			break // rounding has the last word from here on
		}
		if ratio, undefined := try(func(T) T { return s.Quo(probes[i-1].largest[k], probes[i].largest[k]) }, s.Zero); probes[i-1].index >= count {
			if undefined != nil {
				return len(powers) == 0
			}
			powers = append(powers, math.Log(s.Float64(ratio))/math.Log(float64(probes[i].index/probes[i-1].index)))
		}
	}
	for i := 1; i < len(powers); i++ {
		if math.Abs(powers[i]-powers[i-1]) > drift || math.Abs(powers[i]-powers[0]) > drift+2/math.Log(float64(count)) {
			return slices.ContainsFunc(probes, func(p probe[T]) bool { return p.signs[k] == 0 }) // a wave shows no power
		}
	}
	return true
}
