package stat

import (
	"cmp"
	"math"
	"slices"
)

// diverges is limit for a quantity that is claimed to tend to the infinity of that sign. A drift as steady as that of
// log(size) gets there. One that dies out much faster than that of log log(size) does not.
func (s series) diverges(sign, level float64) interval {
	i := s.limit(level)
	switch steady, dying := s.outlook(sign, level); {
	case steady:
		infinity := math.Inf(int(sign))
		return interval{value: infinity, low: infinity, high: infinity, method: "a drift that is not dying out"}
	case !dying:
		i.undecided, i.method = true, "a drift too slow to tell from one that ends"
	}
	return i
}

// outlook says whether the drift toward that sign surely lasts, and whether it surely ends.
func (s series) outlook(sign, level float64) (steady, dying bool) {
	x, y := s.x[s.last()], s.y[s.last()]
	if s.isExact() {
		c := s.course()
		decay, toward := c.latestDecay(), sign*c.drifts[len(c.drifts)-1]
		return toward > 0 && decay < nearlySteady, !(decay < logarithmicDecay/x) || toward < 0
	}
	early, late := s.drifts()
	before, now, apart, t := sign*early.slope, sign*late.slope, late.at-early.at, s.critical(level)
	// The square root of a logarithm loses this much of its drift from one half to the other.
	lossOfRoot := apart / x * before / 2
	steady = now > t*late.se && now-before+hiddenTurn*math.Hypot(early.se, late.se) > -lossOfRoot
	decayed := now+t*late.se < max(before-t*early.se, 0)*math.Exp(-logarithmicDecay*apart/x)
	spent := late.most(t) < math.Abs(y)/(spentDrift*x*x)
	return steady, decayed || spent
}

// divergesAtItsWorst judges a closed form that oscillates, by its dense rungs. The interval i is that of their range.
func (s series) divergesAtItsWorst(limit float64, i interval, isShort bool) finding {
	sign := math.Copysign(1, limit)
	worst := func(s series) float64 { return min(sign*slices.Min(s.y), sign*slices.Max(s.y)) }
	middle, upper := s.thirds()
	before, now := worst(middle), worst(upper)
	i.undecided = now > before+stagnant*math.Abs(before)
	if before > 0 && now > outgrowing*before && !isShort {
		i = interval{value: limit, low: limit, high: limit, method: "the least values of an oscillation"}
	}
	return i.againstInfinity(limit)
}

// laggards returns the series of the trials that lag most, since all must diverge.
func laggards(sizes []int, samples [][]float64, sign float64) series {
	lagging := make([][]float64, len(samples))
	for rung, values := range samples {
		sorted := slices.SortedFunc(slices.Values(values), func(a, b float64) int { return cmp.Compare(sign*a, sign*b) })
		lagging[rung] = sorted[:max(len(sorted)/laggingShare, 1)]
	}
	s, all := newSeries(sizes, lagging, true), newSeries(sizes, samples, false)
	if s.isExact() {
		return s
	}
	for rung := range s.se {
		s.se[rung] = max(leastLaggingError*s.se[rung], min(all.se[rung], mostLaggingError*s.se[rung]))
	}
	return s
}
