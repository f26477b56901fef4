package check

import (
	"cmp"
	"maps"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// Most statements see an array of independent numbers only through a few statistics: a sum, a maximum, one entry.
// A reducer rewrites an expression in terms of those, so that its mean takes a quadrature in few dimensions however
// long the array is, and its limit can be taken.
type reducer struct {
	*checker
	// limiting reduces only the arrays that grow, and accepts statistics whose laws are known only in the limit.
	limiting bool
	done     map[*tree.Expr]*tree.Expr
	// steps holds what stands in the place of each random step, by its slot.
	steps  map[int][]*tree.Step
	arrays []*array
	sums   []*statistic
}

func (c *checker) newReducer(limiting bool) *reducer {
	return &reducer{checker: c, limiting: limiting, done: map[*tree.Expr]*tree.Expr{}, steps: map[int][]*tree.Step{}}
}

// An array is a random variable with independent entries, and the uses that were found for it.
type array struct {
	*tree.Step
	count *tree.Expr
	// entry stands for any one entry, in the terms of sums. It is drawn by the step draw.
	entry *tree.Expr
	draw  *tree.Step
	// picked holds the variables of single entries, by the print of their index, and extremes those of its ends.
	picked       map[uint64]*tree.Expr
	pickedFreely bool
	extremes     map[tree.Extreme]*tree.Expr
}

// A statistic is the sum of a term over the entries of some arrays, perhaps weighted. Its variable is defined last.
type statistic struct {
	term
	arrays   []*array
	variable *tree.Expr
}

// reduce returns e with its arrays replaced by statistics, and the steps that draw those. It returns nil if e needs more of them.
func (c *checker) reduce(e *tree.Expr, limiting bool) (reduced *tree.Expr, steps []*tree.Step) {
	defer tree.StopIfGivenUp()
	r := c.newReducer(limiting)
	e = r.rewrite(e)
	r.defineStatistics()
	steps = []*tree.Step{}
	for _, slot := range slices.Sorted(maps.Keys(r.steps)) {
		steps = append(steps, r.steps[slot]...)
	}
	return e, steps
}

func (r *reducer) isArray(step *tree.Step) bool {
	return step != nil && step.Action == tree.Sample && !step.Shape.IsScalar() && builtin.OfNumbers(step.Source) &&
		(!r.limiting || step.Shape.Needs()&tree.Size != 0)
}

// holdsArray reports whether e has the entries of an array as its own.
func (r *reducer) holdsArray(e *tree.Expr) bool {
	switch {
	case e.Needs&tree.Chance == 0 || e.Shape.IsScalar():
		return false
	case e.Op == tree.Variable:
		return r.isArray(e.Step) || e.Step != nil && e.Step.Expr != nil && r.holdsArray(e.Step.Expr)
	}
	return slices.ContainsFunc(e.Args, r.holdsArray) || e.Op == tree.Loop && r.fullRange(e) != nil
}

func (r *reducer) rewrite(e *tree.Expr) *tree.Expr {
	if e.Needs&(tree.Chance|tree.Mean) == 0 {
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

func (r *reducer) rewriteParts(e *tree.Expr) *tree.Expr {
	tree.GiveUpUnless(e.Op != tree.RunningMean && e.Op != tree.Term && e.Op != tree.Derivative && !r.isArray(e.Step))
	if e.Op == tree.Variable {
		r.keep(e.Step)
		return e
	}
	return e.WithOperands(r.rewrite)
}

// keep takes over a random step that is no array, in its own slot.
func (r *reducer) keep(step *tree.Step) {
	if r.steps[step.Slot] != nil {
		return
	}
	copied := *step
	if copied.Source.Args = tree.Map(step.Source.Args, r.rewrite); step.Expr != nil {
		copied.Expr = r.rewrite(step.Expr)
	}
	tree.GiveUpUnless(!r.limiting || step.Shape.Needs()&tree.Size == 0)
	r.steps[step.Slot] = []*tree.Step{&copied}
}

// foldedBy returns the operator by which a function or a loop combines all its terms, if it does just that.
func foldedBy(e *tree.Expr) tree.Function {
	return cmp.Or(builtin.FunctionOf(e).Folds, builtin.FoldOf(e).By)
}

// asStatistic returns what stands for a reduction over the entries of arrays, or nil if e is none.
func (r *reducer) asStatistic(e *tree.Expr) *tree.Expr {
	if !e.Shape.IsScalar() {
		return nil
	}
	if e.Op == tree.Loop && e.Fold != tree.List && r.fullRange(e) != nil {
		count := e.Clauses[0].Args[1]
		folded := r.fold(foldedBy(e), r.entryOf(e.Args[0], &e.Clauses[0]), count)
		if builtin.FoldOf(e).Averages {
			return tree.Binary(tree.Divide, folded, count)
		}
		return folded
	}
	if e.Op != tree.Call && e.Op != tree.Entry || !slices.ContainsFunc(e.Args, r.holdsArray) {
		return nil
	}
	a := e.Args[0]
	count := a.Shape.Length()
	switch {
	case foldedBy(e) != tree.NoFunction:
		return r.fold(foldedBy(e), r.entryOf(a, nil), count)
	case e.Applies(tree.SumOfSquares, tree.Frobenius):
		x := r.entryOf(a, nil)
		squares := r.fold(tree.Add, tree.Binary(tree.Multiply, x, x), count)
		if e.Applies(tree.Frobenius) {
			return tree.Unary(tree.Sqrt, tree.Binary(tree.Greater, squares, tree.Integer(0)))
		}
		return squares
	case e.Applies(tree.Product):
		return r.fold(tree.Add, tree.Binary(tree.Multiply, r.entryOf(a, nil), r.entryOf(e.Args[1], nil)), count)
	case e.Op == tree.Entry:
		tree.GiveUpUnless(r.isArray(a.Step))
		return r.pick(r.array(a.Step), e.Args[1], e.Args[2])
	}
	return nil
}

// fullRange returns the clause of a loop whose one variable runs over all entries of an array, or nil.
func (r *reducer) fullRange(e *tree.Expr) *tree.Clause {
	clause := &e.Clauses[0]
	if len(e.Clauses) > 1 || clause.Domain != tree.Range || !clause.Args[0].Is(1) {
		return nil
	}
	if e.Args[0].Contains(func(part *tree.Expr) bool {
		return r.isEntryAt(part, clause) && part.Args[0].Shape.Length().Print == clause.Args[1].Print && r.holdsArray(part.Args[0])
	}) {
		return clause
	}
	return nil
}

func (r *reducer) isEntryAt(e *tree.Expr, index *tree.Clause) bool {
	return index != nil && e.Op == tree.Entry && e.Args[0].Shape.IsColumn() && e.Args[1].Op == tree.Variable && e.Args[1].Slot == index.Slot
}

// entryOf returns one entry of e in terms of one entry of each array. e is an array, or the body of a loop over index.
// A vector that is not random stays whole, as a weight.
func (r *reducer) entryOf(e *tree.Expr, index *tree.Clause) *tree.Expr {
	inLoop := index != nil && e.Contains(func(part *tree.Expr) bool { return part.Op == tree.Variable && part.Slot == index.Slot })
	switch {
	case inLoop && r.isEntryAt(e, index):
		tree.GiveUpUnless(e.Args[0].Shape.Length().Print == index.Args[1].Print && e.Args[0].IsClosed())
		return r.entryOf(e.Args[0], nil)
	case !inLoop && e.Shape.IsScalar():
		return r.rewrite(e)
	case e.Op == tree.Fill:
		return r.rewrite(e.Args[0])
	case e.Applies(tree.Transpose):
		tree.GiveUpUnless(e.Shape.IsVector())
		return r.entryOf(e.Args[0], nil)
	case !inLoop && e.Needs&tree.Chance == 0:
		tree.GiveUpUnless(e.Shape.IsColumn())
		return e
	case r.isArray(e.Step):
		return r.array(e.Step).entry
	case e.Op == tree.Variable:
		tree.GiveUpUnless(e.Step != nil && e.Step.Expr != nil)
		return r.entryOf(e.Step.Expr, nil)
	case e.Fold == tree.List && r.fullRange(e) != nil:
		return r.entryOf(e.Args[0], &e.Clauses[0])
	}
	tree.GiveUpUnless(e.Op == tree.Entrywise || inLoop && e.Shape.IsScalar() && e.Op.IsLogical())
	args := make([]*tree.Expr, len(e.Args))
	for i, arg := range e.Args {
		args[i] = r.entryOf(arg, index)
	}
	if e.Op == tree.Entrywise && len(args) == 2 {
		return tree.Binary(e.Function, args[0], args[1])
	}
	tree.GiveUpUnless(!slices.ContainsFunc(args, func(arg *tree.Expr) bool { return !arg.Shape.IsScalar() }))
	entry := &tree.Expr{Op: e.Op, Function: e.Function, Relation: e.Relation, Condition: e.Condition, Shape: tree.Scalar, Args: args}
	return entry.Inherit()
}

func (r *reducer) array(step *tree.Step) *array {
	if i := slices.IndexFunc(r.arrays, func(a *array) bool { return a.Slot == step.Slot }); i >= 0 {
		return r.arrays[i]
	}
	tree.GiveUpUnless(step.Source.Law != tree.Density)
	copied := *step
	copied.Source.Args = tree.Map(step.Source.Args, r.rewrite)
	a := &array{Step: &copied, count: step.Shape.Length(), picked: map[uint64]*tree.Expr{}, extremes: map[tree.Extreme]*tree.Expr{}}
	a.entry = r.variableOf(&tree.Step{Action: tree.Sample, Source: copied.Source})
	a.draw = a.entry.Step
	r.arrays = append(r.arrays, a)
	return a
}

// variableOf gives a new step of one random number its slot, and returns its variable.
func (r *reducer) variableOf(step *tree.Step) *tree.Expr {
	step.Slot, step.Shape, step.Needs = r.newSlot(), tree.Scalar, tree.Chance|step.Source.Needs()
	if step.Count != nil {
		step.Needs |= step.Count.Needs
	}
	v := tree.Stored(step.Slot, tree.Scalar)
	v.Step, v.Needs, v.Degree = step, step.Needs, degreeOfDraw(step)
	return v
}

// draw adds the draw of one number in the place of an array.
func (r *reducer) draw(a *array, step *tree.Step) *tree.Expr {
	step.Action, step.Name, step.At = tree.Sample, a.Name, a.At
	r.steps[a.Slot] = append(r.steps[a.Slot], step)
	return r.variableOf(step)
}

// pick returns the variable of one entry. Two indices that are not both constants may be the same.
func (r *reducer) pick(a *array, row, col *tree.Expr) *tree.Expr {
	tree.GiveUpUnless((row.Needs|col.Needs)&tree.Chance == 0)
	key := tree.Hash("entry", row.Print, col.Print)
	if a.picked[key] == nil {
		a.pickedFreely = a.pickedFreely || row.Op != tree.Constant || col.Op != tree.Constant
		tree.GiveUpUnless(len(a.picked) == 0 || !a.pickedFreely)
		// An index that a loop within the expression moves would need an entry for each turn.
		tree.GiveUpUnless(r.isFixed(row) && r.isFixed(col))
		a.picked[key] = r.draw(a, &tree.Step{Source: a.Source})
	}
	return a.picked[key]
}

// isFixed reports whether no loop or function within the expression that is being reduced moves e.
func (r *reducer) isFixed(e *tree.Expr) bool { return !e.MovesFrom(r.means.firstSlot) }
