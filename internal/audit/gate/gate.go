// Package gate decides which results fail a run: those that are not as expected, or not as in a baseline.
package gate

import (
	"fmt"

	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Finding is something about one claim that its reader must be told.
type Finding struct {
	// Result is that of this run. For a claim that has vanished, it has only the claim.
	Result  oracles.Result
	Message string
	// Fails is false for news that does no harm.
	Fails bool
}

// Expectations finds the verdicts that are not the expected ones.
func Expectations(r report.Report) []Finding {
	var findings []Finding
	for _, result := range r.Unexpected() {
		findings = append(findings, Finding{result, unexpected(result), true})
	}
	return findings
}

func unexpected(result oracles.Result) string {
	return fmt.Sprintf("the verdict is %q, expected %q", result.Verdict, result.Expected)
}

// Failures returns the findings that fail the run.
func Failures(findings []Finding) []Finding {
	var failures []Finding
	for _, finding := range findings {
		if finding.Fails {
			failures = append(failures, finding)
		}
	}
	return failures
}

// Details gives the evidence of a finding, and the command that repeats it.
func (f Finding) Details(r report.Report) string {
	if f.Result.Verdict == "" {
		return ""
	}
	return f.Result.String() + "\nRepeat: " + r.Command(f.Result.ID)
}
