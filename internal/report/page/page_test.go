package page

import (
	"bytes"
	"encoding/json"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/figures"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const markup = `<img src="missing.png"></h3><script>document.title = "ran"</script> $x^2$ & <b>`

func exampleClaims() []oracles.Claim {
	product := func(reversed bool) oracles.Check {
		return oracles.MatrixIdentity(func(c *oracles.Case) (left, right mat.Matrix) {
			a, b := c.Matrix("A", 2, 2), c.Matrix("B", 2, 2)
			if reversed {
				return numerics.Product(a, b).T(), numerics.Product(b.T(), a.T())
			}
			return numerics.Product(a, b).T(), numerics.Product(a.T(), b.T())
		})
	}
	transpose := oracles.Claim{
		ID: "p/transpose", Title: "The transpose of a product", Where: "Lemma 1", Statement: `$(AB)^T = A^T B^T$.`, Check: product(false),
		Erratum: &oracles.Erratum{Grade: oracles.Gap, Reason: "The order.", Confirmation: "Exact arithmetic.", Repair: `Print $B^T A^T$.`, Consequence: "None."},
	}
	ladder := oracles.Ladder{Size: "n", From: 8, Cost: func(n int) time.Duration { return time.Duration(1000 * n) }}
	noise := func(n int, rng *rand.Rand) float64 { return rng.NormFloat64() / math.Sqrt(float64(n)) }
	return []oracles.Claim{
		transpose, transpose.Corrected(`$(AB)^T = B^T A^T$.`, product(true)),
		{ID: "p/sine", Title: "The sine is below its tangent", Statement: `$\sin x ≤ x$.`, Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
			x := c.Real("x", 0, 2)
			return math.Sin(x), x
		})},
		{ID: "p/tail", Title: "A Gaussian tail", Quantity: "$P(Z > t)$", Statement: `$P(Z > t) ≤ e^{-t^2/2}$.`, Check: oracles.Probability(func(c *oracles.Case) oracles.Event {
			t := c.Real("t", 0, 5)
			return oracles.Event{Relation: oracles.AtMost, Bound: math.Exp(-t * t / 2), Occurs: func(rng *rand.Rand) bool { return rng.NormFloat64() > t }}
		})},
		{ID: "p/rate", Title: "The error of a mean", Quantity: `$|\bar Z_n|$`, Statement: `$\bar Z_n = O(\frac{1}{\sqrt n})$.`, Uses: []string{"p/tail"}, Check: oracles.Rate(func(*oracles.Case) oracles.Growth {
			return oracles.Growth{Ladder: ladder, Trial: noise, Order: oracles.BigO, Exponent: -0.5}
		})},
		{ID: "p/thm", Title: "Large numbers", Quantity: `$\bar Z_n$`, Where: "Theorem 2", Statement: `$\bar Z_n → 0$.`, Uses: []string{"p/rate", "p/transpose", "p/absent"}, Check: oracles.Limit(func(c *oracles.Case) oracles.Sequence {
			c.Each("k", 1, 2)
			return oracles.Sequence{Ladder: ladder, Trial: noise}
		})},
		{ID: `my "mean" #1`, Title: markup, Code: "claim " + markup, File: "<i>.claims", Line: 1, Check: oracles.Expectation(func(c *oracles.Case) oracles.Mean {
			s := c.Real(markup, 1, 2)
			return oracles.Mean{Claimed: s, Sample: func(rng *rand.Rand) float64 { return s * rng.Float64() }}
		})},
	}
}

// exampleReport has a claim of each kind, really judged.
func exampleReport(t *testing.T) report.Report {
	t.Helper()
	r := judged(t, exampleClaims()...)
	r.Sources = []oracles.Source{{ID: "p", Citation: "A paper", MainResults: []string{"p/thm"}}}
	return r
}

func judged(t *testing.T, claims ...oracles.Claim) report.Report {
	t.Helper()
	r := report.New(report.Request{Seed: 1, Effort: 0.3}, nil, nil)
	for _, claim := range claims {
		result, err := oracles.Judge(claim, r.Settings())
		if err != nil {
			t.Fatal(err)
		}
		r.Results = append(r.Results, result)
	}
	return r
}

func render(t *testing.T, r report.Report) string {
	t.Helper()
	var out strings.Builder
	if err := WriteHTML(&out, r, figures.OfCatalogue{}); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestThePageNeedsOnlyTheJSON(t *testing.T) {
	r := exampleReport(t)
	text, err := json.Marshal(r)
	if err != nil {
		t.Fatal(err)
	}
	decoded, err := report.Decode(bytes.NewReader(text))
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(render(t, r), render(t, decoded)); diff != "" {
		t.Error(diff)
	}
}

func TestAwkwardEvidenceIsStillDrawn(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	awkward := []float64{0, 0, 1, 1, 1 + 1e-15, -1, 5e-324, 1e-300, math.MaxFloat64, -math.MaxFloat64}
	draw := func() float64 { return awkward[rng.IntN(len(awkward))] }
	var r report.Report
	for i := range 300 {
		e := evidence.Estimate{Value: draw(), Low: draw(), High: draw(), Claimed: draw()}
		for range rng.IntN(4) {
			e.Ladder = append(e.Ladder, evidence.Rung{Size: rng.IntN(4), Value: draw(), Error: draw(), Bridge: new(draw())})
			e.Onward = append(e.Onward, evidence.Span{Size: rng.IntN(4), Bridge: draw()})
			e.Histogram = &evidence.Histogram{Low: draw(), High: draw(), Seen: []float64{draw(), draw(), draw()}[:rng.IntN(4)], Claimed: []float64{draw(), draw()}}
		}
		kind := []evidence.Kind{evidence.KindRate, evidence.KindLimit, evidence.KindProbability}[i%3]
		relation := []oracles.Relation{oracles.Equal, oracles.AtMost, oracles.AtLeast}[rng.IntN(3)]
		r.Results = append(r.Results, oracles.Result{Judgement: evidence.Judgement{Kind: kind, Verdict: oracles.Holds, Relation: relation, Estimates: []evidence.Estimate{e}}})
	}
	if found := regexp.MustCompile(` [dxy]="[^"]*(NaN|Inf)`).FindString(render(t, r)); found != "" {
		t.Errorf("a coordinate is not finite: %s", found)
	}
}

func TestAnOldReportIsDrawnWhole(t *testing.T) {
	r, err := report.Read("../../../fixtures/reports/format-1.json")
	if err != nil {
		t.Fatal(err)
	}
	page := render(t, r)
	for _, result := range r.Results {
		_, article, found := strings.Cut(page, `<article id="`+result.ID+`"`)
		article, _, _ = strings.Cut(article, "</article>")
		if !found || result.Counterexample != nil && !strings.Contains(article, "left side") || len(result.Estimates) > 0 && !strings.Contains(article, "<svg") {
			t.Errorf("%s, its counterexample or its plot is missing", result.ID)
		}
	}
}
