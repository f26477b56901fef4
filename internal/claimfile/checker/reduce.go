package checker

import (
	"cmp"
	"maps"
	"slices"
)

// Most statements see an array of independent numbers only through a few statistics: a sum, a maximum, one entry.
// A reducer rewrites an expression in terms of those, so that its mean takes a quadrature in few dimensions however
// long the array is, and its limit can be taken.
type reducer struct {
	*checker
	// limiting reduces only the arrays that grow, and accepts statistics whose laws are known only in the limit.
	limiting bool
	done     map[*Expr]*Expr
	// steps holds what stands in the place of each random step, by its slot.
	steps  map[int][]*Step
	arrays []*array
	sums   []*statistic
}

// irreducible is the panic with which a reducer gives up.
type irreducible struct{}

// stopIfIrreducible, when deferred, lets a function that gave up return its zero values.
func stopIfIrreducible() {
	if raised := recover(); raised != nil && raised != (irreducible{}) {
		panic(raised)
	}
}

func (c *checker) newReducer(limiting bool) *reducer {
	return &reducer{checker: c, limiting: limiting, done: map[*Expr]*Expr{}, steps: map[int][]*Step{}}
}

func giveUpUnless(ok bool) {
	if !ok {
		panic(irreducible{})
	}
}

// An array is a random variable with independent entries, and the uses that were found for it.
type array struct {
	*Step
	count *Expr
	// entry stands for any one entry, in the terms of sums. It is drawn by the step one.
	entry *Expr
	one   *Step
	// picked holds the variables of single entries, by the print of their index, and extremes those of its ends.
	picked       map[uint64]*Expr
	pickedFreely bool
	extremes     map[Extreme]*Expr
}

// A statistic is the sum of a term over the entries of some arrays, perhaps weighted. Its variable is defined last.
type statistic struct {
	term
	arrays   []*array
	variable *Expr
}

// reduce returns e with its arrays replaced by statistics, and the steps that draw those. It returns nil if e needs more of them.
func (c *checker) reduce(e *Expr, limiting bool) (reduced *Expr, steps []*Step) {
	defer stopIfIrreducible()
	r := c.newReducer(limiting)
	e = r.rewrite(e)
	r.defineStatistics()
	steps = []*Step{}
	for _, slot := range slices.Sorted(maps.Keys(r.steps)) {
		steps = append(steps, r.steps[slot]...)
	}
	return e, steps
}

func (r *reducer) isArray(step *Step) bool {
	return step != nil && step.Action == Sample && !step.Shape.Scalar() && step.Source.OfNumbers() &&
		(!r.limiting || (step.Shape.Rows.Needs|step.Shape.Cols.Needs)&Size != 0)
}

// holdsArray reports whether e has the entries of an array as its own.
func (r *reducer) holdsArray(e *Expr) bool {
	switch {
	case e.Needs&Chance == 0 || e.Shape.Scalar():
		return false
	case e.Op == Variable:
		return r.isArray(e.step) || e.step != nil && e.step.Expr != nil && r.holdsArray(e.step.Expr)
	}
	return slices.ContainsFunc(e.Args, r.holdsArray) || e.Op == Loop && r.fullRange(e) != nil
}

func (r *reducer) rewrite(e *Expr) *Expr {
	if e.Needs&(Chance|Mean) == 0 {
		return e
	}
	if r.done[e] == nil {
		r.done[e] = cmp.Or(r.asStatistic(e), e)
		if r.done[e] == e {
			r.done[e] = r.rewriteParts(e)
		}
	}
	return r.done[e]
}

func (r *reducer) rewriteParts(e *Expr) *Expr {
	giveUpUnless(e.Op != RunningMean && !r.isArray(e.step))
	if e.Op == Variable {
		r.keep(e.step)
		return e
	}
	copied := *e
	copied.Args, copied.Clauses = r.rewriteAll(e.Args), slices.Clone(e.Clauses)
	for i := range copied.Clauses {
		copied.Clauses[i].Args = r.rewriteAll(e.Clauses[i].Args)
	}
	return &copied
}

func (r *reducer) rewriteAll(exprs []*Expr) []*Expr {
	out := make([]*Expr, len(exprs))
	for i, e := range exprs {
		out[i] = r.rewrite(e)
	}
	return out
}

// keep takes over a random step that is no array, in its own slot.
func (r *reducer) keep(step *Step) {
	if r.steps[step.Slot] != nil {
		return
	}
	copied := *step
	if copied.Source.Args = r.rewriteAll(step.Source.Args); step.Expr != nil {
		copied.Expr = r.rewrite(step.Expr)
	}
	giveUpUnless(!r.limiting || (step.Shape.Rows.Needs|step.Shape.Cols.Needs)&Size == 0)
	r.steps[step.Slot] = []*Step{&copied}
}

// asStatistic returns what stands for a reduction over the entries of arrays, or nil if e is none.
func (r *reducer) asStatistic(e *Expr) *Expr {
	if e.Op == Loop && e.Name != "list" && e.Shape.Scalar() {
		if index := r.fullRange(e); index != nil {
			return r.fold(e.Name, r.entryOf(e.Args[0], index), e.Clauses[0].Args[1])
		}
	}
	if e.Op != Function || !e.Shape.Scalar() || !slices.ContainsFunc(e.Args, r.holdsArray) {
		return nil
	}
	a := e.Args[0]
	count := a.Shape.length()
	switch e.Name {
	case "sum", "prod", "min", "max":
		return r.fold(e.Name, r.entryOf(a, nil), count)
	case "sumsq", "fro":
		x := r.entryOf(a, nil)
		squares := r.fold("sum", entrywise("*", x, x), count)
		if e.Name == "fro" {
			return build(Entrywise, "sqrt", scalar, entrywise("max", squares, integer(0)))
		}
		return squares
	case "product":
		return r.fold("sum", entrywise("*", r.entryOf(a, nil), r.entryOf(e.Args[1], nil)), count)
	case "entry":
		giveUpUnless(r.isArray(a.step))
		return r.pick(r.array(a.step), e.Args[1], e.Args[2])
	}
	return nil
}

// fullRange returns the clause of a loop whose one variable runs over all entries of an array, or nil.
func (r *reducer) fullRange(e *Expr) *Clause {
	clause := &e.Clauses[0]
	if len(e.Clauses) > 1 || clause.Name != "range" || !clause.Args[0].is(1) {
		return nil
	}
	if e.Args[0].Contains(func(part *Expr) bool {
		return r.isEntryAt(part, clause) && part.Args[0].Shape.length().print == clause.Args[1].print && r.holdsArray(part.Args[0])
	}) {
		return clause
	}
	return nil
}

func (r *reducer) isEntryAt(e *Expr, index *Clause) bool {
	return index != nil && e.Op == Function && e.Name == "entry" && e.Args[0].Shape.Column() && e.Args[1].Op == Variable && e.Args[1].Slot == index.Slot
}

// entryOf returns one entry of e in terms of one entry of each array. e is an array, or the body of a loop over index.
// A vector that is not random stays whole, as a weight.
func (r *reducer) entryOf(e *Expr, index *Clause) *Expr {
	inLoop := index != nil && e.Contains(func(part *Expr) bool { return part.Op == Variable && part.Slot == index.Slot })
	switch {
	case inLoop && r.isEntryAt(e, index):
		giveUpUnless(e.Args[0].Shape.length().print == index.Args[1].print && e.Args[0].outer == noLocal)
		return r.entryOf(e.Args[0], nil)
	case !inLoop && e.Shape.Scalar():
		return r.rewrite(e)
	case e.Op == Function && e.Name == "fill":
		return r.rewrite(e.Args[0])
	case e.Op == Function && e.Name == "transpose":
		giveUpUnless(e.Shape.vector())
		return r.entryOf(e.Args[0], nil)
	case !inLoop && e.Needs&Chance == 0:
		giveUpUnless(e.Shape.Column())
		return e
	case r.isArray(e.step):
		return r.array(e.step).entry
	case e.Op == Variable:
		giveUpUnless(e.step != nil && e.step.Expr != nil)
		return r.entryOf(e.step.Expr, nil)
	case e.Op == Loop && e.Name == "list" && r.fullRange(e) != nil:
		return r.entryOf(e.Args[0], &e.Clauses[0])
	}
	giveUpUnless(e.Op == Entrywise || inLoop && e.Shape.Scalar() && (e.Op == Relation || e.Op == Logic))
	args := make([]*Expr, len(e.Args))
	for i, arg := range e.Args {
		args[i] = r.entryOf(arg, index)
	}
	if e.Op == Entrywise && len(args) == 2 {
		return entrywise(e.Name, args[0], args[1])
	}
	giveUpUnless(!slices.ContainsFunc(args, func(arg *Expr) bool { return !arg.Shape.Scalar() }))
	entry := build(e.Op, e.Name, scalar, args...)
	entry.condition = e.condition
	return entry
}

func (r *reducer) array(step *Step) *array {
	if i := slices.IndexFunc(r.arrays, func(a *array) bool { return a.Slot == step.Slot }); i >= 0 {
		return r.arrays[i]
	}
	copied := *step
	copied.Source.Args = r.rewriteAll(step.Source.Args)
	a := &array{Step: &copied, count: step.Shape.length(), picked: map[uint64]*Expr{}, extremes: map[Extreme]*Expr{}}
	a.entry = r.variableOf(&Step{Action: Sample, Source: copied.Source})
	a.one = a.entry.step
	r.arrays = append(r.arrays, a)
	return a
}

// variableOf gives a new step of one random number its slot, and returns its variable.
func (r *reducer) variableOf(step *Step) *Expr {
	step.Slot, step.Shape, step.Needs = r.newSlot(), scalar, Chance|step.Source.Needs()
	if step.Count != nil {
		step.Needs |= step.Count.Needs
	}
	v := variable(step.Slot, scalar)
	v.step, v.Needs, v.Degree = step, step.Needs, 1
	if step.Source.Needs()&Chance != 0 || step.Source.traits().HeavyTails || step.Action != Sample || step.Count != nil {
		v.Degree = notPolynomial
	}
	return v
}

// draw adds the draw of one number in the place of an array.
func (r *reducer) draw(a *array, step *Step) *Expr {
	step.Action, step.Name, step.At = Sample, a.Name, a.At
	r.steps[a.Slot] = append(r.steps[a.Slot], step)
	return r.variableOf(step)
}

// pick returns the variable of one entry. Two indices that are not both constants may be the same.
func (r *reducer) pick(a *array, row, col *Expr) *Expr {
	giveUpUnless((row.Needs|col.Needs)&Chance == 0)
	key := hash("entry", row.print, col.print)
	if a.picked[key] == nil {
		a.pickedFreely = a.pickedFreely || row.Op != Constant || col.Op != Constant
		giveUpUnless(len(a.picked) == 0 || !a.pickedFreely)
		// An index that a loop within the expression moves would need an entry for each turn.
		giveUpUnless(min(row.outer, col.outer) == noLocal || min(row.outer, col.outer) < r.means.firstSlot)
		a.picked[key] = r.draw(a, &Step{Source: a.Source})
	}
	return a.picked[key]
}

// Contains reports whether e or any part of it is one that is looked for.
func (e *Expr) Contains(sought func(*Expr) bool) bool {
	return sought(e) || slices.ContainsFunc(e.Operands(), func(part *Expr) bool { return part.Contains(sought) })
}
