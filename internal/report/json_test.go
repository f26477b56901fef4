package report

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lemmacheck/lemmacheck/oracles"
)

const fixture = "../../fixtures/reports/format-1.json"

func TestFormat1StillOpens(t *testing.T) {
	r, err := Read(fixture)
	if err != nil {
		t.Fatal(err)
	}
	result, _ := r.Result("commute")
	a, _ := result.Counterexample.Inputs.Get("A")
	if r.Seed != 1 || r.Effort != 0.2 || len(r.ClaimFiles) != 1 || result.Verdict != oracles.Refuted || a.Rows != 2 || a.Cols != 2 {
		t.Errorf("read seed %d, effort %g, %d claim files, and %v", r.Seed, r.Effort, len(r.ClaimFiles), result)
	}
	if got, want := r.Command("commute"), "lemmacheck check kinds.claims commute --seed 1 --effort 0.2"; got != want {
		t.Errorf("the command is %q, want %q", got, want)
	}
}

func TestEveryTruncationIsNamed(t *testing.T) {
	text, err := os.ReadFile(fixture)
	if err != nil {
		t.Fatal(err)
	}
	for length := 1; length < len(text)-1; length += 397 {
		if _, err := Decode(bytes.NewReader(text[:length])); err == nil || !strings.Contains(err.Error(), "truncated") {
			t.Fatalf("the first %d bytes gave the error %v", length, err)
		}
	}
}

func TestCommandQuotesForTheShell(t *testing.T) {
	r := Report{
		Request: Request{Seed: 3, Effort: 1, Fresh: true, Set: map[string]string{"v": "[1, 2]"}, ClaimFiles: []ClaimFile{{Name: "a b.claims"}, {Name: "c.claims"}}},
		Results: []oracles.Result{{Claim: oracles.Claim{ID: "x", Code: "claim x", File: "a b.claims"}}},
	}
	if got, want := r.Command("x"), `lemmacheck check 'a b.claims' x --seed 3 --set 'v=[1, 2]' --fresh`; got != want {
		t.Errorf("the command is %s, want %s", got, want)
	}
}

// FuzzDecode wants whatever is accepted to survive being written and read again.
func FuzzDecode(f *testing.F) {
	f.Add([]byte(`{"format": 1, "seed": 1, "effort": 1, "results": [{"id": "a", "verdict": "refuted",
		"counterexample": {"inputs": {"A": [[1, 2], [3, 4]], "v": [1], "s": "sphere"}, "left": 1, "right": 2}}]}`))
	f.Add([]byte(`{"format": 1, "results": [], "shard": {"index": 1, "count": 2, "work": [{"claim": "a", "outcome": {"data": [0.1]}}]}}`))
	f.Fuzz(func(t *testing.T, text []byte) {
		first, err := Decode(bytes.NewReader(text))
		if err != nil {
			return
		}
		var written bytes.Buffer
		if err := Encode(&written, first); err != nil {
			t.Fatal(err)
		}
		second, err := Decode(&written)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(first, second, cmpopts.EquateEmpty(), cmpopts.IgnoreTypes(oracles.Check{})); diff != "" {
			t.Error(diff)
		}
	})
}
