package stat

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// A glimpser is a sampled bound, whose cases can be compared from a few draws.
type glimpser interface {
	// glimpse says how hard that many draws press on the bound. It is positive if they suggest a violation.
	glimpse(rng *rand.Rand, draws int) float64
	// drawCost is the nominal time of one, and 0 if there is no bound to press on.
	drawCost() time.Duration
}

// planScouts adds the units that search a bound's inputs. Together they get as much time as its cases.
func (w *studyWork) planScouts() {
	if g, ok := w.pilot.(glimpser); ok && g.drawCost() > 0 && !w.exhaustive && len(w.cases) > 1 {
		w.scouts = int(leastScouts * math.Sqrt(max(w.r.Effort, 1)))
		w.all = append(w.all, slices.Repeat([]run.Unit{{Cost: w.r.Budget(w.budget) / time.Duration(w.scouts)}}, w.scouts)...)
	}
}

// scout glimpses many cases, at the ends of their ranges too, and then climbs from the tightest.
// What it finds is judged afresh, since it has been fitted to the noise.
func (w *studyWork) scout(index int) run.Outcome {
	rng, left := draw.NewRand(w.r.SeedFor(draw.ForScouting, index)), w.all[len(w.all)-1].Cost
	half, common := left/2, rng.Uint64()
	var best []draw.Input
	hardest := math.Inf(-1)
	try := func(o draw.Origin) (better bool) {
		left -= glimpseTime / 8
		c, e, _ := w.set(w.r, o, w.each) // a failure is for the cases to report
		if e == nil {
			return false
		}
		g, pressure := e.(glimpser), math.Inf(-1)
		draws := max(int(glimpseTime/g.drawCost()), leastDraws)
		left -= time.Duration(draws) * g.drawCost()
		_, _ = c.Play(func(*draw.Case) { pressure = g.glimpse(draw.NewRand(common), draws) })
		if better = pressure > hardest; better {
			best, hardest = c.Drawn(), pressure
		}
		return better
	}
	for i := 0; left > half; i++ {
		try(draw.Origin{Source: draw.Source{Random: rng, Ends: i%2 == 1, Corner: i/2 + index}})
	}
	for step := 0.3; left > 0 && best != nil; {
		if try(draw.Origin{Given: draw.InputsOf(draw.Nudged(best, step, rng)), Source: draw.Source{Random: rng}}) {
			step = min(1.5*step, 1)
		} else {
			step = max(0.92*step, 0.01)
		}
	}
	if best == nil {
		return run.Outcome{}
	}
	return run.Outcome{Found: draw.InputsOf(best)}
}
