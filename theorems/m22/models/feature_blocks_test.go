package models

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
)

func TestGaussianGramHasWishartMoments(t *testing.T) {
	const n, draws = 6, 4000
	rng := rand.New(rand.NewPCG(7, 8))
	for _, p := range []float64{3, 6, 50} {
		moments := make([]float64, 2)
		for range draws {
			gram := GaussianGram(rng, n, p)
			moments[0] += mat.Trace(gram) / n / draws
			moments[1] += numerics.TraceProduct(gram, gram) / n / draws
		}
		if diff := cmp.Diff([]float64{1, 1 + (n+1)/p}, moments, cmpopts.EquateApprox(0.04, 0)); diff != "" {
			t.Errorf("p = %g: E Tr G/n and E Tr G²/n:\n%s", p, diff)
		}
	}
}
