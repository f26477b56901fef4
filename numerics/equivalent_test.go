package numerics_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
	"gonum.org/v1/gonum/stat"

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

// At this size the plain equivalent is 1% to 5% below the training error of explicit regressions.
func TestRefinedIsCloserToASimulation(t *testing.T) {
	const n, d, designs = 100, 14, 400
	rng := rand.New(rand.NewPCG(5, 6))
	for _, a := range []numerics.Domain{numerics.Sphere, numerics.Hypercube} {
		model := quarticModel(a, d)
		regression, mean := model.Regression(), make([]float64, 3)
		for range designs {
			x := a.DistinctDesign(rng, n, d)
			train, norm := regression.Fit(x)
			floats.AddScaled(mean, 1.0/designs, []float64{regression.TestError(x), train, norm})
		}
		e := model.Refined(n)
		if diff := cmp.Diff(mean, []float64{e.Test, e.Train, e.Norm}, cmpopts.EquateApprox(0.005, 0)); diff != "" {
			t.Errorf("%v: test error, training error and norm (-simulated +refined):\n%s", a, diff)
		}
		if plain := model.Equivalent(n).Train; math.Abs(plain/mean[1]-1) < 0.01 {
			t.Errorf("%v: the plain equivalent %v is already close to %v, so this tests nothing", a, plain, mean[1])
		}
	}
}

func TestPairScatterCarriesMostOfTheVariance(t *testing.T) {
	const n, d, designs = 100, 14, 200
	rng := rand.New(rand.NewPCG(9, 10))
	for _, a := range []numerics.Domain{numerics.Sphere, numerics.Hypercube} {
		model := quarticModel(a, d)
		regression, scatter := model.Regression(), model.PairScatter(n, testErrorOf)
		var plain, controlled []float64
		for range designs {
			x := a.DistinctDesign(rng, n, d)
			risk := regression.TestError(x)
			plain, controlled = append(plain, risk), append(controlled, risk-scatter(x))
		}
		if before, after := stat.Variance(plain, nil), stat.Variance(controlled, nil); after > before/3 {
			t.Errorf("%v: the variance goes from %v only to %v", a, before, after)
		}
	}
}

func testErrorOf(e numerics.RidgeErrors) float64 { return e.Test }

// The mean over one pair is taken through every other corner, and through a cubature of the sphere.
func TestPairScatterIsCentred(t *testing.T) {
	for a, d := range map[numerics.Domain]int{numerics.Sphere: 3, numerics.Hypercube: 7} {
		scatter, first := quarticModel(a, d).PairScatter(10, testErrorOf), slices.Repeat([]float64{1}, d)
		withFirst := func(x []float64) float64 {
			if slices.Equal(x, first) {
				return 0
			}
			return scatter(mat.NewDense(2, d, slices.Concat(first, x)))
		}
		rule := a.Cubature(d, 12)
		if mean, size := rule.Mean(withFirst), rule.Mean(func(x []float64) float64 { return math.Abs(withFirst(x)) }); !(math.Abs(mean) < 1e-9*size) {
			t.Errorf("%v: the mean is %v, beside a mean size of %v", a, mean, size)
		}
	}
}

func TestDistinctDesignCanTakeEveryCorner(t *testing.T) {
	x := numerics.Hypercube.DistinctDesign(rand.New(rand.NewPCG(7, 8)), 16, 4)
	if gram := numerics.Product(x.T(), x); !mat.Equal(gram, numerics.Scaled(16, numerics.Eye(4))) {
		t.Errorf("the corners are not all there: XᵀX = %v", mat.Formatted(gram))
	}
}
