package audit

import (
	"context"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Again checks some claims of a request once more, under another seed.
func Again(ctx context.Context, catalogue oracles.Catalogue, request report.Request, ids []string, seed uint64, jobs int) ([]*oracles.Result, error) {
	claims, err := Claims(catalogue, request)
	if err != nil {
		return nil, err
	}
	claims = slices.DeleteFunc(claims, func(c oracles.Claim) bool { return !slices.Contains(ids, c.ID) })
	request.Seed = seed
	plans, err := Plan(claims, slices.Repeat([]oracles.Settings{request.Settings()}, len(claims)))
	if err != nil {
		return nil, err
	}
	return engine.Run(ctx, Runner(jobs), claims, plans)
}
