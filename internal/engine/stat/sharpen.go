package stat

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// A sharpening gives more work to the cases that hold too coarsely.
type sharpening struct {
	*studyWork
	findings []*finding
	aim      float64
	// left is the nominal time that it may still take.
	left time.Duration
}

// sharpen works at the resolution that was asked for, or at the usual aim. It returns a violation, if that brings one out.
func (w *studyWork) sharpen(findings []*finding) (minimal, worst *finding, err error) {
	s := &sharpening{w, findings, w.r.Resolve, run.ResolvingBudgets * w.r.Budget(w.budget)}
	if s.aim == 0 {
		s.aim, s.left = usualAim, time.Duration(aimingBudgets*float64(w.r.Budget(w.budget)))
	}
	level, _ := w.levels(w.r, len(w.cases))
	for round := 0; ; round++ {
		f := s.next()
		if f == nil {
			return nil, nil, nil
		}
		again, err := s.step(f, level, w.r.SeedFor(draw.ForSharpening, round))
		if err != nil {
			return nil, nil, err
		}
		switch {
		case again == nil:
			f.final = true
		case again.refutes() || again.disputed:
			*f = *again
			if minimal, worst, err = w.followUp(findings, max(w.r.Budget(w.budget), f.budget/2)); minimal != nil || err != nil {
				return minimal, worst, err
			}
		case again.Verdict == evidence.Holds && again.hidden < f.hidden:
			*f = *again
		default: // an error had to pass both, so the sharper stands
			f.budget, f.samples, f.record, f.final = again.budget, again.samples, again.record, again.final
		}
	}
}

// step extends a case, or else repeats it on a larger scale. The finding counts all the samples so far.
func (s *sharpening) step(f *finding, level float64, seed uint64) (again *finding, err error) {
	needed := math.Pow(f.hidden/s.aim, 1/bestGain) * spareBoost
	if r := f.record; r != nil {
		more, extended := min(time.Duration(min(needed-1, largestExtension)*float64(f.budget)), s.left), false
		if _, err = r.c.Play(func(*draw.Case) { extended = r.e.extend(r.data, more) }); extended {
			s.left -= more
			return s.complete(r.c, r.e, r.data, f.budget+more, level, seed)
		} else if leastBoost*float64(f.budget) > float64(s.left) {
			return nil, err
		}
	}
	budget := min(time.Duration(min(max(needed, leastBoost), largestBoost)*float64(f.budget)), s.left)
	s.left -= budget
	if _, again, err = s.conduct(draw.Replaying(f.Inputs), budget, level, seed); again != nil {
		again.final = again.final || again.samples == f.samples && again.hidden >= f.hidden
		again.samples += f.samples
	}
	return again, err
}

// next returns the case to work on, or nil if it is time to stop.
func (s *sharpening) next() *finding {
	coarse := s.tooCoarse(s.findings, s.aim)
	if s.r.Resolve > 0 && workFor(coarse, s.aim, bestGain) > hopelessly*float64(s.left) {
		return nil
	}
	coarse = slices.DeleteFunc(coarse, func(f *finding) bool {
		least := leastBoost
		if f.record != nil {
			least = leastExtension
		}
		return f.final || least*float64(f.budget) > float64(s.left) || s.r.Resolve == 0 && !f.aims
	})
	if len(coarse) == 0 {
		return nil
	}
	return slices.MaxFunc(coarse, func(a, b *finding) int { return cmp.Compare(a.hidden, b.hidden) })
}

// tooCoarse returns the cases that keep a claim that holds from a resolution.
func (w *studyWork) tooCoarse(findings []*finding, aim float64) []*finding {
	whole := evidence.Judgement{Evidence: w.r.Subject.Check.Evidence()}
	if summarise(findings, &whole); whole.Verdict != evidence.Holds || whole.Relation == evidence.Equal && whole.Resolution <= aim {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(findings), func(f *finding) bool { return f.hidden <= aim || f.Resolution == 0 })
}

// workFor is the nominal time that some cases would take, if their resolution went as that power of it.
func workFor(coarse []*finding, aim, gain float64) (nanoseconds float64) {
	for _, f := range coarse {
		nanoseconds += float64(f.budget) * math.Pow(f.hidden/aim, 1/gain)
	}
	return nanoseconds
}

// requireResolution takes back a verdict that is coarser than was asked for.
func (w *studyWork) requireResolution(findings []*finding, result *evidence.Judgement) {
	coarse := w.tooCoarse(findings, w.r.Resolve)
	if w.r.Resolve == 0 || result.Verdict != evidence.Holds || len(coarse) == 0 {
		return
	}
	gain, effort := bestGain, math.Inf(1)
	if w.onLadders {
		gain = ladderGain
	}
	if !slices.ContainsFunc(coarse, func(f *finding) bool { return f.final }) {
		// Getting there takes about as much again as the last step.
		effort = w.r.Effort * max(2*workFor(coarse, w.r.Resolve, gain)/float64(run.ResolvingBudgets*w.r.Budget(w.budget)), 2)
	}
	if worst := slices.MaxFunc(coarse, func(a, b *finding) int { return cmp.Compare(a.hidden, b.hidden) }); result.Relation != evidence.Equal {
		result.Resolution = worst.hidden
	}
	w.r.FallShort(result, effort)
}
