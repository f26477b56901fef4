package exact

import (
	"pgregory.net/rapid"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// Try judges the one case that a user's rapid test draws, and skips it if it is outside the hypotheses. It does not climb.
func (q *Comparison) Try(t *rapid.T, r *run.Run) (result evidence.Judgement) {
	e := q.evaluate(r, draw.Origin{Source: draw.Source{Rapid: t, InProperty: true}})
	result = evidence.Judgement{Verdict: evidence.Holds, Relation: q.Relation, Kind: r.Subject.Check.Kind(), Evidence: evidence.Exact, Cases: 1}
	switch {
	case e.err != nil:
		result.Verdict, result.Reason, result.Failing = evidence.Error, e.err.Error(), draw.InputsOf(e.Drawn())
	case !e.met:
		t.Skip(e.WhyLeft())
	case q.Precise != nil || q.suspicious(e):
		if result.Counterexample = q.recorded(r, draw.InputsOf(e.Drawn())); result.Counterexample != nil {
			result.Verdict = evidence.Refuted
		}
	}
	return result
}
