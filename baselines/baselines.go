// Package baselines holds claims to an accepted report under go test, as --baseline does on the command line.
//
//	func TestAccuracy(t *testing.T) { baselines.Test(t, "testdata/baseline.json", claims...) }
package baselines

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/audit/gate"
	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/gotest"
	"github.com/lemmacheck/lemmacheck/internal/output"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const howToAccept = "To accept the present state, run the test with LEMMACHECK_UPDATE=1."

// Test is [oracles.Test] with the JSON report at that path in place of the expected verdicts. A subtest fails if its verdict
// has changed, its resolution is much coarser, or its code keeps fewer digits. The test also fails if a claim of the
// report is gone, so each call needs a file of its own. With LEMMACHECK_UPDATE=1 it writes the report instead.
func Test(t *testing.T, path string, claims ...oracles.Claim) {
	t.Helper()
	subjects, ids := make([]run.Subject, len(claims)), make([]string, len(claims))
	for i, claim := range claims {
		subjects[i], ids[i] = engine.Subject(claim), claim.ID
		if slices.Contains(ids[:i], claim.ID) || claim.ID == "" {
			t.Fatalf("claim %q needs an id of its own", claim.ID)
		}
	}
	e := gotest.Begin(t, subjects)
	baseline, err := gate.ReadBaseline(path)
	switch missing := errors.Is(err, fs.ErrNotExist); {
	case missing && e.Update:
		baseline = &gate.Baseline{}
	case missing:
		t.Fatalf("%v\n%s", err, howToAccept)
	case err != nil:
		t.Fatal(err)
	}
	g := &guard{e, baseline, report.New(report.Request{Seed: e.Seed, Effort: e.Effort, Resolve: e.Resolve, Fresh: e.Fresh, Strict: e.Strict}, nil, nil)}
	// What is listed as unfinished does not count as gone.
	g.blank.Unfinished = ids
	var results []oracles.Result
	for _, claim := range claims {
		// A claim that -run or -short leaves out keeps its place in the baseline.
		result, known := baseline.Result(claim.ID)
		t.Run(claim.ID, func(t *testing.T) {
			t.Helper()
			gotest.SkipIfShort(t, claim.Check)
			result, known = g.judge(t, claim), true
		})
		if known {
			results = append(results, result)
		}
	}
	if e.Update {
		write(t, path, report.New(g.blank.Request, nil, results))
		return
	}
	gone, _ := baseline.Compare(g.blank, nil) // with no results, nothing is checked again
	for _, finding := range gone {
		t.Errorf("%s: %s\n%s", finding.Result.ID, finding.Message, howToAccept)
	}
}

type guard struct {
	gotest.Environment
	baseline *gate.Baseline
	// blank is a report of this run with no results.
	blank report.Report
}

func (g *guard) judge(t *testing.T, claim oracles.Claim) oracles.Result {
	t.Helper()
	at := func(seed uint64) oracles.Result {
		settings := g.Settings
		settings.Seed = seed
		result, err := oracles.Judge(claim, settings)
		if err != nil {
			t.Fatal(err)
		}
		if g.Strict {
			result.Expected = oracles.Holds
		}
		return result
	}
	result, now := at(g.Seed), g.blank
	if t.Log(result); g.Update {
		return result
	}
	now.Results = []oracles.Result{result}
	findings, _ := g.baseline.Compare(now, func(_ []string, seed uint64) ([]*oracles.Result, error) { // only that could fail
		return []*oracles.Result{new(at(seed))}, nil
	})
	for _, finding := range gate.Failures(findings) {
		if finding.Result.ID == claim.ID {
			t.Errorf("%s: %s. To repeat: %s\n%s", claim.ID, finding.Message, g.Command(t.Name()), howToAccept)
		}
	}
	return result
}

func write(t *testing.T, path string, r report.Report) {
	t.Helper()
	if len(r.Results) == 0 {
		t.Fatal("no claim was checked, so there is no baseline to write")
	}
	file := output.File{Flag: "the baseline", Path: path}
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), file.Write(func(w io.Writer) error { return report.Encode(w, r) })); err != nil {
		t.Fatal(err)
	}
}
