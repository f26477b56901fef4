// Lemmacheck checks mathematical claims numerically, and looks for counterexamples.
package main

import (
	"github.com/lemmacheck/lemmacheck/internal/command"
	"github.com/lemmacheck/lemmacheck/internal/figures"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems"
)

func main() {
	catalogue := oracles.Catalogue{Sources: theorems.Sources(), Claims: theorems.Catalogue()}
	command.Program{Name: "lemmacheck", Catalogue: catalogue, Figures: figures.OfCatalogue{}}.Main()
}
