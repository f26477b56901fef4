package run

import (
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A Unit is a piece of work that depends on no other.
type Unit struct {
	// Cost is a nominal time, the same on every machine.
	Cost time.Duration
	// Bytes is the memory that the unit needs at its peak.
	Bytes int64
}

// An Outcome is what one unit found. It survives a round trip through JSON exactly.
type Outcome struct {
	Seconds float64           `json:"seconds"`
	Failure *evidence.Failure `json:"failure,omitempty"`
	// Search is the outcome of an exact judge, and Data that of any other.
	Search *Search   `json:"search,omitempty"`
	Data   []float64 `json:"data,omitempty"`
	// Estimates are the ways along which a search followed a constant.
	Estimates []evidence.Estimate `json:"estimates,omitempty"`
	// Found is the tightest case that a scout came upon.
	Found evidence.Inputs `json:"found,omitempty"`
}

const SlackBins = 16

// A Search is what one unit of an exact judge found.
type Search struct {
	draw.Census
	// Exhaustive says that the unit went through all of its share of a finite domain.
	Exhaustive bool `json:"exhaustive,omitempty"`
	// Informative cases have a side that is not zero.
	Informative int `json:"informative"`
	// Worst is the largest violation, and Margin its relative size.
	Worst  *evidence.Counterexample `json:"worst,omitempty"`
	Margin float64                  `json:"margin,omitempty"`
	// Allowances are relative, from cases with a scale; Floors are absolute, from cases without.
	Allowances []float64 `json:"allowances,omitempty"`
	Floors     []float64 `json:"floors,omitempty"`
	// Slack is the least relative room of a bound, and Resolution the least room with its rounding allowance.
	Slack      *float64 `json:"slack,omitempty"`
	Resolution *float64 `json:"resolution,omitempty"`
	Slacks     []int    `json:"slacks,omitempty"`
	Constant   *float64 `json:"constant,omitempty"`
	// Pairs are corresponding entries of the two sides, for a diagnosis.
	Pairs [][2]float64 `json:"pairs,omitempty"`
	// Errors are relative ones of the code under test in some cases, and Inaccurate is its largest.
	Errors     []float64   `json:"errors,omitempty"`
	Inaccurate *Inaccuracy `json:"inaccurate,omitempty"`
}

// An Inaccuracy is the relative error of code in one case.
type Inaccuracy struct {
	Error  float64         `json:"error"`
	Inputs evidence.Inputs `json:"inputs"`
}

func (s *Search) Merge(other *Search) {
	s.Add(other.Census)
	s.Exhaustive = s.Exhaustive && other.Exhaustive
	s.Informative += other.Informative
	if other.Worst != nil && (s.Worst == nil || other.Margin > s.Margin) {
		s.Worst, s.Margin = other.Worst, other.Margin
	}
	s.Allowances = append(s.Allowances, other.Allowances...)
	s.Floors = append(s.Floors, other.Floors...)
	s.Pairs = append(s.Pairs, other.Pairs...)
	s.Errors = append(s.Errors, other.Errors...)
	if other.Inaccurate != nil && (s.Inaccurate == nil || other.Inaccurate.Error > s.Inaccurate.Error) {
		s.Inaccurate = other.Inaccurate
	}
	if other.Slack != nil && (s.Slack == nil || *other.Slack < *s.Slack) {
		s.Slack = other.Slack
	}
	if other.Constant != nil && (s.Constant == nil || *other.Constant > *s.Constant) {
		s.Constant = other.Constant
	}
	if s.Slacks == nil && other.Slacks != nil {
		s.Slacks = make([]int, SlackBins)
	}
	for bin, count := range other.Slacks {
		s.Slacks[bin] += count
	}
}
