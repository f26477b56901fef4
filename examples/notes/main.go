// Notes is a catalogue of two claims, with the whole command line. It uses nothing that another module could not.
package main

import (
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/cli"
	"github.com/lemmacheck/lemmacheck/generators"
	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/oracles"
)

var lemma = oracles.Claim{
	ID:         "notes/lemma",
	Title:      "The trace bounds the largest eigenvalue",
	Where:      "Lemma 1",
	Statement:  `$‖A‖_{\mathrm{op}} ≤ \mathrm{Tr}(A)$.`,
	Hypotheses: []string{`$A ⪰ 0$`},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		a := generators.PositiveSemidefinite(c, "A", c.Int("n", 1, 6))
		return numerics.OperatorNorm(a), mat.Trace(a)
	}),
}

var theorem = oracles.Claim{
	ID:         "notes/theorem",
	Title:      "The trace is submultiplicative",
	Where:      "Theorem 2",
	Statement:  `$\mathrm{Tr}(AB) ≤ \mathrm{Tr}(A) \mathrm{Tr}(B)$.`,
	Hypotheses: []string{`$A, B ⪰ 0$`},
	Uses:       []string{"notes/lemma"},
	Check: oracles.Inequality(func(c *oracles.Case) (left, right float64) {
		n := c.Int("n", 1, 6)
		a, b := generators.PositiveSemidefinite(c, "A", n), generators.PositiveSemidefinite(c, "B", n)
		return mat.Trace(numerics.Product(a, b)), mat.Trace(a) * mat.Trace(b)
	}),
}

func main() {
	cli.Main("notes", oracles.Catalogue{
		Sources: []oracles.Source{{ID: "notes", Title: "Notes on traces", Citation: "An example", MainResults: []string{"notes/theorem"}}},
		Claims:  []oracles.Claim{lemma, theorem},
	})
}
