package command

import (
	"io"
	"os"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/audit"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/manuscript"
	"github.com/lemmacheck/lemmacheck/internal/output"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

type listCommand struct {
	Selectors []string `arg:"" optional:"" name:"selector" help:"${selectors}"`
	JSON      string   `name:"json" placeholder:"FILE" help:"Write the list as JSON; - is standard output."`
}

func (c listCommand) Run(p program) error {
	displays, unmarked, err := survey(c.Selectors)
	if err != nil {
		return err
	}
	// A manuscript with no marks has no claims, and one with mistakes still has its displays.
	request, claims, mistakes := report.Request{Seed: 1, Effort: 1}, []oracles.Claim(nil), error(nil)
	selectors := slices.DeleteFunc(slices.Clone(c.Selectors), func(s string) bool { return slices.Contains(unmarked, s) })
	if len(selectors) > 0 || len(unmarked) == 0 {
		request, claims, mistakes = p.selectClaims(selectors)
	}
	file := output.File{Flag: "--json", Path: c.JSON}
	if mistakes != nil {
		if len(displays) > 0 && !file.IsStdout() {
			p.stdout.Displays(displays)
		}
		return mistakes
	}
	out, err := p.prepare([]output.File{file}, request, unmarked...)
	if err != nil {
		return err
	}
	listing := report.NewListing(request, claims)
	listing.Displays = displays
	if err := file.Write(func(w io.Writer) error { return report.Encode(w, listing) }); err != nil || file.IsStdout() {
		return err
	}
	if len(claims) > 0 {
		out.List(claims)
	}
	if slices.ContainsFunc(c.Selectors, manuscript.Is) {
		out.Displays(displays)
	}
	return nil
}

type showCommand struct {
	Selectors []string `arg:"" name:"id" help:"An id, a numbered equation (eq-39), a claim file or a manuscript."`
}

func (c showCommand) Run(p program) error {
	request, claims, err := p.selectClaims(c.Selectors)
	if err != nil {
		return err
	}
	// The tree of a claim needs the rest of its file.
	request.Selection = nil
	own, err := audit.Claims(oracles.Catalogue{}, request)
	if err == nil {
		p.stdout.Show(oracles.Catalogue{Sources: p.Sources, Claims: slices.Concat(p.Claims, own)}, claims)
	}
	return err
}

func (p program) selectClaims(selectors []string) (report.Request, []oracles.Claim, error) {
	request := report.Request{Seed: 1, Effort: 1}
	if err := audit.Select(p.Catalogue, &request, selectors, os.Stdin); err != nil {
		return request, nil, err
	}
	claims, err := audit.Claims(p.Catalogue, request)
	return request, claims, err
}
