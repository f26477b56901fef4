package digits

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestSidesThatDifferNeverPrintAlike(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		a := rng.NormFloat64() * math.Pow10(rng.IntN(60)-30)
		if rng.IntN(4) == 0 {
			a = math.Pow10(rng.IntN(40) - 20)
		}
		b := a * (1 + rng.NormFloat64()*math.Pow10(-rng.IntN(18)))
		if a == b {
			b = math.Nextafter(a, 0)
		}
		if count := Apart([]float64{7, a}, []float64{7, b}); Format(a, count) == Format(b, count) {
			t.Fatalf("%v and %v both print as %s", a, b, Format(a, count))
		}
	}
}

func TestPlainlyDifferentSidesKeepTheUsualDigits(t *testing.T) {
	for _, right := range []float64{1, 2, 0, -1, math.Inf(1)} {
		if got := Apart([]float64{1}, []float64{right}); got != Usual {
			t.Errorf("1 beside %g takes %d digits", right, got)
		}
	}
}
