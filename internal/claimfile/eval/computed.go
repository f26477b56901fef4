package eval

import (
	"math"
	"slices"
	"strconv"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/calculus"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/quadrature"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

const (
	// The relative errors that a quadrature aims at: over one number with a density, and over each of several.
	toleranceOfOne, toleranceOfSeveral = 1e-10, 1e-7
	// roundingOfIntegrand is the relative error allowed to each value, for its own rounding and that of the inputs.
	roundingOfIntegrand = 1e-10
	// Accuracy is the relative error within which a computed mean nearly always comes out.
	Accuracy = 1e-6
	// mostEnumerated is the number of outcomes up to which a finite mean is summed in a precise arithmetic too.
	mostEnumerated = 2048
)

// computed compiles a mean by sums and quadratures. They run in float64, whatever the arithmetic, and the result carries their error.
func (p *Program[T]) computed(e *tree.Expr) matrixCode[T] {
	integrate, enumerate := p.integrate(e), p.enumerate(e)
	if _, differentiating := p.Arithmetic.(arith.Differentiating[T]); differentiating {
		return p.differentiatedMean(e, enumerate)
	}
	rows, cols := p.count(e.Shape.Rows), p.count(e.Shape.Cols)
	return func(f *Frame[T]) arith.Matrix[T] {
		if mean, finite := enumerate(f); finite {
			return mean
		}
		mean := f.Alloc(rows(f), cols(f))
		for k := range mean.Data {
			mean.Data[k] = p.fromSample(integrate(f, k, false))
			// A probability near 1 is known by its complement, which has all its digits.
			if e.Probability && p.Float64(mean.Data[k]) > 0.999 {
				mean.Data[k] = p.Sub(p.One, p.fromSample(integrate(f, k, true)))
			}
		}
		return mean
	}
}

func (p *Program[T]) fromSample(s quadrature.Sample) T {
	if math.IsInf(s.Value, 0) {
		return p.Mul(p.Float(math.Copysign(1, s.Value)), p.Infinity())
	}
	return p.Truncated(p.Float(s.Value), p.Float(s.Error))
}

// integrate compiles the mean of one entry, or of 1 minus it.
func (p *Program[T]) integrate(e *tree.Expr) func(f *Frame[T], entry int, complement bool) quadrature.Sample {
	return p.integrateBy(e, func(rough *Program[float64]) func(*Frame[float64]) []float64 { return rough.entries(e.Args[0]) })
}

// inFloat64 returns a program for a part of this one that is found in float64, whatever the arithmetic.
func (p *Program[T]) inFloat64(ar arith.Arithmetic[float64]) *Program[float64] {
	rough := newProgram(ar, machine.Numerics{}, p.claim)
	adopt(rough, p.functions)
	return rough
}

func (p *Program[T]) integrateBy(e *tree.Expr, compile func(*Program[float64]) func(*Frame[float64]) []float64) func(*Frame[T], int, bool) quadrature.Sample {
	rough := p.inFloat64(arith.Forgiving{})
	rough.tracing = true
	integrand := compile(rough)
	// A search may overlook this error, since a precise arithmetic looks again at what it finds.
	cancelled := func(*Frame[float64]) float64 { return 0 }
	if _, searching := any(p.Zero).(float64); !searching {
		cancelled = cancellation(rough, e.Args[0])
	}
	mean := func(f *Frame[float64]) quadrature.Sample {
		f.nodes++
		x := quadrature.Finite(integrand(f)[f.entry])
		if f.complement {
			x = 1 - x
		}
		s := quadrature.Sample{Value: x, Error: roundingOfIntegrand * math.Abs(x), Trace: f.trace}
		s.Error += cancelled(f)
		return s
	}
	tolerance := toleranceOfOne
	if builtin.Densities(e) > 1 {
		tolerance = toleranceOfSeveral
	}
	for i := len(e.Steps) - 1; i >= 0; i-- {
		mean = overStep(rough, e.Steps[i], mean, tolerance)
	}
	ofMember := slices.ContainsFunc(e.Steps, func(step *tree.Step) bool { return step.Source.Law == tree.MemberLaw })
	return func(f *Frame[T], entry int, complement bool) quadrature.Sample {
		inner := translated(f, rough, p.rounded)
		inner.entry, inner.complement = entry, complement
		s := mean(inner)
		if f.Searches, f.MetEndlessTail = inner.Searches, f.MetEndlessTail || inner.MetEndlessTail; ofMember {
			f.Evaluations += inner.nodes // a member may have two atoms, or a density
			arith.Reach(!math.IsInf(s.Value, 0), "a law that lacks a moment which the statement uses")
		}
		// A round parameter that is this near to where the mean diverges is right there. Any other may be just short.
		arith.Reach(!s.Marginal || p.hasRoundInputs(inner), arith.Imprecise)
		return s
	}
}

func (p *Program[T]) hasRoundInputs(f *Frame[float64]) bool {
	return !slices.ContainsFunc(p.claim.Steps, func(step *tree.Step) bool {
		if step.Action != tree.Draw || !step.Shape.IsScalar() {
			return false
		}
		x := f.Numbers[step.Slot]
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(x, 'g', 4, 64), 64)
		return rounded != x && x != math.Trunc(x)
	})
}

// overStep compiles the mean of what follows a step, over each of its entries in turn.
func overStep(p *Program[float64], step *tree.Step, rest func(*Frame[float64]) quadrature.Sample, tolerance float64) func(*Frame[float64]) quadrature.Sample {
	if step.Action != tree.Sample {
		define := p.step(step)
		return func(f *Frame[float64]) quadrature.Sample {
			define(f)
			return rest(f)
		}
	}
	rows, cols, distribution, transform := p.count(step.Shape.Rows), p.count(step.Shape.Cols), p.distribution(step), p.transform(step)
	return func(f *Frame[float64]) quadrature.Sample {
		d, x := distribution(f), f.Alloc(rows(f), cols(f))
		f.MetEndlessTail = f.MetEndlessTail || math.IsInf(d.High-d.Low, 0)
		if step.Unordered && d.Points != nil {
			return overMultisets(f, step, d, x, rest)
		}
		var from func(k int) quadrature.Sample
		from = func(k int) quadrature.Sample {
			if k == len(x.Data) && transform != nil {
				f.set(step, transform(f, x))
				return rest(f)
			} else if k == len(x.Data) {
				f.set(step, x)
				return rest(f)
			}
			before, trace := f.Arena.Mark(), f.trace
			return quadrature.Mean(d, func(value float64) quadrature.Sample {
				arith.Reach(f.nodes < tree.MaxIterations, arith.Imprecise)
				f.Arena.Release(before)
				x.Data[k], f.trace, f.Turns = value, trace, 0
				return from(k + 1)
			}, tolerance)
		}
		return from(0)
	}
}

// enumerate compiles a mean over few outcomes in the program's own arithmetic, so that ties fall as they do exactly.
// The code reports false if there are too many, or if the arithmetic is float64 anyway.
func (p *Program[T]) enumerate(e *tree.Expr) func(*Frame[T]) (arith.Matrix[T], bool) {
	type visitor func(f *Frame[T], weight T, mean *arith.Matrix[T])
	never := func(*Frame[T]) (arith.Matrix[T], bool) { return arith.Matrix[T]{}, false }
	if _, rough := any(p.Zero).(float64); rough {
		return never
	}
	integrand := p.matrix(e.Args[0])
	var visit visitor = func(f *Frame[T], weight T, mean *arith.Matrix[T]) {
		if term := p.Scaled(weight, integrand(f)); mean.Data == nil {
			*mean = term
		} else {
			*mean = arith.Zip(*mean, term, p.Add)
		}
	}
	for i := len(e.Steps) - 1; i >= 0; i-- {
		step, rest := e.Steps[i], visit
		if step.Action != tree.Sample {
			define := p.step(step)
			visit = func(f *Frame[T], weight T, mean *arith.Matrix[T]) { define(f); rest(f, weight, mean) }
			continue
		}
		l, rows, cols := p.law(step.Source), p.count(step.Shape.Rows), p.count(step.Shape.Cols)
		if l.Ratio == nil && p.builtins.Laws[step.Source.Law].Tabulate == nil {
			return never
		}
		visit = func(f *Frame[T], weight T, mean *arith.Matrix[T]) {
			atoms, masses := p.atoms(f, l.in(f))
			x := arith.NewMatrix[T](rows(f), cols(f))
			defer func(outcomes float64) { f.outcomes = outcomes }(f.outcomes)
			f.outcomes *= step.Outcomes(float64(len(atoms)), float64(len(x.Data)))
			arith.Reach(f.outcomes <= mostEnumerated, tooManyOutcomes)
			if step.Unordered {
				eachMultiset(p.Algebra, atoms, masses, x.Data, func(mass T) { f.set(step, x); rest(f, p.Mul(weight, mass), mean) })
				return
			}
			var from func(k int, weight T)
			from = func(k int, weight T) {
				if k == len(x.Data) {
					f.set(step, x)
					rest(f, weight, mean)
					return
				}
				for j, atom := range atoms {
					x.Data[k] = atom
					from(k+1, p.Mul(weight, masses[j]))
				}
			}
			from(0, weight)
		}
	}
	return func(f *Frame[T]) (mean arith.Matrix[T], finite bool) {
		defer f.keep(e.Steps)()
		f.outcomes = 1
		undefined := arith.Try(func() { visit(f, p.One, &mean) })
		// A pole at an atom is the quadrature's to judge.
		if undefined != nil && undefined.Cause == arith.Beyond && undefined.Reason != tooManyOutcomes {
			panic(*undefined)
		}
		return mean, undefined == nil
	}
}

const tooManyOutcomes = "too many outcomes"

// atoms lists those of a law that has finitely many, with their masses.
func (p *Program[T]) atoms(f *Frame[T], l compiledLaw[T]) (atoms, masses []T) {
	for i, mass := range l.Masses {
		if p.Sign(mass) > 0 {
			atoms, masses = append(atoms, l.Points[i]), append(masses, mass)
		}
	}
	if atoms != nil {
		return atoms, masses
	}
	arith.Reach(l.Ratio != nil, tooManyOutcomes)
	exact, a, b := l.parameters(f)
	d, mass := l.At(a, b), p.One
	arith.Reach(d.High-d.Low < mostEnumerated, tooManyOutcomes)
	for x := d.Low; ; x += d.Step {
		if atoms, masses = append(atoms, p.Float(x)), append(masses, mass); x >= d.High {
			break
		}
		mass = p.Mul(mass, l.Ratio(exact[0], exact[1], p.Int(len(atoms)-1)))
	}
	return atoms, p.Scaled(p.Quo(p.One, p.Sum(masses)), arith.Column(masses)).Data
}

// traced compiles a number, and has a quadrature watch for its zeros.
func (p *Program[T]) traced(e *tree.Expr, kind calculus.Kind) numberCode[T] {
	code := p.watched(e, kind)
	if !p.tracing || e.Needs&tree.Chance == 0 {
		return code
	}
	return func(f *Frame[T]) T {
		x := code(f)
		f.trace.Add(p.Float64(x))
		return x
	}
}
