package proofgraph_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report/proofgraph"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func result(id string, verdict oracles.Verdict, uses ...string) oracles.Result {
	return oracles.Result{Claim: oracles.Claim{ID: id, Uses: uses}, Judgement: evidence.Judgement{Verdict: verdict}}
}

func example() proofgraph.Graph {
	return proofgraph.New([]oracles.Result{
		result("p/thm", oracles.Holds, "p/prop/a", "p/lemma", "p/absent"),
		result("p/prop/a", oracles.Holds, "p/lemma"),
		result("p/prop/proof/step", oracles.Refuted),
		result("p/lemma", oracles.Refuted),
		result("p/lemma/corrected", oracles.Holds),
		result("p/lemma/proof/step", oracles.Inconclusive),
	})
}

func TestTree(t *testing.T) {
	const want = `✓ p/thm: holds
├─ ✓ p/prop/a: holds
│  ├─ ✗→✓ p/lemma: refuted, its repair holds
│  │  └─ ? p/lemma/proof/step: inconclusive
│  └─ ✗ p/prop/proof/step: refuted
├─ ✗→✓ p/lemma: refuted, its repair holds (expanded above)
└─ – p/absent: not checked
`
	if diff := cmp.Diff(want, example().Tree("p/thm")); diff != "" {
		t.Error(diff)
	}
}

func TestWhatLeansOnARefutedStep(t *testing.T) {
	g := example()
	got := [][]string{g.UsedBy("p/prop/proof/step"), g.RefutedBeneath("p/thm")}
	if diff := cmp.Diff([][]string{{"p/prop/a"}, {"p/lemma", "p/prop/proof/step"}}, got); diff != "" {
		t.Error(diff)
	}
}

func TestCitingAStatementCitesItsFalseCase(t *testing.T) {
	cube := result("p/eq/cube", oracles.Refuted)
	cube.Erratum = &oracles.Erratum{Grade: oracles.Gap}
	g := proofgraph.New([]oracles.Result{result("p/thm", oracles.Holds, "p/eq"), result("p/eq", oracles.Holds), cube, result("p/eq/rate", oracles.Holds)})
	if diff := cmp.Diff([]string{"p/eq", "p/eq/cube"}, g.Uses("p/thm")); diff != "" {
		t.Error(diff)
	}
}

func TestLayoutStopsAtAFoldedClaim(t *testing.T) {
	var got []string
	for _, n := range example().Layout("p/prop/a", []string{"p/prop/a", "p/lemma"}).Nodes {
		got = append(got, n.Label)
	}
	if diff := cmp.Diff([]string{"✓ prop/a", "✗→✓ lemma ▸", "✗ prop: step"}, got); diff != "" {
		t.Error(diff)
	}
}

// The random graphs have cycles, as a damaged report may.
func TestLayoutShowsEachClaimOnceWithoutOverlap(t *testing.T) {
	for seed := range uint64(50) {
		rng := rand.New(rand.NewPCG(seed, 0))
		var results []oracles.Result
		for i := range 30 {
			results = append(results, result(fmt.Sprint(i), oracles.Holds, fmt.Sprint(rng.IntN(30)), fmt.Sprint(rng.IntN(30)), fmt.Sprint(rng.IntN(40))))
		}
		g := proofgraph.New(results)
		layout := g.Layout("0", nil)
		if want := len(g.Beneath("0")) + 1; len(layout.Nodes) != want {
			t.Fatalf("seed %d: %d boxes for %d claims", seed, len(layout.Nodes), want)
		}
		for i, a := range layout.Nodes {
			if a.Y < proofgraph.NodeHeight/2 || a.Y > layout.Height-proofgraph.NodeHeight/2 || a.X+a.Width > layout.Width {
				t.Errorf("seed %d: %v is outside the picture", seed, a)
			}
			for _, b := range layout.Nodes[:i] {
				if a.X == b.X && math.Abs(a.Y-b.Y) < proofgraph.NodeHeight {
					t.Errorf("seed %d: %v overlaps %v", seed, a, b)
				}
			}
		}
	}
}
