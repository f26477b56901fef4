package oracles

import (
	"math"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/steer"
)

// A Requirement is a relation, entry by entry, that a hypothesis asks for: Left = Right if Equal, and otherwise
// Left ≤ Right, or Left < Right if Strict.
type Requirement = steer.Gap

// Assume discards the case unless the named hypothesis is met, and counts how often it is.
func (c *Case) Assume(hypothesis string, met bool) { c.AssumeNear(hypothesis, met, nil) }

// AssumeNear is [Case.Assume] for a hypothesis that can be missed by more or by less. The judge moves the real inputs
// of a case that misses it until the gaps are closed, so it may be an equality, or be met by few random cases.
func (c *Case) AssumeNear(hypothesis string, met bool, gaps func() []Requirement) {
	if c.Dropped(hypothesis) {
		return
	}
	if gaps != nil {
		c.steerable++
		if c.origin.measuring > 0 {
			if c.gaps = append(c.gaps, gaps()...); c.steerable == c.origin.measuring {
				panic(discarded)
			}
			return
		}
		met = met || c.steerable <= c.origin.solved && steer.InequalitiesMet(gaps())
	}
	if c.tested = append(c.tested, test{hypothesis, met}); !met {
		c.exit = unmet
		if gaps != nil {
			c.exit = missed
		}
		panic(discarded)
	}
}

// Dropped reports whether the judge is trying the claim without the named hypothesis. A generator that
// meets the hypothesis by construction asks, and then draws from a wider range.
func (c *Case) Dropped(hypothesis string) bool {
	if c.origin.asked != nil {
		c.origin.asked[hypothesis] = true
	}
	return hypothesis == c.run.Without
}

// An exit is the way in which a case left its claim before the end.
type exit int

const (
	// unmet and missed are hypotheses. A missed one has gaps.
	unmet exit = iota + 1
	missed
	setAside
	undefined
	outOfRange
)

func (c *Case) leave(how exit, reason string) {
	c.tested, c.exit = append(c.tested, test{reason, false}), how
	panic(discarded)
}

// whyLeft names the hypothesis or the reason by which a case left its claim.
func (c *Case) whyLeft() string { return c.tested[len(c.tested)-1].name }

// Discard leaves a case that the claim does not mean to cover, and counts the reason.
func (c *Case) Discard(reason string) { c.leave(setAside, reason) }

// Undefined leaves a case in which the statement has no value. An isolated one is discarded and counted. If its
// neighbours have none either, the statement fails to cover a region, and cannot hold.
func (c *Case) Undefined(reason string) { c.leave(undefined, "undefined: "+reason) }

// OutOfRange leaves a case that the arithmetic cannot reach. The verdict then states the range that was covered.
func (c *Case) OutOfRange(reason string) { c.leave(outOfRange, "out of range: "+reason) }

// attempt plays f on a case, which it first moves until it meets the hypotheses that have gaps.
func (r *run) attempt(o origin, f func(*Case)) (c *Case, met bool, err error) {
	plays := 0
	for {
		c = r.newCase(o)
		if met, err = c.play(f); c.exit != missed || c.steerable <= o.solved {
			break
		}
		moved, count := r.steer(c, f)
		if plays += count + 1; moved == nil {
			break
		}
		o.given, o.solved = append(inputsOf(moved), o.given...), c.steerable
	}
	// Those plays ended at a hypothesis, so each took about half the time of a case.
	c.charged += r.evaluationCost() * time.Duration(plays) / 2
	return c, met, err
}

// steer returns inputs near those of a case that close its gaps, or nil, and the number of plays that it took.
// Round numbers stay as they are if the others can do it, so that ends of ranges are kept and shrinking gets somewhere.
func (r *run) steer(c *Case, f func(*Case)) (moved []draw, plays int) {
	all := slices.DeleteFunc((&chart{drawn: c.drawn}).everyAxis(), func(a axis) bool { return c.Pinned(c.drawn[a.input].name) })
	if len(all) == 0 || len(all) > maxSteered {
		return nil, 0
	}
	free := slices.DeleteFunc(slices.Clone(all), func(a axis) bool { return c.drawn[a.input].isRound(a.entry) })
	choices := [][]axis{free, all}
	switch {
	case len(free) == len(all) || c.origin.strict:
		choices = choices[1:]
	case len(free) == 0:
		choices[0] = all[len(all)-1:]
	}
	for _, axes := range choices {
		chart := &chart{drawn: c.drawn, axes: axes}
		problem := steer.Problem{InPlace: c.origin.strict, Gaps: func(x []float64) []Requirement {
			plays++
			there := r.newCase(origin{given: inputsOf(chart.at(x)), measuring: c.steerable})
			if _, err := there.play(f); err != nil || there.steerable < c.steerable {
				return nil
			}
			return there.gaps
		}}
		problem.Low, problem.High = chart.bounds()
		if rng := c.origin.source.random; rng != nil && c.origin.given == nil {
			problem.Overshoot = 2 * math.Pow(rng.Float64(), 2) // a new case lands anywhere, and a climbing one on the boundary
		}
		if x := problem.Solve(); x != nil {
			return chart.at(x), plays
		}
	}
	return nil, plays
}

// maxSteered is the number of real entries past which a step of steering would cost as much as a whole search.
const maxSteered = 600

// isRound reports whether an entry is an end of its range, or has few digits.
func (d *draw) isRound(entry int) bool {
	const digits = 4
	x := d.data[entry]
	return x == d.lo || x == d.hi || x == roundTo(x, digits)
}

// inRegion reports whether the neighbours of an undefined case are undefined too. It is isolated if a small move of
// the real inputs gives it a value, or if a step each way in one integer does.
func (r *run) inRegion(c *Case, f func(*Case)) bool {
	const nudge, tries = 1e-3, 2
	rng := newRand(r.seed(forProbes))
	undefinedAt := func(drawn []draw) bool {
		there, _, _ := r.attempt(origin{given: inputsOf(drawn), source: source{random: rng, even: true}}, f)
		return there.exit == undefined
	}
	jiggled := func(drawn []draw) []draw {
		chart := &chart{drawn: drawn}
		chart.axes = chart.everyAxis()
		x := make([]float64, len(chart.axes))
		low, high := chart.bounds()
		for j := range x {
			if x[j] = nudge * rng.NormFloat64(); x[j] < low[j] || x[j] > high[j] {
				x[j] = -x[j]
			}
		}
		return chart.at(x)
	}
	for range tries {
		if !undefinedAt(jiggled(c.drawn)) {
			return false
		}
	}
	for i, d := range c.drawn {
		for k, x := range d.data[:min(len(d.data), 16)] {
			if !d.integer || d.opaque || d.lo == d.hi || c.Pinned(d.name) {
				break
			}
			isolated := true
			for _, neighbour := range []float64{d.fit(x - d.stride()), d.fit(x + d.stride())} {
				data := slices.Clone(d.data)
				data[k] = neighbour
				isolated = isolated && (neighbour == x || !undefinedAt(r.generic(edited(c.drawn, i, data...), jiggled, f)))
			}
			if isolated {
				return false
			}
		}
	}
	return true
}

// stride is the distance between neighbouring integers.
func (d *domain) stride() float64 {
	if d.signs {
		return 2
	}
	return 1
}

// generic jiggles a case after its arrays have taken the shapes that its sizes give them.
func (r *run) generic(drawn []draw, jiggled func([]draw) []draw, f func(*Case)) []draw {
	c := r.newCase(origin{given: inputsOf(drawn)})
	_, _ = c.play(f) // only its inputs are wanted
	return jiggled(c.drawn)
}
