// Distuv audits every distribution of gonum's stat/distuv. Each is set beside its textbook density: distribution
// functions, quantiles and moments come from that by quadrature, and share no code with gonum.
//
//	go run ./examples/distuv check
//	go run ./examples/distuv check distuv/logistic -v
package main

import (
	"strings"

	"github.com/lemmacheck/lemmacheck/cli"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func claims() []oracles.Claim {
	all := []oracles.Claim{stableSampler}
	for _, l := range laws {
		all = append(all, l.claims()...)
	}
	for i := range all {
		if found, known := findings[strings.TrimPrefix(all[i].ID, "distuv/")]; known {
			found.apply(&all[i])
		}
	}
	return all
}

func main() {
	cli.Main("distuv", oracles.Catalogue{
		Sources: []oracles.Source{{ID: "distuv", Title: "gonum's univariate distributions", Citation: "gonum.org/v1/gonum/stat/distuv v0.17.0"}},
		Claims:  claims(),
	})
}
