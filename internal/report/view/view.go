// Package view decides once what a reader is shown of a result, and in which words and digits.
// The terminal, go test, JUnit, HTML and Markdown only add their markup.
package view

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/lemmacheck/lemmacheck/internal/digits"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// A Result is the evidence for a verdict. What it lacks is empty or nil.
type Result struct {
	// Resolution says how large an error the check would have caught.
	Resolution string
	// Constant gives the best one that was found, for a claim with an unnamed one that holds.
	Constant string
	// Coverage says how many cases there were, how far they reached and what was discarded.
	Coverage string
	// Search is Coverage with the kind of evidence, the samples, and the tightest that a bound was.
	Search string

	// Digits says how many the code under test keeps, and FewestAt where it keeps fewest.
	Digits   string
	FewestAt Inputs

	// Reason is one line. Traceback holds the rest of an error.
	Reason, Traceback string
	Diagnosis         string
	RaisedBy          Inputs
	// Worst is left out where it is the same as Minimal.
	Minimal, Worst *Counterexample
	Estimates      []Estimate
}

// Of returns the view of a judgement.
func Of(j evidence.Judgement) Result {
	relation := j.Relation
	if j.Kind == evidence.KindConstant {
		relation = "" // its sides are two constants, as its note says
	}
	r := Result{
		Resolution: resolution(j),
		Coverage:   cmp.Or(withoutFactors(j.Coverage), fmt.Sprintf("%s, %d discarded", english.Plural(j.Cases, "case", "cases"), j.Discarded)),
		Diagnosis:  j.Diagnosis, RaisedBy: InputsOf(j.Failing),
		Minimal: CounterexampleOf(j.Counterexample, relation), Worst: CounterexampleOf(j.Worst, relation),
	}
	if r.Reason, r.Traceback, _ = strings.Cut(j.Reason, "\n"); j.Digits != nil {
		r.Digits, r.FewestAt = digitsKept(j.Digits), InputsOf(j.Digits.At)
	}
	if j.Kind == evidence.KindConstant && j.Verdict == evidence.Holds {
		r.Constant = j.Diagnosis
	}
	if r.Worst.Text(UsualWidth) == r.Minimal.Text(UsualWidth) {
		r.Worst = nil
	}
	facts := []string{fmt.Sprintf("%s %s: %s", j.Evidence, j.Kind, r.Coverage)}
	if j.Samples > 0 {
		facts = append(facts, english.Plural(j.Samples, "sample", "samples"))
	}
	if j.Slack != nil {
		facts = append(facts, "least slack "+rounded(*j.Slack, 3))
	}
	if j.Constant != nil {
		facts = append(facts, "largest constant "+rounded(*j.Constant, 4))
	}
	r.Search = strings.Join(facts, "; ")
	for _, e := range j.Estimates {
		r.Estimates = append(r.Estimates, estimateOf(e, j.Kind))
	}
	return r
}

// rounded writes a figure of the evidence. The largest float64 stands for infinity there, which JSON cannot hold.
func rounded(x float64, count int) string {
	if x = evidence.Restored(x); !math.IsInf(x, 0) {
		x = float.RoundTo(x, count)
	}
	return digits.Format(x, count)
}

func digitsKept(d *evidence.Digits) string {
	if d.AtLeast {
		return fmt.Sprintf("the code keeps at least %g digits, which is all that the formula is known to", d.Fewest)
	} else if d.Fewest == d.Typical {
		return fmt.Sprintf("the code keeps %g digits", d.Fewest)
	}
	return fmt.Sprintf("the code keeps %g digits at worst, and typically %g", d.Fewest, d.Typical)
}

func resolution(j evidence.Judgement) string {
	const leastInPercent = 1e-4
	amount := rounded(j.Resolution, 2)
	if j.Resolution >= leastInPercent && j.ResolutionUnit == evidence.Relative {
		amount = rounded(100*j.Resolution, 2) + "%"
	}
	switch {
	case j.Resolution == 0:
		return ""
	case j.ResolutionUnit == evidence.Exponent:
		return "an error of " + amount + " in the exponent would be caught"
	case j.Kind == evidence.KindProbability && j.ResolutionUnit == evidence.Absolute:
		return "an error of " + amount + " in the probability would be caught"
	case IsScaled(j):
		return "an error of " + amount + " times the quantity’s typical size would be caught"
	case j.ResolutionUnit == evidence.Absolute:
		return "an absolute error of " + amount + " would be caught"
	case j.Relation != evidence.Equal:
		return "a bound tighter by " + amount + " would be caught"
	}
	return "a relative error of " + amount + " would be caught"
}

// IsScaled reports whether a resolution is a fraction of a size that the claim declares. Older reports do not say, so theirs may be.
func IsScaled(j evidence.Judgement) bool {
	return j.ResolutionUnit == evidence.Absolute && j.Kind != evidence.KindProbability &&
		slices.ContainsFunc(j.Estimates, func(e evidence.Estimate) bool { return e.ResolutionUnit == evidence.Absolute && e.Scale != 1 })
}

// A Counterexample has its sides in enough digits to tell them apart.
type Counterexample struct {
	Given       Inputs
	Left, Right Equation
	// Remarks say what was claimed of the sides, and how sure they are.
	Remarks string
}

// CounterexampleOf returns nil for nil. The relation may be empty.
func CounterexampleOf(c *evidence.Counterexample, relation evidence.Relation) *Counterexample {
	if c == nil {
		return nil
	}
	remarks := []string{c.Note}
	if relation != "" {
		remarks = append(remarks, fmt.Sprintf("claimed: left %s right", relation))
	}
	if c.Uncertainty > 0 {
		remarks = append(remarks, "uncertainty "+rounded(c.Uncertainty, 2))
	}
	if c.Arithmetic != "" {
		remarks = append(remarks, "confirmed in "+c.Arithmetic+" arithmetic")
	}
	precision := digits.Apart(c.Left.Data, c.Right.Data)
	left, right := equation("left", c.Left, precision), equation("right", c.Right, precision)
	if left.Whole != "" && len(c.Left.Data) == len(c.Right.Data) {
		remarks = append(remarks, widestGap(c.Left, c.Right, precision))
	}
	return &Counterexample{InputsOf(c.Inputs), left, right, Joined("; ", remarks...)}
}

// widestGap gives the entries that part most, which may be among those that were cut off.
func widestGap(left, right evidence.Value, precision int) string {
	k := digits.Widest(left.Data, right.Data)
	place := fmt.Sprint(k + 1)
	if left.Cols > 0 {
		place = fmt.Sprintf("%d, %d", k/left.Cols+1, k%left.Cols+1)
	}
	return fmt.Sprintf("the sides differ most at [%s]: %s and %s", place, digits.Format(left.Data[k], precision), digits.Format(right.Data[k], precision))
}

// Text lays out the inputs and both sides, or nothing for nil.
func (c *Counterexample) Text(width int) string {
	if c == nil {
		return ""
	}
	left := c.Left
	left.Name += " " // as long as "right"
	return Joined("\n", c.Given.Text(width), left.Text(), c.Right.Text())
}

// An Estimate is the evidence of one statistical or extrapolated case.
type Estimate struct {
	Verdict evidence.Verdict
	// Interval sets it beside the claimed value.
	Interval string
	At       Inputs
	Rungs    []string
}

func estimateOf(e evidence.Estimate, kind evidence.Kind) Estimate {
	// A claimed value just outside the interval must not read as one of its ends.
	count := max(digits.Apart([]float64{e.Low}, []float64{e.Claimed}), digits.Apart([]float64{e.High}, []float64{e.Claimed}))
	if e.Verdict != evidence.Refuted {
		count = digits.Usual
	}
	shown := Estimate{Verdict: e.Verdict, At: InputsOf(e.Inputs), Interval: fmt.Sprintf("%s: %s in [%s, %s], claimed %s, by %s",
		e.Verdict, Joined(" ", e.Part, rounded(e.Value, count)), rounded(e.Low, count), rounded(e.High, count), rounded(e.Claimed, count), e.Method)}
	if kind == evidence.KindConstant {
		shown.Interval = fmt.Sprintf("%s: %s, the least %s has the exponent %s in [%s, %s] where the ladder ends",
			e.Verdict, e.Method, e.Part, rounded(e.Value, 2), rounded(e.Low, 2), rounded(e.High, 2))
	}
	for _, rung := range e.Ladder {
		text := fmt.Sprintf("%s=%d: %s", e.Size, rung.Size, rounded(rung.Value, 5))
		if rung.Error > 0 {
			text += "±" + rounded(rung.Error, 1)
		}
		shown.Rungs = append(shown.Rungs, text)
	}
	return shown
}
