package numerics_test

import (
	"encoding/json"
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lemmacheck/lemmacheck/numerics"
)

type spectralRow struct {
	Domain      string
	D, K, Flips int
	Psi, Zeta   float64
	Values      []float64
}

func (r spectralRow) domain() numerics.Domain {
	if r.Domain == "hypercube" {
		return numerics.Hypercube
	}
	return numerics.Sphere
}

func TestSpectralReferenceValues(t *testing.T) {
	text, err := os.ReadFile("../fixtures/reference/spectral.json")
	if err != nil {
		t.Fatal(err)
	}
	var tables map[string]struct{ Rows []spectralRow }
	if err := json.Unmarshal(text, &tables); err != nil {
		t.Fatal(err)
	}
	mu := func(h numerics.Kernel) func(spectralRow) []float64 {
		return func(r spectralRow) []float64 { return h.Mu(r.domain(), r.D)[:len(r.Values)] }
	}
	for _, test := range []struct {
		table    string
		relative float64
		compute  func(spectralRow) []float64
	}{
		{"dim", 1e-15, func(r spectralRow) (dims []float64) {
			for k := range r.Values {
				dims = append(dims, r.domain().Dim(r.D, k))
			}
			return dims
		}},
		{"gegenbauer", 1e-11, func(r spectralRow) []float64 {
			return []float64{r.domain().Gegenbauer(r.D, r.K, float64(r.D-2*r.Flips)/float64(r.D))}
		}},
		{"exponential", 1e-14, mu(numerics.ExponentialKernel(1.5))},
		{"relu", 1e-7, mu(numerics.ReLUTangentKernel(0.5))},
		{"marchenko-pastur", 1e-13, func(r spectralRow) []float64 {
			m := numerics.MarchenkoPastur{Psi: r.Psi}
			return []float64{m.Density(r.Psi + 0.5), m.CDF(r.Psi + 0.5), m.Stieltjes(-r.Zeta), m.StieltjesDerivative(-r.Zeta), m.Bias(r.Zeta), m.Variance(r.Zeta)}
		}},
	} {
		if len(tables[test.table].Rows) == 0 {
			t.Errorf("no reference values for %s", test.table)
		}
		for _, row := range tables[test.table].Rows {
			if diff := cmp.Diff(row.Values, test.compute(row), cmpopts.EquateApprox(test.relative, 0)); diff != "" {
				t.Errorf("%s at %+v (-reference +got):\n%s", test.table, row, diff)
			}
		}
	}
}
