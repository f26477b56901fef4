// Package page renders a report as one HTML file that needs nothing else.
package page

import (
	"bufio"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"html/template"
	"io"
	"net/url"
	"slices"
	"strings"

	"codeberg.org/go-fonts/latin-modern/lmmath"

	"github.com/lemmacheck/lemmacheck/internal/printable"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/internal/report/chart"
	"github.com/lemmacheck/lemmacheck/internal/report/findings"
	"github.com/lemmacheck/lemmacheck/internal/report/formula"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
	"github.com/lemmacheck/lemmacheck/oracles"
)

var (
	//go:embed *.html
	templates embed.FS
	//go:embed style.css
	style string
	//go:embed search.js
	searchScript string
	//go:embed filter.js
	filterScript string
)

var script = searchScript + filterScript

// A document is what the templates read.
type document struct {
	findings.Findings
	// Proofs are the ids of the claims that have a graph.
	Proofs      []string
	Figures     []chart.Figure
	FigureFault error
}

// An Illustrator draws the figures of some sources from small simulations. If one fails, it returns the others with the error.
type Illustrator interface {
	Sketches(sources []string, seed uint64) ([]chart.Figure, error)
}

// WriteHTML writes the page of a report. It reads nothing else: even the sources' figures come from the report's seed.
// The illustrator may be nil.
func WriteHTML(w io.Writer, r report.Report, illustrator Illustrator) error {
	v := document{Findings: findings.Of(r)}
	v.Proofs = proofs(v.Findings)
	var illustrated []string
	for _, theorem := range v.Theorems() {
		if theorem.Code == "" {
			illustrated = append(illustrated, sourceOf(theorem.Result))
		}
	}
	if illustrator != nil {
		v.Figures, v.FigureFault = illustrator.Sketches(illustrated, r.Seed)
	}
	t, err := template.New("").Funcs(template.FuncMap{
		"page": func() document { return v }, "prose": prose, "typeset": formula.HTML, "source": sourceOf, "tested": findings.Tested, "sentence": findings.Sentence,
		"fragment": fragment, "gallery": galleryOf, "inSymbols": inSymbols, "shown": view.Of, "number": typographic,
		"drawn": view.Drawn, "curve": curve, "fit": fit, "slips": slips, "printable": printable.Line,
	}).ParseFS(templates, "*.html")
	if err != nil {
		return err
	}
	out := bufio.NewWriter(w)
	if err := t.ExecuteTemplate(out, "page.html", v); err != nil {
		return err
	}
	return out.Flush()
}

// prose typesets a title or a hypothesis. That of a claim file stays text.
func prose(r oracles.Result, text string) template.HTML {
	return formula.HTML(findings.Notation(r.Claim, text))
}

// Title names the paper, if the report is the audit of just one from a file.
func (v document) Title() string {
	if files := v.Files(); len(files) == 1 && len(v.Sources) == 0 && files[0].Title != "" {
		return "Numerical check of “" + files[0].Title + "”"
	}
	return "Numerical check of mathematical claims"
}

// SpeaksOfTypicalSizes reports whether some resolution is given in those terms.
func (v document) SpeaksOfTypicalSizes() bool {
	return slices.ContainsFunc(v.Results, func(r oracles.Result) bool { return view.IsScaled(r.Judgement) })
}

// Gravest are the few findings that the first screen names. If none is grave, they are the worst of the rest.
func (v document) Gravest() []findings.Entry {
	const room = 5
	entries := v.Grave()
	if groups := v.Groups(); entries == nil && len(groups) > 0 {
		entries = v.Entries(groups[0])
	}
	return entries[:min(len(entries), room)]
}

func sourceOf(r oracles.Result) string {
	if r.Code != "" {
		return printable.Line(r.File)
	}
	source, _, _ := strings.Cut(r.ID, "/")
	return source
}

// fragment is the link to a claim.
func fragment(id string) template.URL { return template.URL((&url.URL{Fragment: id}).String()) }

// Style includes a mathematical font if there are formulas, since many systems have none.
func (v document) Style() template.CSS {
	if len(v.Sources) == 0 && !slices.ContainsFunc(v.Results, func(r oracles.Result) bool { return r.Reading != nil }) {
		return template.CSS(style)
	}
	return template.CSS(style + `@font-face { font-family: "Report Math"; src: url(data:font/otf;base64,` + base64.StdEncoding.EncodeToString(lmmath.TTF) + ") }")
}

func (document) Script() template.JS { return template.JS(script) }

// Policy lets the page load nothing, and run no script but its own.
func (document) Policy() string {
	digest := sha256.Sum256([]byte(script))
	return "default-src 'none'; style-src 'unsafe-inline'; font-src data:; img-src data:; script-src 'sha256-" + base64.StdEncoding.EncodeToString(digest[:]) + "'"
}

// Origins lists the sources and claim files, for the filter.
func (v document) Origins() []string {
	var origins []string
	for _, r := range v.Results {
		if !slices.Contains(origins, sourceOf(r)) {
			origins = append(origins, sourceOf(r))
		}
	}
	return origins
}
