// Lemmacheck checks mathematical claims numerically, and looks for counterexamples.
package main

import (
	"github.com/lemmacheck/lemmacheck"
	"github.com/lemmacheck/lemmacheck/internal/command"
	"github.com/lemmacheck/lemmacheck/internal/figures"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems"
	"github.com/lemmacheck/lemmacheck/theorems/m22"
)

func main() {
	report.Sources = lemmacheck.Sources
	catalogue := oracles.Catalogue{Sources: theorems.Sources(), Claims: append(theorems.Catalogue(), m22.BoundSolverClaim())}
	command.Program{Name: "lemmacheck", Catalogue: catalogue, Figures: figures.OfCatalogue{}}.Main()
}
