// Package mutation asks whether each check could have failed, and which hypotheses its claim needs.
package mutation

import (
	"context"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/audit"
	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Report is the outcome of a mutation run.
type Report struct {
	Format int `json:"format"`
	report.Request
	report.Build
	// MutantSeed is the seed of the variants. It differs from the one that measured the resolutions.
	MutantSeed uint64 `json:"mutant_seed"`
	// Partial marks a run that was stopped.
	Partial    bool         `json:"partial"`
	Mutants    []Mutant     `json:"mutants"`
	Hypotheses []Hypothesis `json:"hypotheses"`
	// Unmutated claims hold, but report no resolution from which to derive a mutant.
	Unmutated []string `json:"unmutated"`
	// Skipped claims are not expected to hold. Failed ones are, and do not.
	Skipped []string         `json:"skipped"`
	Failed  []oracles.Result `json:"failed"`
}

// A Mutant is a claim made wrong by twice its resolution.
type Mutant struct {
	ID       string `json:"id"`
	Mutation string `json:"mutation"`
	// Killed means that the judge refuted it, and Caught that the verdict was anything but holds.
	Killed bool `json:"killed"`
	Caught bool `json:"caught"`
	// Vacuous marks a mutant that any check would kill. It counts as neither.
	Vacuous bool            `json:"vacuous"`
	Verdict oracles.Verdict `json:"verdict"`
	Reason  string          `json:"reason,omitempty"`
}

// A Hypothesis is a claim tried without it.
type Hypothesis struct {
	ID         string `json:"id"`
	Hypothesis string `json:"hypothesis"`
	// Needed means that the claim is refuted without it. False means not shown to be needed, never superfluous.
	Needed         bool                     `json:"needed"`
	Verdict        oracles.Verdict          `json:"verdict"`
	Reason         string                   `json:"reason,omitempty"`
	Counterexample *evidence.Counterexample `json:"counterexample"`
}

func newMutant(original, result *oracles.Result, mutation run.Mutation) Mutant {
	vacuous := mutation.Vacuous(original.Judgement)
	return Mutant{
		ID: result.ID, Mutation: mutation.Describe(original.Relation), Verdict: result.Verdict, Reason: result.Reason,
		Killed: !vacuous && result.Verdict == oracles.Refuted, Caught: !vacuous && result.Verdict != oracles.Holds, Vacuous: vacuous,
	}
}

// Survivors returns the mutants that hold.
func (r Report) Survivors() []Mutant {
	return slices.DeleteFunc(slices.Clone(r.Mutants), func(m Mutant) bool { return m.Verdict != oracles.Holds })
}

// A Study is a mutation run that is ready to start.
type Study struct {
	report Report
	claims []oracles.Claim
	plans  []*run.Plan
}

// New plans the claims that are expected to hold.
func New(request report.Request, claims []oracles.Claim) (*Study, error) {
	s := &Study{report: Report{
		Format: report.Format, Request: request, Build: report.ThisBuild(), MutantSeed: request.Seed + 1,
		Mutants: []Mutant{}, Hypotheses: []Hypothesis{}, Unmutated: []string{}, Skipped: []string{}, Failed: []oracles.Result{},
	}}
	for _, claim := range claims {
		if claim.Expected() == oracles.Holds {
			s.claims = append(s.claims, claim)
		} else {
			s.report.Skipped = append(s.report.Skipped, claim.ID)
		}
	}
	var err error
	s.plans, err = audit.Plan(s.claims, slices.Repeat([]oracles.Settings{request.Settings()}, len(s.claims)))
	return s, err
}

// PeakBytes is the memory of the study's largest trial.
func (s *Study) PeakBytes() int64 { return audit.PeakBytes(s.plans) }

// measuringShare is about how much of the time goes to the claims as they stand.
const measuringShare = 0.25

// Run judges the claims, and then their variants. If ctx ends, it returns a partial report together with the cause.
func (s *Study) Run(ctx context.Context, jobs int, progress func(done float64)) (Report, error) {
	r := s.report
	originals, err := judge(ctx, s.claims, s.plans, jobs, func(done float64) { progress(measuringShare * done) })
	if err != nil {
		r.Partial = true
		return r, err
	}
	claims, settings, sources := r.derive(originals)
	plans, err := audit.Plan(claims, settings)
	var results []*oracles.Result
	if err == nil {
		results, err = judge(ctx, claims, plans, jobs, func(done float64) { progress(measuringShare + (1-measuringShare)*done) })
	}
	for i, result := range results {
		switch {
		case result == nil:
		case settings[i].Without != "":
			r.Hypotheses = append(r.Hypotheses, Hypothesis{
				result.ID, settings[i].Without, result.Verdict == oracles.Refuted, result.Verdict, result.Reason, result.Counterexample,
			})
		default:
			r.Mutants = append(r.Mutants, newMutant(sources[i], result, settings[i].Mutation))
		}
	}
	r.Partial = err != nil
	return r, err
}

// derive returns the variants of the claims that hold, each with its source, and notes the claims that have none.
func (r *Report) derive(originals []*oracles.Result) (claims []oracles.Claim, settings []oracles.Settings, sources []*oracles.Result) {
	for _, original := range originals {
		if original.Verdict != oracles.Holds {
			r.Failed = append(r.Failed, *original)
			continue
		}
		add := func(variant oracles.Settings) {
			variant.Seed, variant.Effort, variant.Fresh = r.MutantSeed, r.Effort, true
			claims, settings, sources = append(claims, original.Claim), append(settings, variant), append(sources, original)
		}
		mutations := run.Mutations(original.Judgement)
		if len(mutations) == 0 {
			r.Unmutated = append(r.Unmutated, original.ID)
		}
		for _, mutation := range mutations {
			add(oracles.Settings{Mutation: mutation})
		}
		for _, hypothesis := range run.Droppable(engine.Subject(original.Claim)) {
			add(oracles.Settings{Without: hypothesis})
		}
	}
	return claims, settings, sources
}

func judge(ctx context.Context, claims []oracles.Claim, plans []*run.Plan, jobs int, progress func(done float64)) ([]*oracles.Result, error) {
	runner, advance := audit.Runner(jobs), audit.Meter(plans, progress, func(int, int) bool { return false })
	runner.Ran = func(plan, unit int, _ run.Outcome) error {
		advance(plan, unit)
		return nil
	}
	return engine.Run(ctx, runner, claims, plans)
}
