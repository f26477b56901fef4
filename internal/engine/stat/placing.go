package stat

import (
	"math"
	"slices"
	"time"
)

// A rehearsal is a ladder with some further trials, whose rungs lie on the curve that fits it now.
type rehearsal struct {
	series
	sizes []int
	// deviations are those of one trial.
	deviations    []float64
	trials, added []int
}

// extend adds tasks of about that nominal time where they narrow the interval most: to the rungs that it has, or to
// a new one above them. It reports false if it cannot tell where.
func (e *limitExperiment) extend(data [][]float64, budget time.Duration) bool {
	if !e.isExtensible() {
		return false
	}
	samples, _ := e.samplesOf(0, data)
	s := e.sharpest(newSeries(e.sizes, samples, e.parts[0].InMean), samples, data)
	if s.isExact() {
		return false
	}
	_, best := s.fitted()
	if best == nil {
		return false
	}
	price := func(size int) time.Duration { return e.cost(size) + keptTrial }
	plan := newRehearsal(s, best, e.sizes, samples)
	plan.spend(budget, price)
	above := int(math.Round(math.Exp(2*s.x[s.last()] - s.x[s.last()-1])))
	if left := budget - newRungTrials*price(min(above, e.highest)); left >= 0 && above <= e.highest && e.bytes(above) <= maxTrialBytes {
		higher := newRehearsal(s, best, e.sizes, samples)
		higher.addRung(best, above)
		if higher.spend(left, price); higher.width() < worthARung*plan.width() {
			plan = higher
		}
	}
	if slices.Max(plan.added) == 0 {
		return false
	}
	e.sizes, e.placed = slices.Concat(e.sizes[:best.first], plan.sizes), true
	for k, trials := range plan.added {
		if trials > 0 {
			e.steps = append(e.steps, step{best.first + k, trials})
		}
	}
	return true
}

// isExtensible says that the narrow interval is that of one fitted curve.
func (e *limitExperiment) isExtensible() bool {
	part := e.parts[0]
	return !e.isExact() && len(e.parts) == 1 && e.cloud == nil && part.Bridge == nil && part.Order == 0 && !math.IsInf(part.Limit, 0)
}

func newRehearsal(s series, c *curve, sizes []int, samples [][]float64) *rehearsal {
	r := &rehearsal{series: series{freedom: s.freedom, placed: true, regular: s.regular}}
	for rung := c.first; rung < len(sizes); rung++ {
		trials := len(samples[rung])
		r.put(c, sizes[rung], s.se[rung]*math.Sqrt(float64(trials)), trials)
	}
	return r
}

func (r *rehearsal) put(c *curve, size int, deviation float64, trials int) {
	x := math.Log(float64(size))
	r.sizes, r.x, r.y, r.se = append(r.sizes, size), append(r.x, x), append(r.y, c.at(x)), append(r.se, 0)
	r.deviations, r.trials, r.added = append(r.deviations, deviation), append(r.trials, trials), append(r.added, 0)
}

// addRung expects the deviations to go on as the same power of the size.
func (r *rehearsal) addRung(c *curve, size int) {
	n := r.last()
	power := math.Log(r.deviations[n]/r.deviations[n-2]) / (r.x[n] - r.x[n-2])
	r.put(c, size, r.deviations[n]*math.Exp(power*(math.Log(float64(size))-r.x[n])), 0)
	r.added[n+1] = newRungTrials
}

// spend gives each portion of a budget to the rung on which it gains most.
func (r *rehearsal) spend(budget time.Duration, cost func(size int) time.Duration) {
	portion, prices := budget/portions, make([]time.Duration, len(r.sizes))
	for k, size := range r.sizes {
		prices[k] = cost(size)
	}
	for {
		best, trials, steepest, now := -1, 0, 0.0, r.width()
		for k, price := range prices {
			more := min(int(min(max(portion, price), budget)/price), mostPlacedTrials-r.trials[k]-r.added[k])
			if more <= 0 {
				continue
			}
			r.added[k] += more
			if gain := (now - r.width()) / float64(time.Duration(more)*price); gain > steepest {
				best, trials, steepest = k, more, gain
			}
			r.added[k] -= more
		}
		if best < 0 {
			return
		}
		r.added[best] += trials
		budget -= time.Duration(trials) * prices[best]
	}
}

func (r *rehearsal) width() float64 {
	for k, deviation := range r.deviations {
		r.se[k] = deviation / math.Sqrt(float64(r.trials[k]+r.added[k]))
	}
	i, _ := r.fitted()
	return i.halfWidth()
}
