// Package report defines the JSON report of a run: its results, and everything that repeats them.
package report

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/external"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Format is the newest layout that this version reads, and the one that it writes. Adding a field does not change it.
const Format = 1

// A Report is the outcome of one run.
type Report struct {
	Format int `json:"format"`
	Request
	Build
	// Sources are those of the catalogue's claims among the results.
	Sources []oracles.Source `json:"sources,omitempty"`
	// Partial marks a run that was stopped. Unfinished lists the claims that it left without a verdict.
	Partial    bool     `json:"partial"`
	Unfinished []string `json:"unfinished,omitempty"`
	// Results are in the order of the catalogue, then of the claim files. A shard has none.
	Results []oracles.Result `json:"results"`
	Shard   *Shard           `json:"shard,omitempty"`
	// Baseline is set for the renderers of a run that had one. Its verdicts are then the expected ones.
	Baseline *Comparison `json:"-"`
}

// A Request is all that the results depend on, besides the build.
type Request struct {
	// Program names the command that repeats a check, if that is not lemmacheck. No file chooses it.
	Program string            `json:"-"`
	Seed    uint64            `json:"seed"`
	Effort  float64           `json:"effort"`
	Resolve float64           `json:"resolve,omitempty"`
	Set     map[string]string `json:"set,omitempty"`
	Fresh   bool              `json:"fresh"`
	// Strict expects every claim to hold, known errata too.
	Strict bool `json:"strict"`
	// Selection has the ids and globs that were given. With no claim files either, it means the whole catalogue.
	Selection  []string    `json:"selection,omitempty"`
	ClaimFiles []ClaimFile `json:"claim_files,omitempty"`
	// Code is the code under test, which no file chooses either. Only its digest is stored.
	Code       *external.Code `json:"-"`
	CodeDigest string         `json:"code_digest,omitempty"`
}

// A ClaimFile is kept whole, so that a report can be replayed without it.
type ClaimFile struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// Stdin is the name of a claim file that was read from standard input.
const Stdin = "<stdin>"

// A Shard is one share of the work of a run, before any verdict.
type Shard struct {
	// Index counts from 1.
	Index int `json:"index"`
	Count int `json:"count"`
	Plan
	Work []Work `json:"work"`
}

// A Plan identifies the units into which a run was split.
type Plan struct {
	Claims []string `json:"claims"`
	// Digest covers the number and the nominal cost of the units of each claim.
	Digest string `json:"plan_digest"`
}

// Work is one finished unit of a claim.
type Work struct {
	Claim   string      `json:"claim"`
	Unit    int         `json:"unit"`
	Outcome run.Outcome `json:"outcome"`
}

// New returns the report of these results from the running build, with those of the sources that they come from.
func New(request Request, sources []oracles.Source, results []oracles.Result) Report {
	sources = slices.DeleteFunc(slices.Clone(sources), func(source oracles.Source) bool {
		return !slices.ContainsFunc(results, func(r oracles.Result) bool { return r.Code == "" && strings.HasPrefix(r.ID, source.ID+"/") })
	})
	return Report{Format: Format, Request: request, Build: ThisBuild(), Sources: sources, Results: append([]oracles.Result{}, results...)}
}

// Settings returns the part of the request that the judges see.
func (r Request) Settings() oracles.Settings {
	return oracles.Settings{Seed: r.Seed, Effort: r.Effort, Resolve: r.Resolve, Set: r.Set, Fresh: r.Fresh}
}

// Result returns the result with that id.
func (r Report) Result(id string) (oracles.Result, bool) {
	if i := slices.IndexFunc(r.Results, func(result oracles.Result) bool { return result.ID == id }); i >= 0 {
		return r.Results[i], true
	}
	return oracles.Result{}, false
}

// Claims returns the claims of the results. In a report that was read from a file they have no checks.
func (r Report) Claims() []oracles.Claim {
	claims := make([]oracles.Claim, len(r.Results))
	for i, result := range r.Results {
		claims[i] = result.Claim
	}
	return claims
}

// Unexpected returns the results whose verdict is not the expected one.
func (r Report) Unexpected() []oracles.Result {
	return slices.DeleteFunc(slices.Clone(r.Results), oracles.Result.AsExpected)
}
