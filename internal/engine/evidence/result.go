// Package evidence is what a judge finds, as a report stores it: values, verdicts, counterexamples and estimates.
package evidence

import (
	"errors"
)

// A Verdict is a judge's answer.
type Verdict string

const (
	// Holds means not refuted at the result's resolution. It never means proved.
	Holds Verdict = "holds"
	// Refuted comes with a counterexample.
	Refuted Verdict = "refuted"
	// Inconclusive means that the hypotheses were hardly ever met, or that the check was too coarse.
	Inconclusive Verdict = "inconclusive"
	// Error is a panic, a NaN or an overflow: never a pass, never a refutation.
	Error Verdict = "error"
)

// Basis says what a verdict rests on.
type Basis string

const (
	// Exact evidence is limited by rounding alone.
	Exact Basis = "exact"
	// Statistical evidence comes from samples at a fixed size.
	Statistical Basis = "statistical"
	// Extrapolated evidence comes from a ladder of sizes.
	Extrapolated Basis = "extrapolated"
)

// A ResolutionUnit says how to read a resolution.
type ResolutionUnit string

const (
	// Relative is a fraction of the claimed value.
	Relative ResolutionUnit = "relative"
	// Exponent is a change in the power of the size.
	Exponent ResolutionUnit = "exponent"
	// Absolute is a fraction of the size that a claim declares as typical of its quantity, or else of 1.
	Absolute ResolutionUnit = "absolute"
)

// A Judgement is the verdict on a claim, and the evidence for it.
type Judgement struct {
	Kind     Kind    `json:"kind"`
	Verdict  Verdict `json:"verdict"`
	Evidence Basis   `json:"evidence"`
	// Reason explains an inconclusive verdict or an error, or qualifies another verdict.
	Reason string `json:"reason,omitempty"`

	// Cases met the hypotheses; Discarded ones did not.
	Cases     int `json:"cases"`
	Discarded int `json:"discarded"`
	// Coverage says in a few words how many cases there were, how far they reached, and what was discarded.
	Coverage string `json:"coverage,omitempty"`
	// Exhaustive says that the claim has no other cases.
	Exhaustive bool `json:"exhaustive,omitempty"`
	// Samples counts the random draws or trials in all cases.
	Samples int `json:"samples,omitempty"`
	// Met counts, for each hypothesis and each reason for discarding, how often a case passed it.
	Met []Tally `json:"hypotheses_met,omitempty"`
	// Drawn lists the range or the families of each input among the cases that met the hypotheses.
	Drawn []Range `json:"drawn,omitempty"`

	// Resolution is the smallest error that the check would have caught; 0 where there is none to report.
	Resolution     float64        `json:"resolution"`
	ResolutionUnit ResolutionUnit `json:"resolution_unit"`
	// Relation is the one claimed between the left and the right side.
	Relation Relation `json:"relation,omitempty"`
	// Slack is the least room that a bound left, as a fraction of its larger side.
	Slack *float64 `json:"slack,omitempty"`
	// Constant is the largest ratio found between the bounded side and its bound or order.
	Constant *float64 `json:"constant,omitempty"`
	// Digits says how accurate code under test is.
	Digits *Digits `json:"digits,omitempty"`
	// Diagnosis says when the sides of a refuted claim differ by a constant factor, an offset or a sign.
	Diagnosis string `json:"diagnosis,omitempty"`

	Seconds float64 `json:"seconds"`

	// Counterexample is the minimal violation, and Worst the largest one. After an error,
	// Failing holds the inputs that raised it.
	Counterexample *Counterexample `json:"counterexample"`
	Worst          *Counterexample `json:"worst,omitempty"`
	Failing        Inputs          `json:"failing_inputs,omitempty"`

	// Slacks is a histogram of a bound's slack: Slacks[k] cases left between 10^-(k+1) and 10^-k of room.
	// The first bin also holds anything looser, and the last anything tighter.
	Slacks []int `json:"slacks,omitempty"`
	// Estimates has the evidence of each statistical or extrapolated case; of the closest ones, if there are many.
	Estimates []Estimate `json:"estimates,omitempty"`
}

// Digits are the decimal ones in which code agrees with its formula, relative to the largest entry. They run from 0 to 16.
type Digits struct {
	Fewest float64 `json:"fewest"`
	// Typical is their median over the cases.
	Typical float64 `json:"typical"`
	// AtLeast says that the formula itself, such as an integral, is known to no more digits than Fewest.
	AtLeast bool `json:"at_least,omitempty"`
	// At is the case that keeps fewest.
	At Inputs `json:"inputs"`
}

// A Tally counts the cases that met one hypothesis.
type Tally struct {
	Name   string `json:"name"`
	Met    int    `json:"met"`
	Tested int    `json:"tested"`
}

// A Counterexample gives the inputs, by name, and both sides. For a rate the sides are exponents.
type Counterexample struct {
	Inputs Inputs `json:"inputs"`
	Left   Value  `json:"left"`
	Right  Value  `json:"right"`
	// Uncertainty is the rounding allowance, or the half-width of the interval around Left.
	Uncertainty float64 `json:"uncertainty"`
	// Arithmetic names the higher precision that confirmed the violation, if one did.
	Arithmetic string `json:"arithmetic,omitempty"`
	// Note says what the sides are, where they are not those of the statement.
	Note string `json:"note,omitempty"`
}

// An Estimate is the evidence of one case: an interval for a mean, a probability, a limit or an exponent,
// beside the claimed value.
type Estimate struct {
	Inputs Inputs `json:"inputs"`
	// Part names the quantity, where a claim has several.
	Part    string  `json:"part,omitempty"`
	Value   float64 `json:"value"`
	Low     float64 `json:"low"`
	High    float64 `json:"high"`
	Claimed float64 `json:"claimed"`
	// Verdict is that of this case alone.
	Verdict        Verdict        `json:"verdict"`
	Resolution     float64        `json:"resolution"`
	ResolutionUnit ResolutionUnit `json:"resolution_unit"`
	// Scale is what an absolute resolution is a fraction of.
	Scale float64 `json:"scale,omitempty"`
	// Method is the way to the interval, in a few words.
	Method string `json:"method"`
	// Size names the variable that grows along the Ladder.
	Size   string `json:"size,omitempty"`
	Ladder []Rung `json:"ladder,omitempty"`
	// Onward follows the finite-size equivalent beyond the ladder.
	Onward []Span `json:"onward,omitempty"`
	// Histogram is that of one trial on the top rung, for a limit in law.
	Histogram *Histogram `json:"histogram,omitempty"`
}

// A Span is the finite-size equivalent at a size that no trial reaches.
type Span struct {
	Size   int     `json:"size"`
	Bridge float64 `json:"bridge"`
}

// A Histogram has the share of some points in each of equal bins from Low to High, and the share that is claimed if that is known.
type Histogram struct {
	Low     float64   `json:"low"`
	High    float64   `json:"high"`
	Seen    []float64 `json:"seen"`
	Claimed []float64 `json:"claimed,omitempty"`
}

// A Rung is a quantity at one size. For a rate it is divided by the order's Times factor, if there is one.
type Rung struct {
	Size   int     `json:"size"`
	Value  float64 `json:"value"`
	Error  float64 `json:"standard_error"`
	Trials int     `json:"trials"`
	// Bridge is the finite-size equivalent, if the claim has one.
	Bridge *float64 `json:"bridge,omitempty"`
}

// A Relation is claimed between a left and a right side.
type Relation string

const (
	Equal   Relation = "="
	AtMost  Relation = "≤"
	AtLeast Relation = "≥"
	// Below and Above differ from AtMost and AtLeast only where exact arithmetic shows equality.
	Below Relation = "<"
	Above Relation = ">"
	// LoewnerAtMost says that right − left is positive semidefinite.
	LoewnerAtMost Relation = "⪯"
)

// Direction is +1 for an upper bound on the left side, −1 for a lower bound and 0 for equality.
func (r Relation) Direction() float64 {
	switch r {
	case AtMost, Below, LoewnerAtMost:
		return 1
	case AtLeast, Above:
		return -1
	}
	return 0
}

// A Kind names a judge.
type Kind string

const (
	KindIdentity    Kind = "identity"
	KindInequality  Kind = "inequality"
	KindExpectation Kind = "expectation"
	KindProbability Kind = "probability"
	KindRate        Kind = "rate"
	KindLimit       Kind = "limit"
	KindConstant    Kind = "constant"
)

// The three orders are relations between the true exponent and the claimed one.
const (
	BigO  = AtMost
	Omega = AtLeast
	Theta = Equal
)

// A Failure is a panic, a NaN or an overflow, with the inputs that raised it.
type Failure struct {
	Message string `json:"message"`
	Inputs  Inputs `json:"inputs,omitempty"`
	// OfCode blames the code under test, and Hung says that it gave no answer.
	OfCode bool `json:"of_code,omitempty"`
	Hung   bool `json:"hung,omitempty"`
}

func (f *Failure) Error() string { return f.Message }

var ErrNotFinite = errors.New("a side is NaN or has overflowed")
