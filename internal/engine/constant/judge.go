// Package constant judges "there is a constant": it follows the constant that a case needs along rays, and refutes where that is unbounded.
package constant

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// A Judge is that of a statement which holds in each case from some value of its constant on.
type Judge struct {
	// Name is the constant's. If Reciprocal is set, the statement holds up to some value of it, and a need is one over that.
	Name       string
	Reciprocal bool
	// Tied says, if there are further constants, how they follow this one.
	Tied string
	// Measure draws a case, and calls [draw.Case.Exists] on the way. It charges the case for its work, and leaves it
	// with [draw.TooCostly] if the budget will not do. With no budget, only its inputs are wanted.
	Measure func(c *draw.Case, q Request) Need
	// Landmark is the largest number in the statement, or one over the smallest. Up to there a need may grow and yet be bounded.
	Landmark float64
}

// Care says how much it matters that rounding plays no part.
type Care int

// The degrees.
const (
	Glancing Care = iota
	Careful
	Confirming
)

// A Request is for one measurement.
type Request struct {
	Budget time.Duration
	Care   Care
	Rng    *rand.Rand
}

// A Need is the least constant for which a case holds. It is 0 if any will do, and infinite only if it is certain that none will.
type Need struct {
	// Low and High are a standard error away, if it was sampled.
	Value, Low, High float64
	Samples          int
	// Precise says that no rounding is in it.
	Precise bool
}

// Exactly is a need that was computed.
func Exactly(value float64) Need { return Need{Value: value, Low: value, High: value} }

// isSharp is false too for a few samples that lie far apart, which may have missed a long tail.
func (n Need) isSharp() bool {
	return n.Low > 0 && n.High < widest*n.Low && (n.Samples >= manySamples || n.error() < errorOfFew)
}

// error is the standard one of its logarithm.
func (n Need) error() float64 { return math.Log(n.High/n.Low) / 2 }

const (
	// budget is the nominal time of all the searches of a claim. The confirmation of what they find takes about as much again.
	budget = 3200 * time.Millisecond
	// A claim has leastSearches, or twice that if its constant may depend on some inputs. Each search has one choice of those.
	leastSearches = 4
	// leastGlance is the budget of a measurement that only compares rays, unless the first stages take more than a share of that.
	leastGlance, glanceShare = 2 * time.Millisecond, 4
	// overhead is the nominal time that any case takes.
	overhead = 40 * time.Microsecond
)

// DrawInputs is that of a [run.Judge].
func (j *Judge) DrawInputs(c *draw.Case) {
	j.Measure(c, Request{Budget: leastGlance, Rng: draw.NewRand(0)})
}

type work struct {
	*Judge
	r        *run.Run
	searches int
	// each is the budget of one search. That of confirming does not fall with the effort, since growth takes two decades to show.
	each, glance, confirming time.Duration
	// endless are the sizes on which the constant may not depend.
	endless []string
	// depends says that there are inputs on which the constant may depend.
	depends bool
}

// Plan is that of a [run.Judge].
func (j *Judge) Plan(r *run.Run) (run.Work, error) { return j.plan(r), nil }

func (j *Judge) plan(r *run.Run) *work {
	const pilots = 8
	w := &work{Judge: j, r: r, searches: int(leastSearches * math.Sqrt(max(r.Effort, 1))), glance: leastGlance}
	// affords reports whether a budget does for one of the first stages.
	affords := func(budget time.Duration) (does bool) {
		for seed := range uint64(pilots) {
			c, _, _ := r.Attempt(draw.Origin{Source: draw.Source{Ray: draw.NewRay(seed), Stage: 1}}, func(c *draw.Case) {
				j.Measure(c, Request{Budget: budget, Rng: draw.NewRand(seed)})
			}) // a failure is for the searches to report
			for _, d := range c.Drawn()[len(c.AboveConstant()):] {
				if d.IsEndless() && !c.Pinned(d.Name) && !slices.Contains(w.endless, d.Name) {
					w.endless = append(w.endless, d.Name)
				}
			}
			w.depends, does = w.depends || len(c.AboveConstant()) > 0, does || !strings.HasSuffix(c.WhyLeft(), draw.TooCostly) && !c.IsUnmet()
		}
		return does
	}
	for !affords(w.glance/glanceShare) && w.glance < r.Budget(budget)/(8*leastSearches) {
		w.glance *= 2
	}
	if w.depends {
		w.searches *= 2
	}
	w.each, w.confirming = r.Budget(budget)/time.Duration(w.searches), time.Duration(float64(r.Budget(budget))/min(r.Effort, 1))
	return w
}

func (w *work) Units() []run.Unit { return slices.Repeat([]run.Unit{{Cost: w.each}}, w.searches) }

func (w *work) Run(unit int) run.Outcome {
	s := w.newSearch(w.r.SeedFor(draw.ForUnits, unit))
	s.chooseAbove(unit)
	return s.explore()
}

// A search is the state of one unit, or of a confirmation.
type search struct {
	*work
	run.Search
	rng *rand.Rand
	// above holds the courses of the inputs on which the constant may depend.
	above   map[string]draw.Course
	spent   time.Duration
	samples int
	// rival is the largest need that is known to be the most along its way. highest is the largest of any, and best its case.
	rival, highest float64
	best           *measurement
	// starts are the first stages, from which a climb may begin.
	starts []*measurement
	// hopeless is a case in which no constant will do.
	hopeless *measurement
}

func (w *work) newSearch(seed uint64) *search {
	return &search{work: w, rng: draw.NewRand(seed), above: map[string]draw.Course{}}
}

// A measurement is a case with its need.
type measurement struct {
	*draw.Case
	Need
	// size is how far along its way the case lies.
	size float64
}

// measure reports false for a case that left the claim.
func (s *search) measure(o draw.Origin, budget time.Duration, care Care, seed uint64) (m *measurement, met bool) {
	m = &measurement{size: 1}
	var err error
	m.Case, met, err = s.r.Attempt(o, func(c *draw.Case) { m.Need = s.Measure(c, Request{budget, care, draw.NewRand(seed)}) })
	if err == nil && met && math.IsNaN(m.Value) {
		err = evidence.ErrNotFinite
	}
	if err != nil {
		panic(&evidence.Failure{Message: err.Error(), Inputs: draw.InputsOf(m.Drawn())})
	}
	s.spent, s.samples = s.spent+overhead+m.Charged(), s.samples+m.Samples
	if met && math.IsInf(m.Value, 1) {
		if s.hopeless == nil && o.Source.Stage <= 4 && !m.IsFar() { // further out, the constant may only be past the arithmetic
			s.hopeless = m
		}
		return m, false
	}
	// A ladder is meant to end where it can go no further.
	if budget > 0 && (met || o.Source.Stage == 1) {
		s.Count(m.Case, met)
	}
	return m, met
}

// note takes a need that rounding has no part in.
func (s *search) note(m *measurement) {
	if m.isSharp() && m.isReliable() && (s.best == nil || m.assured() > s.best.assured()) {
		s.best, s.highest = m, max(s.highest, m.assured())
	}
}

// assured allows for the luck of the largest among many.
func (m *measurement) assured() float64 {
	if !m.isSharp() {
		return 0
	}
	return m.Value * math.Exp(-clearErrors*m.error())
}

// isReliable is false for a need far out in float64 alone, which may be all rounding.
func (m *measurement) isReliable() bool { return m.Precise || m.Samples > 0 || !m.IsFar() }

// quietly returns a search whose cases are not counted.
func (s *search) quietly() *search { return s.newSearch(0) }
