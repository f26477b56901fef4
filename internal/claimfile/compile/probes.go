package compile

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/class"
	"github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/internal/engine/constant"
	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/external"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Some mistakes show only when a claim is tried on a few small cases. Those are always the same, and call no code.

const (
	// A claim is tried on probeCases that have a value, out of at most mostProbes, and within probingBudget of nominal time.
	probeCases, mostProbes = 24, 200
	probingBudget          = 100 * time.Millisecond
)

func probe(claim *tree.Claim, report *syntax.Report) {
	if mistake := emptyClass(claim); mistake != nil {
		report.Add(mistake.At, mistake.Message, mistake.Suggestion)
		return
	}
	for _, conclusion := range claim.Conclusions {
		s := newStatement(claim, conclusion)
		for i, loosens := range s.directions() {
			c := s.claim.ConstantsOf(conclusion)[i]
			if loosens.isMixed() || loosens.sign()*c.Unnamed.Loosens < 0 {
				report.Add(conclusion.At, fmt.Sprintf("%s loosens the claim in neither direction: a larger value helps in one place and hurts in another", c.Name),
					"give each place a constant of its own, or keep to inputs for which its factor is positive")
				return
			}
			c.Unnamed.Loosens = cmp.Or(c.Unnamed.Loosens, loosens.sign())
		}
	}
	for _, step := range claim.Steps {
		if step.Unnamed != nil {
			step.Unnamed.Loosens = cmp.Or(step.Unnamed.Loosens, 1)
		}
	}
}

// eachProbe plays f on cases until it has had enough.
func eachProbe(f func(*draw.Case), seen func(c *draw.Case, met bool) (enough bool)) {
	dealer := draw.NewDealer("", 0, nil, "", 0)
	ones := func(call external.Call) evidence.Value {
		return evidence.Value{Rows: call.Rows, Cols: call.Cols, Data: slices.Repeat([]float64{1}, max(call.Rows, 1)*max(call.Cols, 1))}
	}
	for i, spent := uint64(0), time.Duration(0); i < mostProbes && spent < probingBudget; i++ {
		c, met, _ := dealer.Attempt(draw.Origin{Source: draw.Source{Ray: draw.NewRay(i), Stage: 1}, Caller: ones}, f) // a failure is for the judge to report
		if spent += c.Charged(); seen(c, met) {
			return
		}
	}
}

// emptyClass finds one that has no member in any case.
func emptyClass(claim *tree.Claim) *syntax.Mistake {
	for _, step := range claim.Steps {
		if !drawsAMember(step) {
			continue
		}
		s := statement{claim: claim.Leading(step), Conclusion: &tree.Conclusion{Left: tree.One, Right: tree.One}}
		if cost.Within(s.claim, 1, 2).Work(s.Conclusion).Nanoseconds > float64(probingBudget/mostProbes) || s.claim.CallsCode() {
			continue
		}
		program, cause := s.inDouble(), ""
		eachProbe(func(c *draw.Case) {
			defer domain.LeaveUndefined((*oracles.Case)(c))
			program.NewFrame(&domain.Inputs{Case: (*oracles.Case)(c)}).Start()
		}, func(c *draw.Case, met bool) bool {
			if why, isEmpty := strings.CutPrefix(strings.TrimPrefix(c.WhyLeft(), "undefined: "), class.Empty); isEmpty || met {
				cause = why
			}
			return met
		})
		if cause != "" {
			return &syntax.Mistake{At: step.At, Message: fmt.Sprintf("the class of %s is empty: %s", step.Name, cause), Suggestion: "change its constants, or leave an option out"}
		}
	}
	return nil
}

// A direction counts the cases in which a larger constant made a statement true or false, and in which it only narrowed or widened its gap.
type direction struct{ helps, hurts, narrows, widens int }

// isMixed allows for one stray case, which noise or rounding may have made.
func (d direction) isMixed() bool { return min(d.helps, d.hurts) > 1 }

func (d direction) sign() int {
	return cmp.Or(cmp.Compare(d.helps, d.hurts), cmp.Compare(d.narrows, d.widens))
}

// directions tries each constant of a statement at values from small to large, with the others at 1.
func (s statement) directions() []direction {
	const budget, clear = 5 * time.Millisecond, 3
	directions := make([]direction, len(s.claim.ConstantsOf(s.Conclusion)))
	if len(directions) == 0 {
		return nil
	}
	e, cases := s.existence(), 0
	eachProbe(func(c *draw.Case) {
		defer domain.LeaveUndefined((*oracles.Case)(c))
		gap := e.gapOf(e.open(c, constant.Request{Budget: budget, Rng: probeStream()}))
		for i := range directions {
			values, before := slices.Repeat([]float64{1}, len(directions)), math.NaN()
			for _, values[i] = range []float64{1e-6, 1e-2, 0.3, 1, 3, 1e2, 1e6} {
				var g, spread float64
				if arith.Try(func() { g, spread = gap(values) }) != nil || math.Abs(g) <= clear*spread+suspectEquality {
					continue
				}
				directions[i].note(before, g)
				before = g
			}
		}
	}, func(_ *draw.Case, met bool) bool {
		if met {
			cases++
		}
		return cases >= probeCases
	})
	return directions
}

// note takes the gaps at a smaller and at a larger value.
func (d *direction) note(before, after float64) {
	switch {
	case before > 0 && after < 0:
		d.helps++
	case before < 0 && after > 0:
		d.hurts++
	case after < before:
		d.narrows++
	case after > before:
		d.widens++
	}
}

// gapOf returns the gap of a case in float64, with its standard error.
func (e *existence) gapOf(o opened) func(values []float64) (gap, spread float64) {
	if o.draws != nil {
		o.draws.drawUpTo(max(o.draws.leastDraws(), min(o.draws.most, leastOfEvents)))
		return o.draws.gap
	} else if o.failed != nil {
		panic(*o.failed)
	}
	o.inputs.State().Charge(nanoseconds(solvingCost(o.once, o.all)))
	gap := gapIn(e.computed.loosened, e.computed.program, e.computed.margins, o.frame)
	return func(values []float64) (float64, float64) { return gap(values), 0 }
}
