package compile

import (
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/class"
	"github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/internal/engine/constant"
	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
)

// A sampledForm is a statement about expectations with unnamed constants. All their values meet the same draws.
type sampledForm struct {
	*form
	// inside says that a constant stands within an expectation, and ofEvents that some are probabilities.
	inside, ofEvents bool
	// kept are the steps of a draw that the rest of it reads. If redrawn is set, that would not do, and each draw is made again.
	kept    []*tree.Step
	redrawn bool
}

func (s statement) sampledForm() *sampledForm {
	l := s.quick().loosened()
	m := &sampledForm{form: newForm(l, l.forDraws())}
	rest := l.Sides()
	for _, step := range l.claim.Steps {
		if step.Needs&tree.Size != 0 && step.Needs&tree.Chance != 0 {
			rest, m.redrawn = append(rest, step.Expr), m.redrawn || step.Action == tree.Sample || step.IsExternal()
		}
	}
	for _, e := range slices.DeleteFunc(rest, func(e *tree.Expr) bool { return e == nil }) {
		e.Contains(func(part *tree.Expr) bool {
			m.inside = m.inside || part.Op == tree.Moment && l.moved.Moves(part.Args[0])
			m.ofEvents = m.ofEvents || part.Op == tree.Moment && part.Probability
			m.redrawn = m.redrawn || part.Needs&tree.Chance != 0 && (part.Op == tree.Term || part.Op == tree.RunningMean || part.Op == tree.Derivative)
			at := slices.IndexFunc(l.claim.Steps, func(step *tree.Step) bool {
				return part.Op == tree.Variable && step.Slot == part.Slot && step.Action != tree.Assume
			})
			if at >= 0 && l.claim.Steps[at].Needs == tree.Chance && !slices.Contains(m.kept, l.claim.Steps[at]) {
				m.kept = append(m.kept, l.claim.Steps[at])
			}
			return false
		})
	}
	return m
}

const (
	// The draws fall into batches, whose spread gives the error.
	batches = 8
	// A case takes at least leastDraws, or leastOfEvents for a probability, and keeps at most mostKept numbers.
	leastDraws, leastOfEvents, mostKept = 2 * batches, 16 * batches, 1 << 22
	// recalling is how many times a draw is gone through, for the need and its two bounds.
	recalling = 2 * solving
	// An atom must be expected among the draws leastSightings times.
	leastSightings = 30
)

func (m *sampledForm) leastDraws() int {
	if m.ofEvents {
		return leastOfEvents
	}
	return leastDraws
}

// drawCost is the nominal nanoseconds of one draw, with all that is done to it later.
func (m *sampledForm) drawCost(once, all cost.Work) float64 {
	const overhead = 30
	switch {
	case m.inside && m.redrawn:
		return recalling * (overhead + all.PerDraw)
	case m.inside:
		return overhead + once.PerDraw + recalling*(overhead+all.PerDraw-once.PerDraw)/2
	}
	return overhead + all.PerDraw
}

// keptDraws are those of one case.
type keptDraws struct {
	*sampledForm
	constant.Request
	inputs *domain.Inputs
	frame  *eval.Frame[float64]
	// each is the nominal time of a draw, and most how many can be afforded.
	each        time.Duration
	count, most int
	seed        uint64
	rng         *rand.Rand
	rows        []float64
	// sums holds those of each moment in each batch. fractional marks the moments that are not all 0 or 1.
	sums       [batches][]float64
	fractional []bool
	values     []float64
}

func (m *sampledForm) open(inputs *domain.Inputs, budget time.Duration, q constant.Request) *keptDraws {
	f, once, all := m.start(inputs, budget, false, func(once, all cost.Work) float64 {
		return solvingCost(cost.Work{Nanoseconds: once.Nanoseconds - once.PerDraw}, cost.Work{Nanoseconds: all.Nanoseconds - all.PerDraw}) + float64(m.leastDraws())*m.drawCost(once, all)
	})
	inputs.State().Charge(nanoseconds(all.Nanoseconds - all.PerDraw))
	d := &keptDraws{sampledForm: m, Request: q, inputs: inputs, frame: f, each: nanoseconds(m.drawCost(once, all)), seed: q.Rng.Uint64()}
	d.most, d.rng = max(int(budget/d.each), m.leastDraws()), rand.New(rand.NewPCG(d.seed, 0))
	return d
}

func (d *keptDraws) add(index int) {
	d.values = d.frame.Moments(d.values[:0])
	if d.fractional == nil {
		arith.Reach(len(d.values) <= maxMoments, draw.TooCostly)
		d.fractional = make([]bool, len(d.values))
		for b := range d.sums {
			d.sums[b] = make([]float64, len(d.values))
		}
	}
	for k, x := range d.values {
		d.sums[index%batches][k] += finite(x)
		d.fractional[k] = d.fractional[k] || x != 0 && x != 1
	}
}

// drawUpTo makes further draws, and stops short if it could keep no more.
func (d *keptDraws) drawUpTo(count int) {
	d.frame.Loosen(d.constants, tiedTo(d.loosened, arith.Float64, 1))
	count -= count % batches
	d.inputs.State().Charge(time.Duration(count-d.count) * d.each)
	for ; d.count < count; d.count++ {
		switch {
		case d.inside && d.redrawn:
		case d.count%batches == 0 && len(d.rows) > mostKept:
			return
		case d.inside:
			d.frame.Draw(d.rng)
			d.rows = d.frame.Keep(d.kept, d.rows)
		default:
			d.frame.Draw(d.rng)
			d.add(d.count)
		}
	}
}

// gap returns the statement's at some values of the constants, with its standard error.
func (d *keptDraws) gap(values []float64) (gap, spread float64) {
	d.frame.Loosen(d.constants, values)
	room := leastMargin(d.margins, d.frame)
	if room < 0 {
		return room, 0
	}
	if d.inside {
		d.goThroughAgain()
	}
	total, means := make([]float64, len(d.fractional)), make([]float64, len(d.fractional))
	for _, sums := range d.sums {
		floats.Add(total, sums)
	}
	at := func(sums []float64, count int) float64 {
		d.frame.Expect(floats.ScaleTo(means, 1/float64(count), sums))
		return relativeGap(d.loosened, arith.Float64, d.frame.Side(0), d.frame.Side(1))
	}
	gap = at(total, d.count)
	for _, sums := range d.sums {
		spread += math.Pow(at(floats.SubTo(means, total, sums), d.count-d.count/batches)-gap, 2) * (batches - 1) / batches
	}
	// An event that was never seen, or always, might have come out otherwise once.
	for k, sum := range total {
		if means[k] = sum; !d.fractional[k] {
			means[k] += math.Copysign(1, float64(d.count)/2-sum)
		}
	}
	return min(room, gap), max(math.Sqrt(spread), math.Abs(at(means, d.count)-gap))
}

func (d *keptDraws) goThroughAgain() {
	d.fractional = nil
	if d.redrawn {
		d.rng = rand.New(rand.NewPCG(d.seed, 0))
	}
	for i, width := 0, len(d.rows)/d.count; i < d.count; i++ {
		if d.redrawn {
			d.frame.Draw(d.rng)
		} else {
			d.frame.Recall(d.kept, d.rows[i*width:])
		}
		d.add(i)
	}
}

// need draws until it is known well enough, or the budget is spent.
func (d *keptDraws) need() (n constant.Need) {
	const tolerance, hopelessErrors = 1e-3, 10
	least := max(d.leastDraws(), d.toSeeEveryAtom())
	arith.Reach(least <= d.most, "an atom too rare to be drawn")
	shifted := func(errors, guess float64) float64 {
		if guess == 0 || math.IsInf(guess, 1) {
			guess = 1
		}
		return leastNeed(func(need float64) float64 {
			gap, spread := d.gap(tiedTo(d.loosened, arith.Float64, need))
			return gap + errors*spread
		}, guess, tolerance)
	}
	n = constant.Sample(d.Care, least, d.most, func(draws int) constant.Need {
		d.drawUpTo(draws)
		n.Value = shifted(0, n.Value)
		return constant.Need{Value: n.Value, Low: min(shifted(-1, n.Value), n.Value), High: max(shifted(1, n.Value), n.Value), Samples: d.count}
	})
	arith.Reach(!math.IsInf(n.Value, 1) || math.IsInf(shifted(-hopelessErrors, 1), 1), "too rare to be sampled")
	return n
}

func (d *keptDraws) toSeeEveryAtom() (draws int) {
	for _, step := range d.claim.Steps {
		if step.Source.Law == tree.MemberLaw {
			masses := class.ReadLaw(arith.Float64, d.frame.Value(step.Source.Args[0].Step).Data).Masses
			entries := cost.At(d.claim, d.frame.Numbers, 0).Entries(step)
			draws = max(draws, int(min(leastSightings/entries/slices.Min(append([]float64{1}, masses...)), 1e15)))
		}
	}
	return draws
}
