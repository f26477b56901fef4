package appendixb

import (
	"math"
	"testing"

	"github.com/lemmacheck/lemmacheck/numerics"
	"github.com/lemmacheck/lemmacheck/theorems/m22/models"
)

// A factor that grew or fell like a power would change the rate that it straightens.
func TestTransientsTendToPositiveConstants(t *testing.T) {
	for _, domain := range []numerics.Domain{numerics.Sphere, numerics.Hypercube} {
		for ell := 1; ell <= 3; ell++ {
			q := proofSequence{
				Regime: models.Regime{Domain: domain, Ell: ell, Psi: 0.7}, delta: 0.5, lambda: 0.3,
				muLow: 4, muLevel: 0.5, muHigh: 1, energyLevel: 1, energyHigh: 2, noise: 0.5, heavyTop: domain == numerics.Hypercube,
			}
			for name, factor := range map[string]func(d int) float64{
				"samples": q.overSamples, "L": q.squaredEdgeOfL, "slope of L": q.slopeOfEdgeOfL, "top": q.transientOfTop, "T41": q.transientOfT41,
				"norm":  func(d int) float64 { return q.momentOfNorm(d, numerics.OnlyDegree(ell, 1), 2) },
				"spike": func(d int) float64 { return q.SpikeTransient(numerics.ExponentialKernel(1), ell-1, d) },
			} {
				if near, far := factor(1e7), factor(1e9); !(far > 0 && math.Abs(near/far-1) < 0.01) {
					t.Errorf("%v, ℓ = %d: the factor of %s goes from %v to %v", domain, ell, name, near, far)
				}
			}
		}
	}
}
