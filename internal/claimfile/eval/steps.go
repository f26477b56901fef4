package eval

import (
	"fmt"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/machine"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
	"github.com/lemmacheck/lemmacheck/internal/domain"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func (p *Program[T]) step(step *tree.Step) action[T] {
	switch {
	case step.Action == tree.Draw:
		return p.input(step)
	case step.Action == tree.Sample:
		return p.sample(step)
	case step.Action == tree.Assume:
		return p.hypothesis(step)
	case step.Expr.Op == tree.Sequence:
		return func(f *Frame[T]) { f.restart(step.Slot) }
	case step.Shape.IsScalar():
		value, slot := p.number(step.Expr), step.Slot
		return func(f *Frame[T]) { f.Numbers[slot] = value(f) }
	}
	value := p.matrix(step.Expr)
	return func(f *Frame[T]) { f.set(step, value(f)) }
}

// input compiles the draw of one from its domain, or of each member of a family.
func (p *Program[T]) input(step *tree.Step) action[T] {
	draw, rows, cols := p.drawer(step), p.count(step.Shape.Rows), p.count(step.Shape.Cols)
	if step.Members == nil {
		return func(f *Frame[T]) { f.set(step, draw(f, step.Name, rows(f), cols(f))) }
	}
	members := p.count(step.Members)
	return func(f *Frame[T]) {
		count, rows, cols := members(f), rows(f), cols(f)
		family := f.Alloc(machine.Entries(count, rows), cols)
		for k := range count {
			a := draw(f, fmt.Sprint(step.Name, "[", k+1, "]"), rows, cols)
			copy(family.Data[k*len(a.Data):], a.Data)
		}
		f.set(step, family)
	}
}

func (p *Program[T]) drawer(step *tree.Step) func(f *Frame[T], name string, rows, cols int) arith.Matrix[T] {
	draw, args := p.builtins.Domains[step.Source.Domain].Draw, p.arguments(step.Source)
	isNumber, isList, class := step.Shape.IsScalar(), step.Shape.IsColumn(), builtin.DomainOf(step.Source).Class
	return func(f *Frame[T], name string, rows, cols int) arith.Matrix[T] {
		machine.Entries(rows, cols)
		member := domain.Member[T]{
			Algebra: p.Algebra, Inputs: f.inputs, Moved: f.Moved, Name: name, Rows: rows, Cols: cols, IsNumber: isNumber, IsList: isList,
		}
		a := draw(member, args(f))
		if class == nil || class.InWords == nil {
			f.show(name, a, step.Shape)
		} else if f.showing() {
			f.inputs.Case.Show(name, evidence.Text(class.InWords(p.rounded(a.Data))))
		}
		return a
	}
}

func (p *Program[T]) arguments(source tree.Source) func(*Frame[T]) builtin.Arguments[T] {
	args := tree.Map(source.Args, p.number)
	return func(f *Frame[T]) builtin.Arguments[T] {
		return builtin.Arguments[T]{Written: source.Args, Downward: source.Downward, Class: source.Class, Number: func(index int) T { return args[index](f) }}
	}
}

func (f *Frame[T]) showing() bool { return f.inputs.State().Showing() && f.Required == nil }

// show adds a value that was built from factors to a counterexample.
func (f *Frame[T]) show(name string, a arith.Matrix[T], shape tree.Shape) {
	if f.showing() {
		f.inputs.Case.Show(name, ValueOf(arith.Matrix[float64]{Rows: a.Rows, Cols: a.Cols, Data: f.program.rounded(a.Data)}, shape))
	}
}

// ValueOf views a matrix as the number, list or matrix that its shape says it is in every case.
func ValueOf(a arith.Matrix[float64], shape tree.Shape) oracles.Value {
	switch {
	case shape.IsScalar():
		return oracles.Value{Data: a.Data}
	case shape.IsColumn():
		return oracles.List(a.Data)
	}
	return oracles.Value{Rows: a.Rows, Cols: a.Cols, Data: a.Data}
}
