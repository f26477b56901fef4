package eval

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/tree"
)

// A statement with unnamed constants has no size that grows. The steps that depend on the constants take that stage.

// Loosen gives unnamed constants their values.
func (f *Frame[T]) Loosen(constants []*tree.Step, values []T) {
	for i, constant := range constants {
		f.Numbers[constant.Slot] = values[i]
	}
	f.runPerSize()
}

// Value is that of a step.
func (f *Frame[T]) Value(step *tree.Step) arith.Matrix[T] {
	if step.Shape.IsScalar() {
		return arith.Column(slices.Clone(f.Numbers[step.Slot : step.Slot+1]))
	}
	return f.matrices[step.Slot]
}

// Keep appends the present values of some steps.
func (f *Frame[T]) Keep(steps []*tree.Step, kept []T) []T {
	for _, step := range steps {
		if step.Shape.IsScalar() {
			kept = append(kept, f.Numbers[step.Slot])
		} else {
			kept = append(kept, f.matrices[step.Slot].Data...)
		}
	}
	return kept
}

// Recall repeats an earlier draw at the present constants. The steps that were kept must be all that the rest of it reads.
func (f *Frame[T]) Recall(steps []*tree.Step, kept []T) {
	f.rewind()
	for _, step := range steps {
		if a := &f.matrices[step.Slot]; step.Shape.IsScalar() {
			f.Numbers[step.Slot], kept = kept[0], kept[1:]
		} else {
			a.Data, kept = kept[:len(a.Data):len(a.Data)], kept[len(a.Data):]
		}
	}
	f.run(f.program.perDrawAndSize)
}
