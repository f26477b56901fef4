package page

import (
	"fmt"
	"html"
	"html/template"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lemmacheck/lemmacheck/oracles"
)

// decimal writes x to so many significant digits, and a whole number in full.
func decimal(x float64, digits int) string {
	text := strconv.FormatFloat(x, 'g', digits, 64)
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		text = strconv.FormatInt(int64(x), 10)
	}
	return strings.ReplaceAll(text, "-", "−")
}

const (
	usualDigits = 6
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
		shown = append(shown, named{symbol(r, input.Name), valueHTML(usualDigits, input.Value)})
	}
	return shown
}

type shownCounterexample struct {
	*oracles.Counterexample
	Given, Sides []named
}

func counterexampleShown(r oracles.Result, c *oracles.Counterexample) shownCounterexample {
	digits := digitsToTellApart(c)
	return shownCounterexample{c, inputsShown(r, c.Inputs), []named{{"left side", valueHTML(digits, c.Left)}, {"right side", valueHTML(digits, c.Right)}}}
}

// digitsToTellApart is the precision at which the two sides of a counterexample differ visibly.
func digitsToTellApart(c *oracles.Counterexample) int {
	digits := usualDigits
	alike := func(a, b float64) bool { return decimal(a, digits-1) == decimal(b, digits-1) }
	for !slices.Equal(c.Left.Data, c.Right.Data) && slices.EqualFunc(c.Left.Data, c.Right.Data, alike) && digits < 17 {
		digits++
	}
	return digits
}

// valueHTML shows a number, a text, or a list or matrix as a bracketed table.
func valueHTML(digits int, v oracles.Value) template.HTML {
	switch {
	case v.Text != "":
		return template.HTML(html.EscapeString(v.Text))
	case v.IsNumber():
		return template.HTML(decimal(v.Data[0], digits))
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
			out.WriteString("<td>" + decimal(entry, digits))
		}
	}
	out.WriteString("</table>")
	if len(rows) > shownRows || len(rows[0]) > shownColumns {
		fmt.Fprintf(&out, " <small>the start of %d × %d entries</small>", len(rows), len(rows[0]))
	}
	return template.HTML(out.String())
}
