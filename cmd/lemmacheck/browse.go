package main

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

func (c listCommand) Run(t terminal) error {
	request, claims, err := selectClaims(c.Selectors)
	if err != nil {
		return err
	}
	file := output.File{Flag: "--json", Path: c.JSON}
	out, err := t.prepare([]output.File{file}, request)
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
	Selectors []string `arg:"" name:"id" help:"An id (m22/lemma-11), a numbered equation (m22/eq-39) or a claim file."`
}

func (c showCommand) Run(t terminal) error {
	_, claims, err := selectClaims(c.Selectors)
	if err == nil {
		t.stdout.Show(claims)
	}
	return err
}

func selectClaims(selectors []string) (report.Request, []oracles.Claim, error) {
	request := report.Request{Seed: 1, Effort: 1}
	if err := audit.Select(&request, selectors, os.Stdin); err != nil {
		return request, nil, err
	}
	claims, err := audit.Claims(request)
	return request, claims, err
}
