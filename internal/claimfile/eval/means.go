package eval

import (
	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/cost"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// collector compiles the gathering of every moment in exprs, in the order in which their evaluation will read the means.
func (p *Program[T]) collector(exprs []*tree.Expr) action[T] {
	var actions []action[T]
	for _, e := range exprs {
		switch {
		case e.Needs&tree.Mean == 0:
		case e.Op == tree.Moment:
			actions = append(actions, p.collectOne(e.Args[0]))
		case e.Op == tree.Loop:
			actions = append(actions, p.iterate(e.Clauses, p.collector(e.Args)))
		default:
			actions = append(actions, p.collector(e.Args))
		}
	}
	if len(actions) == 1 {
		return actions[0]
	}
	return func(f *Frame[T]) { f.run(actions) }
}

func (p *Program[T]) collectOne(e *tree.Expr) action[T] {
	ar := p.Arithmetic
	if e.Shape.IsScalar() {
		value := p.number(e)
		return func(f *Frame[T]) { f.moments = append(f.moments, ar.Float64(value(f))) }
	}
	value := p.matrix(e)
	return func(f *Frame[T]) {
		for _, x := range value(f).Data {
			f.moments = append(f.moments, ar.Float64(x))
		}
	}
}

func (p *Program[T]) moment(e *tree.Expr) matrixCode[T] {
	rows, cols := p.count(e.Shape.Rows), p.count(e.Shape.Cols)
	return func(f *Frame[T]) arith.Matrix[T] {
		out := f.Alloc(rows(f), cols(f))
		copy(out.Data, p.Floats(f.means[:len(out.Data)]))
		f.means = f.means[len(out.Data):]
		return out
	}
}

// keep returns a function that puts back the present values of some steps.
func (f *Frame[T]) keep(steps []*tree.Step) (restore func()) {
	numbers, matrices := make([]T, len(steps)), make([]arith.Matrix[T], len(steps))
	for i, step := range steps {
		numbers[i], matrices[i] = f.Numbers[step.Slot], f.matrices[step.Slot]
	}
	stored := f.stored
	return func() {
		f.stored = stored
		for i, step := range steps {
			f.Numbers[step.Slot], f.matrices[step.Slot] = numbers[i], matrices[i]
			f.restart(step.Slot)
		}
	}
}

// An average is the state of a running mean.
type average[T any] struct {
	sum   arith.Matrix[T]
	count int
}

// runningMean estimates an expectation inside another from draws of its own. It takes several for each of the
// judge's, so its error shrinks with the judge's and stays a small part of it.
func (p *Program[T]) runningMean(e *tree.Expr) matrixCode[T] {
	const firstDraws = 256
	var steps []action[T]
	for _, step := range e.Steps {
		steps = append(steps, p.step(step))
	}
	value := p.matrix(e.Args[0])
	return func(f *Frame[T]) arith.Matrix[T] {
		defer f.keep(e.Steps)()
		if f.runningAverages == nil {
			f.runningAverages = map[int]*average[T]{}
		}
		mean, draws := f.runningAverages[e.Slot], cost.PilotDraws
		if mean == nil {
			mean, draws = &average[T]{}, firstDraws
			f.runningAverages[e.Slot] = mean
		}
		for range draws {
			before, noise := f.Arena.Mark(), f.noise.Mark()
			f.Spend(1)
			f.run(steps)
			x := value(f)
			if mean.count++; mean.count == 1 {
				mean.sum = arith.NewMatrix[T](x.Rows, x.Cols)
			}
			for k := range x.Data {
				mean.sum.Data[k] = p.Add(mean.sum.Data[k], x.Data[k])
			}
			f.Arena.Release(before)
			f.noise.Release(noise)
		}
		count := p.Int(mean.count)
		return f.Mapped(mean.sum, func(x T) T { return p.Quo(x, count) })
	}
}
