package latex_test

import (
	"errors"
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lemmacheck/lemmacheck/claimfiles"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

var update = flag.Bool("update", false, "write the readings that are found into testdata/readings.txt")

// readings returns the lines that a display becomes below some marks, or its mistakes after a "!".
func readings(marks []string, display string) (found []string) {
	text := "%> " + strings.Join(marks, "\n%> ") + "\n" + display + "\n"
	claims, err := claimfiles.Parse("paper.tex", []byte(text))
	if report, isReport := errors.AsType[*syntax.Report](err); isReport {
		for _, mistake := range report.Mistakes {
			found = append(found, "! "+mistake.Message)
		}
		return found
	} else if err != nil {
		return []string{"! " + err.Error()}
	}
	for line := range strings.SplitSeq(claims[0].Code, "\n  ") {
		if !strings.HasPrefix(line, "claim") && !strings.Contains(text, line+"\n") && !strings.HasPrefix(line, "for") {
			found = append(found, strings.TrimPrefix(line, "check "))
		}
	}
	if claims[0].Note != "" {
		found = append(found, "note "+claims[0].Note)
	}
	return found
}

// TestReadings holds each formula of the file against what a mathematician reads in it, which stands indented below it.
// A line that starts with > is one of the setting, and = starts a new one. A formula may start with the marks that take it.
func TestReadings(t *testing.T) {
	const path = "testdata/readings.txt"
	want, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	var got strings.Builder
	var setting []string
	for line := range strings.SplitSeq(strings.TrimSuffix(string(want), "\n"), "\n") {
		if strings.HasPrefix(line, "\t") {
			continue
		}
		got.WriteString(line + "\n")
		switch {
		case line == "" || line[0] == '#':
		case line == "=":
			setting = nil
		case line[0] == '>':
			setting = append(setting, line[2:])
		default:
			parts := strings.Split(line, " @ ")
			marks, display := parts[:len(parts)-1], parts[len(parts)-1]
			if len(marks) == 0 {
				marks = []string{"check"}
			}
			if !strings.HasPrefix(display, `\begin{align}`) && !strings.HasPrefix(display, `\begin{alignat`) && !strings.HasPrefix(display, `\begin{eqn`) && !strings.HasPrefix(display, `\begin{multline`) {
				display = `\[ ` + display + ` \]`
			}
			marks = append(append(append([]string{"setting"}, setting...), "claim c"), marks...)
			got.WriteString("\t" + strings.Join(readings(marks, display), "\n\t") + "\n")
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(got.String()), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(string(want), got.String()); diff != "" {
		t.Error(diff)
	}
}
