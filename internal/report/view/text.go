package view

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

const (
	// UsualWidth is that of text which is not for a terminal.
	UsualWidth = 100
	// LabelWidth is the room that a field's label takes.
	LabelWidth = 16
)

// A Field is a labelled part of the evidence, as plain text. One with no label goes on from the one before.
type Field struct {
	Label, Text string
	// LaidOut says that its lines must stay as they are, and Aside that it matters less.
	LaidOut, Aside bool
}

// Fields lists what was found, for lines of that width beside the labels, with those estimates that are wanted.
func (r Result) Fields(width int, estimates []Estimate) []Field {
	fields := []Field{
		{Label: "Reason", Text: r.Reason},
		{Label: "Raised by", Text: r.RaisedBy.Text(width), LaidOut: true},
		{Label: "Traceback", Text: r.Traceback, LaidOut: true},
	}
	fields = slices.Concat(fields, r.Minimal.Fields("Minimal case", width), r.Worst.Fields("Worst case", width))
	for _, e := range estimates {
		fields = append(fields,
			Field{Label: "Estimate", Text: e.Interval},
			Field{Label: "  at", Text: e.At.Text(width), LaidOut: true},
			Field{Label: "  ladder", Text: flow(e.Rungs, width), LaidOut: true})
	}
	return slices.Concat(fields, []Field{{Label: "Diagnosis", Text: r.Diagnosis}}, r.DigitFields(width))
}

// DigitFields are the last of [Result.Fields].
func (r Result) DigitFields(width int) []Field {
	return []Field{{Label: "Accuracy", Text: r.Digits}, {Label: "  fewest at", Text: r.FewestAt.Text(width), LaidOut: true}}
}

// Fields are none for nil.
func (c *Counterexample) Fields(label string, width int) []Field {
	if c == nil {
		return nil
	}
	return []Field{{Label: label, Text: c.Text(width), LaidOut: true}, {Text: c.Remarks, Aside: true}}
}

// Deciding returns the first estimate that has the verdict, if there is one.
func (r Result) Deciding(verdict evidence.Verdict) []Estimate {
	if i := slices.IndexFunc(r.Estimates, func(e Estimate) bool { return e.Verdict == verdict }); i >= 0 {
		return r.Estimates[i : i+1]
	}
	return nil
}

// Text gives a verdict with its evidence, for a log.
func Text(id string, j evidence.Judgement) string {
	const mostEstimates = 12
	r := Of(j)
	fields := slices.Concat(
		[]Field{{Label: "Resolution", Text: r.Resolution}},
		r.Fields(UsualWidth, r.Estimates[:min(len(r.Estimates), mostEstimates)]),
		[]Field{{Label: "Search", Text: r.Search}})
	return fmt.Sprintf("%s: %s\n%s", id, j.Verdict, Lines(fields))
}

// Lines sets each field beside its label, and leaves out the empty ones.
func Lines(fields []Field) string {
	var lines []string
	for _, f := range fields {
		for line := range strings.Lines(f.Text) {
			lines = append(lines, fmt.Sprintf("  %-*s%s", LabelWidth-2, f.Label, strings.TrimSuffix(line, "\n")))
			f.Label = ""
		}
	}
	return strings.Join(lines, "\n")
}
