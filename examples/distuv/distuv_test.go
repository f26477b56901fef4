package main

import (
	"go/ast"
	"go/build"
	"go/parser"
	"go/token"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"

	"github.com/lemmacheck/lemmacheck/oracles"
)

func TestAudit(t *testing.T) { oracles.Test(t, claims()...) }

// The true values come from confirm.py, which uses mpmath. Those outside the support are 0 or 1 by definition.
func TestEachFindingByASecondRoute(t *testing.T) {
	confirmations := map[string]struct {
		method   func(float64) float64
		at, want float64
	}{
		"logistic/LogProb":            {distuv.Logistic{S: 2}.LogProb, 0, -2.07944154168},
		"chi/CDF-outside":             {distuv.Chi{K: 1}.CDF, -0.5, 0},
		"chi/Quantile":                {distuv.Chi{K: 0.5}.Quantile, 1e-4, 1.16186900235e-8},
		"chi-squared/CDF-outside":     {distuv.ChiSquared{K: 1}.CDF, -0.5, 0},
		"f/CDF-outside":               {distuv.F{D1: 1, D2: 1}.CDF, -0.5, 0},
		"f/Survival-outside":          {distuv.F{D1: 1, D2: 1}.Survival, -0.5, 1},
		"f/Prob-outside":              {distuv.F{D1: 1, D2: 1}.Prob, -0.5, 0},
		"log-normal/CDF-outside":      {distuv.LogNormal{Sigma: 1}.CDF, -0.5, 0},
		"log-normal/Survival-outside": {distuv.LogNormal{Sigma: 1}.Survival, -0.5, 1},
		"binomial/Survival":           {distuv.Binomial{N: 6, P: 0.001}.Survival, 5, 1e-18},
		"f/Survival":                  {distuv.F{D1: 1, D2: 43}.Survival, 200, 8.95270369624e-18},
		"gumbel/Survival":             {distuv.GumbelRight{Beta: 1}.Survival, 40, 4.24835425529e-18},
		"logistic/Survival":           {distuv.Logistic{S: 1}.Survival, 40, 4.24835425529e-18},
		"log-normal/Survival":         {distuv.LogNormal{Sigma: 0.5}.Survival, 100, 1.62546210502e-20},
		"normal/Survival":             {distuv.UnitNormal.Survival, 10, 7.61985302416e-24},
		"poisson/Survival":            {distuv.Poisson{Lambda: 1}.Survival, 20, 7.54262507721e-21},
		"triangle/Survival":           {distuv.NewTriangle(0, 1, 0.5, nil).Survival, 0.9999999, 1.99999999789e-14},
		"f/Quantile":                  {distuv.F{D1: 19, D2: 1}.Quantile, 0.999999, 620092644567},
		"noncentral-t/Prob":           {distuv.NoncentralT{Nu: 2, Mu: -5}.Prob, 22, 3.63051342332e-12},
		"noncentral-t/LogProb":        {distuv.NoncentralT{Nu: 5, Mu: -4}.LogProb, 6, -21.5527636047},
		"noncentral-t/CDF":            {distuv.NoncentralT{Nu: 14}.CDF, -27, 8.90599849149e-14},
		"noncentral-t/Quantile":       {distuv.NoncentralT{Nu: 1, Mu: -1}.Quantile, 1e-6, -864360.68846},
	}
	for id, found := range findings {
		c, confirmed := confirmations[id]
		if !confirmed {
			t.Fatalf("%s has no confirmation", id)
		}
		got := math.NaN()
		func() {
			defer func() { _ = recover() }() // a panic leaves NaN
			got = c.method(c.at)
		}()
		if math.Abs(got-c.want) <= accuracy*math.Abs(c.want) || math.IsNaN(got) != (found.verdict == oracles.Error) {
			t.Errorf("%s(%g) is %g, and the true value %g: that does not confirm the verdict %q", id, c.at, got, c.want, found.verdict)
		}
		t.Logf("%s(%g) is %g, and should be %g", id, c.at, got, c.want)
	}
}

func TestEveryDistributionIsAudited(t *testing.T) {
	pkg, err := build.Import("gonum.org/v1/gonum/stat/distuv", ".", 0)
	if err != nil {
		t.Fatal(err)
	}
	audited, distributions := claims(), 0
	for _, name := range pkg.GoFiles {
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(pkg.Dir, name), nil, 0)
		if err != nil {
			t.Fatal(err)
		}
		for _, declaration := range file.Decls {
			// Every distribution has a mean, and nothing else does.
			if f, ok := declaration.(*ast.FuncDecl); ok && f.Recv != nil && f.Name.Name == "Mean" {
				receiver := f.Recv.List[0].Type.(*ast.Ident).Name
				if distributions++; !slices.ContainsFunc(audited, func(c oracles.Claim) bool { return strings.HasPrefix(c.Title, receiver+".") }) {
					t.Errorf("%s has no claim", receiver)
				}
			}
		}
	}
	if distributions != len(laws) {
		t.Errorf("gonum has %d distributions, and the audit %d", distributions, len(laws))
	}
}
