package stat

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// A Ladder is that of package oracles, with what its formula gives away.
type Ladder struct {
	Size           string
	From, To       int
	Cost           func(size int) time.Duration
	Bytes          func(size int) int64
	Settles        int
	Logs, Accuracy float64
	Formula        Formula
}

// A Formula is what a judge is told of a quantity by a compiler that can read it.
type Formula struct {
	// Ends has random trials tried at the ends of the inputs' ranges too, as a closed form always is.
	Ends bool
	// Aims has a random limit sharpened although no resolution was asked for, since nobody has tuned its ladder.
	Aims bool
	// Caveat, if not nil, says why a ladder that ends at top cannot support a verdict, or nothing if it can.
	Caveat func(top int, verdict evidence.Verdict) string
	// Wobbles says that a closed form has a part which oscillates and, unless it cancels, does not die out.
	Wobbles bool
	// Rare says that an event which the trials have not shown is drawing near. If those at the top agree, they decide nothing.
	Rare bool
	// Regular says that it has no part from which a correction slower than 1/√size is known to come.
	Regular bool
	// Controls are overwritten by each trial of a limit, with numbers that go with its error and are zero on average or in the limit.
	Controls []float64
	// Expansion, if not nil, takes the place of the rungs.
	Expansion *Expansion
}

// A Quantity gives some values at each size.
type Quantity struct {
	Ladder
	Values func(size int, rng *rand.Rand) []float64
	Random bool
	// Cloud, if not nil, is how random Values come from a set of points.
	Cloud *Cloud
}

// A Cloud is a random set of points with some values of it, and the distribution function that is claimed for it, if any.
type Cloud struct {
	Sample func(size int, rng *rand.Rand) []float64
	Values func(points []float64) []float64
	CDF    func(x float64) float64
}

func (l Ladder) cost(size int) time.Duration {
	if l.Cost == nil {
		return cheapRung
	}
	return max(l.Cost(size), cheapSample)
}

func (l Ladder) bytes(size int) int64 {
	if l.Bytes == nil {
		return 0
	}
	return l.Bytes(size)
}

// leastTop is the top of the shortest ladder from which anything can be extrapolated.
func (l Ladder) leastTop() int {
	return min(max(l.From+randomRungs-1, 3*l.From/2), cmp.Or(l.To, defaultTop))
}

// top returns the largest size whose trials fit half of the budget, and the largest that more work could reach.
// Both are the size that is pinned, if one is.
func (l Ladder) top(c *draw.Case, budget time.Duration, random bool) (top, highest int) {
	least, limit := l.leastTop(), cmp.Or(l.To, defaultTop)
	if l.From < 1 || limit < l.From+3 {
		panic(fmt.Sprintf("a ladder from %d to %d is too short", l.From, limit))
	}
	if size, pinned := c.Top(l.Size, least, limit); pinned {
		return size, size
	}
	tooLarge := func(size int) bool {
		trials := 1.0
		if random {
			trials = min(minTrials*float.Square(max(1, float64(size)/float64(ampleSpan*l.From))), maxTrials)
		}
		return trials*float64(l.cost(size)) > float64(budget)/2 || l.bytes(size) > maxTrialBytes
	}
	// Doubling first keeps Cost away from sizes at which it would overflow.
	lo := least
	for lo < limit && !tooLarge(min(2*lo, limit)) {
		lo = min(2*lo, limit)
	}
	return lo + sort.Search(min(2*lo, limit)-lo, func(k int) bool { return tooLarge(lo + k + 1) }), limit
}

// geometric returns about count distinct sizes with equal ratios.
func geometric(bottom, top, count int) []int {
	sizes := make([]int, count)
	for k := range sizes {
		sizes[k] = min(int(math.Round(float64(bottom)*math.Pow(float64(top)/float64(bottom), float64(k)/float64(count-1)))), top)
	}
	return slices.Compact(sizes)
}

// ofBothParities makes the sizes odd and even by turns, from the top down, as far as there is room between them.
func ofBothParities(sizes []int) []int {
	for k := len(sizes) - 2; k > 0 && sizes[k]-sizes[k-1] > 2; k-- {
		sizes[k] -= 1 - (sizes[k+1]-sizes[k])%2
	}
	return sizes
}

// denseSizes returns many sizes of no regular pattern, up to where they fit the budget.
func (l Ladder) denseSizes(top int, budget time.Duration) []int {
	affordable := func(sizes []int) bool {
		var cost time.Duration
		for k := 0; k < len(sizes) && cost <= budget; k += 4 {
			cost += 4 * l.cost(sizes[len(sizes)-1-k])
		}
		return cost <= budget
	}
	count := mostDenseRungs
	for !affordable(geometric(l.From, top, count)) && top > 4*leastDenseRungs {
		if count > leastDenseRungs {
			count = max(count/2, leastDenseRungs)
		} else {
			top -= top / 4
		}
	}
	sizes := geometric(l.From, top, count)
	for k := len(sizes) - 1; k > 0; k-- {
		sizes[k] -= int(draw.Mix(uint64(k)) % uint64(sizes[k]-sizes[k-1]))
	}
	return sizes
}

// A ladderWork is the experiment of a rate or a limit without its conclusion: width values from each trial on each rung.
type ladderWork struct {
	Ladder
	trial   func(size int, rng *rand.Rand) []float64
	width   int
	sizes   []int
	steps   []step
	highest int
	// dense are the further sizes of a closed form, which are used only if it turns out to oscillate.
	dense     []int
	irregular func(sizes []int, values []float64) bool
}

// A step is a task: some trials on one rung. A quantity with no randomness has one step for all rungs.
type step struct{ rung, trials int }

func newLadderWork(c *draw.Case, q Quantity, width int, budget time.Duration) ladderWork {
	l, random := q.Ladder, q.Random
	top, highest := l.top(c, budget, random)
	a := ladderWork{Ladder: l, trial: q.Values, width: width + len(l.Formula.Controls), highest: highest}
	a.irregular = func(sizes []int, values []float64) bool { return l.exactSeries(sizes, values).isIrregular() }
	if !random {
		a.sizes, a.dense = ofBothParities(geometric(l.From, top, exactRungs)), l.denseSizes(top, budget/2)
		return a
	}
	a.sizes = geometric(max(l.From, top/(4*ampleSpan)), top, randomRungs)
	for rung, size := range a.sizes {
		share := budget / 2
		if size != top {
			share /= time.Duration(len(a.sizes) - 1)
		}
		trials := min(max(int(share/l.cost(size)), minTrials), maxTrials)
		count := min(max(int(time.Duration(trials)*l.cost(size)/nominalTask), 1), trials, maxTasksOfOneStage)
		for k := range count {
			a.steps = append(a.steps, step{rung, trials*(k+1)/count - trials*k/count})
		}
	}
	return a
}

func (a *ladderWork) isExact() bool { return a.steps == nil }

func (a *ladderWork) tasks() []run.Unit {
	if a.isExact() {
		all := run.Unit{Bytes: a.bytes(slices.Max(a.sizes))}
		for _, size := range a.sizes {
			all.Cost += a.cost(size)
		}
		return []run.Unit{all}
	}
	units := make([]run.Unit, len(a.steps))
	for i, s := range a.steps {
		units[i] = run.Unit{Cost: time.Duration(s.trials) * a.cost(a.sizes[s.rung]), Bytes: a.bytes(a.sizes[s.rung])}
	}
	return units
}

func (a *ladderWork) perform(task int, rng *rand.Rand) []float64 {
	sizes := a.sizes
	if !a.isExact() {
		sizes = slices.Repeat([]int{a.sizes[a.steps[task].rung]}, a.steps[task].trials)
	}
	data := a.values(sizes, rng)
	if !a.isExact() || a.width > 1 || len(a.dense) < leastDenseRungs/2 {
		return data
	}
	// Sparse rungs can miss an oscillation by chance, so the last few dense ones are always looked at.
	lower, probe := a.dense[:len(a.dense)-recentSteps-2], a.dense[len(a.dense)-recentSteps-2:]
	probed := a.values(probe, rng)
	if float.AllFinite(data) && float.AllFinite(probed) && (a.Formula.Wobbles || a.irregular(a.sizes, data) || a.irregular(probe, probed)) {
		return slices.Concat(data, a.values(lower, rng), probed)
	}
	return data
}

func (l Ladder) exactSeries(sizes []int, values []float64) series {
	s := newSeries(sizes, slices.Collect(slices.Chunk(values, 1)), true)
	s.accuracy = l.Accuracy
	return s
}

// denseSeries returns the further rungs of a closed form, if it was found to need them.
func (a *ladderWork) denseSeries(data [][]float64) (_ series, irregular bool) {
	if !a.isExact() || len(data[0]) == a.width*len(a.sizes) {
		return series{}, false
	}
	return a.exactSeries(a.dense, data[0][len(a.sizes):]), true
}

func (a *ladderWork) triesEnds() bool { return a.Formula.Ends || a.isExact() }

// isShort reports whether the ladder ends before the quantity has surely taken its course.
func (a *ladderWork) isShort() bool { return a.sizes[len(a.sizes)-1] < a.Settles }

// heedCaveats leaves a case undecided if the rungs cannot show what the formula is known to hold in store.
func (a *ladderWork) heedCaveats(f *finding, samples [][]float64) {
	top := samples[len(samples)-1]
	switch {
	case f.Verdict == evidence.Inconclusive:
	case len(top) > 1 && (a.Formula.Rare || a.isShort()) && slices.Min(top) == slices.Max(top):
		f.leaveUndecided("the trials all agree, but an event that has not been drawn may draw near")
	case a.Formula.Caveat != nil:
		if why := a.Formula.Caveat(a.sizes[len(a.sizes)-1], f.Verdict); why != "" {
			f.leaveUndecided(why)
			f.final = true
		}
	}
}

func (a *ladderWork) values(sizes []int, rng *rand.Rand) []float64 {
	data := make([]float64, 0, a.width*len(sizes))
	for _, size := range sizes {
		values := a.trial(size, rng)
		if parts := a.width - len(a.Formula.Controls); len(values) != parts {
			panic(fmt.Sprintf("a trial gave %d values for %d parts", len(values), parts))
		}
		data = append(append(data, values...), a.Formula.Controls...)
	}
	return data
}

// samplesOf returns the trials of one part, rung by rung.
func (a *ladderWork) samplesOf(part int, data [][]float64) (samples [][]float64, count int) {
	samples = make([][]float64, len(a.sizes))
	for task, values := range data {
		for trial := range len(values) / a.width {
			rung := trial
			if !a.isExact() {
				rung = a.steps[task].rung
			}
			if rung == len(samples) {
				break // the dense rungs follow
			}
			samples[rung] = append(samples[rung], values[trial*a.width+part])
			count++
		}
	}
	return samples, count
}

func onLadders(design design) *study {
	return &study{design: design, budget: ladderBudget, onLadders: true}
}

// cases spends nearly all effort on larger sizes, since they set the resolution.
func (a *ladderWork) cases(r *run.Run) int {
	if a.isExact() && a.tasks()[0].Cost*closedFormCases < r.Budget(ladderBudget) {
		return int(closedFormCases * math.Sqrt(max(r.Effort, 1)))
	}
	return int(minLadderCases * (1 + math.Log10(max(r.Effort, 1))/4))
}
