package gate

import (
	"slices"
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func result(id string, verdict oracles.Verdict, resolution float64) oracles.Result {
	return oracles.Result{
		Claim:     oracles.Claim{ID: id},
		Expected:  oracles.Holds,
		Judgement: evidence.Judgement{Verdict: verdict, Evidence: evidence.Statistical, Resolution: resolution},
	}
}

func runOf(seed uint64, selection []string, results ...oracles.Result) report.Report {
	return report.Report{Request: report.Request{Seed: seed, Selection: selection}, Results: results}
}

func TestBaseline(t *testing.T) {
	a, b := result("p/a", oracles.Holds, 0.01), result("p/b", oracles.Holds, 0.01)
	coarse, refuted, undecided := result("p/a", oracles.Holds, 0.05), result("p/a", oracles.Refuted, 0), result("p/a", oracles.Inconclusive, 0)
	stopped := runOf(1, nil, a)
	stopped.Partial, stopped.Unfinished = true, []string{"p/b"}
	for _, c := range []struct {
		why         string
		before, now report.Report
		// again is p/a under the baseline's seed.
		again   oracles.Result
		failing []string
	}{
		{"a little coarser is no change", runOf(1, nil, a), runOf(1, nil, result("p/a", oracles.Holds, 0.02)), a, nil},
		{"much coarser fails", runOf(1, nil, a), runOf(1, nil, coarse), a, []string{"p/a"}},
		{"no resolution at all fails", runOf(1, nil, a), runOf(1, nil, result("p/a", oracles.Holds, 0)), a, []string{"p/a"}},
		{"coarser by the seed alone passes", runOf(1, nil, a), runOf(2, nil, coarse), a, nil},
		{"undecided by the seed alone passes", runOf(1, nil, a), runOf(2, nil, undecided), a, nil},
		{"coarser under both seeds fails", runOf(1, nil, a), runOf(2, nil, coarse), coarse, []string{"p/a"}},
		{"a counterexample is one under any seed", runOf(1, nil, a), runOf(2, nil, refuted), a, []string{"p/a"}},
		{"an accepted refutation passes", runOf(1, nil, refuted), runOf(1, nil, refuted), refuted, nil},
		{"a refutation that is gone is a change", runOf(1, nil, refuted), runOf(1, nil, a), a, []string{"p/a"}},
		{"a new claim must be as expected", runOf(1, nil, b), runOf(1, nil, b, refuted), refuted, []string{"p/a"}},
		{"a new claim that holds passes", runOf(1, nil, b), runOf(1, nil, b, a), a, nil},
		{"a claim that vanished fails", runOf(1, nil, a, b), runOf(1, nil, a), a, []string{"p/b"}},
		{"so does one below a selector", runOf(1, nil, a, b), runOf(1, []string{"p"}, a), a, []string{"p/b"}},
		{"so does a selector that was dropped", runOf(1, []string{"p/a", "p/b"}, a, b), runOf(1, []string{"p/a"}, a), a, []string{"p/b"}},
		{"one claim may be held against a whole baseline", runOf(1, nil, a, b), runOf(1, []string{"p/a"}, a), a, nil},
		{"an unfinished claim has not vanished", runOf(1, nil, a, b), stopped, a, nil},
	} {
		findings, err := (&Baseline{c.before}).Compare(c.now, func(_ []string, seed uint64) ([]*oracles.Result, error) {
			if seed != c.before.Seed {
				t.Errorf("%s: checked again on seed %d", c.why, seed)
			}
			return []*oracles.Result{&c.again}, nil
		})
		var failing []string
		for _, failure := range Failures(findings) {
			failing = append(failing, failure.Result.ID)
		}
		if err != nil || !slices.Equal(failing, c.failing) {
			t.Errorf("%s: %v fail, with the error %v", c.why, failing, err)
		}
	}
}
