package draw

import (
	"math"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
	"github.com/lemmacheck/lemmacheck/internal/engine/steer"
)

// A Requirement is a relation, entry by entry, that a hypothesis asks for.
type Requirement = steer.Gap

// AssumeNear is that of an oracles.Case.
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

// Dropped is that of an oracles.Case.
func (c *Case) Dropped(hypothesis string) bool {
	if c.origin.Asked != nil {
		c.origin.Asked[hypothesis] = true
	}
	return hypothesis == c.dealer.without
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

// WhyLeft names the hypothesis or the reason by which a case left its claim, if it did.
func (c *Case) WhyLeft() string {
	if c.exit == 0 {
		return ""
	}
	return c.tested[len(c.tested)-1].name
}

// Discard is that of an oracles.Case.
func (c *Case) Discard(reason string) { c.leave(setAside, reason) }

// Undefined is that of an oracles.Case.
func (c *Case) Undefined(reason string) { c.leave(undefined, "undefined: "+reason) }

// OutOfRange is that of an oracles.Case.
func (c *Case) OutOfRange(reason string) { c.leave(outOfRange, "out of range: "+reason) }

// Attempt plays f on a case, which it first moves until it meets the hypotheses that have gaps.
func (r *Dealer) Attempt(o Origin, f func(*Case)) (c *Case, met bool, err error) {
	plays := 0
	for {
		c = r.newCase(o)
		if met, err = c.Play(f); c.exit != missed || c.steerable <= o.solved {
			break
		}
		moved, count := r.steer(c, f)
		if plays += count + 1; moved == nil {
			break
		}
		o.Given, o.solved = append(InputsOf(moved), o.Given...), c.steerable
	}
	// Those plays ended at a hypothesis, so each took about half the time of a case.
	c.charged += r.EvaluationCost * time.Duration(plays) / 2
	return c, met, err
}

// steer returns inputs near those of a case that close its gaps, or nil, and the number of plays that it took.
// Round numbers stay as they are if the others can do it, so that ends of ranges are kept and shrinking gets somewhere.
func (r *Dealer) steer(c *Case, f func(*Case)) (moved []Input, plays int) {
	all := slices.DeleteFunc((&chart{drawn: c.drawn}).everyAxis(), func(a axis) bool { return c.Pinned(c.drawn[a.input].Name) })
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
		chart := &chart{drawn: c.drawn, Axes: axes}
		problem := steer.Problem{InPlace: c.origin.strict, Gaps: func(x []float64) []Requirement {
			plays++
			there := r.newCase(Origin{Given: InputsOf(chart.At(x)), measuring: c.steerable})
			if _, err := there.Play(f); err != nil || there.steerable < c.steerable {
				return nil
			}
			return there.gaps
		}}
		problem.Low, problem.High = chart.bounds()
		if rng := c.origin.Source.Random; rng != nil && c.origin.Given == nil {
			problem.Overshoot = 2 * math.Pow(rng.Float64(), 2) // a new case lands anywhere, and a climbing one on the boundary
		}
		if x := problem.Solve(); x != nil {
			return chart.At(x), plays
		}
	}
	return nil, plays
}

// maxSteered is the number of real entries past which a step of steering would cost as much as a whole search.
const maxSteered = 600

// isRound reports whether an entry is an end of its range, or has few digits.
func (d *Input) isRound(entry int) bool {
	const digits = 4
	x := d.Data[entry]
	return x == d.Lo || x == d.Hi || x == float.RoundTo(x, digits)
}

// inRegion reports whether the neighbours of an undefined case are undefined too. It is isolated if a small move of
// the real inputs gives it a value, or if a step each way in one integer does.
func (r *Dealer) inRegion(c *Case, f func(*Case)) bool {
	const nudge, tries = 1e-3, 2
	rng := NewRand(r.SeedFor(ForProbes))
	undefinedAt := func(drawn []Input) bool {
		there, _, _ := r.Attempt(Origin{Given: InputsOf(drawn), Source: Source{Random: rng, Even: true}}, f)
		return there.exit == undefined
	}
	jiggled := func(drawn []Input) []Input {
		chart := &chart{drawn: drawn}
		chart.Axes = chart.everyAxis()
		x := make([]float64, len(chart.Axes))
		low, high := chart.bounds()
		for j := range x {
			if x[j] = nudge * rng.NormFloat64(); x[j] < low[j] || x[j] > high[j] {
				x[j] = -x[j]
			}
		}
		return chart.At(x)
	}
	for range tries {
		if !undefinedAt(jiggled(c.drawn)) {
			return false
		}
	}
	for i, d := range c.drawn {
		for k, x := range d.Data[:min(len(d.Data), 16)] {
			if !d.Integer || d.opaque || d.Lo == d.Hi || c.Pinned(d.Name) {
				break
			}
			isolated := true
			for _, neighbour := range []float64{d.Fit(x - d.stride()), d.Fit(x + d.stride())} {
				data := slices.Clone(d.Data)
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
func (d *Domain) stride() float64 {
	if d.Signs {
		return 2
	}
	return 1
}

// generic jiggles a case after its arrays have taken the shapes that its sizes give them.
func (r *Dealer) generic(drawn []Input, jiggled func([]Input) []Input, f func(*Case)) []Input {
	c := r.newCase(Origin{Given: InputsOf(drawn)})
	_, _ = c.Play(f) // only its inputs are wanted
	return jiggled(c.drawn)
}

// IsUndefined reports whether the statement had no value in this case.
func (c *Case) IsUndefined() bool { return c.exit == undefined }

// IsUnmet reports whether the case failed a hypothesis.
func (c *Case) IsUnmet() bool { return c.exit == unmet || c.exit == missed }

// IsOutOfRange reports whether the case was beyond reach.
func (c *Case) IsOutOfRange() bool { return c.exit == outOfRange }

// FollowOutOfRange takes the case out of range if that happened to a repetition of it, and reports whether it did.
func (c *Case) FollowOutOfRange(again *Case) bool {
	if again.exit == outOfRange {
		c.exit, c.tested = outOfRange, append(c.tested, again.tested[len(again.tested)-1])
	}
	return again.exit == outOfRange
}

// RefusedPin returns the input whose pinned value lay outside its range, if there was one.
func (c *Case) RefusedPin() (input Input, refused bool) {
	if !slices.Contains(c.tested, test{pinInRange, false}) {
		return input, false
	}
	inputs := c.Pinnable()
	return inputs[len(inputs)-1], true
}

// Pinnable lists the inputs so far, and the top of the ladder if there is one.
func (c *Case) Pinnable() []Input {
	if c.ladder == nil {
		return c.drawn
	}
	return append(slices.Clip(c.drawn), *c.ladder)
}
