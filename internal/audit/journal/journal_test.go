package journal

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/report"
)

var (
	identity = report.Identity{Request: report.Request{Seed: 1, Effort: 1}, Build: report.Build{Version: "(devel)", Executable: "ab"}}
	work     = []report.Work{
		{Claim: "a", Unit: 0, Outcome: run.Outcome{Data: []float64{0.1, 1e-300}}},
		{Claim: "a", Unit: 1, Outcome: run.Outcome{Data: []float64{1.0 / 3}}},
	}
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// written returns the path and the text of a journal of the work.
func written(t *testing.T) (string, []byte) {
	j, err := Open(t.TempDir(), identity)
	must(t, err)
	for _, w := range work {
		must(t, j.Append(Record{Work: &w}))
	}
	must(t, j.Close())
	text, err := os.ReadFile(j.file.Name())
	must(t, err)
	return j.file.Name(), text
}

// kept returns the work that is read from a journal with that text.
func kept(t *testing.T, path string, text []byte) []report.Work {
	must(t, os.WriteFile(path, text, 0o666))
	j := &Journal{Work: []report.Work{}}
	must(t, scan(filepath.Dir(path), func(record Record) error { return j.take(record, identity) }))
	return j.Work
}

func TestACutLosesOnlyTheRecordItFallsIn(t *testing.T) {
	path, text := written(t)
	for length := range len(text) + 1 {
		whole := max(bytes.Count(text[:length], []byte("\n"))-1, 0)
		if diff := cmp.Diff(work[:whole], kept(t, path, text[:length])); diff != "" {
			t.Fatalf("cut at %d: %s", length, diff)
		}
	}
}

func TestADamagedRecordIsPassedOver(t *testing.T) {
	path, text := written(t)
	if diff := cmp.Diff(work[1:], kept(t, path, bytes.Replace(text, []byte("0.1"), []byte("0.2"), 1))); diff != "" {
		t.Error(diff)
	}
	if found := kept(t, path, bytes.Replace(text, []byte(`"seed":1`), []byte(`"seed":2`), 1)); len(found) > 0 {
		t.Errorf("work of an unknown run was taken: %v", found)
	}
}

func TestAnotherBuildIsRefusedAndLeavesNoTrace(t *testing.T) {
	path, _ := written(t)
	other := identity
	other.Executable = "cd"
	if _, err := Open(filepath.Dir(path), other); err == nil || !strings.Contains(err.Error(), "another version") {
		t.Errorf("the error is %v", err)
	}
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("the folder has %v", files)
	}
}
