package compile

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/mat"
	gonumstat "gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distmv"
	"gonum.org/v1/gonum/stat/samplemv"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/asymptotic"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/law"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/precise"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/stat"
	"github.com/lemmacheck/lemmacheck/internal/fast"
)

// expansionPatience bounds the nominal time of expanding one draw, with all the precisions and lengths that are tried.
const expansionPatience = 1500 * time.Millisecond

// An expander finds the behaviour at infinity of one case. A random statement has one for each draw of some normal scores.
type expander struct {
	rebuilder
	// dimension is the number of those scores, and cost the nominal time of a draw.
	dimension int
	cost      time.Duration
	// wobbles says that the expansion was given up because it oscillates around the claimed limit.
	wobbles bool
}

// An expanded draw gives the values of the statement as functions of the size.
type expanded struct {
	*asymptotic.Arithmetic
	*eval.Frame[*asymptotic.Function]
}

// each expands the draws that scores lists. It reports false if one has no expansion, after which start may be called anew.
func (x *expander) each(draws [][]float64, start func(), visit func(expanded)) bool {
	budget := &precise.Budget{Limit: expansionPatience + 4*time.Duration(len(draws))*x.cost}
	undefined := arith.Try(func() {
		asymptotic.Refine(budget, func(s *asymptotic.Arithmetic) {
			places, values := x.polished(s.Numbers())
			constants := make([]*asymptotic.Function, len(values))
			for j, value := range values {
				constants[j] = s.Constant(value)
			}
			f := rebuilt(compileIn(x.statement, s), x.inputs, movedTo(s, places, constants)).Start()
			f.GrowForever()
			start()
			for _, scores := range draws {
				used := 0
				f.DrawAt(func() float64 {
					used++
					return scores[(used-1)%len(scores)]
				})
				visit(expanded{s, f})
				x.dimension = used
			}
		})
	})
	if x.cost == 0 {
		x.cost = budget.Spent/time.Duration(len(draws)) + time.Microsecond
	}
	if undefined != nil && undefined.Cause == arith.Unmet {
		panic(*undefined)
	}
	return undefined == nil
}

// expansion returns what stands in for the ladder of a case, or nil if its formula cannot be expanded.
func (q *sequence) expansion() *stat.Expansion {
	if q.limiting == nil || q.c.Pinned(q.Size) {
		return nil
	}
	x := &expander{rebuilder: rebuilder{statement: *q.limiting, double: q.double, inputs: q.inputs}}
	find := x.almostSurely
	switch {
	case q.Form == tree.LimitInLaw:
		d, _ := eval.LawOf(q.frame, q.Law)
		find = func(rng *rand.Rand, trial bool) (stat.Asymptote, bool) { return x.inLaw(d, rng, trial) }
	case x.Left.Needs&tree.Mean != 0:
		find = x.ofProbabilities
	}
	first, ok := find(probeStream(), true)
	switch {
	case !ok:
		q.Formula.Wobbles = x.wobbles
		return nil
	case x.dimension == 0:
		return &stat.Expansion{Cost: x.cost, Asymptote: func(*rand.Rand) stat.Asymptote { return first }}
	}
	draws := wideDraws
	if q.Form == tree.LimitInLaw || x.Left.Needs&tree.Mean != 0 {
		draws = scramblings * latticePoints
	}
	return &stat.Expansion{Cost: time.Duration(draws) * x.cost / 3, Asymptote: func(rng *rand.Rand) stat.Asymptote {
		a, ok := find(rng, false)
		if !ok {
			a.Undecided = "some draws have no expansion"
		}
		return a
	}}
}

// wide returns a few draws for a trial, and otherwise enough of them to meet any event that is not very rare.
func (x *expander) wide(rng *rand.Rand, trial bool) [][]float64 {
	const trialDraws, trialScores = 3, 61
	count, dimension := wideDraws, x.dimension
	if trial {
		count, dimension = trialDraws, trialScores
	}
	if (x.Left.Needs & (tree.Chance | tree.Mean)) == 0 {
		count = 1
	}
	draws := make([][]float64, count)
	for i := range draws {
		draws[i] = make([]float64, dimension)
		fast.FillNormal(rng, 0, 1+float64(i%2)*(wideSpread-1), draws[i])
	}
	return draws
}

// almostSurely returns the asymptote of the draw that agrees least with a limit or a rate.
func (x *expander) almostSurely(rng *rand.Rand, trial bool) (worst stat.Asymptote, ok bool) {
	asymptote := x.ofLimit
	if x.Form == tree.Rate {
		asymptote = x.ofRate
	}
	var seen, violated bool
	ok = x.each(x.wide(rng, trial), func() { seen, violated = false, false }, func(e expanded) {
		a, violates := asymptote(e, e.Side(0).Data[0])
		if !violated && (violates || !seen || a.High-a.Low > worst.High-worst.Low) {
			worst, seen, violated = a, true, violates
		}
	})
	return worst, ok
}

func (x *expander) inWords(b asymptotic.Behaviour) string { return b.InWords(x.claim.Grow.Name) }

func (x *expander) ofLimit(e expanded, left *asymptotic.Function) (a stat.Asymptote, violates bool) {
	right, b := e.Side(1).Data[0], e.Behaviour(left)
	a.Note = "the limit of the left side, which goes as " + x.inWords(b)
	claimed := e.Float64(right)
	if x.Infinite != 0 {
		claimed = math.Inf(x.Infinite)
	}
	switch {
	case b.Trend > 0:
		a.Low, a.High = e.Tends(left), e.Tends(left)
	case x.Infinite == 0 && e.Behaviour(e.Sub(left, right)).Trend < 0:
		a.Low, a.High = claimed-b.Error(), claimed+b.Error()
		if b.Trend < 0 {
			a.Low, a.High = 0, 0
		}
		return a, false
	case b.Trend == 0:
		const largest = math.MaxFloat64 / 4
		a.Low, a.High = max(b.Low-b.Error(), -largest), min(b.High+b.Error(), largest)
		// Only the rungs can tell whether it goes on wobbling.
		x.wobbles = b.Wobbles && a.Low <= claimed && claimed <= a.High
		arith.Reach(!x.wobbles, arith.Imprecise)
	}
	return a, a.Low != claimed
}

func (x *expander) ofRate(e expanded, left *asymptotic.Function) (a stat.Asymptote, violates bool) {
	order := e.Abs(e.Side(1).Data[0])
	ratio := e.Behaviour(e.Quo(left, order))
	// A factor that may vanish is no evidence against an upper bound, and none for a lower one.
	arith.Reach(ratio.Sign != 0 || ratio.Trend < 0 || ratio.Trend == 0 && x.Relation == evidence.BigO, arith.Imprecise)
	exponent := ratio.Exponent + finiteOrZero(e.Behaviour(order).Exponent)
	a = stat.Asymptote{Low: exponent, High: exponent, Trend: ratio.Trend}
	a.Note = fmt.Sprintf("exponents of %s; the left side over the order goes as %s", x.claim.Grow.Name, x.inWords(ratio))
	return a, ratio.Trend > 0 && x.Relation != evidence.Omega || ratio.Trend < 0 && x.Relation != evidence.BigO
}

func finiteOrZero(x float64) float64 {
	if math.IsInf(x, 0) {
		return 0
	}
	return x
}

// lattice returns the draws of all scramblings, one after another.
func (x *expander) lattice(rng *rand.Rand) (draws [][]float64) {
	for range scramblings {
		points := mat.NewDense(latticePoints, x.dimension, nil)
		samplemv.Halton{Kind: samplemv.Owen, Q: distmv.NewUnitUniform(x.dimension, nil), Src: rng}.Sample(points)
		points.Apply(func(_, _ int, u float64) float64 {
			return law.Tails{Below: max(u, 1e-17), Above: max(1-u, 1e-17)}.Score()
		}, points)
		for i := range latticePoints {
			draws = append(draws, points.RawRowView(i))
		}
	}
	return draws
}

// meanOverLattice bounds the mean of a value of the draws. A part of the space may lie between all the points.
func meanOverLattice(values []float64) (low, high float64) {
	var means []float64
	for scrambling := range slices.Chunk(values, latticePoints) {
		means = append(means, gonumstat.Mean(scrambling, nil))
	}
	mean, deviation := gonumstat.MeanStdDev(means, nil)
	halfWidth := latticeErrors*deviation/math.Sqrt(scramblings) + 0.5/latticePoints
	return mean - halfWidth, mean + halfWidth
}

// ofProbabilities finds the limit of a polynomial in probabilities, from the events that their own tend to.
func (x *expander) ofProbabilities(rng *rand.Rand, trial bool) (a stat.Asymptote, ok bool) {
	var rows [][]float64
	gather := func(draws [][]float64) bool {
		return x.each(draws, func() { rows = nil }, func(e expanded) { rows = append(rows, e.Moments(nil)) })
	}
	if ok = gather(x.wide(rng, trial)); !ok || trial {
		return a, ok
	}
	bounds := [2][]float64{slices.Clone(rows[0]), slices.Clone(rows[0])}
	// An event that ends the same way on draws far into the tails has the limit 0 or 1.
	if slices.ContainsFunc(rows, func(row []float64) bool { return !slices.Equal(row, rows[0]) }) {
		if !gather(x.lattice(rng)) {
			return a, false
		}
		for k := range bounds[0] {
			column := make([]float64, len(rows))
			for i, row := range rows {
				column[i] = row[k]
			}
			low, high := meanOverLattice(column)
			seen := slices.Max(column) * leastSeen
			bounds[0][k], bounds[1][k] = max(low, seen), min(high, 1-(1-slices.Min(column))*leastSeen)
		}
	}
	a = stat.Asymptote{Low: math.Inf(1), High: math.Inf(-1)}
	f := rebuilt(x.forDraws(), x.inputs, nil).Start()
	for corner := range 1 << min(len(bounds[0]), 10) {
		means := make([]float64, len(bounds[0]))
		for k := range means {
			means[k] = bounds[corner>>(k%10)&1][k]
		}
		f.Expect(means)
		value := f.Side(0).Data[0]
		a.Low, a.High = min(a.Low, value), max(a.High, value)
	}
	return a, true
}

// inLaw bounds the largest gap between the two distribution functions, at points spread over the claimed law.
func (x *expander) inLaw(claimed law.Distribution, rng *rand.Rand, trial bool) (a stat.Asymptote, ok bool) {
	draws := x.wide(rng, trial)
	if !trial {
		draws = x.lattice(rng)
	}
	var limits []float64
	ok = x.each(draws, func() { limits = nil }, func(e expanded) {
		arith.Reach(len(e.Side(0).Data) == 1, arith.Imprecise)
		limits = append(limits, e.Tends(e.Side(0).Data[0]))
	})
	if !ok || trial {
		return a, ok && x.dimension > 0
	}
	a.Note = "the largest gap between the limiting distribution function and the claimed one"
	for z := -3.0; z <= 3; z += 0.25 {
		// Just either side of a point, an atom of either law shows as a gap.
		for _, side := range []float64{-1, 1} {
			point := claimed.AtScore(z)
			point += side * 1e-6 * max(math.Abs(point), claimed.Step, 1e-6*(claimed.AtScore(1)-claimed.AtScore(-1)))
			below := make([]float64, len(limits))
			for i, limit := range limits {
				if limit <= point {
					below[i] = 1
				}
			}
			low, high := meanOverLattice(below)
			want := claimed.Tails(point).Below
			a.Low, a.High = max(a.Low, low-want, want-high), max(a.High, high-want, want-low)
		}
	}
	if a.Low == 0 {
		a.Low = -a.High
	}
	return a, true
}
