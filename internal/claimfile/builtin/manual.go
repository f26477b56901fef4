package builtin

import (
	"cmp"
	"strings"
)

// Manual returns the tables of the manual in Markdown, by name.
func Manual() map[string]string {
	domains, kernels := newTable("domain", "values"), newTable("function", "value")
	classes := newTable("class", "members")
	for _, d := range traits.Domains[1:] {
		meaning := d.Manual
		if meaning == "" {
			continue
		}
		if d.Class != nil {
			classes.add(code(d.Usage()), meaning+d.Class.optionsInPassing())
			continue
		}
		if d.OnlyInLoops {
			meaning += "; in a loop only"
		}
		domains.add(code(cmp.Or(d.Notation, d.Usage())), meaning)
	}
	laws := newTable("laws", "")
	for _, l := range traits.Laws[1:] {
		switch {
		case l.Name == "":
		case l.Vector != nil:
			laws.add("of vectors", l.inPassing())
		case l.Number.OnlyAsLimit:
			laws.add("as a limit only", l.inPassing())
		default:
			laws.add("of numbers", l.inPassing())
		}
	}
	table := newTable("functions", "")
	for _, f := range functions[float64]() {
		switch {
		case f.Name == "":
		case f.Topic == Kernels:
			kernels.add(code(f.Usage()), f.Manual)
		case f.OfNumber != nil && f.Manual == "":
			table.add(string(f.Topic), code(f.Name))
		default:
			table.add(string(f.Topic), f.inPassing())
		}
	}
	for _, f := range folds {
		if f.Name != "" {
			table.add("of a loop", Signature{Name: f.Name, Manual: f.Manual}.inPassing())
		}
	}
	for _, d := range derivatives {
		table.add("derivatives", Signature{Name: d.Name, Parameters: of(Matrix, "EXPRESSION", "x"), Manual: d.Manual}.inPassing())
	}
	return map[string]string{"domains": domains.String(), "classes": classes.String(), "laws": laws.String(), "functions": table.String(), "kernels": kernels.String()}
}

func code(text string) string { return "`" + text + "`" }

// inPassing is the entry of a built-in in a row of several.
func (s Signature) inPassing() string {
	if s.Manual == "" {
		return code(s.Usage())
	}
	return code(s.Usage()) + " (" + s.Manual + ")"
}

func (c *ClassTraits) optionsInPassing() (text string) {
	for i, option := range c.Options {
		text += []string{"; options ", ", "}[min(i, 1)] + code(option.Usage())
	}
	return text
}

// A table has a row for each heading, in the order in which they first came.
type table struct {
	head     string
	headings []string
	rows     map[string][]string
}

func newTable(left, right string) *table {
	return &table{head: "| " + left + " | " + right + " |\n|---|---|\n", rows: map[string][]string{}}
}

func (t *table) add(heading, entry string) {
	if t.rows[heading] == nil {
		t.headings = append(t.headings, heading)
	}
	t.rows[heading] = append(t.rows[heading], entry)
}

func (t *table) String() string {
	text := t.head
	for _, heading := range t.headings {
		text += "| " + heading + " | " + strings.Join(t.rows[heading], ", ") + " |\n"
	}
	return text
}
