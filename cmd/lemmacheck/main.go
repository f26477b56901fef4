// Lemmacheck checks mathematical claims numerically, and looks for counterexamples.
package main

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/alecthomas/kong"

	"github.com/lemmacheck/lemmacheck/internal/output"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/internal/selector"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems"
)

type listCommand struct {
	Selectors []string `arg:"" optional:""`
	JSON      string   `name:"json"`
}

func (c listCommand) Run() error {
	claims, err := selector.Select(theorems.Catalogue(), c.Selectors)
	for _, claim := range claims {
		fmt.Printf("%-44s %-12s %-8s %s\n", claim.ID, claim.Check.Kind(), claim.Expected(), claim.Title)
	}
	if err != nil {
		return err
	}
	return output.File{Flag: "--json", Path: c.JSON}.Write(func(w io.Writer) error {
		return report.Encode(w, report.NewListing(report.Request{Seed: 1, Effort: 1}, claims))
	})
}

type checkCommand struct {
	Selectors              []string `arg:"" optional:""`
	Seed                   string   `default:"1"`
	Effort                 float64  `default:"1"`
	Set                    map[string]string
	Fresh, Strict, Verbose bool
	Jobs                   int
	JSON                   string `name:"json"`
}

func (c checkCommand) Run() error {
	seed, err := oracles.ParseSeed(c.Seed)
	if err != nil {
		return err
	}
	request := report.Request{Seed: seed, Effort: c.Effort, Set: c.Set, Fresh: c.Fresh, Strict: c.Strict, Selection: c.Selectors}
	claims, err := selector.Select(theorems.Catalogue(), c.Selectors)
	if err != nil {
		return err
	}
	if err := oracles.CheckPins(claims, request.Settings()); err != nil {
		return err
	}
	plans := make([]*oracles.Plan, len(claims))
	for i, claim := range claims {
		if plans[i], err = oracles.NewPlan(claim, request.Settings()); err != nil {
			return err
		}
	}
	results := make([]oracles.Result, len(claims))
	_, err = oracles.Runner{Jobs: c.Jobs, Reduced: func(i int, r oracles.Result) error {
		if c.Strict {
			r.Expected = oracles.Holds
		}
		results[i] = r
		fmt.Printf("%-12s %-44s %5.2fs %s\n", r.Verdict, r.ID, r.Seconds, r.ResolutionInWords())
		if !r.AsExpected() {
			fmt.Println("UNEXPECTED: expected", r.Expected)
		}
		if c.Verbose || !r.AsExpected() {
			fmt.Println(r)
		}
		return nil
	}}.Run(context.Background(), plans)
	if err != nil {
		return err
	}
	r := report.New(request, results)
	if err := (output.File{Flag: "--json", Path: c.JSON}).Write(func(w io.Writer) error { return report.Encode(w, r) }); err != nil {
		return err
	}
	if fmt.Printf("%d claims, %d unexpected\n", len(results), len(r.Unexpected())); len(r.Unexpected()) > 0 {
		os.Exit(1)
	}
	return nil
}

func main() {
	var commands struct {
		List  listCommand  `cmd:""`
		Check checkCommand `cmd:""`
	}
	if err := kong.Parse(&commands).Run(); err != nil {
		fmt.Fprintln(os.Stderr, "lemmacheck:", err)
		os.Exit(2)
	}
}
