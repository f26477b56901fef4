package compile

import (
	"math"
	"slices"
	"strings"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/eval"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/precise"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/class"
	"github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/internal/engine/constant"
	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const (
	// solving is about how many values of the constants are tried in one case.
	solving = 20
	// Far out, the quantiles of some laws take slowQuantiles times what a quadrature is foreseen to.
	slowQuantiles = 8
	// inputsOnly is the budget of a case of which only the inputs are wanted.
	inputsOnly = 100 * time.Millisecond
)

// preciseOperations are the most that a need may take at high precision, for each degree of care.
var preciseOperations = [...]float64{constant.Glancing: 1500, constant.Careful: 30_000, constant.Confirming: 1_000_000}

// A form is a loosened statement, compiled in float64.
type form struct {
	*loosened
	program *eval.Program[float64]
	margins []func(*eval.Frame[float64]) float64
	// once is the claim without the steps that the constants move.
	once *tree.Claim
	// recounted are the inputs after which the work is counted again, since the next step may be costly.
	recounted map[*tree.Step]bool
}

func newForm(l *loosened, program *eval.Program[float64]) *form {
	once := *l.claim
	once.Steps = slices.DeleteFunc(slices.Clone(once.Steps), func(step *tree.Step) bool { return step.Needs&tree.Size != 0 })
	isNumber := func(step *tree.Step) bool { return step.Action == tree.Draw && step.Shape.IsScalar() }
	recounted := map[*tree.Step]bool{}
	for i, step := range once.Steps {
		recounted[step] = isNumber(step) && i+1 < len(once.Steps) && !isNumber(once.Steps[i+1])
	}
	return &form{l, program, tree.Map(l.hypotheses, program.Margin), &once, recounted}
}

// An existence is a statement with unnamed constants. Its expectations are computed in a case in which that is quick, and otherwise sampled.
type existence struct {
	computed  *form
	sampled   *sampledForm
	atomsOnly bool
}

func (s statement) existence() *existence {
	e := &existence{}
	if s.Needs()&tree.Mean != 0 {
		e.sampled = s.sampledForm()
		return e
	}
	if e.atomsOnly = s.needsAtoms(); s.Sampled != nil {
		e.sampled = newStatement(s.whole, s.Sampled).sampledForm()
	} else if e.atomsOnly {
		s = s.selecting(class.WithAtoms, false)
	}
	l := s.loosened()
	e.computed = newForm(l, l.inDouble())
	return e
}

func (s statement) exists() oracles.Check {
	constants := s.claim.ConstantsOf(s.Conclusion)
	judge := &constant.Judge{Measure: s.existence().measure, Landmark: s.landmark()}
	// The name is that of a constant which loosens upward, and says how the others are tied to it.
	slices.SortStableFunc(constants, func(a, b *tree.Step) int { return b.Unnamed.Loosens - a.Unnamed.Loosens })
	judge.Name, judge.Reciprocal = constants[0].Name, constants[0].Unnamed.Loosens < 0
	var tied []string
	for _, other := range constants[1:] {
		if other.Unnamed.Loosens == constants[0].Unnamed.Loosens {
			tied = append(tied, other.Name+" = "+judge.Name)
		} else {
			tied = append(tied, other.Name+" = 1/"+judge.Name)
		}
	}
	if tied != nil {
		judge.Tied = "with " + strings.Join(tied, " and ")
	}
	return run.NewCheck(evidence.KindConstant, evidence.Extrapolated, judge)
}

// landmark is that of a [constant.Judge].
func (s statement) landmark() (landmark float64) {
	written := s.Sides()
	for _, step := range s.claim.Steps {
		switch {
		case step.Action == tree.Assume:
			written = append(written, step.Expr)
		case step.Action == tree.Draw && step.Source.Capped:
			written = append(written, step.Source.Args[0])
		case step.Action == tree.Draw:
			written = append(written, step.Source.Args...)
		}
	}
	for _, x := range s.constants(written...) {
		landmark = max(landmark, remoteness(x), remoteness(1-math.Abs(x)))
	}
	return landmark
}

// start draws a case, and leaves it as too costly as soon as that shows. costOf is the least nominal time that the case would take.
func (m *form) start(inputs *domain.Inputs, budget time.Duration, atomsOnly bool, costOf func(once, all cost.Work) float64) (f *eval.Frame[float64], once, all cost.Work) {
	f = m.program.NewFrame(inputs)
	count := func() {
		s := cost.At(m.claim, f.Numbers, 0)
		once, all = cost.At(m.once, f.Numbers, 0).Work(&tree.Conclusion{Left: tree.One, Right: tree.One}), s.Work(m.Conclusion)
		arith.Reach(costOf(once, all) <= float64(budget) && !all.NearsALimit() && s.InputEntries() <= 2*tree.MaxInputEntries, draw.TooCostly)
	}
	f.StartWatching(func(step *tree.Step) {
		switch {
		case step.Unnamed != nil && step == m.constants[0]:
			inputs.State().Exists()
		case m.recounted[step]:
			count()
		case atomsOnly && drawsALaw(step):
			arith.Reach(class.ReadLaw(arith.Float64, f.Value(step).Data).Shape == class.Atoms, draw.TooCostly)
		}
	})
	count()
	return f, once, all
}

func solvingCost(once, all cost.Work) float64 {
	return once.Nanoseconds + solving*(all.Nanoseconds-once.Nanoseconds)
}

// computingCost leaves a quadrature in several dimensions to the samples, if there are any, since its kinks can make it far slower.
func (e *existence) computingCost(once, all cost.Work) float64 {
	const mostComputing = 8e6
	if e.sampled != nil && all.Computing > mostComputing {
		return math.Inf(1)
	}
	return solvingCost(once, all)
}

// An opened case has its inputs, and one of the two ways to its gap.
type opened struct {
	inputs *domain.Inputs
	frame  *eval.Frame[float64]
	// failed says why there is no frame. A higher precision might give one.
	failed    *arith.Undefined
	once, all cost.Work
	draws     *keptDraws
}

func (e *existence) open(c *draw.Case, q constant.Request) (o opened) {
	o.inputs = &domain.Inputs{Case: (*oracles.Case)(c), Confirmable: true}
	budget := q.Budget
	if budget == 0 {
		budget = inputsOnly
	}
	if e.computed != nil {
		o.failed = arith.Try(func() { o.frame, o.once, o.all = e.computed.start(o.inputs, budget, e.atomsOnly, e.computingCost) })
		if o.failed == nil || o.failed.Reason != draw.TooCostly {
			return o
		} else if e.sampled == nil {
			panic(*o.failed)
		}
	}
	return opened{inputs: o.inputs, draws: e.sampled.open(o.inputs, budget, q)}
}

func (e *existence) measure(c *draw.Case, q constant.Request) constant.Need {
	defer domain.LeaveUndefined((*oracles.Case)(c))
	o := e.open(c, q)
	switch m := e.computed; {
	case o.failed != nil && slices.Contains(machine.Structural, o.failed.Reason):
		panic(*o.failed)
	case q.Budget == 0 && o.frame != nil && m.Needs()&tree.Chance != 0:
		gapIn(m.loosened, m.program, m.margins, o.frame)(tiedTo(m.loosened, arith.Float64, 1)) // the random variables are inputs too
		return constant.Need{}
	case q.Budget == 0:
		return constant.Need{}
	case o.draws != nil:
		return o.draws.need()
	default:
		return m.need(o, q)
	}
}

// need is found in float64, and again at high precision where that is quick or rounding is likely to matter.
func (m *form) need(o opened, q constant.Request) constant.Need {
	const tolerance, nearStage, underflowing = 1e-11, 100, 1e-250
	c, value, underflows, ties := o.inputs.State(), 1.0, false, false
	if c.Charge(nanoseconds(solvingCost(o.once, o.all) + slowQuantiles*o.all.Computing)); o.failed == nil {
		gap := gapIn(m.loosened, m.program, m.margins, o.frame)
		o.failed = arith.Try(func() {
			value = leastNeed(func(need float64) float64 { return gap(tiedTo(m.loosened, arith.Float64, need)) }, 1, tolerance)
			// A side that has underflowed is no evidence.
			vanishes := func(side int) bool { return arith.Float64.Largest(o.frame.Side(side).Data) < underflowing }
			_ = arith.Try(func() { underflows = vanishes(0) || vanishes(1) }) // a hypothesis may have excused the sides
			// Nor is a probability that has been rounded to 1.
			ties = o.all.Computing > 0 && value > 0 && value < constant.MostConstant && gap(tiedTo(m.loosened, arith.Float64, 2*value)) == 0
		})
		c.Charge(time.Duration(o.frame.Evaluations) * bodyTime)
	}
	arith.Reach(!underflows || !o.frame.MetEndlessTail, "a probability that is too small")
	underflows = underflows && (o.all.Computing > 0 || c.Origin().Source.Stage > nearStage)
	doubtful := o.failed != nil || math.IsInf(value, 1) || c.IsFar() || underflows || ties
	operations, most := o.once.Operations+solving*(o.all.Operations-o.once.Operations), preciseOperations[q.Care]
	if o.frame == nil || doubtful && c.Origin().Source.Stage <= nearStage && !c.IsFar() {
		most = max(most, preciseOperations[constant.Careful])
	}
	switch wanted := doubtful || q.Care > constant.Glancing || c.Origin().Source.Stage > nearStage; {
	case wanted && operations <= most && (doubtful || o.all.Computing == 0 || q.Care == constant.Confirming):
	case o.failed != nil:
		panic(*o.failed)
	default:
		arith.Reach(!math.IsInf(value, 1) && !underflows && !ties && (!doubtful || q.Care == constant.Glancing || o.all.Computing > 0), arith.Imprecise)
		return constant.Exactly(value)
	}
	budget := &precise.Budget{Limit: m.patience(nanoseconds(operations * float64(preciseOperation)))}
	defer func() { c.Charge(budget.Spent + solving*nanoseconds(o.all.Computing)) }()
	if math.IsInf(value, 1) || value == 0 {
		value = 1
	}
	need := constant.Exactly(m.precisely(o.inputs, budget, value, tolerance))
	need.Precise = true
	return need
}

func (m *form) precisely(inputs *domain.Inputs, budget *precise.Budget, guess, tolerance float64) (need float64) {
	// A case is hopeless if it fails with 2^hugeConstant. A need counts if the gap has a certain sign within sharpness of it.
	const hugeConstant, sharpness, mostRounds = 20_000, 1e-4, 3
	rounds := 0
	precise.Refine(budget, func(ar *precise.Arithmetic) bool {
		p, f := rebuilder{statement: m.statement, double: m.program, inputs: inputs}.precisely(ar)
		gap := gapIn(m.loosened, p, tree.Map(m.hypotheses, p.Margin), f.Start())
		at := func(need precise.Number) (g float64) {
			ar.Unrecorded(func() { g = gap(tiedTo(m.loosened, p.Algebra, need)) })
			return g
		}
		if need = leastNeed(func(need float64) float64 { return at(ar.Float(need)) }, guess, tolerance); math.IsInf(need, 1) {
			arith.Reach(at(p.WholePower(p.Int(2), hugeConstant)) > 0, arith.Overflow)
		}
		certain := math.IsInf(need, 1) || at(ar.Float(max(need*(1+sharpness), constant.LeastConstant))) != 0 || !ar.IsTruncated() && rounds > 0
		if rounds++; certain && need > 0 && !math.IsInf(need, 1) {
			_ = arith.Try(func() { certain = at(ar.Float(need*(1-sharpness))) != 0 }) // it may have no value there
		}
		arith.Reach(certain || !ar.IsTruncated() && rounds < mostRounds, arith.Imprecise)
		return certain
	})
	return need
}
