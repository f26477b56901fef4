package page

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report/chart"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func quantities(g gallery) (names []string) {
	for _, p := range g.Pictures {
		names = append(names, formula.Plain(p.Quantity))
	}
	return names
}

func series(t *testing.T, p picture, name string) []chart.Point {
	t.Helper()
	at := slices.IndexFunc(p.Series, func(s chart.Series) bool { return strings.HasPrefix(s.Name, name) })
	if at < 0 || len(p.Series[at].Points) == 0 {
		t.Fatalf("the plot of %s has no series %q", p.Quantity, name)
	}
	return p.Series[at].Points
}

func TestEachPlotNamesItsQuantity(t *testing.T) {
	got := map[evidence.Kind][]string{}
	for _, r := range exampleReport(t).Results {
		got[r.Kind] = append(got[r.Kind], quantities(galleryOf(r))...)
	}
	want := map[evidence.Kind][]string{
		evidence.KindIdentity:    nil,
		evidence.KindInequality:  {"number of cases"},
		evidence.KindProbability: {"P(Z > t)"},
		evidence.KindExpectation: {"the quantity of the statement: distance from the claim, %"},
		evidence.KindRate:        {"|Z̄_n|"},
		evidence.KindLimit:       {"Z̄_n", "Z̄_n"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestASlowLimitShowsSimulationTheoryAndClaimApart(t *testing.T) {
	slow := func(n int) float64 { return 1 + 2/math.Sqrt(float64(n)) }
	r := judged(t, oracles.Claim{ID: "slow", Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
		c.Each("ell", 1, 2)
		return oracles.Sequence{
			Ladder: oracles.Ladder{Size: "d", From: 4, To: 25}, Limit: 1, Bridge: slow,
			Trial: func(n int, rng *rand.Rand) float64 { return slow(n) + rng.NormFloat64()/float64(10*n) },
		}
	})}).Results[0]
	g := galleryOf(r)
	ladder, cases := g.Pictures[0], g.Pictures[1]
	if theory := series(t, ladder, "finite-size theory"); theory[len(theory)-1].X < 1e6 || theory[len(theory)-1].Y > 1.001 {
		t.Errorf("the theory stops at %v, short of the limit", theory[len(theory)-1])
	}
	// At d = 25 the quantity is 1.4.
	if ended, limit := series(t, cases, "simulated")[0], series(t, cases, "limit")[0]; math.Abs(ended.Y-40) > 1 || math.Abs(limit.Y) > 1 || !strings.Contains(ladder.Caption, "40% above the claim") {
		t.Errorf("the simulation is drawn at %g%% and the limit at %g%%: %s", ended.Y, limit.Y, ladder.Caption)
	}
	if len(g.Key) != 2 || g.Key[ladder.Number-1].Inputs.Text(80) != ladder.Case.Text(80) || formula.Plain(ladder.Case[0].Name) != "ℓ" {
		t.Errorf("case %d, %v, is not that of the key %v", ladder.Number, ladder.Case, g.Key)
	}
}

func TestALimitInLawShowsItsPointsAndItsDistance(t *testing.T) {
	r := judged(t, oracles.Claim{ID: "law", Quantity: "the sample", Check: oracles.LimitInLaw(func(*oracles.Case) oracles.Spectrum {
		return oracles.Spectrum{
			Ladder: oracles.Ladder{Size: "n", From: 100, Cost: func(n int) time.Duration { return time.Duration(200 * n) }},
			CDF:    func(x float64) float64 { return min(max(x, 0), 1) },
			Sample: func(n int, rng *rand.Rand) (points []float64) {
				for range n {
					points = append(points, rng.Float64())
				}
				return points
			},
		}
	})}).Results[0]
	g := galleryOf(r)
	if diff := cmp.Diff([]string{"the sample: share in each bin, %", "the sample: Kolmogorov distance"}, quantities(g)); diff != "" {
		t.Fatal(diff)
	}
	// Each of the 35 bins between the outer hundredths holds 98/35 percent of a uniform law.
	if seen, claimed := series(t, g.Pictures[0], "simulated")[20], series(t, g.Pictures[0], "claimed")[20]; math.Abs(claimed.Y-2.8) > 0.05 || math.Abs(seen.Y-2.8) > 1 {
		t.Errorf("a middle bin holds %g%%, and %g%% is claimed", seen.Y, claimed.Y)
	}
}

func TestATailIsDrawnWhereItsEventOccurred(t *testing.T) {
	r := judged(t, oracles.Claim{ID: "tail", Check: oracles.Probability(func(c *oracles.Case) oracles.Event {
		// Past 1 the event is impossible, and the bound small.
		x := c.Real("x", 0, 3.3)
		return oracles.Event{Relation: oracles.AtMost, Bound: math.Exp(-x * x / 2), Occurs: func(rng *rand.Rand) bool { return rng.Float64() > x }}
	})}).Results[0]
	g := galleryOf(r)
	observed := series(t, g.Pictures[0], "observed")
	if len(observed) < mostCases || len(g.Key) != len(observed) || slices.ContainsFunc(observed, func(p chart.Point) bool { return p.Y == 0 }) {
		t.Errorf("the cases that are drawn are %v", observed)
	}
	// An older report may have kept no other cases.
	for i := range r.Estimates {
		r.Estimates[i].Value = 0
	}
	if caption := galleryOf(r).Pictures[0].Caption; !strings.Contains(caption, "never occurred") || strings.Contains(caption, "closest") {
		t.Error(caption)
	}
}

func TestAnUnnamedConstantIsDrawnAlongItsDirection(t *testing.T) {
	direction := evidence.Estimate{Part: "C", Size: "d", Method: "as d grows", Verdict: oracles.Refuted, Ladder: []evidence.Rung{{Size: 1, Value: 2}, {Size: 100, Value: 20}}}
	g := galleryOf(oracles.Result{Judgement: evidence.Judgement{Kind: evidence.KindConstant, Verdict: oracles.Refuted, Estimates: []evidence.Estimate{direction}}})
	if diff := cmp.Diff([]string{"the least C that will do"}, quantities(g)); diff != "" {
		t.Fatal(diff)
	}
	if p := g.Pictures[0]; series(t, p, "computed")[1].Y != 20 || p.Caption != "Followed from one case as d grows. It keeps rising, so no constant will do." {
		t.Error(p)
	}
}
