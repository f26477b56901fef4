package stat

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// logarithmicFactor recognises a closed form that is size^exponent × (log size + c)^k, which no exponent can tell from
// the pure power. The reciprocal of its excess slope is a straight line in log size, with slope 1/k.
func (s series) logarithmicFactor(exponent float64) (k interval, found bool) {
	if !s.isExact() || s.last() < logSteps || s.x[s.last()]-s.x[s.last()-logSteps] < math.Log(leastLogSpan) {
		return k, false
	}
	var powers []float64
	reciprocal := func(i int) float64 { return 1 / (math.Log(s.y[i+1]/s.y[i])/(s.x[i+1]-s.x[i]) - exponent) }
	for i := s.last() - logSteps; i+2 <= s.last(); i++ {
		powers = append(powers, (s.x[i+2]-s.x[i])/2/(reciprocal(i+1)-reciprocal(i)))
	}
	power := powers[len(powers)-1]
	spread := slices.Max(powers) - slices.Min(powers)
	found = spread < logAgreement*math.Abs(power) && math.Abs(power) > leastLogPower && math.Abs(power) < mostLogPower
	return around(power, logPowerRoom*math.Abs(power), "the straight reciprocal of the slope"), found
}

// creepsPast reports whether a quantity over its order, or the reciprocal for a lower bound, rises with no sign of an end,
// on a ladder too short for logarithmicFactor to be sure.
func (s series) creepsPast(order evidence.Relation, exponent float64) bool {
	return s.x[s.last()] <= math.Log(defaultTop) && slices.ContainsFunc([]float64{1, -1}, func(direction float64) bool {
		ratio := s
		ratio.y, ratio.se = make([]float64, len(s.y)), make([]float64, len(s.y))
		for k, y := range s.y {
			ratio.y[k] = math.Exp(direction * (math.Log(math.Abs(y)) - exponent*s.x[k]))
			ratio.se[k] = ratio.y[k] * s.se[k] / math.Abs(y)
		}
		return direction != -order.Direction() && ratio.risesLikeALogarithm()
	})
}

func (s series) risesLikeALogarithm() bool {
	// The square root of a logarithm gains this much for each unit of log size.
	ofRoot := s.y[s.last()] / (2 * s.x[s.last()])
	if s.isExact() {
		c := s.course()
		return c.latestDecay() < nearlySteady && c.drifts[len(c.drifts)-1] > ofRoot
	}
	early, late := s.drifts()
	rises := late.slope > max(s.critical(narrowLevel)*late.se, ofRoot/2)
	return rises && late.slope > early.slope*math.Exp(-endingRise*(late.at-early.at))
}

// outrunsLogs reports whether the size of the upper rungs rises (or falls, for a negative direction) faster than
// that power of the logarithm could make it. A single logarithm is taken at its word.
func (s series) outrunsLogs(logs, direction float64) bool {
	_, upper := s.halves()
	slope := math.Log(math.Abs(upper.y[upper.last()]/upper.y[0])) / (upper.x[upper.last()] - upper.x[0])
	return logs <= 1 || direction*slope > logs/upper.x[0]
}
