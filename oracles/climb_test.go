package oracles

import (
	"testing"

	"gonum.org/v1/gonum/floats"
)

// needle is false only within a few thousandths of one point in eight dimensions, at the end of a curved ridge.
func needle(c *Case) (left, right float64) {
	x, room := c.Reals("x", 8, -2, 2), 0.0
	for i := range 7 {
		across, along := x[i+1]-x[i]*x[i], x[i]-1
		room += 10*across*across + along*along
	}
	return 1 + 1e-5, 1 + room
}

func TestClimbFollowsARidge(t *testing.T) {
	for seed := range uint64(5) {
		result, err := Judge(Claim{ID: "needle", Check: Inequality(needle).Weighing(4).Costing(cheapEvaluation / 4)}, Settings{Seed: seed})
		if err != nil || result.Verdict != Refuted {
			t.Errorf("seed %d: %v, %v", seed, result, err)
		}
	}
}

func TestClimbKeepsToItsBudget(t *testing.T) {
	const budget = 300
	evaluations := 0
	q := numbers(AtMost, func(c *Case) (float64, float64) {
		evaluations++
		a, v := c.Matrix("A", 6, 6).RawMatrix().Data, c.Vector("v", 36)
		return floats.Dot(a, v), floats.Norm(a, 2) * floats.Norm(v, 2)
	})
	r, err := newRun(Claim{ID: "budget", Check: Compare(*q)}, Settings{})
	if err != nil {
		t.Fatal(err)
	}
	rng := newRand(1)
	start := q.evaluate(r, origin{source: source{random: rng}})
	evaluations = 0
	var peaks []*evaluation
	q.climb(r, []*evaluation{start}, budget, rng, func(e *evaluation) bool { peaks = append(peaks, e); return false })
	if evaluations > budget || tightestOf(peaks, 1)[0].margin() <= start.margin() {
		t.Errorf("%d evaluations of %d went from a margin of %g to %g", evaluations, budget, start.margin(), tightestOf(peaks, 1)[0].margin())
	}
}
