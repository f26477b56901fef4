package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"github.com/rogpeppe/go-internal/testscript"

	"github.com/lemmacheck/lemmacheck/internal/pythontest"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// TestScripts runs the command as a user would. Each script starts with a copy of testdata/claims.
func TestScripts(t *testing.T) {
	fixtures, err := filepath.Abs("../../fixtures")
	if err != nil {
		t.Fatal(err)
	}
	bin := t.TempDir()
	if text, err := exec.Command("go", "build", "-buildvcs=false", "-o", bin, ".", "../../examples/notes", "../../examples/program").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, text)
	}
	modules := map[string]bool{"sklearn": pythontest.Use(t, "sklearn"), "numpy": pythontest.Use(t, "numpy")}
	testscript.Run(t, testscript.Params{
		Dir:       "testdata/script",
		Condition: func(name string) (bool, error) { return modules[name], nil },
		Setup: func(env *testscript.Env) error {
			env.Setenv("PATH", bin+string(os.PathListSeparator)+env.Getenv("PATH"))
			env.Setenv("FIXTURES", fixtures)
			return os.CopyFS(env.WorkDir, os.DirFS("testdata/claims"))
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"status": status, "samereport": sameReport, "awaitwork": awaitWork, "rewrite": rewrite, "awaitfile": awaitFile, "gone": gone,
		},
	})
}

// status N ARGUMENTS... runs lemmacheck, and wants that exit status.
func status(ts *testscript.TestScript, _ bool, args []string) {
	got := 0
	if err := ts.Exec("lemmacheck", args[1:]...); err != nil {
		exit, exited := errors.AsType[*exec.ExitError](err)
		if !exited {
			ts.Fatalf("%v", err)
		}
		got = exit.ExitCode()
	}
	if strconv.Itoa(got) != args[0] {
		ts.Fatalf("the exit status is %d, want %s", got, args[0])
	}
}

// samereport A B wants two reports to be equal but for their timings.
func sameReport(ts *testscript.TestScript, negated bool, args []string) {
	var reports [2]report.Report
	for i := range reports {
		var err error
		reports[i], err = report.Read(ts.MkAbs(args[i]))
		if ts.Check(err); len(reports[i].Results) == 0 {
			ts.Fatalf("%s has no results", args[i])
		}
	}
	diff := cmp.Diff(reports[0], reports[1], cmpopts.IgnoreFields(oracles.Result{}, "Seconds", "Claim.Check"))
	if (diff != "") != negated {
		ts.Fatalf("want a difference: %t; got:\n%s", negated, diff)
	}
}

// awaitwork DIR N waits until N processes have each kept some work in the folder.
func awaitWork(ts *testscript.TestScript, _ bool, args []string) {
	eventually(ts, "work in "+args[0], func() bool {
		files, err := filepath.Glob(filepath.Join(ts.MkAbs(args[0]), "*.journal"))
		ts.Check(err)
		working := 0
		for _, file := range files {
			if text, _ := os.ReadFile(file); bytes.Count(text, []byte("\n")) > 2 {
				working++
			}
		}
		return strconv.Itoa(working) == args[1]
	})
}

// rewrite FROM TO OLD NEW copies a file with the first OLD replaced.
func rewrite(ts *testscript.TestScript, _ bool, args []string) {
	text := []byte(ts.ReadFile(args[0]))
	if !bytes.Contains(text, []byte(args[2])) {
		ts.Fatalf("%s has no %q", args[0], args[2])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), bytes.Replace(text, []byte(args[2]), []byte(args[3]), 1), 0o666))
}

func eventually(ts *testscript.TestScript, wanted string, holds func() bool) {
	for deadline := time.Now().Add(2 * time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			ts.Fatalf("waited in vain for %s", wanted)
		}
	}
}

// awaitfile FILE waits until it exists.
func awaitFile(ts *testscript.TestScript, _ bool, args []string) {
	eventually(ts, args[0], func() bool {
		_, err := os.Stat(ts.MkAbs(args[0]))
		return err == nil
	})
}

// gone FILE waits until the processes whose ids it lists have ended.
func gone(ts *testscript.TestScript, _ bool, args []string) {
	for pid := range strings.FieldsSeq(ts.ReadFile(args[0])) {
		eventually(ts, "the end of process "+pid, func() bool {
			state, err := os.ReadFile("/proc/" + pid + "/stat")
			return err != nil || bytes.Contains(state, []byte(") Z "))
		})
	}
}
