package page

import (
	"fmt"
	"html"
	"html/template"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/digits"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// decimal is [digits.Format] with a typographic minus.
func decimal(x float64, precision int) string {
	return strings.ReplaceAll(digits.Format(x, precision), "-", "−")
}

const (
	// A larger matrix is cut off. The JSON report has all of it.
	shownRows, shownColumns = 12, 10
)

// A named is a value as the page shows it.
type named struct {
	Name  string
	Value template.HTML
}

func inputsShown(r oracles.Result, inputs oracles.Inputs) []named {
	var shown []named
	for _, input := range inputs {
		shown = append(shown, named{symbol(r, input.Name), valueHTML(digits.Usual, input.Value)})
	}
	return shown
}

type shownCounterexample struct {
	*evidence.Counterexample
	Given, Sides []named
}

func counterexampleShown(r oracles.Result, c *evidence.Counterexample) shownCounterexample {
	precision := digits.Apart(c.Left.Data, c.Right.Data)
	return shownCounterexample{c, inputsShown(r, c.Inputs), []named{{"left side", valueHTML(precision, c.Left)}, {"right side", valueHTML(precision, c.Right)}}}
}

// valueHTML shows a number, a text, or a list or matrix as a bracketed table.
func valueHTML(precision int, v oracles.Value) template.HTML {
	switch {
	case v.Text != "":
		return template.HTML(html.EscapeString(v.Text))
	case v.IsNumber():
		return template.HTML(decimal(v.Data[0], precision))
	}
	rows := [][]float64{v.Data}
	if v.Cols > 0 {
		rows = v.RowSlices()
	}
	var out strings.Builder
	out.WriteString(`<table class="matrix">`)
	for _, row := range rows[:min(len(rows), shownRows)] {
		out.WriteString("<tr>")
		for _, entry := range row[:min(len(row), shownColumns)] {
			out.WriteString("<td>" + decimal(entry, precision))
		}
	}
	out.WriteString("</table>")
	if len(rows) > shownRows || len(rows[0]) > shownColumns {
		fmt.Fprintf(&out, " <small>the start of %d × %d entries</small>", len(rows), len(rows[0]))
	}
	return template.HTML(out.String())
}
