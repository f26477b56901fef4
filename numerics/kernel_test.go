package numerics_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/lemmacheck/lemmacheck/numerics"
)

func TestEveryFormOfAKernelAgrees(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	kernels := []numerics.Kernel{
		numerics.TaylorKernel(1, 0, 2, 0.5, 3), numerics.GegenbauerKernel(1, 2, 0, 4, 0.5), numerics.ExponentialKernel(2),
		numerics.GaussianKernel(3), numerics.PolynomialKernel(0.5, 12),
	}
	for _, a := range []numerics.Domain{numerics.Sphere, numerics.Hypercube} {
		for _, d := range []int{1, 2, 3, 8, 200} {
			for _, h := range kernels {
				x := a.Design(rng, 2, d)
				cosine, mu := numerics.Cosines(x).At(0, 1), h.Mu(a, d)
				got := []float64{
					a.Series(d, mu, cosine), numerics.Horner(h.Monomials(a, d), cosine),
					h.Matrix(a, x).At(0, 1), a.SeriesMatrix(x, mu).At(1, 0),
				}
				value := h.At(a, d, cosine)
				if diff := cmp.Diff([]float64{value, value, value, value}, got, cmpopts.EquateApprox(0, 1e-13*h.At(a, d, 1))); diff != "" {
					t.Errorf("%v on the %v, d = %d:\n%s", h, a, d, diff)
				}
			}
		}
	}
}

func TestReLUTangentSeriesKeepsItsEnds(t *testing.T) {
	for _, bias := range []float64{0, 0.3, 2} {
		h := numerics.ReLUTangentKernel(bias)
		for _, cosine := range []float64{-1, -0.6, 0, 0.9, 1} {
			got, want := numerics.Horner(h.MuLimit(), cosine), h.At(numerics.Sphere, 5, cosine)
			if math.Abs(got-want) > 1e-13 {
				t.Errorf("bias %g, t = %g: the series gives %v, the closed form %v", bias, cosine, got, want)
			}
		}
	}
}
