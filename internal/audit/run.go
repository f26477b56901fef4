package audit

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/audit/journal"
	"github.com/lemmacheck/lemmacheck/internal/audit/shard"
	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Options say how an audit is run. No result depends on them.
type Options struct {
	Jobs int
	// Share limits the run to the units of one shard, and leaves every verdict to the merge.
	Share shard.Share
	// Known is work that was done elsewhere.
	Known []report.Work
	// Journal, if not nil, supplies the work of earlier runs and keeps that of this one.
	Journal *journal.Journal
	// Progress is told the fraction of the nominal work that is done.
	Progress func(done float64)
	// Finished is told each result, in the order of the claims. After a stop, it skips those that are missing.
	Finished func(oracles.Result)
}

type place struct {
	claim string
	unit  int
}

func index(work []report.Work) map[place]run.Outcome {
	outcomes := make(map[place]run.Outcome, len(work))
	for _, w := range work {
		outcomes[place{w.Claim, w.Unit}] = w.Outcome
	}
	return outcomes
}

type execution struct {
	*Audit
	Options
	outcomes map[place]run.Outcome
	results  map[string]oracles.Result
	// told counts the claims that Finished is past.
	told int
}

// Run does the work. If ctx ends or the journal fails, it returns a partial report together with the cause.
func (a *Audit) Run(ctx context.Context, options Options) (report.Report, error) {
	r := &execution{Audit: a, Options: options, results: map[string]oracles.Result{}}
	if j := options.Journal; j != nil {
		r.Known = slices.Concat(r.Known, j.Work)
		for _, result := range j.Results {
			r.results[result.ID] = result
		}
	}
	r.outcomes = index(r.Known)
	if options.Share.Count > 0 {
		return r.share(ctx)
	}
	return r.whole(ctx)
}

func (r *execution) whole(ctx context.Context) (report.Report, error) {
	var (
		claims  []oracles.Claim
		pending []*run.Plan
	)
	for i, claim := range r.Claims {
		if _, finished := r.results[claim.ID]; !finished {
			claims, pending = append(claims, claim), append(pending, r.plans[i])
		}
	}
	runner := r.runner(pending, func(int, int) bool { return false })
	runner.Reduced = func(plan int, judgement evidence.Judgement) error {
		result := expecting(r.Request, engine.Result(claims[plan], judgement))
		r.results[result.ID] = result
		r.tell(false)
		if result.Verdict == oracles.Error && callsCode(claims[plan]) {
			return nil // like the unit that failed, it is not kept
		}
		return r.keep(journal.Record{Result: &result})
	}
	r.tell(false)
	_, err := runner.Run(ctx, pending)
	r.tell(true)

	var results []oracles.Result
	var unfinished []string
	for _, claim := range r.Claims {
		if result, finished := r.results[claim.ID]; finished {
			results = append(results, result)
		} else {
			unfinished = append(unfinished, claim.ID)
		}
	}
	whole := report.New(r.Request, r.sources, results)
	whole.Partial, whole.Unfinished = len(unfinished) > 0, unfinished
	return whole, err
}

func (r *execution) tell(skipMissing bool) {
	for ; r.told < len(r.Claims); r.told++ {
		if result, finished := r.results[r.Claims[r.told].ID]; finished {
			r.Finished(result)
		} else if !skipMissing {
			return
		}
	}
}

func (r *execution) share(ctx context.Context) (report.Report, error) {
	identity, err := r.Identity()
	if err != nil {
		return report.Report{}, err
	}
	owners := shard.Assign(r.plans, r.Share.Count)
	runner := r.runner(r.plans, func(plan, unit int) bool { return owners[plan][unit] != r.Share.Index })
	runner.UnitsOnly = true
	_, err = runner.Run(ctx, r.plans)

	part := report.New(r.Request, nil, nil)
	part.Build = identity.Build
	part.Shard = &report.Shard{Index: r.Share.Index, Count: r.Share.Count, Plan: identity.Plan, Work: []report.Work{}}
	for p, claim := range r.Claims {
		for unit, owner := range owners[p] {
			if outcome, done := r.outcomes[place{claim.ID, unit}]; owner == r.Share.Index && done {
				part.Shard.Work = append(part.Shard.Work, report.Work{Claim: claim.ID, Unit: unit, Outcome: outcome})
			} else if owner == r.Share.Index {
				part.Partial = true
			}
		}
	}
	return part, err
}

// runner returns a runner that takes what is known, and keeps and reports what it finds.
func (r *execution) runner(plans []*run.Plan, skip func(plan, unit int) bool) run.Runner {
	runner := Runner(r.Jobs)
	runner.Skip = skip
	runner.Known = func(plan, unit int) (run.Outcome, bool) {
		outcome, known := r.outcomes[place{plans[plan].Claim.ID, unit}]
		return outcome, known
	}
	advance := Meter(plans, r.Progress, func(plan, unit int) bool {
		_, known := runner.Known(plan, unit)
		return known || skip(plan, unit)
	})
	runner.Ran = func(plan, unit int, outcome run.Outcome) error {
		id := plans[plan].Claim.ID
		r.outcomes[place{id, unit}] = outcome
		// A worker may have been killed by whatever is stopping this run, so a fault is found again and not kept.
		if advance(plan, unit); outcome.Failure != nil && outcome.Failure.OfCode {
			return nil
		}
		return r.keep(journal.Record{Work: &report.Work{Claim: id, Unit: unit, Outcome: outcome}})
	}
	return runner
}

func (r *execution) keep(record journal.Record) error {
	if r.Journal == nil {
		return nil
	}
	if err := r.Journal.Append(record); err != nil {
		return fmt.Errorf("cannot keep finished work: %w", err)
	}
	return nil
}

// Meter returns a function to call for each finished unit. It tells progress the fraction that is done
// of the nominal time of all units that are not omitted.
func Meter(plans []*run.Plan, progress func(done float64), omitted func(plan, unit int) bool) func(plan, unit int) {
	var done, total time.Duration
	for p, plan := range plans {
		for u, unit := range plan.Units {
			if !omitted(p, u) {
				total += unit.Cost
			}
		}
	}
	return func(plan, unit int) {
		done += plans[plan].Units[unit].Cost
		progress(float64(done) / float64(max(total, 1)))
	}
}
