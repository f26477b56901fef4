package eval

import (
	"cmp"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/law"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
)

// A compiledLaw is the law of each entry of a random variable. That of a vector law is the standard normal which it transforms.
type compiledLaw[T any] struct {
	law.Family[T]
	args []numberCode[T]
	// tabulate gives the family, where the parameter is a table or a function.
	tabulate func(*Frame[T]) law.Family[T]
}

func (p *Program[T]) law(source tree.Source) compiledLaw[T] {
	switch tabulate := p.builtins.Laws[source.Law].Tabulate; {
	case tabulate != nil:
		table := p.entries(source.Args[0])
		return compiledLaw[T]{tabulate: func(f *Frame[T]) law.Family[T] { return tabulate(p.Algebra, slices.Clone(table(f))) }}
	case source.Law == tree.Density:
		return compiledLaw[T]{tabulate: p.histogram(source.Args[0])}
	case builtin.OfNumbers(source):
		return compiledLaw[T]{Family: law.Of(p.Algebra, builtin.LawOf(source).Name), args: tree.Map(source.Args, p.number)}
	}
	constant := func(x T) numberCode[T] { return func(*Frame[T]) T { return x } }
	return compiledLaw[T]{Family: law.Of(p.Algebra, "normal"), args: []numberCode[T]{constant(p.Zero), constant(p.One)}}
}

// in returns the law with its table, if it has one.
func (l compiledLaw[T]) in(f *Frame[T]) compiledLaw[T] {
	if l.tabulate != nil {
		l.Family = l.tabulate(f)
	}
	return l
}

func (l compiledLaw[T]) exactly(f *Frame[T]) (exact [2]T) {
	for i, arg := range l.args {
		exact[i] = arg(f)
	}
	return exact
}

// parameters evaluates them, and makes sure that they are possible.
func (l compiledLaw[T]) parameters(f *Frame[T]) (exact [2]T, a, b float64) {
	exact = l.exactly(f)
	a, b = f.program.Float64(exact[0]), f.program.Float64(exact[1])
	arith.Require(l.Valid(a, b), law.Invalid)
	return exact, a, b
}

// distribution compiles the law of one entry of a step, which may be that of an extreme.
func (p *Program[T]) distribution(step *tree.Step) func(*Frame[T]) law.Distribution {
	l, count := p.law(step.Source), numberCode[T](nil)
	if step.Count != nil {
		count = p.number(step.Count)
	}
	return func(f *Frame[T]) law.Distribution {
		l := l.in(f)
		_, a, b := l.parameters(f)
		d := l.At(a, b)
		if step.Extreme.Folded && d.Step > 0 {
			return law.Of(p.Algebra, "normal").At(math.Abs(d.Low), 0)
		} else if step.Extreme.Folded {
			d = d.Folded()
		}
		if count != nil && d.Step == 0 {
			return d.Extreme(p.Float64(count(f)), step.Extreme.Sign)
		}
		return d
	}
}

// LawOf returns the law that a conclusion tends to.
func LawOf(f *Frame[float64], source tree.Source) (law.Distribution, law.Profile[float64]) {
	l := f.program.law(source).in(f)
	_, a, b := l.parameters(f)
	return l.At(a, b), l.Profile(a, b)
}

type pointsCode[T any] func(*Frame[T], arith.Matrix[T]) arith.Matrix[T]

// transform compiles what a vector law does to standard normal entries. It is nil for a law of numbers.
func (p *Program[T]) transform(step *tree.Step) pointsCode[T] {
	return p.onPoints(step, p.builtins.Laws[step.Source.Law].Transform)
}

// onPoints compiles a function of a vector law, for one vector or a matrix of them.
func (p *Program[T]) onPoints(step *tree.Step, move builtin.Move[T]) pointsCode[T] {
	if move == nil {
		return nil
	}
	args, dimension := tree.Map(step.Source.Args, p.matrix), p.count(step.Dimension)
	return func(f *Frame[T], x arith.Matrix[T]) arith.Matrix[T] {
		d := dimension(f)
		points := f.Copy(arith.Matrix[T]{Rows: len(x.Data) / d, Cols: d, Data: x.Data})
		x.Data = move(&f.Machine, f.values(args), points).Data
		return x
	}
}

// sample compiles the draw of a random variable: from a stream, from normal scores, or as an input of the case.
func (p *Program[T]) sample(step *tree.Step) action[T] {
	if p.expanding != nil && (step.Count != nil || builtin.OfNumbers(step.Source) && step.Source.Needs()&tree.Size != 0) {
		return p.sampleInTheLimit(step)
	}
	rows, cols, l, transform := p.count(step.Shape.Rows), p.count(step.Shape.Cols), p.law(step.Source), p.transform(step)
	slot, ar, fixed, asInput := step.Slot, p.Arithmetic, step.Source.Needs()&tree.Chance == 0, p.anywhereInSupport(step)
	directly := p.directDraw(step)
	return func(f *Frame[T]) {
		if f.recipes == nil {
			f.recipes = make([]recipe, p.claim.Slots)
		}
		r := &f.recipes[slot]
		if r.entries == 0 || !fixed {
			l := l.in(f)
			_, r.a, r.b = l.parameters(f)
			r.fill, r.at = l.Fill, l.At
			r.rows, r.cols, r.law = rows(f), cols(f), nil
			r.entries = machine.Entries(r.rows, r.cols)
		}
		noise := f.noise.Take(r.entries)
		switch {
		case f.rng != nil && directly != nil:
			f.set(step, directly(f, arith.Matrix[float64]{Rows: r.rows, Cols: r.cols, Data: noise}))
			return
		case f.rng != nil:
			r.fill(f.rng, r.a, r.b, noise)
		case f.scores != nil:
			if r.law == nil {
				r.law = new(r.at(r.a, r.b))
			}
			for i := range noise {
				noise[i] = r.law.AtScore(f.scores())
			}
		case r.entries <= mostSearched:
			asInput(f, r)
			return
		default:
			noise = f.inputs.Factor(step.Name, r.entries, func() []float64 {
				r.fill(f.inputs.Case.Rand(), r.a, r.b, noise)
				return append([]float64{}, noise...)
			})
		}
		x := &f.matrices[slot]
		if x.Rows, x.Cols, x.Data = r.rows, r.cols, ar.Floats(noise); transform != nil {
			*x = transform(f, *x)
		}
		if f.Numbers[slot] = x.Data[0]; f.rng == nil && f.scores == nil {
			f.show(step.Name, *x, step.Shape)
		}
	}
}

// directDraw compiles the quick draw of a vector law that has one.
func (p *Program[T]) directDraw(step *tree.Step) func(*Frame[T], arith.Matrix[float64]) arith.Matrix[T] {
	l := &p.builtins.Laws[step.Source.Law]
	if l.Draw == nil {
		return nil
	}
	args, dimension := tree.Map(step.Source.Args, p.matrix), p.count(step.Dimension)
	return func(f *Frame[T], x arith.Matrix[float64]) arith.Matrix[T] {
		values, d := f.values(args), dimension(f)
		for point := range slices.Chunk(x.Data, d) {
			l.Draw(&f.Machine, values, f.rng, point)
		}
		points := l.Confine(&f.Machine, values, arith.Matrix[T]{Rows: len(x.Data) / d, Cols: d, Data: p.Floats(x.Data)})
		return arith.Matrix[T]{Rows: x.Rows, Cols: x.Cols, Data: points.Data}
	}
}

// A recipe is what a random variable's draws have in common, until the size changes.
type recipe struct {
	a, b                float64
	rows, cols, entries int
	fill                func(rng *rand.Rand, a, b float64, out []float64)
	at                  func(a, b float64) law.Distribution
	law                 *law.Distribution
}

// mostSearched is the number of entries up to which a claim for every draw is searched over the whole support.
const mostSearched = 4096

// anywhereInSupport compiles a random variable as an input that may take any value of its support, however unlikely.
// A continuous one is evaluated a hair beside that value, so that only a violation of positive probability shows.
func (p *Program[T]) anywhereInSupport(step *tree.Step) func(*Frame[T], *recipe) {
	transform, confine := p.transform(step), p.onPoints(step, p.builtins.Laws[step.Source.Law].Confine)
	l, name := p.law(step.Source), fnv.New64a()
	_, _ = name.Write([]byte(step.Name)) // a hash never fails
	factor := step.Name
	if traits := builtin.LawOf(step.Source); traits.Vector != nil {
		factor += traits.Vector.Factor
	} else if p.builtins.Laws[step.Source.Law].Tabulate != nil || traits.ID == tree.Density {
		factor += ".unconfined"
	}
	return func(f *Frame[T], r *recipe) {
		d := r.at(r.a, r.b)
		drawn := f.inputs.Factor(factor, r.entries, func() []float64 {
			support := draw.Support{Low: d.Low, High: d.High, Step: d.Step, Rows: r.rows, Cols: r.cols, Fill: func(rng *rand.Rand, out []float64) {
				if r.fill(rng, r.a, r.b, out); transform != nil {
					copy(out, p.rounded(transform(f, arith.Matrix[T]{Rows: r.rows, Cols: r.cols, Data: p.Floats(out)}).Data))
				}
			}}
			if d.Points != nil {
				support.Step = 0
			}
			if step.Shape.IsColumn() {
				support.Cols = 0
			}
			if step.Shape.IsScalar() {
				support.Rows = 0
			}
			return f.inputs.State().Within(factor, support)
		})
		x, offsets := f.Alloc(r.rows, r.cols), rand.NewPCG(name.Sum64(), 0)
		for i, value := range drawn {
			const hair = 0x1p-30
			value = d.Supported(value)
			if x.Data[i] = p.Float(value); d.Points != nil {
				x.Data[i] = l.in(f).Points[slices.Index(d.Points, value)]
			} else if d.Step == 0 {
				offset := hair * (1 + float64(offsets.Uint64()>>11)*0x1p-53) * cmp.Or(math.Abs(value), min(d.High-d.Low, 1))
				if value+offset >= d.High {
					offset = -offset
				}
				x.Data[i] = p.Add(x.Data[i], p.Float(offset))
			}
		}
		if confine != nil {
			x = confine(f, x)
		}
		if factor != step.Name {
			f.show(step.Name, x, step.Shape)
		}
		f.set(step, x)
	}
}
