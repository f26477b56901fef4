package draw

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// A Shrinker simplifies a counterexample by its values. It does what rapid cannot do on recorded choices:
// delete the same row from every array, and round a case that was found by climbing.
type Shrinker struct {
	Best []Input
	// Fails runs a case, and returns what it drew and whether that violates the claim.
	Fails       func(Origin) ([]Input, bool)
	Evaluations int
	// Rng, if not nil, allows new random cases.
	Rng *rand.Rand
	// Search, if not nil, looks harder among the cases of the given sizes, and offers what it finds.
	Search func(sizes evidence.Inputs, evaluations int)
}

func (s *Shrinker) Shrink() []Input {
	redraws := s.Evaluations / 30
	for s.lowerIntegers() || s.redrawSmaller(redraws) {
	}
	s.roundArrays()
	if s.Rng != nil && complexity(s.Best)[2] > 4*complexity(s.Best)[0] {
		s.redraw(sizesOf(s.Best), 4*redraws, true)
	}
	for s.simplifyEntries() || s.lowerIntegers() {
	}
	return s.Best
}

// Offer keeps a violation if it is the simplest so far.
func (s *Shrinker) Offer(drawn []Input) bool {
	if !Simpler(drawn, s.Best) {
		return false
	}
	s.Best = drawn
	return true
}

func (s *Shrinker) try(o Origin) bool {
	if s.Evaluations <= 0 {
		return false
	}
	s.Evaluations--
	drawn, fails := s.Fails(o)
	return fails && s.Offer(drawn)
}

func (s *Shrinker) tryEdit(candidate []Input) bool {
	return Simpler(candidate, s.Best) && s.try(Origin{Given: InputsOf(candidate)})
}

func (d *Input) isSize() bool { return d.Shape == ScalarShape && d.Integer && !d.opaque }

func sizesOf(drawn []Input) evidence.Inputs {
	return InputsOf(slices.DeleteFunc(slices.Clone(drawn), func(d Input) bool { return !d.isSize() }))
}

// lowerIntegers moves each integer toward its simplest value. Where that shortens arrays, it tries to lose each index.
func (s *Shrinker) lowerIntegers() (progress bool) {
	for i := 0; i < len(s.Best); i++ { //nolint:intrange // a simpler case may have fewer inputs
		d := s.Best[i]
		if !d.isSize() || d.Data[0] == d.simplest() {
			continue
		}
		x, lowered := d.Data[0], false
		for gap := x - d.simplest(); gap != 0 && !lowered; gap = math.Trunc(gap / 2) {
			lowered = s.tryEdit(edited(s.Best, i, x-gap))
		}
		// A failure among small integers alone, as in number theory, need not be monotone in them.
		alone := s.Rng != nil && x-d.simplest() <= 256 && len(sizesOf(s.Best)) == len(s.Best)
		for y := d.simplest(); alone && y < x && !lowered; y++ {
			lowered = s.tryEdit(edited(s.Best, i, y))
		}
		for index := 0; index < min(int(x)-1, 32) && !lowered && !d.isChoice(); index++ {
			if candidate, changed := withoutIndex(edited(s.Best, i, x-1), int(x), index); changed {
				lowered = s.tryEdit(candidate)
			}
		}
		progress = progress || lowered
	}
	return progress
}

// withoutIndex deletes one index from every dimension of that length.
func withoutIndex(drawn []Input, length, index int) (_ []Input, changed bool) {
	for i := range drawn {
		d := &drawn[i]
		dropRow, dropCol := d.Shape != ScalarShape && d.Rows == length, d.Shape == MatrixShape && d.Cols == length
		if !dropRow && !dropCol {
			continue
		}
		var kept []float64
		for k, x := range d.Data {
			if (!dropRow || k/d.Cols != index) && (!dropCol || k%d.Cols != index) {
				kept = append(kept, x)
			}
		}
		if dropRow {
			d.Rows--
		}
		if dropCol {
			d.Cols--
		}
		d.Data, changed = kept, true
	}
	return drawn, changed
}

// redrawSmaller looks for a new violation one size down, where no part of the present one violates the claim.
func (s *Shrinker) redrawSmaller(tries int) bool {
	if s.Rng == nil || !slices.ContainsFunc(s.Best, func(d Input) bool { return !d.isSize() }) {
		return false
	}
	for i, d := range s.Best {
		if !d.isSize() || d.isChoice() || d.Data[0] <= d.simplest() {
			continue
		}
		sizes, before := sizesOf(edited(s.Best, i, d.Data[0]-1)), s.Best
		if s.redraw(sizes, tries/2, false) {
			return true
		}
		if s.Search != nil && s.Evaluations > 4*tries {
			s.Evaluations -= tries
			if s.Search(sizes, tries); Simpler(s.Best, before) {
				return true
			}
		}
	}
	return false
}

// redraw tries random cases of the given sizes until one is a simpler violation.
func (s *Shrinker) redraw(sizes evidence.Inputs, tries int, smallIntegers bool) (found bool) {
	for i := 0; i < tries && !found; i++ {
		if smallIntegers || i%RapidShare == 0 {
			ExploreWithRapid(s.Rng.Uint64()>>33|1, func(from Source) { found = s.try(Origin{Given: sizes, Source: from}) })
		} else {
			found = s.try(Origin{Given: sizes, Source: Source{Random: s.Rng}})
		}
	}
	return found
}

// RedrawRound tries cases of any size from rapid, which leans toward small sizes and small integers, on an allowance of their own.
func (s *Shrinker) RedrawRound(tries int) {
	s.Evaluations += tries
	for range tries {
		ExploreWithRapid(s.Rng.Uint64()>>33|1, func(from Source) { s.try(Origin{Source: from}) })
	}
}

// roundArrays turns arrays into small integers: all at once, then one by one. Most statements do not mind a rescaling.
func (s *Shrinker) roundArrays() {
	for only := -1; only < len(s.Best); only++ {
		for _, top := range []float64{1, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50, 100, 300, 1000} {
			candidate := slices.Clone(s.Best)
			for i := range candidate {
				d := &candidate[i]
				if d.Shape == ScalarShape || d.Integer || (only >= 0 && i != only) || float.Largest(d.Data) == 0 {
					continue
				}
				factor := top / float.Largest(d.Data)
				d.Data = slices.Clone(d.Data)
				for k, x := range d.Data {
					d.Data[k] = d.Fit(math.Round(x * factor))
				}
			}
			if s.tryEdit(candidate) {
				break
			}
		}
	}
}

// simplifyEntries gives each entry the simplest value that keeps the violation.
func (s *Shrinker) simplifyEntries() (progress bool) {
	for i := 0; i < len(s.Best); i++ { //nolint:intrange // a simpler case may have fewer inputs
		if d := s.Best[i]; len(d.Data) > 1 && s.tryEdit(edited(s.Best, i, slices.Repeat([]float64{d.simplest()}, len(d.Data))...)) {
			progress = true
		}
		for k := 0; i < len(s.Best) && !s.Best[i].isSize() && k < len(s.Best[i].Data) && s.Evaluations > 0; k++ {
			d := s.Best[i]
			for _, x := range simplerNumbers(&d.Domain, d.Data[k]) {
				data := slices.Clone(d.Data)
				if data[k] = x; s.tryEdit(edited(s.Best, i, data...)) {
					progress = true
					break
				}
			}
		}
	}
	return progress
}

func simplerNumbers(d *Domain, x float64) []float64 {
	candidates := []float64{0, 1, -1, 2, 0.5, math.Trunc(x / 2), math.Trunc(x), x - math.Copysign(1, x), math.Round(x)}
	if decade := math.Log10(math.Abs(x)); math.Abs(decade) > 2 && x != 0 {
		for _, fraction := range []float64{0.5, 0.75, 0.9, 1} {
			candidates = append(candidates, math.Copysign(math.Pow10(int(decade*fraction)), x))
		}
	}
	for _, digits := range []int{1, 2, 3, 5, 8} {
		candidates = append(candidates, float.RoundTo(x, digits))
	}
	for i, candidate := range candidates {
		candidates[i] = d.Fit(candidate)
	}
	slices.SortFunc(candidates, func(a, b float64) int { return cmp.Or(cmp.Compare(awkwardness(a), awkwardness(b)), cmp.Compare(a, b)) })
	return slices.DeleteFunc(slices.Compact(candidates), func(c float64) bool { return awkwardness(c) >= awkwardness(x) })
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
func complexity(drawn []Input) (cost [3]float64) {
	for i := range drawn {
		d := &drawn[i]
		cost[0] += float64(len(d.Data))
		if d.isSize() {
			cost[1] += math.Abs(d.Data[0])
			continue
		}
		for _, x := range d.Data {
			cost[2] += awkwardness(x)
		}
	}
	return cost
}

func Simpler(a, b []Input) bool {
	costA, costB := complexity(a), complexity(b)
	return slices.Compare(costA[:], costB[:]) < 0
}
