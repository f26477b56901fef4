package page

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/digits"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// decimal is [digits.Format] with a typographic minus.
func decimal(x float64, precision int) string { return withMinus(digits.Format(x, precision)) }

func withMinus(number string) string { return strings.ReplaceAll(number, "-", "−") }

// inSymbols names the inputs of a catalogue claim as the source does.
func inSymbols(r oracles.Result, inputs view.Inputs) view.Inputs {
	inputs = slices.Clone(inputs)
	for i := 0; i < len(inputs) && r.Code == ""; i++ {
		inputs[i].Name = formula.Symbol(inputs[i].Name)
	}
	return inputs
}

func shownOf(r oracles.Result) view.Result {
	shown := view.Of(r.Judgement)
	shown.RaisedBy = inSymbols(r, shown.RaisedBy)
	for _, c := range []*view.Counterexample{shown.Minimal, shown.Worst} {
		if c != nil {
			c.Given = inSymbols(r, c.Given)
		}
	}
	return shown
}
