package oracles

import (
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// A Verdict is a judge's answer.
type Verdict = evidence.Verdict

const (
	// Holds means not refuted at the result's resolution. It never means proved.
	Holds = evidence.Holds
	// Refuted comes with a counterexample.
	Refuted = evidence.Refuted
	// Inconclusive means that neither was earned. The result's Reason says what would decide it.
	Inconclusive = evidence.Inconclusive
	// Error is a panic, a NaN or an overflow: never a pass, never a refutation.
	Error = evidence.Error
)

// A Relation is claimed between a left and a right side.
type Relation = evidence.Relation

// The relations of a [Mean] or an [Event], and the orders of a [Growth].
const (
	Equal   = evidence.Equal
	AtMost  = evidence.AtMost
	AtLeast = evidence.AtLeast

	BigO  = evidence.BigO
	Omega = evidence.Omega
	Theta = evidence.Theta
)

// A Value is a number, a list, a matrix or a text. Its Data holds the entries, row by row.
type Value = evidence.Value

// Number returns x as a Value.
func Number(x float64) Value { return evidence.Number(x) }

// List returns xs as a Value, without copying.
func List(xs []float64) Value { return evidence.List(xs) }

// Inputs are the named values of one case, in the order drawn. Get(name) returns one.
type Inputs = evidence.Inputs

// A Check is a statement in the form that one of the judges takes. Three methods adjust it:
//
//	Costing(evaluation)  declares the nominal time of an exact evaluation, where that is well above 25 µs
//	Weighing(weight)     multiplies the judge's budget
//	Resolving(error)     asks for a resolution, such as 0.005 for 0.5%; a claim that would hold more coarsely is inconclusive
type Check = run.Check

// Settings are all that a result depends on besides its claim. The zero value is seed 0 at effort 1.
//
//	Seed     picks the cases and the samples
//	Effort   multiplies the work, from 0.01 to 10000
//	Resolve  asks for a resolution, in place of the check's own
//	Set      pins inputs by name; pinning the size of a ladder sets its top
//	Fresh    ignores stored counterexamples
type Settings = run.Settings
