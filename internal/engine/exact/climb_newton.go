package exact

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/optimize"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// roomFrom returns what a run from a start minimises. It is negative for a violation. The relative margin is flat
// where one side dwarfs the other, so its logarithmic form is used; and it is constant where a side is zero or of
// the other sign, so there the excess is measured against the scale of the start.
func roomFrom(start *evaluation) (room func(*evaluation) float64, relative bool) {
	if start.Nearness() == nil && start.left.IsNumber() && math.Abs(start.margin()) >= 1 {
		return func(e *evaluation) float64 { return math.Asinh(-e.excess / start.scale) }, false
	}
	return func(e *evaluation) float64 {
		const most = 1 - 1e-12
		margin := e.margin()
		if !e.left.IsNumber() {
			return -margin
		}
		return math.Copysign(math.Log1p(-min(math.Abs(margin), most)), -margin)
	}, true
}

// optimise runs BFGS with finite differences, which copes well with the kinks of norms and eigenvalues. Like
// a walk, it offers the first suspicious case on its way as well as its best case.
func (c *climber) optimise(start *evaluation, g draw.Gauge, equality float64) {
	room, relative := roomFrom(start)
	chart := draw.NewChart(start.Drawn(), g)
	if !relative && chart.Gauge == draw.NoGauge {
		chart.Gauge = draw.FixedLengths // or the excess would be brought to zero by scaling down
	}
	h, nearness := 1e-7, room
	if g == draw.FixedSpectra {
		room, h, nearness = func(e *evaluation) float64 { return -e.excess / start.scale }, 1e-9, (*evaluation).margin
	}
	best, last := start, 0.0
	stalls := &stall{climber: c, atEquality: func() bool { return math.Abs(nearness(best)) < equality }}
	value := func(x []float64) float64 {
		const outside = 1e3
		if c.left <= 0 {
			return outside
		}
		e := c.try(chart.At(x))
		if e == nil {
			return outside
		}
		if room(e) < room(best) {
			if c.suspicious(e) && !c.suspicious(best) {
				c.offer(e)
			}
			best = e
		}
		return room(e)
	}
	problem := optimize.Problem{
		Func: func(x []float64) float64 { last = value(x); return last },
		Grad: func(gradient, x []float64) {
			x = slices.Clone(x)
			for j, xj := range x {
				x[j] = xj + h
				if gradient[j] = (value(x) - last) / h; math.Abs(gradient[j]) > 1/h { // the edge of the hypotheses
					gradient[j] = 0
				}
				x[j] = xj
			}
		},
	}
	// The run ends in an error whenever the line search stalls. Its best case has been kept either way.
	_, _ = optimize.Minimize(problem, make([]float64, len(chart.Axes)), &optimize.Settings{Converger: stalls},
		&optimize.BFGS{Linesearcher: &bracketing{}, GradStopThreshold: math.NaN()})
	if c.offer(best); c.Relation == evidence.Below || c.Relation == evidence.Above || c.Guided {
		c.offerRounded(best)
	}
}

// A stall ends a run when the evaluations are spent, at a case of equality, or when the pace is too slow to matter.
type stall struct {
	*climber
	atEquality func() bool
	values     []float64
}

func (*stall) Init(int) {}

func (s *stall) Converged(at *optimize.Location) optimize.Status {
	const window = 8
	s.values = append(s.values, at.F)
	slow := len(s.values) > window && s.values[len(s.values)-1-window]-at.F < math.Abs(at.F)/16
	if s.left <= 0 || s.atEquality() || slow {
		return optimize.FunctionConvergence
	}
	return optimize.NotTerminated
}

// bracketing is a line search that needs no gradients, each of which would cost an evaluation for every coordinate.
// It doubles a step that succeeds while that helps, and shortens one that fails until it succeeds.
type bracketing struct {
	step, bestStep, best float64
	trials               int
	settled, shortened   bool
}

func (b *bracketing) Init(value, _, step float64) optimize.Operation {
	*b = bracketing{step: step, best: value}
	return optimize.FuncEvaluation
}

func (b *bracketing) Iterate(value, _ float64) (optimize.Operation, float64, error) {
	const maxTrials = 16
	b.trials++
	switch better := value < b.best; {
	case b.settled, better && (b.shortened || b.trials >= maxTrials):
		return optimize.MajorIteration, b.step, nil
	case better:
		b.best, b.bestStep, b.step = value, b.step, 2*b.step
	case b.bestStep > 0:
		b.settled, b.step = true, b.bestStep
	case b.trials >= maxTrials:
		return optimize.NoOperation, b.step, optimize.ErrLinesearcherFailure
	default:
		b.shortened, b.step = true, b.step/3
	}
	return optimize.FuncEvaluation, b.step, nil
}
