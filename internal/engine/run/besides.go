package run

import (
	"fmt"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// Besides returns a check that another may refute too, on further cases that it cannot reach itself.
func Besides(main, other Check, furtherCases string) Check {
	main.judge = &besides{main.judge, other, furtherCases}
	return main
}

type besides struct {
	main         Judge
	other        Check
	furtherCases string
}

func (b *besides) DrawInputs(c *draw.Case) { b.main.DrawInputs(c) }

func (b *besides) otherRun(r *Run) (*Run, error) {
	subject, settings := r.Subject, r.Settings
	subject.Check, settings.Resolve = b.other, 0
	return New(subject, settings)
}

type workBesides struct {
	*besides
	mainWork, otherWork Work
	other               *Run
	first               int
}

func (b *besides) Plan(r *Run) (Work, error) {
	w := &workBesides{besides: b}
	var err error
	if w.mainWork, err = b.main.Plan(r); err != nil {
		return nil, err
	}
	if w.other, err = b.otherRun(r); err != nil {
		return nil, err
	}
	w.first = len(w.mainWork.Units())
	w.otherWork, err = b.other.judge.Plan(w.other)
	return w, err
}

func (w *workBesides) Units() []Unit { return slices.Concat(w.mainWork.Units(), w.otherWork.Units()) }

func (w *workBesides) Run(unit int) Outcome {
	if unit < w.first {
		return w.mainWork.Run(unit)
	}
	return w.otherWork.Run(unit - w.first)
}

func (w *workBesides) Reduce(outcomes []Outcome, result *evidence.Judgement) error {
	if err := w.mainWork.Reduce(outcomes[:w.first], result); err != nil || result.Verdict == evidence.Refuted {
		return err
	}
	further := w.other.blankResult()
	if err := w.otherWork.Reduce(outcomes[w.first:], &further); err != nil {
		return err
	}
	switch further.Verdict {
	case evidence.Refuted:
		*result = further
	case evidence.Holds:
		result.Coverage += fmt.Sprintf("; %d %s sampled", further.Cases, w.furtherCases)
	default:
		result.Coverage += fmt.Sprintf("; samples left %s undecided", w.furtherCases)
	}
	return nil
}

func (b *besides) Replay(r *Run, inputs evidence.Inputs, result *evidence.Judgement) error {
	if err := b.main.Replay(r, inputs, result); err != nil || result.Cases > 0 {
		return err
	}
	other, err := b.otherRun(r)
	if err != nil {
		return err
	}
	*result = other.blankResult()
	return b.other.judge.Replay(other, inputs, result)
}
