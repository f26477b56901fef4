package oracles

import (
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
)

// A Result is a claim with its verdict and the evidence for it. Its fields are those of a result in a JSON report:
// among them Verdict, Reason, Resolution, Counterexample and Estimates.
type Result struct {
	Claim
	Expected Verdict `json:"expected"`
	evidence.Judgement
}

// String gives the verdict with its evidence, on several lines.
func (r Result) String() string { return view.Text(r.ID, r.Judgement) }

// Judge checks one claim on every core. It fails only on bad settings.
func Judge(claim Claim, settings Settings) (Result, error) {
	judgement, err := run.Runner{}.Judge(claim.subject(), settings)
	return Result{claim.Located(), claim.Expected(), judgement}, err
}

// AsExpected reports whether the verdict is the expected one.
func (r Result) AsExpected() bool { return r.Verdict == r.Expected }
