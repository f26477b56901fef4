package report

import (
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Listing has the envelope of a [Report], and claims in place of results.
type Listing struct {
	Format int `json:"format"`
	Request
	Build
	Results []Entry `json:"results"`
}

// An Entry is a claim that has not been checked.
type Entry struct {
	oracles.Claim
	Kind     evidence.Kind   `json:"kind"`
	Expected oracles.Verdict `json:"expected"`
	Evidence evidence.Basis  `json:"evidence"`
}

// NewListing lists the claims that the request selects.
func NewListing(request Request, claims []oracles.Claim) Listing {
	entries := make([]Entry, len(claims))
	for i, claim := range claims {
		entries[i] = Entry{claim.Located(), claim.Check.Kind(), claim.Expected(), claim.Check.Evidence()}
	}
	return Listing{Format, request, ThisBuild(), entries}
}
