package exact

import (
	"math"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

func TestClimbKeepsToItsBudget(t *testing.T) {
	const budget = 300
	evaluations := 0
	q := &Comparison{Relation: evidence.AtMost, Sides: func(c *draw.Case) (left, right evidence.Value) {
		evaluations++
		free := draw.Domain{Shape: draw.MatrixShape, Rows: 6, Cols: 6, Lo: math.Inf(-1), Hi: math.Inf(1)}
		a, b := c.Draw("A", free), c.Draw("B", free)
		return evidence.Number(floats.Dot(a, b)), evidence.Number(floats.Norm(a, 2) * floats.Norm(b, 2))
	}}
	r, err := run.New(run.Subject{ID: "budget", Check: run.NewCheck(evidence.KindInequality, evidence.Exact, q)}, run.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	rng := draw.NewRand(1)
	start := q.evaluate(r, draw.Origin{Source: draw.Source{Random: rng}})
	evaluations = 0
	var peaks []*evaluation
	q.climb(r, []*evaluation{start}, budget, rng, func(e *evaluation) bool { peaks = append(peaks, e); return false })
	if evaluations > budget || tightestOf(peaks, 1)[0].margin() <= start.margin() {
		t.Errorf("%d evaluations of %d went from a margin of %g to %g", evaluations, budget, start.margin(), tightestOf(peaks, 1)[0].margin())
	}
}
