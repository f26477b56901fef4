package exact

import (
	"cmp"
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

func (s *searcher) countSlack(slack float64) {
	if s.Slacks == nil {
		s.Slacks = make([]int, run.SlackBins)
	}
	s.Slacks[int(min(max(-math.Log10(max(slack, 0)), 0), run.SlackBins-1))]++
}

func (s *searcher) measureIdentity(e *evaluation) {
	if len(s.Pairs) < 4*measuredCases && e.scale > 0 && len(e.left.Data) == len(e.right.Data) {
		at := slices.IndexFunc(e.right.Data, func(x float64) bool { return math.Abs(x) == float.Largest(e.right.Data) })
		s.Pairs = append(s.Pairs, [2]float64{e.left.Data[at], e.right.Data[at]})
	}
	// A side that is zero by the formula has no relative error, whatever rounding leaves of the other.
	vanishes := min(float.Largest(e.left.Data), float.Largest(e.right.Data)) == 0
	switch limit := min(measuredCases, 1+s.cases/16); {
	case s.Worst != nil:
	case vanishes && len(s.Floors) < limit:
		s.Floors = append(s.Floors, max(s.allowance(s.r, e), s.floor(1)))
	case !vanishes && len(s.Allowances) < limit:
		s.Allowances = append(s.Allowances, min(s.allowance(s.r, e)/e.scale, 2))
	}
}

func (s *searcher) noteConstant(e *evaluation) {
	if !s.isBound() || !e.left.IsNumber() {
		return
	}
	bounded, bound := e.left.Data[0], e.right.Data[0]
	if s.Relation.Direction() < 0 {
		bounded, bound = bound, bounded
	}
	if ratio := bounded / bound; bound > 0 && bounded > 0 && bounded < math.MaxFloat64/8 && !math.IsInf(ratio, 0) && (s.Constant == nil || ratio > *s.Constant) {
		s.Constant = &ratio
	}
}

// resolveBound finds the least tightening that this unit would have caught. The tightest case may be so
// ill-conditioned that a looser one does better.
func (s *searcher) resolveBound() {
	if s.tightest == nil || s.Worst != nil {
		return
	}
	if s.Precise != nil && s.keep(s.tightest, s.violation(s.r, s.tightest)) {
		return
	}
	// Against zero all room is relatively the same, so it is measured absolutely.
	if !slices.ContainsFunc(s.starts, func(e *evaluation) bool { return !e.left.IsNumber() || e.left.Data[0] != 0 && e.right.Data[0] != 0 }) {
		nearest := slices.MinFunc(s.starts, func(a, b *evaluation) int { return cmp.Compare(a.scale, b.scale) })
		s.Floors = append(s.Floors, nearest.scale+s.floor(1))
		return
	}
	s.Slack = new(max(0, -s.tightest.margin()))
	resolution := 2.0
	for _, e := range append([]*evaluation{s.tightest}, tightestOf(s.starts, measuredCases)...) {
		if slack := math.Abs(e.margin()); slack < resolution/2 {
			resolution = min(resolution, slack+s.allowance(s.r, e)/e.scale)
		}
	}
	s.Resolution = &resolution
}
