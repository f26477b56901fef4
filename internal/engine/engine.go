// Package engine hands a declared claim to the judges below it, for callers that need more than [oracles.Judge].
package engine

import (
	"context"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Subject is what the judges need of a claim.
func Subject(c oracles.Claim) run.Subject {
	return run.Subject{ID: c.ID, Hypotheses: c.Hypotheses, Stored: c.Stored, Check: c.Check}
}

// Result sets a judgement beside its claim.
func Result(c oracles.Claim, j evidence.Judgement) oracles.Result {
	return oracles.Result{Claim: c.Located(), Expected: c.Expected(), Judgement: j}
}

// Run carries out the plan of each claim. A result is nil if its plan was not finished.
func Run(ctx context.Context, runner run.Runner, claims []oracles.Claim, plans []*run.Plan) ([]*oracles.Result, error) {
	judgements, err := runner.Run(ctx, plans)
	results := make([]*oracles.Result, len(judgements))
	for i, judgement := range judgements {
		if judgement != nil {
			results[i] = new(Result(claims[i], *judgement))
		}
	}
	return results, err
}

// JudgeOnOneCore is [oracles.Judge] for a caller that uses the other cores itself.
func JudgeOnOneCore(c oracles.Claim, settings run.Settings) (oracles.Result, error) {
	judgement, err := run.Runner{Jobs: 1}.Judge(Subject(c), settings)
	return Result(c, judgement), err
}

// Replay judges a claim on the given inputs alone. The verdict is refuted if they are still a counterexample.
func Replay(c oracles.Claim, inputs evidence.Inputs, settings run.Settings) (oracles.Result, error) {
	judgement, err := run.Replay(Subject(c), inputs, settings)
	return Result(c, judgement), err
}

// CheckPins fails if a pinned name is an input of none of the claims, or if its value lies outside what one of them draws.
func CheckPins(claims []oracles.Claim, settings run.Settings) error {
	subjects := make([]run.Subject, len(claims))
	for i, c := range claims {
		subjects[i] = Subject(c)
	}
	return run.CheckPins(subjects, settings)
}
