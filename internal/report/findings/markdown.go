package findings

import (
	_ "embed"
	"io"
	"regexp"
	"slices"
	"strings"
	"text/template"
	"unicode"

	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
	"github.com/lemmacheck/lemmacheck/oracles"
)

//go:embed findings.md.tmpl
var markdownTemplates string

// WriteMarkdown writes the findings alone, for a review or a CI summary.
func WriteMarkdown(w io.Writer, r report.Report) error { return Of(r).render(w, "findings", r.Command) }

func (f Findings) render(w io.Writer, name string, command func(id string) string) error {
	t, err := template.New("").Funcs(template.FuncMap{
		"findings": func() Findings { return f }, "command": command, "dependents": f.dependents,
		"shown": func(r oracles.Result) view.Result { return view.Of(Readable(r).Judgement) }, "width": func() int { return view.UsualWidth },
		"text": escape, "plain": formula.Plain, "prose": prose, "code": code, "fenced": block, "anchor": anchor, "sentence": Sentence,
		"drawn": func(r oracles.Result) string { return view.Drawn(Readable(r).Drawn) }, "typeset": typeset,
	}).Parse(markdownTemplates)
	if err != nil {
		return err
	}
	return t.ExecuteTemplate(w, name, f)
}

func oneLine(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, s)
}

// escape keeps text from becoming markup. A dollar would start a formula, and an at sign a mention.
func escape(text string) string {
	var out strings.Builder
	for _, r := range oneLine(text) {
		if strings.ContainsRune("\\`*_[]<>&|~#$@", r) {
			out.WriteByte('\\')
		}
		out.WriteRune(r)
	}
	return out.String()
}

// typeset puts formulas in code spans, which read the same rendered or not.
func typeset(text string) string { return formula.Format(text, escape, code) }

func prose(r oracles.Result, text string) string { return typeset(Notation(r.Claim, text)) }

// fence is a run of backticks that text cannot close.
func fence(text string, atLeast int) string {
	for _, run := range regexp.MustCompile("`+").FindAllString(text, -1) {
		atLeast = max(atLeast, len(run)+1)
	}
	return strings.Repeat("`", atLeast)
}

func code(text string) string {
	if !strings.Contains(text, "`") {
		return "`" + oneLine(text) + "`"
	}
	return fence(text, 1) + " " + oneLine(text) + " " + fence(text, 1)
}

func block(language, text string) string {
	var lines []string
	for line := range strings.Lines(strings.TrimSpace(text)) {
		lines = append(lines, strings.TrimRight(oneLine(line), " "))
	}
	return fence(text, 3) + language + "\n" + strings.Join(lines, "\n") + "\n" + fence(text, 3)
}

// anchor is the link to the heading of a claim of the catalogue.
func anchor(id string) string { return "#" + strings.NewReplacer("/", "", ".", "").Replace(id) }

// dependents names the claims that use id, and the main results that it reaches.
func (f Findings) dependents(id string) string {
	direct := f.Graph.UsedBy(id)
	indirect := slices.DeleteFunc(slices.Clone(f.above[id]), func(theorem string) bool { return slices.Contains(direct, theorem) })
	spans := func(ids []string) string {
		for i := range ids {
			ids[i] = code(ids[i])
		}
		return list(ids)
	}
	switch {
	case len(direct) == 0:
		return ""
	case len(indirect) == 0:
		return "Used by " + spans(direct) + "."
	}
	return "Used by " + spans(direct) + ", and so by " + spans(indirect) + "."
}
