package eval

import (
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/law"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/quadrature"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// An Expanding arithmetic computes with functions of a size that tends to infinity.
type Expanding[T any] interface {
	// Size is that variable.
	Size() T
	law.Infinity[T]
	// Series returns the sum of term from first to last, which grows. The term is smooth from regular on.
	Series(term func(k T) T, first int, last T, regular int) T
}

// GrowForever moves a frame of an [Expanding] arithmetic to the size that is its variable.
func (f *Frame[T]) GrowForever() { f.growTo(f.program.expanding.Size()) }

// sampleInTheLimit compiles a random variable whose law changes with the size, as a function of the size that stays
// within a constant multiple of its stated error of a variable with that law.
func (p *Program[T]) sampleInTheLimit(step *tree.Step) action[T] {
	if step.Sums != nil {
		return p.jointSums(step)
	}
	l, rows, cols := p.law(step.Source), p.count(step.Shape.Rows), p.count(step.Shape.Cols)
	draw := func(f *Frame[T]) T { return p.withMovingParameters(l, l.exactly(f), f.scores()) }
	if step.Count != nil {
		count := p.number(step.Count)
		draw = func(f *Frame[T]) T {
			// The mass beyond the extreme of n draws is e/n, up to its square, for an exponential e.
			args, q := l.exactly(f), p.Quo(p.Float(-law.TailsOf(f.scores()).LogBelow()), count(f))
			arith.Reach(l.Extreme != nil && p.expanding.Tends(q) == 0 && (step.Source.Needs() == 0 || l.Affine != nil), notExpandable)
			point, within := l.Extreme(args[0], args[1], p.Mul(q, p.give(p.One, q)), step.Extreme.Sign)
			return p.give(point, within)
		}
	}
	return func(f *Frame[T]) {
		x := f.Alloc(rows(f), cols(f))
		for i := range x.Data {
			x.Data[i] = draw(f)
		}
		f.set(step, x)
	}
}

const notExpandable = "a law with no known limit"

// give returns x, give or take a constant multiple of within.
func (p *Program[T]) give(x, within T) T { return p.Add(x, p.Mul(p.expanding.Bounded(), within)) }

// withMovingParameters returns the point with a given score.
func (p *Program[T]) withMovingParameters(l compiledLaw[T], args [2]T, z float64) T {
	if l.Affine != nil {
		standard, origin, unit := l.Affine(args[0], args[1])
		return p.Add(origin, p.Mul(unit, p.Float(standard.AtScore(z))))
	}
	arith.Reach(l.Moving != nil, notExpandable)
	x, known := l.Moving(p.expanding, args[0], args[1], z)
	arith.Reach(known, notExpandable)
	return x
}

// jointSums compiles sums of n terms: n·mean + √n·(a normal vector) + o(√n), or n·mean + O(n^(1/p)) where only the
// pth moment is finite.
func (p *Program[T]) jointSums(step *tree.Step) action[T] {
	// With a little more than a variance, the sums can be coupled to their normal limit within this power of the count.
	const couplingPower = 0.46875
	type integral = func(*Frame[T], int, bool) quadrature.Sample
	sums, count := step.Sums, p.number(step.Count)
	means, products := tree.Map(sums.Means, p.integrate), tree.Map(sums.Products, p.integrate)
	var absolute [][]integral
	for _, moments := range sums.Absolute {
		absolute = append(absolute, tree.Map(moments, p.integrate))
	}
	finite := func(f *Frame[T], of integral) (x float64, ok bool) {
		ok = arith.Try(func() { x = of(f, 0, false).Value }) == nil
		return x, ok && !math.IsInf(x, 0)
	}
	describe := func(f *Frame[T]) *normalLimit[T] {
		limit, covariance := &normalLimit[T]{}, arith.NewMatrix[float64](len(means), len(means))
		for i, mean := range means {
			s := mean(f, 0, false)
			arith.Reach(!math.IsInf(s.Value, 0), notExpandable)
			limit.means, limit.powers = append(limit.means, p.fromSample(s)), append(limit.powers, couplingPower)
			if _, ok := finite(f, products[i*(i+1)/2+i]); !ok {
				order := slices.IndexFunc(absolute[i], func(of integral) bool { _, ok := finite(f, of); return ok })
				arith.Reach(order >= 0 && !sums.Extremes, notExpandable)
				limit.powers[i] = 1 / tree.MomentOrders[order]
				continue
			}
			for j := 0; j <= i; j++ {
				if limit.powers[j] == couplingPower {
					both := products[i*(i+1)/2+j](f, 0, false).Value
					covariance.Set(i, j, both-s.Value*p.Float64(limit.means[j]))
					covariance.Set(j, i, covariance.At(i, j))
				}
			}
		}
		limit.root = noisyRoot(covariance)
		return limit
	}
	return func(f *Frame[T]) {
		if f.normalLimits == nil {
			f.normalLimits = map[int]*normalLimit[T]{}
		}
		if f.normalLimits[step.Slot] == nil {
			f.normalLimits[step.Slot] = describe(f)
		}
		limit, n, x := f.normalLimits[step.Slot], count(f), f.Alloc(len(means), 1)
		arith.Reach(math.IsInf(p.expanding.Tends(n), 1), notExpandable)
		scores := make([]float64, len(means))
		for i := range scores {
			scores[i] = f.scores()
		}
		for i := range x.Data {
			deviation := (arith.Double{}).Dot(limit.root.Row(i), scores)
			fluctuation := p.Mul(p.Sqrt(n), p.Truncated(p.Float(deviation), p.Float(Accuracy*deviation)))
			x.Data[i] = p.give(p.Add(p.Mul(n, limit.means[i]), fluctuation), p.Power(n, p.Float(limit.powers[i])))
		}
		f.set(step, x)
	}
}

// A normalLimit is what the draws of some sums have in common.
type normalLimit[T any] struct {
	means []T
	// root is the square root of the covariance, and powers gives the order of what it leaves out.
	root   arith.Matrix[float64]
	powers []float64
}

// noisyRoot returns a square root of a covariance that was found by quadrature, without the directions that are all error.
func noisyRoot(covariance arith.Matrix[float64]) arith.Matrix[float64] {
	deviations := make([]float64, covariance.Rows)
	for i := range deviations {
		deviations[i] = math.Sqrt(max(covariance.At(i, i), 0))
	}
	correlation := covariance.Clone()
	for k := range correlation.Data {
		if both := deviations[k/len(deviations)] * deviations[k%len(deviations)]; both > 0 {
			correlation.Data[k] /= both
		}
	}
	values, root := arith.Double{}.SymmetricEigen(correlation, true)
	for k := range root.Data {
		value := values[k%len(values)]
		if root.Data[k] *= deviations[k/len(values)] * math.Sqrt(value); !(value > Accuracy) {
			root.Data[k] = 0
		}
	}
	return root
}
