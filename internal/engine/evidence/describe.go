package evidence

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/lemmacheck/lemmacheck/internal/digits"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// ResolutionInWords says how large an error the check would have caught. It is empty if there is no resolution.
func (r Judgement) ResolutionInWords() string {
	amount := fmt.Sprintf("%.2g", r.Resolution)
	if r.Resolution >= 1e-4 && r.ResolutionUnit == Relative {
		amount = FormatNumber(float.RoundTo(100*r.Resolution, 2)) + "%"
	}
	switch {
	case r.Resolution == 0:
		return ""
	case r.ResolutionUnit == Exponent:
		return "an error of " + amount + " in the exponent would be caught"
	case r.Kind == KindProbability && r.ResolutionUnit == Absolute:
		return "an error of " + amount + " in the probability would be caught"
	case r.ResolutionUnit == Absolute:
		return "an error of " + amount + " of the natural scale would be caught"
	case r.Relation != Equal:
		return "a bound tighter by " + amount + " would be caught"
	}
	return "a relative error of " + amount + " would be caught"
}

// Covered is Coverage, or just the counts for a result that has none.
func (r Judgement) Covered() string {
	return cmp.Or(r.Coverage, fmt.Sprintf("%s, %d discarded", english.Plural(r.Cases, "case", "cases"), r.Discarded))
}

// Describe gives the verdict with its evidence, on several lines.
func (r Judgement) Describe(id string) string {
	lines := []string{fmt.Sprintf("%s: %s (%s %s: %s)", id, r.Verdict, r.Evidence, r.Kind, r.Covered())}
	add := func(label, text string) {
		if text != "" {
			lines = append(lines, "  "+label+text)
		}
	}
	add("", r.ResolutionInWords())
	add("", r.Reason)
	if r.Slack != nil {
		add("least slack: ", FormatNumber(float.RoundTo(*r.Slack, 3)))
	}
	if r.Constant != nil {
		add("largest constant: ", FormatNumber(float.RoundTo(*r.Constant, 4)))
	}
	add("minimal counterexample: ", r.Counterexample.String())
	add("worst violation: ", r.Worst.String())
	add("", r.Diagnosis)
	add("raised by: ", r.Failing.String())
	const listed = 12
	for _, e := range r.Estimates[:min(len(r.Estimates), listed)] {
		add("", e.String())
	}
	return strings.Join(lines, "\n")
}

// Sides writes each on one line, with enough digits to tell them apart.
func (c *Counterexample) Sides() (left, right string) {
	count := digits.Apart(c.Left.Data, c.Right.Data)
	return c.Left.withDigits(count), c.Right.withDigits(count)
}

// String gives the inputs and both sides, or nothing for nil.
func (c *Counterexample) String() string {
	if c == nil {
		return ""
	}
	left, right := c.Sides()
	text := fmt.Sprintf("%s\n    left %s, right %s (± %.2g)", c.Inputs, left, right, c.Uncertainty)
	if c.Note != "" {
		text += ": " + c.Note
	}
	if c.Arithmetic != "" {
		text += ", confirmed in " + c.Arithmetic + " arithmetic"
	}
	return text
}

// Interval gives the verdict of a case with its interval, beside the claimed value.
func (e Estimate) Interval() string {
	return fmt.Sprintf("%s: %s in [%.5g, %.5g], claimed %.5g, by %s",
		e.Verdict, strings.TrimSpace(e.Part+" "+FormatNumber(restored(e.Value))), restored(e.Low), restored(e.High), restored(e.Claimed), e.Method)
}

// String gives the interval beside the claimed value, and the ladder.
func (e Estimate) String() string {
	text := fmt.Sprintf("%s\n    %s", e.Inputs, e.Interval())
	if len(e.Ladder) == 0 {
		return text
	}
	rungs := make([]string, len(e.Ladder))
	for i, rung := range e.Ladder {
		rungs[i] = fmt.Sprintf("%d: %.5g", rung.Size, rung.Value)
		if rung.Error > 0 {
			rungs[i] += fmt.Sprintf("±%.1g", rung.Error)
		}
	}
	return text + "\n    " + e.Size + " = " + strings.Join(rungs, ", ")
}
