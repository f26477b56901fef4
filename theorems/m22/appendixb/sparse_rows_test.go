package appendixb

import (
	"math"
	"testing"
)

// One row has ‖yyᵀ‖ = ‖y‖², whose mean is Tr Σ = scale·B.
func TestEnumeratedRowsHaveTheirCovariance(t *testing.T) {
	for _, sigma := range []covariance{{scale: 1}, {scale: 3, spike: 0.4}} {
		r := sparseRows{1, 3, 0.2, sigma}
		outcomes := r.enumerate()
		total, trace := outcomes.moment(1, func(rowOutcome) float64 { return 1 }), outcomes.moment(1, func(o rowOutcome) float64 { return o.top })
		if diagonal := r.variance(1) + r.variance(2) + r.variance(3); math.Abs(total-1) > 1e-14 || math.Abs(trace-3*sigma.scale) > 1e-13 || math.Abs(diagonal-trace) > 1e-13 {
			t.Errorf("%+v: total probability %v, E‖y‖² = %v and Tr Σ = %v", sigma, total, trace, diagonal)
		}
	}
}
