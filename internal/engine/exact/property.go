package exact

import (
	"pgregory.net/rapid"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// Try judges the one case that a user's rapid test draws. It does not climb.
func (q *Comparison) Try(t *rapid.T, r *run.Run) {
	t.Helper()
	e := q.evaluate(r, draw.Origin{Source: draw.Source{Rapid: t, InProperty: true}})
	switch {
	case e.err != nil:
		t.Fatalf("%s: %s: %v, raised by %s", r.Subject.ID, evidence.Error, e.err, draw.InputsOf(e.Drawn()))
	case !e.met:
		t.Skip(e.WhyLeft())
	case q.Precise == nil && !q.suspicious(e):
		return
	}
	if violation := q.recorded(r, draw.InputsOf(e.Drawn())); violation != nil {
		t.Fatalf("%s: %s by %s", r.Subject.ID, evidence.Refuted, violation)
	}
}
