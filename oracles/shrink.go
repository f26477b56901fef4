package oracles

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
)

// A shrinker simplifies a counterexample by its values. It does what rapid cannot do on recorded choices:
// delete the same row from every array, and round a case that was found by climbing.
type shrinker struct {
	best []draw
	// fails runs a case, and returns what it drew and whether that violates the claim.
	fails       func(origin) ([]draw, bool)
	evaluations int
	// rng, if not nil, allows new random cases.
	rng *rand.Rand
	// search, if not nil, looks harder among the cases of the given sizes, and offers what it finds.
	search func(sizes Inputs, evaluations int)
}

func (s *shrinker) shrink() []draw {
	redraws := s.evaluations / 30
	for s.lowerIntegers() || s.redrawSmaller(redraws) {
	}
	s.roundArrays()
	if s.rng != nil && complexity(s.best)[2] > 4*complexity(s.best)[0] {
		s.redraw(sizesOf(s.best), 4*redraws, true)
	}
	for s.simplifyEntries() || s.lowerIntegers() {
	}
	return s.best
}

// offer keeps a violation if it is the simplest so far.
func (s *shrinker) offer(drawn []draw) bool {
	if !simpler(drawn, s.best) {
		return false
	}
	s.best = drawn
	return true
}

func (s *shrinker) try(o origin) bool {
	if s.evaluations <= 0 {
		return false
	}
	s.evaluations--
	drawn, fails := s.fails(o)
	return fails && s.offer(drawn)
}

func (s *shrinker) tryEdit(candidate []draw) bool {
	return simpler(candidate, s.best) && s.try(origin{given: inputsOf(candidate)})
}

func (d *draw) isSize() bool { return d.shape == scalar && d.integer && !d.opaque }

func sizesOf(drawn []draw) Inputs {
	return inputsOf(slices.DeleteFunc(slices.Clone(drawn), func(d draw) bool { return !d.isSize() }))
}

// lowerIntegers moves each integer toward its simplest value. Where that shortens arrays, it tries to lose each index.
func (s *shrinker) lowerIntegers() (progress bool) {
	for i := 0; i < len(s.best); i++ { //nolint:intrange // a simpler case may have fewer inputs
		d := s.best[i]
		if !d.isSize() || d.data[0] == d.simplest() {
			continue
		}
		x, lowered := d.data[0], false
		for gap := x - d.simplest(); gap != 0 && !lowered; gap = math.Trunc(gap / 2) {
			lowered = s.tryEdit(edited(s.best, i, x-gap))
		}
		// A failure among small integers alone, as in number theory, need not be monotone in them.
		alone := s.rng != nil && x-d.simplest() <= 256 && len(sizesOf(s.best)) == len(s.best)
		for y := d.simplest(); alone && y < x && !lowered; y++ {
			lowered = s.tryEdit(edited(s.best, i, y))
		}
		for index := 0; index < min(int(x)-1, 32) && !lowered && !d.isChoice(); index++ {
			if candidate, changed := withoutIndex(edited(s.best, i, x-1), int(x), index); changed {
				lowered = s.tryEdit(candidate)
			}
		}
		progress = progress || lowered
	}
	return progress
}

// withoutIndex deletes one index from every dimension of that length.
func withoutIndex(drawn []draw, length, index int) (_ []draw, changed bool) {
	for i := range drawn {
		d := &drawn[i]
		dropRow, dropCol := d.shape != scalar && d.rows == length, d.shape == matrix && d.cols == length
		if !dropRow && !dropCol {
			continue
		}
		var kept []float64
		for k, x := range d.data {
			if (!dropRow || k/d.cols != index) && (!dropCol || k%d.cols != index) {
				kept = append(kept, x)
			}
		}
		if dropRow {
			d.rows--
		}
		if dropCol {
			d.cols--
		}
		d.data, changed = kept, true
	}
	return drawn, changed
}

// redrawSmaller looks for a new violation one size down, where no part of the present one violates the claim.
func (s *shrinker) redrawSmaller(tries int) bool {
	if s.rng == nil || !slices.ContainsFunc(s.best, func(d draw) bool { return !d.isSize() }) {
		return false
	}
	for i, d := range s.best {
		if !d.isSize() || d.isChoice() || d.data[0] <= d.simplest() {
			continue
		}
		sizes, before := sizesOf(edited(s.best, i, d.data[0]-1)), s.best
		if s.redraw(sizes, tries/2, false) {
			return true
		}
		if s.search != nil && s.evaluations > 4*tries {
			s.evaluations -= tries
			if s.search(sizes, tries); simpler(s.best, before) {
				return true
			}
		}
	}
	return false
}

// redraw tries random cases of the given sizes until one is a simpler violation.
func (s *shrinker) redraw(sizes Inputs, tries int, smallIntegers bool) (found bool) {
	for i := 0; i < tries && !found; i++ {
		if smallIntegers || i%rapidShare == 0 {
			exploreWithRapid(s.rng.Uint64()>>33|1, func(from source) { found = s.try(origin{given: sizes, source: from}) })
		} else {
			found = s.try(origin{given: sizes, source: source{random: s.rng}})
		}
	}
	return found
}

// redrawRound tries cases of any size from rapid, which leans toward small sizes and small integers, on an allowance of their own.
func (s *shrinker) redrawRound(tries int) {
	s.evaluations += tries
	for range tries {
		exploreWithRapid(s.rng.Uint64()>>33|1, func(from source) { s.try(origin{source: from}) })
	}
}

// roundArrays turns arrays into small integers: all at once, then one by one. Most statements do not mind a rescaling.
func (s *shrinker) roundArrays() {
	for only := -1; only < len(s.best); only++ {
		for _, top := range []float64{1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 300, 1000} {
			candidate := slices.Clone(s.best)
			for i := range candidate {
				d := &candidate[i]
				if d.shape == scalar || d.integer || (only >= 0 && i != only) || largest(d.data) == 0 {
					continue
				}
				factor := top / largest(d.data)
				d.data = slices.Clone(d.data)
				for k, x := range d.data {
					d.data[k] = d.fit(math.Round(x * factor))
				}
			}
			if s.tryEdit(candidate) {
				break
			}
		}
	}
}

// simplifyEntries gives each entry the simplest value that keeps the violation.
func (s *shrinker) simplifyEntries() (progress bool) {
	for i := 0; i < len(s.best); i++ { //nolint:intrange // a simpler case may have fewer inputs
		if d := s.best[i]; len(d.data) > 1 && s.tryEdit(edited(s.best, i, slices.Repeat([]float64{d.simplest()}, len(d.data))...)) {
			progress = true
		}
		for k := 0; i < len(s.best) && !s.best[i].isSize() && k < len(s.best[i].data) && s.evaluations > 0; k++ {
			d := s.best[i]
			for _, x := range simplerNumbers(&d.domain, d.data[k]) {
				data := slices.Clone(d.data)
				if data[k] = x; s.tryEdit(edited(s.best, i, data...)) {
					progress = true
					break
				}
			}
		}
	}
	return progress
}

func simplerNumbers(d *domain, x float64) []float64 {
	candidates := []float64{0, 1, -1, 2, 0.5, math.Trunc(x / 2), math.Trunc(x), x - math.Copysign(1, x), math.Round(x)}
	if decade := math.Log10(math.Abs(x)); math.Abs(decade) > 2 && x != 0 {
		for _, fraction := range []float64{0.5, 0.75, 0.9, 1} {
			candidates = append(candidates, math.Copysign(math.Pow10(int(decade*fraction)), x))
		}
	}
	for _, digits := range []int{1, 2, 3, 5, 8} {
		candidates = append(candidates, roundTo(x, digits))
	}
	for i, candidate := range candidates {
		candidates[i] = d.fit(candidate)
	}
	slices.SortFunc(candidates, func(a, b float64) int { return cmp.Or(cmp.Compare(awkwardness(a), awkwardness(b)), cmp.Compare(a, b)) })
	return slices.DeleteFunc(slices.Compact(candidates), func(c float64) bool { return awkwardness(c) >= awkwardness(x) })
}

func roundTo(x float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'e', digits-1, 64), 64) // it reads what it wrote
	return rounded
}

// awkwardness orders numbers by how hard they are to compute with.
func awkwardness(x float64) float64 {
	cost := math.Log2(1 + math.Abs(x))
	if x < 0 {
		cost += 0.25
	}
	if math.Abs(x) >= 1e6 {
		digits, _, _ := strings.Cut(strconv.FormatFloat(math.Abs(x), 'e', -1, 64), "e")
		cost += float64(len(digits))
	}
	if x != math.Trunc(x) {
		_, decimals, _ := strings.Cut(strconv.FormatFloat(x, 'f', -1, 64), ".")
		cost += 4 * float64(len(decimals))
	}
	return cost
}

// complexity orders cases by their number of entries, then by their integers, then by their other values.
func complexity(drawn []draw) (cost [3]float64) {
	for i := range drawn {
		d := &drawn[i]
		cost[0] += float64(len(d.data))
		if d.isSize() {
			cost[1] += math.Abs(d.data[0])
			continue
		}
		for _, x := range d.data {
			cost[2] += awkwardness(x)
		}
	}
	return cost
}

func simpler(a, b []draw) bool {
	costA, costB := complexity(a), complexity(b)
	return slices.Compare(costA[:], costB[:]) < 0
}
