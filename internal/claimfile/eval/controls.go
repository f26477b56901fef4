package eval

import (
	"gonum.org/v1/gonum/floats"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/fast"
)

// A Control adds, to a number each, how far the mean and the variance of a random array are from those of its law in the
// present draw. Both have the mean zero.
type Control func(f *Frame[float64], sums []float64)

// Controls compiles those of the arrays that grow with the size.
func Controls(p *Program[float64]) (controls []Control) {
	for _, step := range p.claim.Steps {
		if step.Action != tree.Sample || step.Needs&tree.Size == 0 || step.Shape.IsScalar() || !builtin.OfNumbers(step.Source) {
			continue
		}
		if l := p.law(step.Source); l.Profile != nil && !l.HeavyTails {
			controls = append(controls, func(f *Frame[float64], sums []float64) {
				// Beyond this kurtosis, the draws that bring the mean of the squares to zero are too rare.
				const mostKurtosis = 12
				r, xs := &f.recipes[step.Slot], f.matrices[step.Slot].Data
				law := l.Profile(r.a, r.b)
				if !(law.SD > 1e-100 && law.SD < 1e100 && law.Kurtosis <= mostKurtosis) {
					return
				}
				if law.Mean != 0 {
					xs = f.Copy(f.matrices[step.Slot]).Data
					floats.AddConst(-law.Mean, xs)
				}
				sums[0] += floats.Sum(xs) / (law.SD * float64(len(xs)))
				if law.Kurtosis > 1 {
					sums[1] += fast.Dot(xs, xs)/(law.SD*law.SD*float64(len(xs))) - 1
				}
			})
		}
	}
	return controls
}
