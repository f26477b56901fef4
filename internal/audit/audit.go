// Package audit carries out a request: it selects claims, plans them, and runs all or a share of their work.
package audit

import (
	"crypto/sha256"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/KimMachineGun/automemlimit/memlimit"
	"github.com/dustin/go-humanize"
	"golang.org/x/sync/errgroup"

	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// An Audit is a request that has been found sound, and split into units.
type Audit struct {
	Request report.Request
	Claims  []oracles.Claim
	sources []oracles.Source
	plans   []*run.Plan
}

// New plans the request. It does none of the work, and fails on any bad input.
func New(catalogue oracles.Catalogue, request report.Request) (*Audit, error) {
	claims, err := Claims(catalogue, request)
	if err != nil {
		return nil, err
	}
	if err := ready(claims); err != nil {
		return nil, err
	}
	if request.CodeDigest = ""; slices.ContainsFunc(claims, callsCode) {
		request.CodeDigest = request.Code.Digest()
	}
	if err := engine.CheckPins(claims, request.Settings()); err != nil {
		return nil, fmt.Errorf("--set: %w", err)
	}
	plans, err := Plan(claims, slices.Repeat([]oracles.Settings{request.Settings()}, len(claims)))
	return &Audit{request, claims, catalogue.Sources, plans}, err
}

// Plan plans each claim under its own settings. It fails if one would not fit in memory.
func Plan(claims []oracles.Claim, settings []oracles.Settings) ([]*run.Plan, error) {
	if err := ready(claims); err != nil {
		return nil, err
	}
	plans := make([]*run.Plan, len(claims))
	var planners errgroup.Group
	for i, claim := range claims {
		planners.Go(func() (err error) {
			plans[i], err = run.NewPlan(engine.Subject(claim), settings[i])
			return err
		})
	}
	if err := planners.Wait(); err != nil {
		return nil, err
	}
	for i, plan := range plans {
		if err := fits(plan); err != nil {
			if pins := (report.Request{Set: settings[i].Set}).Pins(); len(pins) > 0 {
				return nil, fmt.Errorf("with --set %s, %w", strings.Join(pins, " --set "), err)
			}
			return nil, fmt.Errorf("with --effort %g, %w", settings[i].Effort, err)
		}
	}
	return plans, nil
}

func fits(plan *run.Plan) error {
	// Figures past these, or below zero, may have overflowed.
	const anyMachine, anyPatience = 1 << 50, 365 * 24 * time.Hour
	switch need := plan.PeakBytes(); {
	case need > anyMachine || slices.ContainsFunc(plan.Units, func(u run.Unit) bool { return u.Bytes < 0 }):
		return fmt.Errorf("one trial of %s would not fit in the memory of any machine", plan.Claim.ID)
	case need > Memory():
		return fmt.Errorf("one trial of %s would not fit in memory: it needs %s, and there are %s",
			plan.Claim.ID, humanize.IBytes(uint64(need)), humanize.IBytes(uint64(Memory())))
	case slices.ContainsFunc(plan.Units, func(u run.Unit) bool { return u.Cost < 0 || u.Cost > anyPatience }):
		return fmt.Errorf("one trial of %s would take more than a year", plan.Claim.ID)
	}
	return nil
}

// PeakBytes is the memory of the largest trial among the plans.
func PeakBytes(plans []*run.Plan) (peak int64) {
	for _, plan := range plans {
		peak = max(peak, plan.PeakBytes())
	}
	return peak
}

// PeakBytes is the memory of the audit's largest trial.
func (a *Audit) PeakBytes() int64 { return PeakBytes(a.plans) }

// Memory is the least of the machine's memory, its container's limit and GOMEMLIMIT.
var Memory = sync.OnceValue(func() int64 {
	least := uint64(debug.SetMemoryLimit(-1))
	for _, provider := range []memlimit.Provider{memlimit.FromSystem, memlimit.FromCgroup} {
		if limit, err := provider(); err == nil {
			least = min(least, limit)
		}
	}
	return int64(least)
})

// Runner returns a runner that leaves half of the memory to garbage that has not been collected yet.
func Runner(jobs int) run.Runner {
	return run.Runner{Jobs: jobs, Memory: Memory() / 2}
}

// Identity says which work may be put together with this audit's.
func (a *Audit) Identity() (report.Identity, error) {
	digest := sha256.New()
	ids := make([]string, len(a.plans))
	for i, plan := range a.plans {
		ids[i] = plan.Claim.ID
		fmt.Fprintln(digest, plan.Claim.ID, plan.Units)
	}
	build, err := report.ExactBuild()
	return report.Identity{Request: a.Request, Build: build, Plan: report.Plan{Claims: ids, Digest: fmt.Sprintf("%.8x", digest.Sum(nil))}}, err
}

// Covers fails unless the work has every unit of the audit, once.
func (a *Audit) Covers(work []report.Work) error {
	found, total := index(work), 0
	for _, plan := range a.plans {
		for unit := range plan.Units {
			if _, ok := found[place{plan.Claim.ID, unit}]; !ok {
				return fmt.Errorf("unit %d of %s is missing", unit, plan.Claim.ID)
			}
		}
		total += len(plan.Units)
	}
	if len(work) != total {
		return fmt.Errorf("there are %d units of work, and the run has %d", len(work), total)
	}
	return nil
}

// expecting applies --strict to a result.
func expecting(request report.Request, result oracles.Result) oracles.Result {
	if request.Strict {
		result.Expected = oracles.Holds
	}
	return result
}
