package main

import (
	"encoding/json"

	"github.com/lemmacheck/lemmacheck/oracles"
)

// A finding is a claim that gonum v0.17.0 does not meet. distuv_test.go confirms each by a second route.
type finding struct {
	verdict oracles.Verdict
	what    string
	// stored is a counterexample in JSON, for one that a search of effort 1 can miss.
	stored string
}

func (f finding) apply(c *oracles.Claim) {
	if c.Expect, c.Note = f.verdict, f.what; f.stored != "" {
		if err := json.Unmarshal([]byte(f.stored), &c.Stored); err != nil {
			panic(err)
		}
	}
}

const (
	cancels      = "It subtracts from 1, and so loses its digits in the upper tail."
	absoluteOnly = "The series for the distribution function is accurate to about 1e-12 in absolute terms, so the tails lose their digits."
	panics       = "It panics for a negative x."
	givesNaN     = "It is NaN for a negative x."
)

var findings = map[string]finding{
	// Wrong values.
	"logistic/LogProb": {oracles.Refuted, "It ignores Mu and S.", ""},
	"chi/CDF-outside":  {oracles.Refuted, "For a negative x it gives the value at −x, and not 0.", ""},
	"chi/Quantile":     {oracles.Refuted, "For a small K, a quantile near zero is off by a quarter.", `{"k": 0.5, "tail": 0.0001, "side": "lower"}`},

	// No value outside the support, where the other laws give 0 or 1.
	"chi-squared/CDF-outside":     {oracles.Error, panics, ""},
	"f/CDF-outside":               {oracles.Error, panics, ""},
	"f/Survival-outside":          {oracles.Error, panics, ""},
	"f/Prob-outside":              {oracles.Error, givesNaN, ""},
	"log-normal/CDF-outside":      {oracles.Error, givesNaN, ""},
	"log-normal/Survival-outside": {oracles.Error, givesNaN, ""},

	// Fewer than six digits in a tail.
	"binomial/Survival":     {oracles.Refuted, cancels, ""},
	"f/Survival":            {oracles.Refuted, cancels, ""},
	"gumbel/Survival":       {oracles.Refuted, cancels, ""},
	"logistic/Survival":     {oracles.Refuted, cancels, ""},
	"log-normal/Survival":   {oracles.Refuted, cancels, ""},
	"normal/Survival":       {oracles.Refuted, cancels, ""},
	"poisson/Survival":      {oracles.Refuted, cancels, ""},
	"triangle/Survival":     {oracles.Refuted, cancels, `{"a": 0, "length": 1, "position of the mode": 0.01, "z": 4}`},
	"f/Quantile":            {oracles.Refuted, cancels, `{"d1": 19, "d2": 1, "tail": 1e-6, "side": "upper"}`},
	"noncentral-t/Prob":     {oracles.Refuted, absoluteOnly, `{"nu": 2, "mu": -5, "z": 4}`},
	"noncentral-t/LogProb":  {oracles.Refuted, absoluteOnly, `{"nu": 5, "mu": -4, "z": 3}`},
	"noncentral-t/CDF":      {oracles.Refuted, absoluteOnly, `{"nu": 14, "mu": 0, "z": -4}`},
	"noncentral-t/Quantile": {oracles.Refuted, absoluteOnly, `{"nu": 1, "mu": -1, "tail": 1e-6, "side": "lower"}`},
}
