package exact

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// tightestOf returns up to count cases with the least slack.
func tightestOf(cases []*evaluation, count int) []*evaluation {
	sorted := slices.Clone(cases)
	slices.SortStableFunc(sorted, func(a, b *evaluation) int { return cmp.Compare(b.margin(), a.margin()) })
	return sorted[:min(count, len(sorted))]
}

// climb moves from some of the starts toward a violation, and tells found each case worth judging, until that returns true.
// The violations that random cases miss lie among matrices of low rank, in badly scaled corners, or at the end of a
// narrow ridge, so the evaluations are split three ways: reshaped starts, a random walk that can also change integers
// and cross steps, and quasi-Newton runs.
func (q *Comparison) climb(r *run.Run, starts []*evaluation, evaluations int, rng *rand.Rand, found func(*evaluation) (enough bool)) {
	const stepsPerWalk = 200
	if len(starts) == 0 {
		return
	}
	c := &climber{q, r, rng, evaluations, found}
	reshaped := c.reshape(starts, evaluations/8)
	for _, e := range tightestOf(reshaped, 3) {
		c.offer(e)
	}
	// Cases of equality are plateaus: a violation is likelier beside the tightest of the others.
	pool := slices.DeleteFunc(slices.Concat(starts, reshaped), func(e *evaluation) bool { return math.Abs(e.margin()) < math.Sqrt(float.Epsilon) })
	pool = tightestOf(pool, len(pool))
	smooth := slices.DeleteFunc(slices.Clone(pool), func(e *evaluation) bool { return !slices.ContainsFunc(e.Drawn(), draw.Movable) })

	if matrices := turnable(starts); len(matrices) > 0 {
		small := func() *evaluation { return matrices[int(float64(len(matrices))*math.Pow(rng.Float64(), 3))] }
		for end := c.left - min(c.left/aligningShare, mostAligned); c.left > end; {
			c.align(small())
		}
		for end := c.left - c.left/turningShare; c.left > end; {
			c.turn(small())
		}
	}
	if first := starts[0].Drawn(); c.Guided && !slices.ContainsFunc(first, draw.Movable) && slices.ContainsFunc(first, func(d draw.Input) bool { return d.IsRange() }) {
		for end := c.left / 3; c.left > end; {
			c.solveInteger()
		}
	}
	for run, end := 0, c.left/2; c.Kinked && len(smooth) > 0 && c.left > end; run++ {
		c.evolve([]*evaluation{smooth[min(run/2, len(smooth)-1)], smooth[int(float64(len(smooth))*math.Pow(rng.Float64(), 4))]}[run%2], end)
	}
	steps := c.left
	if len(smooth) > 0 {
		steps = c.left / 4
		// A gradient of that many inputs would leave no room for a run.
		if axes := len(draw.NewChart(smooth[0].Drawn(), draw.NoGauge).Axes); axes*leastIterations > c.left {
			steps = c.left * 3 / 4
		}
	}
	walks := min(1+steps/stepsPerWalk/2, len(pool))
	for k := range walks {
		start := pool[k/2]
		if k%2 == 1 {
			start = c.largeAmong(pool)
		}
		c.walk(start, steps/walks)
	}
	// The tightest starts are mostly small and near a case of equality, which sets the resolution. Violations are
	// likelier from new, large ones, so those get three runs in four, under each gauge in turn.
	for attempt, first := 0, rng.IntN(int(draw.Gauges)); c.left > 0 && len(smooth) > 0; attempt++ {
		g := draw.Gauge((first + attempt + attempt/4) % int(draw.Gauges))
		if attempt%4 == 1 {
			c.optimise(smooth[attempt/4%len(smooth)], g, polished)
			continue
		}
		start := []*evaluation{c.largeAmong(smooth)}
		c.optimise(append(c.reshape(start, 1), start...)[0], g, glimpsed)
	}
}

// A run ends where the sides agree this well: one that sets the resolution, and one that only looks for a violation.
const polished, glimpsed = 1e-9, 1e-4

// One in turningShare of the evaluations goes to turning matrices, and one in aligningShare, up to mostAligned, to aligning them.
const turningShare, aligningShare, mostAligned = 4, 24, 100

// leastIterations is the number of gradients in which a quasi-Newton run gets somewhere.
const leastIterations = 12

// A climber counts the evaluations of one climb.
type climber struct {
	*Comparison
	r     *run.Run
	rng   *rand.Rand
	left  int
	found func(*evaluation) bool
}

// offer has a case judged. The judge may put other sides in their place, so it gets a copy.
func (c *climber) offer(e *evaluation) {
	if judged := *e; c.found(&judged) {
		c.left = 0
	}
}

// offerRounded has a case judged with its numbers rounded, since a tie is mostly found at round ones.
func (c *climber) offerRounded(e *evaluation) {
	for digits := 1; digits <= 3; digits++ {
		drawn := slices.Clone(e.Drawn())
		for i := range drawn {
			d := &drawn[i]
			d.Data = slices.Clone(d.Data)
			for k := 0; k < len(d.Data) && !d.Integer; k++ {
				if d.Data[k] = float.RoundTo(d.Data[k], digits); math.Abs(d.Data[k]) < 1e-3 && d.Lo <= 0 {
					d.Data[k] = 0
				}
			}
		}
		if rounded := c.try(drawn); rounded != nil {
			c.offer(rounded)
		}
	}
}

// try returns nil for inputs that are outside the hypotheses or say nothing.
func (c *climber) try(drawn []draw.Input) *evaluation {
	// Any code overflows somewhere, and a climb would find where.
	if c.Tested != nil && draw.Strays(drawn) {
		c.left--
		return nil
	}
	e := c.evaluate(c.r, draw.Origin{Given: draw.InputsOf(drawn), Source: draw.Source{Random: c.rng}})
	if c.Tested != nil && e.err != nil {
		panic(c.failureOf(e))
	}
	if c.left -= 1 + int(e.Charged()/c.r.EvaluationCost); e.usable() && (e.scale > 0 || c.suspicious(e)) && !c.isFlat(e) {
		return e
	}
	return nil
}

// largeAmong returns the largest of a few random cases that the remaining evaluations can still get somewhere with.
// A violation in some dimension usually persists in higher ones, and has more room there.
func (c *climber) largeAmong(cases []*evaluation) *evaluation {
	const candidates, iterations = 4, leastIterations
	pick := func() (*evaluation, int) {
		e := cases[c.rng.IntN(len(cases))]
		return e, len(draw.NewChart(e.Drawn(), draw.NoGauge).Axes)
	}
	best, most := pick()
	for range candidates - 1 {
		if e, axes := pick(); axes*iterations <= c.left && (axes > most || most*iterations > c.left) {
			best, most = e, axes
		}
	}
	return best
}

// reshape draws new arrays for some of the starts, all of one case in the same way, which independent draws
// seldom are: of one low rank, or with rows, columns or entries on widely spread scales.
func (c *climber) reshape(starts []*evaluation, count int) (reshaped []*evaluation) {
	for range count {
		drawn := slices.Clone(starts[c.rng.IntN(len(starts))].Drawn())
		if c.left <= 0 || !slices.ContainsFunc(drawn, func(d draw.Input) bool { return d.IsFreeArray() }) {
			continue
		}
		spreads := []float64{0, 0, 1, 3}
		rank, spread := 1+c.rng.IntN(3), spreads[c.rng.IntN(len(spreads))]
		if spread > 0 && c.rng.IntN(2) == 0 {
			rank = math.MaxInt
		}
		style := c.rng.IntN(3)
		for i := range drawn {
			if d := &drawn[i]; d.IsFreeArray() {
				d.Data = make([]float64, len(d.Data))
				for k := range d.Data {
					position := []float64{float64(k/d.Cols) / float64(d.Rows), float64(k%d.Cols) / float64(d.Cols), c.rng.Float64()}[style]
					if k%d.Cols < rank {
						d.Data[k] = c.rng.NormFloat64() * math.Pow(10, -spread*position)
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

// walk is a (1+1) evolution strategy on the relative margin. It offers the first suspicious case on its
// way as well as the last case, which may owe its margin to rounding.
func (c *climber) walk(best *evaluation, steps int) {
	for step, end := 0.3, max(c.left-steps, 0); c.left > end; {
		e := c.try(draw.Nudged(best.Drawn(), step, c.rng))
		if e == nil || e.margin() <= best.margin() {
			step = max(step*0.92, 1e-4)
			continue
		}
		if c.suspicious(e) && !c.suspicious(best) {
			c.offer(e)
		}
		best, step = e, min(step*1.5, 1)
	}
	c.offer(best)
}
