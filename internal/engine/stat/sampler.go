package stat

import (
	"cmp"
	"math"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// A sampler is the part of an experiment that knows the cost of a sample and splits the samples into tasks.
type sampler struct {
	cost     time.Duration
	relation evidence.Relation
	// Each of count tasks draws perTask samples.
	count, perTask int
}

// newSampler makes the samples of a task a multiple of granule.
func newSampler(budget, cost time.Duration, relation evidence.Relation, granule int) sampler {
	cost = cmp.Or(cost, cheapSample)
	samples, least := int(budget/cost), max(minSamples, 2*granule)
	count := min(max(min(int(budget/nominalTask), samples/least), 1), maxTasksOfOneStage)
	return sampler{cost, cmp.Or(relation, evidence.Equal), count, max(samples/count, least) / granule * granule}
}

// cases gives most effort to samples, since they set the resolution, and its fourth root to cases.
func (s sampler) cases(r *run.Run) int {
	limit := maxBoundCases
	if s.relation == evidence.Equal {
		limit = maxEqualityCases
	}
	effort := max(r.Effort, 1)
	budget := time.Duration(float64(r.Budget(samplingBudget)) / effort)
	return int(float64(min(max(int(budget/s.cost)/screeningSamples, minSampledCases), limit)) * math.Pow(effort, 0.25))
}

func (sampler) triesEnds() bool { return true }

func (s sampler) drawCost() time.Duration {
	if s.relation == evidence.Equal {
		return 0
	}
	return s.cost
}

func (s sampler) tasks() []run.Unit {
	units := make([]run.Unit, s.count)
	for i := range units {
		units[i].Cost = s.cost * time.Duration(s.perTask)
	}
	return units
}

func (s sampler) samples() int { return s.count * s.perTask }

func sampling(design design) *study {
	return &study{design: design, budget: samplingBudget}
}
