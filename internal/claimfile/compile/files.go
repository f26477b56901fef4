package compile

import (
	"errors"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/latex"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/manuscript"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/external"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Source is the text of a claim file, or the excerpt of a manuscript.
type Source struct{ Name, Text string }

// Files returns the claims of several, or the mistakes of all of them. The code may be nil.
func Files(sources []Source, code *external.Code) ([]oracles.Claim, error) {
	var claims []oracles.Claim
	var errs []error
	for _, source := range sources {
		found, err := FileCalling(source.Name, []byte(source.Text), code)
		claims, errs = append(claims, found...), append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return claims, nil
}

// linesOf parses either kind of source, and reads the LaTeX in it.
func linesOf(name string, text []byte) ([]syntax.Line, *syntax.Report, error) {
	if !manuscript.IsExcerpt(string(text)) {
		lines, report := syntax.Parse(name, text)
		return latex.Read(lines, nil, report), report, nil
	}
	document, err := manuscript.FromExcerpt(name, string(text))
	if err != nil {
		return nil, nil, err
	}
	report := &syntax.Report{File: name}
	if !document.HasMarks() {
		report.Add(syntax.Pos{Line: 1, Column: 1}, "nothing is marked in this manuscript", document.HowToMark()+"; lemmacheck list shows what each display needs")
	}
	return latex.Read(document.Lines(report), document, report), report, nil
}
