package calculus

import (
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/arith"
)

// A Projection moves points onto equalities by the method of Gauss and Newton. It keeps its Jacobian while that serves.
type Projection struct{ inverse arith.Matrix[float64] }

// Move changes z until the residuals, which it evaluates last at z, vanish. It is out of reach if they do not.
func (p *Projection) Move(z []float64, residuals func([]float64) []float64) {
	const mostSteps, h, accuracy = 30, 1e-7, 1e-14
	r, before := slices.Clone(residuals(z)), 0.0
	for range mostSteps {
		size, scale := floats.Norm(r, 2), 1+floats.Norm(z, 2)
		if p.inverse.Cols != len(r) || size > before/8 && before > 0 {
			jacobian := arith.NewMatrix[float64](len(z), len(r))
			for j, x := range z {
				z[j] = x + h*scale
				floats.ScaleTo(jacobian.Row(j), 1/(h*scale), floats.SubTo(jacobian.Row(j), residuals(z), r))
				z[j] = x
			}
			p.inverse = arith.Float64.PseudoInverseOfRank(jacobian.Transpose(), func(values []float64) int {
				return len(slices.DeleteFunc(slices.Clone(values), func(x float64) bool { return x <= 10*h*values[0] }))
			})
		}
		step := arith.Float64.Times(p.inverse, arith.Column(r)).Data
		floats.Sub(z, step)
		r, before = slices.Clone(residuals(z)), size
		if floats.Norm(step, 2) <= accuracy*scale {
			// What no step can remove is left of equalities that contradict one another.
			arith.Reach(floats.Norm(r, 2)*floats.Norm(p.inverse.Data, 2) <= 1e3*accuracy*scale && (size == 0 || floats.Norm(p.inverse.Data, 2) > 0), arith.NoConvergence)
			return
		}
	}
	arith.Reach(false, arith.NoConvergence)
}
