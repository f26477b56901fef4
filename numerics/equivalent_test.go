package numerics_test

import (
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lemmacheck/lemmacheck/numerics"
)

func quarticModel(a numerics.Domain, d int) numerics.RidgeModel {
	return numerics.RidgeModel{
		Domain: a, D: d, Kernel: numerics.GegenbauerKernel(1, 1, 1, 0.3, 0.1),
		Energy: []float64{0.5, 0.5, 1, 0.3}, Noise: 0.25, Lambda: 0.1,
	}
}

func TestEquivalentMatchesASimulation(t *testing.T) {
	const n, d, designs = 200, 24, 4
	rng := rand.New(rand.NewPCG(3, 4))
	for _, a := range []numerics.Domain{numerics.Sphere, numerics.Hypercube} {
		model := quarticModel(a, d)
		regression, mean := model.Regression(), make([]float64, 3)
		for range designs {
			x := a.Design(rng, n, d)
			train, norm := regression.Fit(x)
			mean[0] += regression.TestError(x) / designs
			mean[1] += train / designs
			mean[2] += norm / designs
		}
		e := model.Equivalent(n)
		if diff := cmp.Diff(mean, []float64{e.Test, e.Train, e.Norm}, cmpopts.EquateApprox(0.02, 0)); diff != "" {
			t.Errorf("%v: test error, training error and norm (-simulated +equivalent):\n%s", a, diff)
		}
	}
}

func TestEquivalentReachesMarchenkoPasturAtHugeDimension(t *testing.T) {
	const d, psi, zeta = 1e15, 1.5, 0.5
	law := numerics.MarchenkoPastur{Psi: psi}
	for _, a := range []numerics.Domain{numerics.Sphere, numerics.Hypercube} {
		e := quarticModel(a, d).Equivalent(psi * a.Dim(d, 2))
		want := [][]float64{{0, 0, law.Bias(zeta) + 0.3*law.Variance(zeta), 0.3, 0}, {0, 0, 0.25 * law.Variance(zeta), 0, 0}}
		if diff := cmp.Diff(want, [][]float64{e.Bias, e.Variance}, cmpopts.EquateApprox(0, 1e-13)); diff != "" {
			t.Errorf("%v: bias and variance by degree:\n%s", a, diff)
		}
	}
}
