package command

import (
	"cmp"
	"errors"
	"os"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/latex"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/manuscript"
	"github.com/lemmacheck/lemmacheck/internal/printable"
	"github.com/lemmacheck/lemmacheck/internal/report"
)

// survey returns the displays of the manuscripts among some selectors, and those of them that have no marks.
func survey(selectors []string) (displays []report.Display, unmarked []string, err error) {
	for i, path := range selectors {
		if !manuscript.Is(path) || slices.Contains(selectors[:i], path) {
			continue
		}
		file, err := os.Open(path)
		if err != nil {
			return nil, nil, printable.Error(err)
		}
		document, err := manuscript.Read(path, file)
		if err := errors.Join(err, file.Close()); err != nil {
			return nil, nil, err
		}
		if !document.HasMarks() {
			unmarked = append(unmarked, path)
		}
		for _, need := range latex.Survey(document) {
			display := report.Display{
				File: cmp.Or(need.At.File, path), Line: need.At.Line, Labels: need.Labels, Text: need.Text,
				Steps: need.Steps, Marked: need.Marked, Claim: need.Claim, Declare: need.Symbols,
			}
			if need.Unreadable != nil {
				display.Unreadable = need.Unreadable.Message
			}
			displays = append(displays, display)
		}
	}
	return displays, unmarked, nil
}
