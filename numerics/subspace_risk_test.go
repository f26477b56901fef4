package numerics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// The reference fits ridge regression on explicit features, one basis function of the target at a time.
func TestSubspaceErrorsMatchExplicitFeatures(t *testing.T) {
	const n, d, top = 9, 5, 4
	rng := rand.New(rand.NewPCG(5, 6))
	for _, a := range []numerics.Domain{numerics.Sphere, numerics.Hypercube} {
		model, x := quarticModel(a, d), a.Design(rng, n, d)
		mu := model.Kernel.Mu(a, d)
		inverse := numerics.InversePD(numerics.ShiftDiagonal(model.Kernel.Matrix(a, x), model.Lambda))
		var blocks []models.FeatureBlock
		total := 0.0
		for k := range top + 1 {
			var smoother mat.Dense
			smoother.Mul(a.FeatureMatrix(k, x).T(), inverse)
			smoother.Scale(mu[k]/a.Dim(d, k), &smoother)
			bias, variance := 0.0, model.Noise*math.Pow(mat.Norm(&smoother, 2), 2)
			for j, energy := range model.Energy {
				var miss mat.Dense
				miss.Mul(&smoother, a.FeatureMatrix(j, x))
				for s := 0; j == k && s < int(a.Dim(d, k)); s++ {
					miss.Set(s, s, miss.At(s, s)-1)
				}
				bias += energy / a.Dim(d, j) * math.Pow(mat.Norm(&miss, 2), 2)
			}
			v := numerics.Degrees{From: k, To: k}
			got := []float64{model.BiasOn(v)(x), model.VarianceOn(v)(x)}
			if diff := cmp.Diff([]float64{bias, variance}, got, cmpopts.EquateApprox(0, 1e-12)); diff != "" {
				t.Errorf("%v, degree %d: bias and variance:\n%s", a, k, diff)
			}
			total += bias + variance
			blocks = append(blocks, models.FeatureBlock{Gram: a.GegenbauerMatrix(x, k), Dim: a.Dim(d, k), Mu: mu[k], Energy: numerics.AtDegree(model.Energy, k)})
		}
		got := []float64{model.Regression().TestError(x), models.BlockTestError(blocks, model.Noise, model.Lambda)}
		if diff := cmp.Diff([]float64{total, total}, got, cmpopts.EquateApprox(1e-12, 0)); diff != "" {
			t.Errorf("%v: test error from the kernel and from blocks:\n%s", a, diff)
		}
	}
}

func TestSwapTraceIsTheTraceOnTheFeatures(t *testing.T) {
	const d = 5
	for _, a := range []numerics.Domain{numerics.Sphere, numerics.Hypercube} {
		rule := a.Cubature(d, 8)
		for k := range 5 {
			for pairs := range 3 {
				mean := rule.Mean(func(x []float64) float64 {
					cosine := 1 - math.Pow(floats.Distance(x[:pairs], x[pairs:2*pairs], 2), 2)/d
					return a.Dim(d, k) * a.Gegenbauer(d, k, cosine)
				})
				if got := a.SwapTrace(d, k, pairs); math.Abs(got-mean) > 1e-10 {
					t.Errorf("%v, degree %d, %d pairs: %v, and by cubature %v", a, k, pairs, got, mean)
				}
			}
		}
	}
}
