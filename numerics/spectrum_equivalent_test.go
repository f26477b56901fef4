package numerics

import (
	"math"
	"slices"
	"testing"
)

// For isotropic features the equivalent is the closed form B + σ²V of the Marchenko–Pastur law.
func TestSpectrumTestErrorOfAFlatSpectrum(t *testing.T) {
	const p, zeta, noise = 40, 0.3, 0.5
	flat := slices.Repeat([]float64{1.0 / p}, p)
	for _, psi := range []float64{0.25, 1, 3} {
		law := MarchenkoPastur{Psi: psi}
		got, want := SpectrumTestError(psi*p, zeta, noise, flat, flat), law.Bias(zeta)+noise*law.Variance(zeta)
		if math.Abs(got-want) > 1e-12 {
			t.Errorf("ψ = %g: got %g, want %g", psi, got, want)
		}
	}
}
