package run

import "github.com/lemmacheck/lemmacheck/internal/engine/evidence"

// Drawn lists what a run of the claim draws. A sampled claim is only planned, so the few cases that its search adds are missing.
func Drawn(claim Subject, settings Settings) ([]evidence.Range, error) {
	plan, err := NewPlan(claim, settings)
	if err != nil {
		return nil, err
	}
	if planned, isKnown := plan.work.(interface{ Drawn() []evidence.Range }); isKnown && plan.failed == nil {
		return planned.Drawn(), nil
	}
	judgement, err := Runner{Jobs: 1}.Judge(claim, settings)
	return judgement.Drawn, err
}
