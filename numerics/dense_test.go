package numerics_test

import (
	"errors"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/numerics"
)

// The reference averages over every vertex of the cube, and so needs neither Second nor Cross.
func TestRidgeRegressionAgreesWithEnumeration(t *testing.T) {
	const n, d = 37, 6
	model := numerics.RidgeModel{
		Domain: numerics.Hypercube, D: d, Kernel: numerics.GegenbauerKernel(1, 2, 1, 0.3),
		Energy: []float64{0.5, 0.2, 1, 0.3}, Noise: 0.25, Lambda: 0.1,
	}
	r, x := model.Regression(), numerics.HypercubeDesign(rand.New(rand.NewPCG(1, 1)), n, d)
	cube := mat.NewDense(1<<d, d, nil)
	cube.Apply(func(i, j int, _ float64) float64 { return float64(i>>j&1)*2 - 1 }, cube)
	between := func(a, b *mat.Dense, p []float64) *mat.Dense {
		values := numerics.CrossCosines(a, b)
		values.Apply(func(_, _ int, t float64) float64 { return numerics.Horner(p, t) }, values)
		return values
	}
	kernel := between(x, x, r.Kernel)
	labels := numerics.Plus(between(x, x, r.Target), numerics.Scaled(r.Noise, numerics.Eye(n)))
	var inverse mat.Dense
	if err := inverse.Inverse(numerics.Plus(kernel, numerics.Scaled(r.Ridge, numerics.Eye(n)))); err != nil {
		t.Fatal(err)
	}
	predict := numerics.Product(between(cube, x, r.Kernel), &inverse)
	residual := numerics.Minus(numerics.Eye(n), numerics.Product(kernel, &inverse))
	want := []float64{
		(mat.Trace(between(cube, cube, r.Target)) - 2*numerics.TraceProduct(predict, between(x, cube, r.Target)) +
			mat.Trace(numerics.Product(predict, labels, predict.T()))) / (1 << d),
		mat.Trace(numerics.Product(residual, labels, residual.T())) / n,
		mat.Trace(numerics.Product(&inverse, kernel, &inverse, labels)),
	}
	training, norm := r.Fit(x)
	if diff := cmp.Diff(want, []float64{r.TestError(x), training, norm}, cmpopts.EquateApprox(1e-11, 0)); diff != "" {
		t.Errorf("test error, training error and norm (-want +got):\n%s", diff)
	}
}

func TestInverseAndSolveMultiplyBack(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, 3, 8, 77} {
		a, b := numerics.ShiftDiagonal(numerics.Cosines(numerics.SphereDesign(rng, n, 5)), 0.1), numerics.SphereDesign(rng, n, 4)
		if !mat.EqualApprox(numerics.Product(a, numerics.InversePD(a)), numerics.Eye(n), 1e-12) {
			t.Errorf("n=%d: A·InversePD(A) is not I", n)
		}
		if !mat.EqualApprox(numerics.Product(a, numerics.SolvePD(a, b)), b, 1e-12) {
			t.Errorf("n=%d: A·SolvePD(A, B) is not B", n)
		}
	}
}

func TestOperatorNormsAgreeWithTheSVD(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 3))
	for _, shape := range [][2]int{{1, 1}, {2, 7}, {40, 3}, {60, 50}} {
		x := numerics.SphereDesign(rng, shape[0], shape[1])
		var svd mat.SVD
		if !svd.Factorize(x, mat.SVDNone) {
			t.Fatal("no SVD")
		}
		largest := svd.Values(nil)[0]
		for _, scale := range []float64{1, 0, 1e-250, 1e250} {
			if got := numerics.OperatorNorm(numerics.Scaled(scale, x)); !(math.Abs(got-scale*largest) <= 1e-14*scale*largest) {
				t.Errorf("%v times %g: OperatorNorm is %g, want %g", shape, scale, got, scale*largest)
			}
		}
		want := largest * largest / float64(shape[1])
		if got := numerics.LanczosNorm(numerics.PolynomialGram(x, []float64{0, -1})); !(math.Abs(got-want) <= 1e-6*want) {
			t.Errorf("%v: LanczosNorm is %g, want %g", shape, got, want)
		}
	}
}

func TestFailuresPanicWithTheirCause(t *testing.T) {
	notFinite := mat.NewSymDense(2, []float64{1, math.NaN(), math.NaN(), 1})
	repeated := mat.NewDense(3, 3, []float64{1, 1, -1, 1, -1, 1, 1, 1, -1})
	for name, c := range map[string]struct {
		call func()
		want error
	}{
		"indefinite":                 {func() { numerics.InversePD(mat.NewSymDense(2, []float64{1, 2, 2, 1})) }, numerics.ErrNotPositiveDefinite},
		"solve with NaN":             {func() { numerics.SolvePD(notFinite, numerics.Eye(2)) }, numerics.ErrNotPositiveDefinite},
		"a repeated point, no ridge": {func() { numerics.RidgeRegression{Kernel: []float64{0.3, 1, 0.7}}.TestError(repeated) }, numerics.ErrNotPositiveDefinite},
		"Lanczos with NaN":           {func() { numerics.LanczosNorm(notFinite) }, numerics.ErrNoSpectrum},
		"norm with NaN":              {func() { numerics.OperatorNorm(mat.DenseCopyOf(notFinite)) }, numerics.ErrNoSpectrum},
	} {
		t.Run(name, func(t *testing.T) {
			defer func() {
				if err, _ := recover().(error); !errors.Is(err, c.want) {
					t.Errorf("recovered %v, want %v", err, c.want)
				}
			}()
			c.call()
		})
	}
}
