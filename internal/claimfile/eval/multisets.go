package eval

import (
	"math"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/law"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/quadrature"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// eachMultiset fills x with each outcome of its independent entries, in ascending order, and gives the mass of all its orders.
func eachMultiset[T any](al *arith.Algebra[T], atoms, masses, x []T, visit func(mass T)) {
	var from func(atom int, rest []T, mass T)
	from = func(atom int, rest []T, mass T) {
		if atom == len(atoms)-1 {
			machine.Fill(rest, atoms[atom])
			visit(al.Mul(mass, al.WholePower(masses[atom], len(rest))))
			return
		}
		for count := 0; ; count++ {
			if from(atom+1, rest[count:], mass); count == len(rest) {
				return
			}
			rest[count], mass = atoms[atom], al.Quo(al.Mul(al.Mul(mass, masses[atom]), al.Int(len(rest)-count)), al.Int(count+1))
		}
	}
	from(0, x, al.One)
}

// overMultisets is the mean of what follows a step whose order does not matter.
func overMultisets(f *Frame[float64], step *tree.Step, d law.Distribution, x arith.Matrix[float64], rest func(*Frame[float64]) quadrature.Sample) (mean quadrature.Sample) {
	before, trace, total := f.Arena.Mark(), f.trace, 0.0
	eachMultiset(f.Algebra, d.Points, d.Masses, x.Data, func(mass float64) {
		arith.Reach(f.nodes < tree.MaxIterations, arith.Imprecise)
		f.Arena.Release(before)
		f.trace, f.Turns = trace, 0
		f.set(step, x)
		s := rest(f)
		mean = quadrature.Sample{Value: mean.Value + mass*s.Value, Error: mean.Error + mass*s.Error, Trace: s.Trace}
		total += mass
	})
	arith.Reach(math.Abs(total-1) < roundingOfIntegrand, arith.Overflow)
	mean.Value = quadrature.Finite(mean.Value)
	return mean
}
