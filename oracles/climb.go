package oracles

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
)

// tightestOf returns up to count cases with the least slack.
func tightestOf(cases []*evaluation, count int) []*evaluation {
	sorted := slices.Clone(cases)
	slices.SortStableFunc(sorted, func(a, b *evaluation) int { return cmp.Compare(b.margin(), a.margin()) })
	return sorted[:min(count, len(sorted))]
}

// climb moves from some of the starts toward a violation, and returns the cases worth judging.
func (q *Comparison) climb(r *run, starts []*evaluation, evaluations int, rng *rand.Rand) []*evaluation {
	const stepsPerStart = 200
	// Cases of equality are plateaus: a violation is likelier beside the tightest of the others.
	strict := slices.DeleteFunc(slices.Clone(starts), func(e *evaluation) bool { return math.Abs(e.margin()) < math.Sqrt(epsilon) })
	chosen := tightestOf(strict, 1+evaluations/stepsPerStart)
	var peaks []*evaluation
	for _, start := range chosen {
		peaks = append(peaks, q.ascend(r, start, evaluations/len(chosen), rng)...)
	}
	return peaks
}

// ascend is a (1+1) evolution strategy on the relative margin. It returns the first suspicious case on its
// way as well as the last case, which may owe its margin to rounding.
func (q *Comparison) ascend(r *run, best *evaluation, steps int, rng *rand.Rand) []*evaluation {
	var peaks []*evaluation
	step := 0.3
	for range steps {
		e := q.evaluate(r, origin{given: inputsOf(nudged(best.drawn, step, rng)), source: source{random: rng}})
		if !e.usable() || e.scale == 0 || e.margin() <= best.margin() {
			step = max(step*0.92, 1e-4)
			continue
		}
		if q.suspicious(e) && !q.suspicious(best) {
			peaks = append(peaks, e)
		}
		best, step = e, min(step*1.5, 1)
	}
	return append(peaks, best)
}

// nudged returns a neighbour of a case: every real input moved a little, or one input moved further.
func nudged(drawn []draw, step float64, rng *rand.Rand) []draw {
	drawn = slices.Clone(drawn)
	if len(drawn) == 0 {
		return drawn
	}
	only := rng.IntN(2 * len(drawn))
	for i := range drawn {
		d := &drawn[i]
		if len(d.data) == 0 || (i != only && (only < len(drawn) || d.integer)) {
			continue
		}
		d.data = slices.Clone(d.data)
		if d.integer {
			k := rng.IntN(len(d.data))
			d.data[k] = d.fit(hop(&d.domain, d.data[k], rng))
			continue
		}
		spread := min(max(largest(d.data), 1e-3), d.hi-d.lo)
		for k, x := range d.data {
			d.data[k] = d.fit(x + step*spread*rng.NormFloat64())
		}
	}
	return drawn
}

// hop moves an integer to a neighbour, or anywhere if it has none.
func hop(d *domain, x float64, rng *rand.Rand) float64 {
	switch {
	case d.signs:
		return -x
	case d.opaque || d.isChoice():
		return source{random: rng}.number(d)
	}
	return x + math.Copysign(1+math.Floor(rng.Float64()*math.Abs(x)/2), rng.NormFloat64())
}
