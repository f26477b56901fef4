package command

import (
	"io"
	"os"

	"github.com/lemmacheck/lemmacheck/internal/audit"
	"github.com/lemmacheck/lemmacheck/internal/output"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

type listCommand struct {
	Selectors []string `arg:"" optional:"" name:"selector" help:"${selectors}"`
	JSON      string   `name:"json" placeholder:"FILE" help:"Write the list as JSON; - is standard output."`
}

func (c listCommand) Run(p program) error {
	request, claims, err := p.selectClaims(c.Selectors)
	if err != nil {
		return err
	}
	file := output.File{Flag: "--json", Path: c.JSON}
	out, err := p.prepare([]output.File{file}, request)
	if err != nil {
		return err
	}
	if err := file.Write(func(w io.Writer) error { return report.Encode(w, report.NewListing(request, claims)) }); err != nil {
		return err
	}
	if !file.IsStdout() {
		out.List(claims)
	}
	return nil
}

type showCommand struct {
	Selectors []string `arg:"" name:"id" help:"An id, a numbered equation (eq-39) or a claim file."`
}

func (c showCommand) Run(p program) error {
	_, claims, err := p.selectClaims(c.Selectors)
	if err == nil {
		p.stdout.Show(p.Catalogue, claims)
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
