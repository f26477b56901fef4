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

// climb moves from some of the starts toward a violation, and returns the cases worth judging. The violations that
// random cases miss lie among matrices of low rank, in badly scaled corners, or at the end of a narrow ridge, so
// the evaluations are split three ways: reshaped starts, a random walk that can also change integers and cross
// steps, and quasi-Newton runs.
func (q *Comparison) climb(r *run, starts []*evaluation, evaluations int, rng *rand.Rand) []*evaluation {
	const stepsPerWalk = 200
	if len(starts) == 0 {
		return nil
	}
	c := &climber{q, r, rng, evaluations}
	reshaped := c.reshape(starts, evaluations/8)
	peaks := tightestOf(reshaped, 1)
	// Cases of equality are plateaus: a violation is likelier beside the tightest of the others.
	pool := slices.DeleteFunc(slices.Concat(starts, reshaped), func(e *evaluation) bool { return math.Abs(e.margin()) < math.Sqrt(epsilon) })
	pool = tightestOf(pool, len(pool))
	smooth := slices.DeleteFunc(slices.Clone(pool), func(e *evaluation) bool { return !slices.ContainsFunc(e.drawn, movable) })

	steps := c.left
	if len(smooth) > 0 {
		steps = min(c.left/3, 4*stepsPerWalk)
	}
	walks := pool[:min(1+steps/stepsPerWalk, len(pool))]
	for _, start := range walks {
		peaks = append(peaks, c.walk(start, steps/len(walks))...)
	}
	// The tightest starts are mostly small and near a case of equality, which sets the resolution. Violations are
	// likelier from new, large ones, so those get three runs in four, under each gauge in turn.
	for attempt, first := 0, rng.IntN(int(gauges)); c.left > 0 && len(smooth) > 0; attempt++ {
		const polished, glimpsed = 1e-9, 1e-4
		g := gauge((first + attempt) % int(gauges))
		if attempt%4 == 1 {
			peaks = append(peaks, c.optimise(smooth[attempt/4%len(smooth)], g, polished)...)
			continue
		}
		start := []*evaluation{c.largeAmong(smooth)}
		peaks = append(peaks, c.optimise(append(c.reshape(start, 1), start...)[0], g, glimpsed)...)
	}
	return peaks
}

// A climber counts the evaluations of one climb.
type climber struct {
	*Comparison
	r    *run
	rng  *rand.Rand
	left int
}

// try returns nil for inputs that are outside the hypotheses or say nothing.
func (c *climber) try(drawn []draw) *evaluation {
	e := c.evaluate(c.r, origin{given: inputsOf(drawn), source: source{random: c.rng}})
	if c.left -= 1 + int(e.charged/c.r.evaluationCost()); e.usable() && e.scale > 0 {
		return e
	}
	return nil
}

// largeAmong returns the largest of a few random cases that the remaining evaluations can still get somewhere with.
// A violation in some dimension usually persists in higher ones, and has more room there.
func (c *climber) largeAmong(cases []*evaluation) *evaluation {
	const candidates, iterations = 4, 12
	pick := func() (*evaluation, int) {
		e := cases[c.rng.IntN(len(cases))]
		return e, len(newChart(e.drawn, noGauge).axes)
	}
	best, most := pick()
	for range candidates - 1 {
		if e, axes := pick(); axes*iterations <= c.left && (axes > most || most*iterations > c.left) {
			best, most = e, axes
		}
	}
	return best
}

func movable(d draw) bool { return !d.integer && len(d.data) > 0 && d.lo < d.hi }

func (d *draw) isFreeArray() bool {
	return d.shape != scalar && math.IsInf(d.lo, -1) && math.IsInf(d.hi, 1)
}

// reshape draws new arrays for some of the starts, all of one case in the same way, which independent draws
// seldom are: of one low rank, or with rows on the same widely spread scales.
func (c *climber) reshape(starts []*evaluation, count int) (reshaped []*evaluation) {
	for range count {
		drawn := slices.Clone(starts[c.rng.IntN(len(starts))].drawn)
		if !slices.ContainsFunc(drawn, func(d draw) bool { return d.isFreeArray() }) {
			continue
		}
		rank, spread := 1+c.rng.IntN(3), []float64{0, 0, 1, 3}[c.rng.IntN(4)]
		if spread > 0 && c.rng.IntN(2) == 0 {
			rank = math.MaxInt
		}
		for i := range drawn {
			if d := &drawn[i]; d.isFreeArray() {
				d.data = make([]float64, len(d.data))
				for k := range d.data {
					if k%d.cols < rank {
						d.data[k] = c.rng.NormFloat64() * math.Pow(10, -spread*float64(k/d.cols)/float64(d.rows))
					}
				}
			}
		}
		if e := c.try(drawn); e != nil {
			reshaped = append(reshaped, e)
		}
	}
	return reshaped
}

// walk is a (1+1) evolution strategy on the relative margin. It returns the first suspicious case on its
// way as well as the last case, which may owe its margin to rounding.
func (c *climber) walk(best *evaluation, steps int) []*evaluation {
	var peaks []*evaluation
	for step, end := 0.3, c.left-steps; c.left > end; {
		e := c.try(nudged(best.drawn, step, c.rng))
		if e == nil || e.margin() <= best.margin() {
			step = max(step*0.92, 1e-4)
			continue
		}
		if c.suspicious(e) && !c.suspicious(best) {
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
