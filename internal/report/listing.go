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
	Results  []Entry   `json:"results"`
	Displays []Display `json:"displays,omitempty"`
}

// A Display is a displayed formula of a manuscript, with what it lacks before it can be checked.
type Display struct {
	File   string   `json:"file"`
	Line   int      `json:"line"`
	Labels []string `json:"labels,omitempty"`
	// Text is its start. It is shown and never stored, since nobody may have marked it.
	Text string `json:"-"`
	// Steps counts its relations.
	Steps int `json:"steps"`
	// Marked says that a line takes it: one of Claim, or of a setting if that is empty.
	Marked bool   `json:"marked"`
	Claim  string `json:"claim,omitempty"`
	// Declare lists the symbols that no setting declares, and Unreadable says what would still be in the way.
	Declare    []string `json:"declare,omitempty"`
	Unreadable string   `json:"unreadable,omitempty"`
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
	return Listing{Format: Format, Request: request, Build: ThisBuild(), Results: entries}
}
