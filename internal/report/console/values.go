package console

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lemmacheck/lemmacheck/internal/digits"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const (
	// Larger arrays are cut short. The JSON report has every entry.
	shownRows, shownColumns, shownEntries = 10, 8, 12
)

// equation lays out name = value, a matrix in aligned rows.
func equation(name string, v oracles.Value, precision int) string {
	lead := name + " = "
	switch {
	case v.Text != "":
		return lead + v.Text
	case v.IsNumber():
		return lead + digits.Format(v.Data[0], precision)
	case v.Cols == 0 || len(v.Data) == 0:
		text := lead + "[" + strings.Join(cells(v.Data, shownEntries, precision), ", ") + "]"
		if len(v.Data) > shownEntries {
			text += fmt.Sprintf("  (%d entries)", len(v.Data))
		}
		return text
	}
	rows := grid(v, precision)
	if v.Rows > shownRows || v.Cols > shownColumns {
		rows[0] += fmt.Sprintf("  (%d×%d)", v.Rows, v.Cols)
	}
	return lead + strings.Join(rows, "\n"+strings.Repeat(" ", utf8.RuneCountInString(lead)))
}

func cells(xs []float64, most, precision int) []string {
	var texts []string
	for _, x := range xs[:min(len(xs), most)] {
		texts = append(texts, digits.Format(x, precision))
	}
	if len(xs) > most {
		texts = append(texts, "…")
	}
	return texts
}

func grid(v oracles.Value, precision int) []string {
	var table [][]string
	for _, row := range v.RowSlices()[:min(v.Rows, shownRows)] {
		table = append(table, cells(row, shownColumns, precision))
	}
	if v.Rows > shownRows {
		table = append(table, slices.Repeat([]string{"⋮"}, len(table[0])))
	}
	widths := make([]int, len(table[0]))
	for _, row := range table {
		for j, cell := range row {
			widths[j] = max(widths[j], utf8.RuneCountInString(cell))
		}
	}
	lines := make([]string, len(table))
	for i, row := range table {
		for j, cell := range row {
			row[j] = fmt.Sprintf("%*s", widths[j], cell)
		}
		left, right := "⎢", "⎥"
		switch {
		case len(table) == 1:
			left, right = "[", "]"
		case i == 0:
			left, right = "⎡", "⎤"
		case i == len(table)-1:
			left, right = "⎣", "⎦"
		}
		lines[i] = left + " " + strings.Join(row, "  ") + " " + right
	}
	return lines
}

// layOut puts the numbers and texts among the inputs on one line, and each array below them.
// It leaves out the factors that generate an input (A.factor) where the input itself is there.
func layOut(inputs oracles.Inputs, width int) string {
	var scalars, arrays []string
	for _, input := range inputs {
		if whole, _, dotted := strings.Cut(input.Name, "."); dotted {
			if _, shown := inputs.Get(whole); shown {
				continue
			}
		}
		if text := equation(input.Name, input.Value, digits.Usual); input.Value.Text != "" || input.Value.IsNumber() {
			scalars = append(scalars, text)
		} else {
			arrays = append(arrays, text)
		}
	}
	return joined("\n", flow(scalars, width), strings.Join(arrays, "\n"))
}

// flow lists the items on as few lines as it can, and never breaks within one.
func flow(items []string, width int) string {
	var lines []string
	for _, item := range items {
		if last := len(lines) - 1; last >= 0 && utf8.RuneCountInString(lines[last]+item) < width-2 {
			lines[last] += ", " + item
		} else {
			lines = append(lines, item)
		}
	}
	return strings.Join(lines, ",\n")
}

// violation writes the inputs and both sides.
func (c *Console) violation(name string, found *evidence.Counterexample, relation oracles.Relation) {
	if found == nil {
		return
	}
	precision := digits.Apart(found.Left.Data, found.Right.Data)
	c.verbatim(name, joined("\n",
		layOut(found.Inputs, c.width-labelWidth), equation("left ", found.Left, precision), equation("right", found.Right, precision)))
	var claimed, uncertainty, arithmetic string
	if relation != "" {
		claimed = fmt.Sprintf("claimed: left %s right", relation)
	}
	if found.Uncertainty > 0 {
		uncertainty = fmt.Sprintf("uncertainty %.2g", found.Uncertainty)
	}
	if found.Arithmetic != "" {
		arithmetic = "confirmed in " + found.Arithmetic + " arithmetic"
	}
	c.hanging(span{faint, sentences(found.Note, claimed, uncertainty, arithmetic)}, label(""))
}
