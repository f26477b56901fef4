package oracles

import (
	"cmp"
	"math"
	"slices"
	"time"
)

const (
	// exactBudget is the nominal time that an exact claim gets for drawing cases. A bound gets as much again to climb.
	exactBudget = 40 * time.Millisecond
	// cheapEvaluation is the nominal time of an exact check that declares none.
	cheapEvaluation = 25 * time.Microsecond
	// exactUnits is the least number of independent searches. The poorest of them sets a bound's resolution.
	exactUnits    = 4
	maxExactUnits = 256
	minUnitCases  = 8
	// One case in rapidShare is drawn by rapid.
	rapidShare = 4
	// measuredCases is how many cases of a unit have their rounding measured although they look fine.
	measuredCases = 4
	// casesAfterViolation is how long a search goes on for a worse violation.
	casesAfterViolation = 24
	// A suspect that a precise evaluation clears has cost as much as clearingCharge cases. After casualClearings
	// of them, a unit asks only about those that the measured rounding does not explain.
	clearingCharge, casualClearings = 64, 8
	slackBins                       = 16
)

// A Search is what one unit of an exact judge found.
type Search struct {
	Census
	// Informative cases have a side that is not zero.
	Informative int `json:"informative"`
	// Worst is the largest violation, and Margin its relative size.
	Worst  *Counterexample `json:"worst,omitempty"`
	Margin float64         `json:"margin,omitempty"`
	// RapidSeed is the seed of a violation that rapid drew, and so can shrink.
	RapidSeed uint64 `json:"rapid_seed,omitempty"`
	// Allowances are relative, from cases with a scale; Floors are absolute, from cases without.
	Allowances []float64 `json:"allowances,omitempty"`
	Floors     []float64 `json:"floors,omitempty"`
	// Slack is the least relative room of a bound, and Resolution the least room with its rounding allowance.
	Slack      *float64 `json:"slack,omitempty"`
	Resolution *float64 `json:"resolution,omitempty"`
	Slacks     []int    `json:"slacks,omitempty"`
	Constant   *float64 `json:"constant,omitempty"`
	// Pairs are corresponding entries of the two sides, for a diagnosis.
	Pairs [][2]float64 `json:"pairs,omitempty"`
}

type exactWork struct {
	*Comparison
	r *run
	// cases is per unit.
	cases, count int
}

func (r *run) evaluationCost() time.Duration {
	if cost := r.claim.Check.cost; cost > 0 {
		return cost
	}
	return cheapEvaluation
}

func (q *Comparison) plan(r *run) (work, error) {
	count := min(max(exactUnits, int(r.Effort*r.claim.Check.weight)), maxExactUnits)
	cases := int(r.budget(exactBudget)/r.evaluationCost()) / count
	return &exactWork{q, r, max(cases, int(minUnitCases*max(1, r.Effort*exactUnits/float64(count)))), count}, nil
}

func (w *exactWork) isBound() bool { return w.Relation != Equal }

func (w *exactWork) units() []Unit {
	cost := time.Duration(w.cases) * w.r.evaluationCost()
	if w.isBound() {
		cost *= time.Duration(1 + max(w.Climb, 1))
	}
	return slices.Repeat([]Unit{{Cost: cost}}, w.count)
}

// A searcher is the state of one unit.
type searcher struct {
	*exactWork
	Search
	// starts are the cases from which a climb may begin.
	starts   []*evaluation
	tightest *evaluation
	cleared  int
}

func (w *exactWork) run(unit int) Outcome {
	s := &searcher{exactWork: w}
	rng := newRand(w.r.seed(forUnits, unit))
	wanted, charged := w.cases, 0
	// Discarded cases are replaced, up to the point where the hypotheses count as hardly ever met.
	for i := 0; s.Cases < max(wanted-charged-clearingCharge*s.cleared, min(wanted, minUnitCases)) && i < max(10*w.cases, 2*hardlyEver); i++ {
		var e *evaluation
		var rapidSeed uint64
		if i%rapidShare == 0 {
			rapidSeed = w.r.seed(forCases, unit, i)>>33 | 1
			exploreWithRapid(rapidSeed, func(from source) { e = w.evaluate(w.r, origin{source: from}) })
		} else {
			e = w.evaluate(w.r, origin{source: source{random: rng}})
		}
		if e.err != nil {
			return Outcome{Failure: &Failure{e.err.Error(), inputsOf(e.drawn)}}
		}
		s.Census.count(e.Case, e.met)
		charged += int(e.charged / w.r.evaluationCost())
		if !e.met {
			continue
		}
		worst := s.consider(e)
		s.sample(e)
		if worst {
			s.RapidSeed = max(s.RapidSeed, rapidSeed)
			wanted = min(wanted, s.Cases+casesAfterViolation)
		}
	}
	if w.isBound() && len(s.starts) > 0 {
		evaluations := w.cases * max(w.Climb, 1)
		if s.Worst != nil {
			evaluations = w.cases / 4
		}
		for _, peak := range w.climb(w.r, s.starts, evaluations, rng) {
			s.consider(peak)
		}
		s.resolveBound()
	}
	return Outcome{Search: &s.Search}
}

// sample takes the statistics of a case that was drawn at random.
func (s *searcher) sample(e *evaluation) {
	if e.scale > 0 {
		s.Informative++
	}
	if s.isBound() {
		if e.scale > 0 {
			s.starts = append(s.starts, e)
			s.countSlack(-e.margin())
		}
	} else {
		s.measureIdentity(e)
	}
	// Rounding can hide a violation as well as fake one.
	if s.Precise != nil && s.Worst == nil && !e.settled && s.Cases%(s.cases/(2*measuredCases)+1) == 0 {
		s.keep(e, s.violation(s.r, e))
	}
}

func (s *searcher) countSlack(slack float64) {
	if s.Slacks == nil {
		s.Slacks = make([]int, slackBins)
	}
	s.Slacks[int(min(max(-math.Log10(max(slack, 0)), 0), slackBins-1))]++
}

func (s *searcher) measureIdentity(e *evaluation) {
	if len(s.Pairs) < 4*measuredCases && e.scale > 0 && len(e.left.Data) == len(e.right.Data) {
		at := slices.IndexFunc(e.right.Data, func(x float64) bool { return math.Abs(x) == largest(e.right.Data) })
		s.Pairs = append(s.Pairs, [2]float64{e.left.Data[at], e.right.Data[at]})
	}
	// A side that is zero by the formula has no relative error, whatever rounding leaves of the other.
	vanishes := min(largest(e.left.Data), largest(e.right.Data)) == 0
	switch limit := min(measuredCases, 1+s.cases/16); {
	case s.Worst != nil:
	case vanishes && len(s.Floors) < limit:
		s.Floors = append(s.Floors, max(s.allowance(s.r, e), roundingFloor(1)))
	case !vanishes && len(s.Allowances) < limit:
		s.Allowances = append(s.Allowances, min(s.allowance(s.r, e)/e.scale, 2))
	}
}

// consider judges a case, and reports whether it is the worst violation so far.
func (s *searcher) consider(e *evaluation) bool {
	suspect := s.suspicious(e) && (s.Worst == nil || e.margin() > s.Margin)
	if suspect && (s.cleared < casualClearings || e.excess > s.allowance(s.r, e)) {
		violation := s.violation(s.r, e)
		if s.keep(e, violation) {
			s.noteConstant(e)
			return true
		}
		if violation == nil && s.Precise != nil {
			s.cleared++
		}
	}
	if s.isBound() && e.scale > 0 && e.excess <= roundingFloor(e.scale) {
		s.noteConstant(e)
		if s.tightest == nil || e.margin() > s.tightest.margin() {
			s.tightest = e
		}
	}
	return false
}

func (s *searcher) keep(e *evaluation, violation *Counterexample) bool {
	worse := violation != nil && (s.Worst == nil || e.margin() > s.Margin)
	if worse {
		s.Worst, s.Margin = violation, e.margin()
	}
	return worse
}

func (s *searcher) noteConstant(e *evaluation) {
	if !s.isBound() || !e.left.IsNumber() {
		return
	}
	bounded, bound := e.left.Data[0], e.right.Data[0]
	if s.Relation.direction() < 0 {
		bounded, bound = bound, bounded
	}
	if ratio := bounded / bound; bound > 0 && bounded > 0 && !math.IsInf(ratio, 0) && (s.Constant == nil || ratio > *s.Constant) {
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
		s.Floors = append(s.Floors, nearest.scale+roundingFloor(1))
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
