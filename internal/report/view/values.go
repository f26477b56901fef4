package view

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/lemmacheck/lemmacheck/internal/digits"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// Larger arrays are cut short. The JSON report has every entry.
const shownRows, shownColumns, shownEntries = 12, 10, 16

// An Equation is a named value, with its numbers written out.
type Equation struct {
	Name string
	// Scalar is a number or a text. It is empty for an array.
	Scalar string
	IsText bool
	// Cells are the rows of an array. A list has one.
	Cells    [][]string
	IsMatrix bool
	// Whole gives the size of an array that was cut short.
	Whole string
}

func equation(name string, v evidence.Value, precision int) Equation {
	e := Equation{Name: name, IsText: v.Text != "", IsMatrix: v.Cols > 0 && len(v.Data) > 0}
	switch {
	case e.IsText:
		e.Scalar = v.Text
	case v.IsNumber():
		e.Scalar = digits.Format(v.Data[0], precision)
	case !e.IsMatrix:
		if e.Cells = [][]string{cells(v.Data, shownEntries, precision)}; len(v.Data) > shownEntries {
			e.Whole = fmt.Sprintf("%d entries", len(v.Data))
		}
	default:
		for _, row := range v.RowSlices()[:min(v.Rows, shownRows)] {
			e.Cells = append(e.Cells, cells(row, shownColumns, precision))
		}
		if v.Rows > shownRows {
			e.Cells = append(e.Cells, slices.Repeat([]string{"⋮"}, len(e.Cells[0])))
		}
		if v.Rows > shownRows || v.Cols > shownColumns {
			e.Whole = fmt.Sprintf("%d×%d", v.Rows, v.Cols)
		}
	}
	return e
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

// Brief writes the value on one line, or just its shape if it has many entries.
func (e Equation) Brief() string {
	const mostEntries = 9
	switch {
	case e.Cells == nil:
		return e.Scalar
	case len(e.Cells)*len(e.Cells[0]) <= mostEntries:
		rows := make([]string, len(e.Cells))
		for i, row := range e.Cells {
			rows[i] = strings.Join(row, ", ")
		}
		return "[" + strings.Join(rows, "; ") + "]"
	case e.IsMatrix:
		return "a " + cmp.Or(e.Whole, fmt.Sprintf("%d×%d", len(e.Cells), len(e.Cells[0]))) + " matrix"
	}
	return "a list of " + cmp.Or(e.Whole, fmt.Sprintf("%d entries", len(e.Cells[0])))
}

// Text lays it out with a matrix in aligned rows.
func (e Equation) Text() string {
	lead, lines := e.Name+" = ", []string{e.Scalar}
	if e.IsMatrix {
		lines = bracketed(e.Cells)
	} else if e.Cells != nil {
		lines[0] = "[" + strings.Join(e.Cells[0], ", ") + "]"
	}
	if e.Whole != "" {
		lines[0] += "  (" + e.Whole + ")"
	}
	return lead + strings.Join(lines, "\n"+strings.Repeat(" ", utf8.RuneCountInString(lead)))
}

func bracketed(table [][]string) []string {
	widths := make([]int, len(table[0]))
	for _, row := range table {
		for j, cell := range row {
			widths[j] = max(widths[j], utf8.RuneCountInString(cell))
		}
	}
	lines := make([]string, len(table))
	for i, row := range table {
		padded := make([]string, len(row))
		for j, cell := range row {
			padded[j] = fmt.Sprintf("%*s", widths[j], cell)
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
		lines[i] = left + " " + strings.Join(padded, "  ") + " " + right
	}
	return lines
}

// Inputs are those of a case, as a reader wants them.
type Inputs []Equation

// InputsOf leaves out the factors that build an input (A.factor) where the input itself is there.
func InputsOf(inputs evidence.Inputs) Inputs { return InputsTo(inputs, digits.Usual) }

// InputsTo is [InputsOf] to so many digits.
func InputsTo(inputs evidence.Inputs, precision int) (shown Inputs) {
	for _, input := range inputs.WithoutFactors() {
		if whole, factor, isFactor := strings.Cut(input.Name, "."); isFactor {
			input.Name = factor + " of " + whole
		}
		shown = append(shown, equation(input.Name, input.Value, precision))
	}
	return shown
}

// Text puts the numbers and texts on as few lines of that width as it can, and each array below them.
func (in Inputs) Text(width int) string {
	var scalars, arrays []string
	for _, e := range in {
		if e.Cells == nil {
			scalars = append(scalars, e.Text())
		} else {
			arrays = append(arrays, e.Text())
		}
	}
	return Joined("\n", flow(scalars, width), strings.Join(arrays, "\n"))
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

// Joined puts a separator between those of the parts that are not empty.
func Joined(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(slices.Clone(parts), func(part string) bool { return part == "" }), separator)
}
