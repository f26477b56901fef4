package eval

import (
	"math/rand/v2"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/checker"
)

// parameters compiles those of a scalar law, and makes sure that they are possible.
func (p *Program[T]) parameters(source checker.Source) func(*Frame[T]) (exact [2]T, a, b float64) {
	args, valid, ar := each(source.Args, p.number), scalarLaws[source.Name].valid, p.Arithmetic
	return func(f *Frame[T]) (exact [2]T, a, b float64) {
		for i, arg := range args {
			exact[i] = arg(f)
		}
		a, b = ar.Float64(exact[0]), ar.Float64(exact[1])
		arith.Require(valid(a, b), invalidLaw)
		return exact, a, b
	}
}

// sample compiles the draw of a random variable. Vector laws transform standard normal entries.
func (p *Program[T]) sample(step *checker.Step) action[T] {
	rows, cols, fill := p.count(step.Shape.Rows), p.count(step.Shape.Cols), fillNormal
	parameters := func(*Frame[T]) (exact [2]T, a, b float64) { return exact, 0, 1 }
	var transform func(*Frame[T], arith.Matrix[T]) arith.Matrix[T]
	switch step.Source.Name {
	case "mvnormal":
		transform = p.correlate(step.Source)
	case "sphere":
		dimension := p.count(step.Source.Args[0])
		transform = func(f *Frame[T], z arith.Matrix[T]) arith.Matrix[T] {
			z = f.copyOf(z)
			for points, i := inRows(z, dimension(f)), 0; i < points.Rows; i++ {
				f.normalised(arith.Column(points.Row(i)))
			}
			return z
		}
	default:
		parameters, fill = p.parameters(step.Source), scalarLaws[step.Source.Name].fill
	}
	slot, ar, fixed := step.Slot, p.Arithmetic, step.Source.Needs()&checker.Chance == 0
	return func(f *Frame[T]) {
		if f.recipes == nil {
			f.recipes = make([]recipe, p.claim.Slots)
		}
		r := &f.recipes[slot]
		if r.entries == 0 || !fixed {
			_, r.a, r.b = parameters(f)
			r.rows, r.cols = rows(f), cols(f)
			r.entries = entriesOf(r.rows, r.cols)
		}
		noise := f.noise.take(r.entries)
		if f.rng != nil {
			fill(f.rng, r.a, r.b, noise)
		} else {
			noise = f.inputs.random(step.Name, r.entries, fill, r.a, r.b)
		}
		x := &f.matrices[slot]
		if x.Rows, x.Cols, x.Data = r.rows, r.cols, ar.Floats(noise); transform != nil {
			*x = transform(f, *x)
		}
		if f.Numbers[slot] = x.Data[0]; f.rng == nil {
			f.show(step.Name, *x, step.Shape)
		}
	}
}

// A recipe is what a random variable's draws have in common, until the size changes.
type recipe struct {
	a, b                float64
	rows, cols, entries int
}

func (in *Inputs) random(name string, entries int, fill func(*rand.Rand, float64, float64, []float64), a, b float64) []float64 {
	return in.factor(name, entries, func() []float64 {
		noise := make([]float64, entries)
		fill(in.Case.Rand(), a, b, noise)
		return noise
	})
}

// inRows views one vector, or a matrix of them, with one point in each row.
func inRows[T any](a arith.Matrix[T], dimension int) arith.Matrix[T] {
	return arith.Matrix[T]{Rows: len(a.Data) / dimension, Cols: dimension, Data: a.Data}
}

// correlate compiles z ↦ mean + root·z for each point z, where root is the square root of the covariance.
func (p *Program[T]) correlate(source checker.Source) func(*Frame[T], arith.Matrix[T]) arith.Matrix[T] {
	mean, root, dimension, ar := p.matrix(source.Args[0]), p.matrix(source.Args[1]), p.count(source.Args[2]), p.Arithmetic
	return func(f *Frame[T], z arith.Matrix[T]) arith.Matrix[T] {
		centre, points := mean(f).Data, f.product(inRows(z, dimension(f)), root(f))
		arith.Require(len(centre) == points.Cols, shapesDiffer)
		for i := range points.Rows {
			row := points.Row(i)
			for j, x := range centre {
				row[j] = ar.Add(row[j], x)
			}
		}
		z.Data = points.Data
		return z
	}
}
