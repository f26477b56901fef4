package stat

import (
	"math"
	"math/rand/v2"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// An Expansion finds what a quantity does at infinity from its formula, so that no ladder is climbed.
type Expansion struct {
	Asymptote func(rng *rand.Rand) Asymptote
	// Cost is its nominal time.
	Cost time.Duration
}

// An Asymptote bounds a limit, or for a rate the exponent. For a limit in law it bounds the distance from the claimed one.
type Asymptote struct {
	// Low and High may be infinite.
	Low, High float64
	// Trend says, for a rate, whether the quantity over its order grows (1) or vanishes (−1), perhaps by a logarithm alone.
	Trend int
	// Note gives the leading term in words.
	Note string
	// Undecided, if not empty, says why nothing was found.
	Undecided string
}

type expansionExperiment struct {
	Expansion
	size, part string
	against    func(Asymptote) finding
}

func (e *expansionExperiment) cases(r *run.Run) int {
	// A case is designed three times, and each time finds a first asymptote.
	affordable := int(r.Budget(ladderBudget) / (3*e.Cost + time.Microsecond))
	return min(max(affordable, 2*minLadderCases), int(expandedCases*math.Sqrt(max(r.Effort, 1))))
}

func (*expansionExperiment) triesEnds() bool { return true }

func (e *expansionExperiment) tasks() []run.Unit { return []run.Unit{{Cost: e.Cost}} }

// perform only draws the seed. The work is quick enough to be left to the assessment.
func (*expansionExperiment) perform(_ int, rng *rand.Rand) []float64 {
	return []float64{float64(rng.Uint32())}
}

func (e *expansionExperiment) assess(data [][]float64, _ float64) finding {
	a := e.Asymptote(draw.NewRand(uint64(data[0][0])))
	f := e.against(a)
	if f.Size, f.Part, f.note = e.size, e.part, a.Note; a.Undecided != "" {
		f.leaveUndecided(a.Undecided)
	}
	if f.undecided() {
		f.final = true
	}
	return f
}

const byExpansion = "expansion at infinity"

func (a Asymptote) interval() interval {
	if a.Low == a.High {
		return interval{value: a.Low, low: a.Low, high: a.High, method: byExpansion}
	}
	return interval{value: a.Low/2 + a.High/2, low: a.Low, high: a.High, method: byExpansion}
}

func (e Expansion) ofLimit(size string, part Part, m run.Mutation) experiment {
	limit, scale := part.Limit, part.Scale
	return &expansionExperiment{Expansion: e, size: size, part: part.Name, against: func(a Asymptote) finding {
		i := a.interval()
		if math.IsInf(limit, 0) || math.IsInf(i.value, 0) {
			return i.againstInfinity(limit)
		}
		return i.widened(float.RoundingFloor(math.Abs(i.value))).againstValue(evidence.Equal, limit, scale, m)
	}}
}

func (e Expansion) ofRate(size string, order evidence.Relation, exponent float64, m run.Mutation) experiment {
	return &expansionExperiment{Expansion: e, size: size, against: func(a Asymptote) finding {
		i := a.interval()
		if math.IsInf(i.value, 0) {
			i = around(math.Copysign(beyondEveryPower, i.value)+exponent, 0, byExpansion)
		}
		f := i.widened(float.RoundingFloor(1+math.Abs(i.value))).against(order, m.Move(order, exponent, 1), 1, evidence.Exponent)
		if direction := order.Direction(); m == (run.Mutation{}) && a.Trend != 0 && direction*float64(a.Trend) >= 0 {
			f.Verdict, f.Resolution, f.severity = evidence.Refuted, 0, max(f.severity, 2)
		}
		if math.IsInf(a.Low, 0) {
			f.Resolution = 0
		}
		return f
	}}
}
