package console

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/lemmacheck/lemmacheck/oracles"
)

const (
	usualDigits, allDigits = 6, 17
	// Larger arrays are cut short. The JSON report has every entry.
	shownRows, shownColumns, shownEntries = 10, 8, 12
)

func number(x float64, digits int) string {
	if x == math.Trunc(x) && math.Abs(x) < 1e15 {
		return strconv.FormatInt(int64(x), 10)
	}
	return strconv.FormatFloat(x, 'g', digits, 64)
}

// digitsApart is how many digits show the largest difference between two sides.
func digitsApart(left, right oracles.Value) int {
	gap, size := 0.0, 0.0
	for i := range min(len(left.Data), len(right.Data)) {
		if difference := math.Abs(left.Data[i] - right.Data[i]); difference > gap {
			gap, size = difference, math.Abs(left.Data[i])
		}
	}
	if gap == 0 || size == 0 {
		return usualDigits
	}
	return int(min(max(usualDigits, math.Ceil(math.Log10(size/gap))+2), allDigits))
}

// equation lays out name = value, a matrix in aligned rows.
func equation(name string, v oracles.Value, digits int) string {
	lead := name + " = "
	switch {
	case v.Text != "":
		return lead + v.Text
	case v.IsNumber():
		return lead + number(v.Data[0], digits)
	case v.Cols == 0 || len(v.Data) == 0:
		text := lead + "[" + strings.Join(cells(v.Data, shownEntries, digits), ", ") + "]"
		if len(v.Data) > shownEntries {
			text += fmt.Sprintf("  (%d entries)", len(v.Data))
		}
		return text
	}
	rows := grid(v, digits)
	if v.Rows > shownRows || v.Cols > shownColumns {
		rows[0] += fmt.Sprintf("  (%d×%d)", v.Rows, v.Cols)
	}
	return lead + strings.Join(rows, "\n"+strings.Repeat(" ", utf8.RuneCountInString(lead)))
}

func cells(xs []float64, most, digits int) []string {
	var texts []string
	for _, x := range xs[:min(len(xs), most)] {
		texts = append(texts, number(x, digits))
	}
	if len(xs) > most {
		texts = append(texts, "…")
	}
	return texts
}

func grid(v oracles.Value, digits int) []string {
	var table [][]string
	for _, row := range v.RowSlices()[:min(v.Rows, shownRows)] {
		table = append(table, cells(row, shownColumns, digits))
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
		if text := equation(input.Name, input.Value, usualDigits); input.Value.Text != "" || input.Value.IsNumber() {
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
func (c *Console) violation(name string, found *oracles.Counterexample, relation oracles.Relation) {
	if found == nil {
		return
	}
	digits := digitsApart(found.Left, found.Right)
	c.verbatim(name, joined("\n",
		layOut(found.Inputs, c.width-labelWidth), equation("left ", found.Left, digits), equation("right", found.Right, digits)))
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
