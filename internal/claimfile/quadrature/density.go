package quadrature

import (
	"cmp"
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/law"
)

// Every law with a density is integrated over the normal score z of its point, so one layout of panels serves all.

// edges bound the first panels on each side. The last has a tail of leastMass.
var edges = [...]float64{0, 1.5, 3, 4.5, 6, 7, 9, 12, 16, 21, 26, 31, 37.3}

const (
	// mostPanels bounds the work on a rough function, whose error then stays large.
	mostPanels = 400
	// unseen is the error of a panel that must be looked at, as all are up to centralScore.
	unseen, centralScore = math.MaxFloat64 / (2 * mostPanels), 4.5
	// inset keeps the outer nodes of a panel off its ends, where the function may jump.
	inset = 1e-11
)

// A panel is a stretch of scores from one end to the other. Near a pole it is laid out by the logarithm of the distance.
type panel struct {
	from, to     float64
	pole, toward float64 // toward is 0 for an ordinary panel, and otherwise the side of the pole that it is on
	// err is the error of the rule, and inherited what no splitting would lessen.
	value, err, inherited float64
	// done says that the rule has been applied, and searched that a peak has been looked for.
	done, searched bool
}

type integration struct {
	law.Distribution
	f        Function
	panels   []panel
	infinite infinities
	// rest is what lies outside the panels. size is the largest |f| near the centre, and 1 if that is 0.
	rest Sample
	size float64
}

func density(z float64) float64 { return math.Exp(-z*z/2) / math.Sqrt(2*math.Pi) }

func overDensity(d law.Distribution, f Function, tolerance float64) Sample {
	const typical = 0.31
	in := &integration{Distribution: d, f: f}
	first := in.at(typical)
	in.size = cmp.Or(max(math.Abs(first.Value), math.Abs(in.at(-typical).Value)), 1)
	in.layOut(-1, first.Trace)
	in.layOut(1, first.Trace)
	for range mostPanels {
		var scale, err float64
		worst := 0
		for i, p := range in.panels {
			if scale, err = scale+math.Abs(p.value), err+p.err; p.err > in.panels[worst].err {
				worst = i
			}
		}
		// A divergence on one side still has to be told from one on both.
		if err <= tolerance*scale || in.infinite.found() && !slices.ContainsFunc(in.panels, func(p panel) bool { return !p.done }) {
			break
		}
		if pending := slices.IndexFunc(in.panels, func(p panel) bool { return !p.done }); in.infinite.found() {
			worst = pending
		}
		in.refine(worst)
	}
	if in.infinite.found() {
		return in.infinite.mean(first.Trace)
	}
	mean := in.rest
	for _, p := range in.panels {
		mean.Value, mean.Error = mean.Value+p.value, mean.Error+p.err+p.inherited
	}
	arith.Reach(!arith.Underflowed(mean.Value) || !arith.Underflowed(first.Value), arith.Overflow)
	return Sample{Value: Finite(mean.Value), Error: Finite(mean.Error), Trace: first.Trace}
}

// at evaluates at a score, or right beside it if a divisor vanishes just there.
func (in *integration) at(z float64) Sample {
	s, undefined := try(in.f, in.AtScore(z))
	if undefined != nil && undefined.Cause == arith.Doubtful {
		s, undefined = try(in.f, in.AtScore(z+inset*(1+math.Abs(z))))
	}
	if undefined != nil {
		panic(*undefined)
	}
	if math.IsInf(s.Value, 0) {
		in.infinite.take(s)
		s.Value = 0
	}
	return s
}

// layOut makes the first panels of one side, as far out as the point and the function can be computed.
func (in *integration) layOut(side float64, centre Trace) {
	var reached []probe
	traces := []Trace{centre}
	end := in.Low
	if side > 0 {
		end = in.High
	}
	for _, edge := range edges[1:] {
		z := side * edge
		x := in.AtScore(z)
		if !math.IsInf(end, 0) && !(math.Abs(x-end) > 1e-13*math.Abs(end)+leastMass) || math.IsInf(x, 0) {
			break
		}
		var s Sample
		undefined := arith.Try(func() { s = in.at(z) })
		if undefined != nil && (undefined.Cause == arith.NoValue || len(reached) < 3) {
			panic(*undefined)
		} else if undefined != nil {
			break
		}
		inner := side * edges[len(reached)]
		// Until the rule has been applied, a panel may hold anything up to its mass times the sizes seen.
		guess := law.TailsOf(math.Abs(inner)).Above * max(in.size, math.Abs(s.Value))
		if len(reached) > 0 {
			guess = max(guess, law.TailsOf(math.Abs(inner)).Above*math.Abs(reached[len(reached)-1].value))
		}
		if edge <= centralScore {
			guess = unseen // a narrow peak may hold all of the mean
		}
		in.panels = append(in.panels, panel{from: min(inner, z), to: max(inner, z), err: guess})
		reached, traces = append(reached, probe{law.TailsOf(edge).Above, s.Value}), append(traces, s.Trace)
		// A pole makes the mean infinite however far out it lies.
		for k := range passesNearZero(traces) {
			in.panels[len(in.panels)-1-k].err = unseen
		}
	}
	arith.Reach(len(reached) >= 3, arith.Imprecise)
	last := reached[len(reached)-3:]
	// A function that only now rises out of underflow has its mass further out.
	arith.Reach(!arith.Underflowed(last[0].value) || math.Abs(last[2].value) <= math.Abs(last[0].value), arith.Overflow)
	in.extrapolate(last, 1)
	in.rest.Error += leastMass * in.size
}

// A probe is the value of the function at some distance from an end: a tail's mass, or a difference of scores.
type probe struct{ distance, value float64 }

// extrapolate accounts for what lies beyond the last of three probes that approach an end, where the function goes as
// distance^−power. The mean diverges if that power is at least 1, and is not on its way down.
func (in *integration) extrapolate(probes []probe, weight float64) {
	power := func(a, b probe) float64 { return math.Log(b.value/a.value) / math.Log(a.distance/b.distance) }
	last := probes[2]
	earlier, latest := power(probes[0], probes[1]), power(probes[1], last)
	plain := weight * last.distance * last.value
	const steady, decline = 1e-4, 50
	switch drift := math.Abs(latest - earlier); {
	case math.IsNaN(latest - latest):
		in.rest.Error += 2 * math.Abs(plain)
	case latest-decline*max(earlier-latest, 0) >= 1+steady:
		in.infinite.add(last.value)
	case drift < steady && latest >= 1-4*drift-1e-9, 0.99 < latest && latest < 1.05 && isSlowerThanLog(probes):
		in.infinite.add(last.value)
		in.infinite.marginal = true
	default:
		arith.Reach(latest < 1, arith.Overflow)
		rest := plain / (1 - latest)
		in.rest.Value += rest
		doubt := 1e-3 + 8*drift/(1-latest)
		if !(doubt < 1) {
			arith.Reach(latest < 0.9, arith.Imprecise)
			doubt = 1
		}
		in.rest.Error += doubt * math.Abs(rest)
	}
}

// isSlowerThanLog reports whether the function times the distance goes steadily as a power of the distance's logarithm
// that cannot be integrated.
func isSlowerThanLog(probes []probe) bool {
	power := func(a, b probe) float64 {
		return math.Log(b.value*b.distance/(a.value*a.distance)) / math.Log(math.Log(b.distance)/math.Log(a.distance))
	}
	earlier, latest := power(probes[0], probes[1]), power(probes[1], probes[2])
	return latest > -0.9 && math.Abs(latest-earlier) < 0.01*(1+math.Abs(latest))
}

func (p panel) score(t float64) (z, stretch float64) {
	if p.toward == 0 {
		return t, 1
	}
	return p.pole + p.toward*math.Exp(t), math.Exp(t)
}

func (p panel) split(at float64) (lower, upper panel) {
	// Until the rule has been applied to a part, all that the whole held may be in it.
	p.done, p.value, p.err, p.inherited = false, 0, p.err+math.Abs(p.value), 0
	lower, upper = p, p
	lower.to, upper.from = at, at
	return lower, upper
}

// refine applies the rule to a panel, or splits it: at a break if the rule meets one, and in half if it has been applied.
func (in *integration) refine(i int) {
	p := in.panels[i]
	replace := func(lower, upper panel) {
		in.panels[i] = lower
		in.panels = append(in.panels, upper)
	}
	if p.done {
		lower, upper := p.split((p.from + p.to) / 2)
		if !(lower.from < lower.to && upper.from < upper.to) {
			in.rest.Value, in.rest.Error = in.rest.Value+p.value, in.rest.Error+p.err
			in.panels[i].value, in.panels[i].err = 0, 0
			return
		}
		replace(lower, upper)
		return
	}
	nodes := in.evaluate(p)
	if at, found := in.findBreak(&p, nodes); found {
		lower, upper := p.split(at)
		replace(lower, upper)
		return
	}
	if p.toward == 0 {
		if lower, upper, found := in.aroundPole(p, nodes); found {
			replace(lower, upper)
			return
		}
	}
	in.apply(&p, nodes)
	in.panels[i] = p
}
