package draw

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A Census counts cases, how often each hypothesis was met, and how far the inputs reached.
type Census struct {
	Cases     int              `json:"cases"`
	Discarded int              `json:"discarded"`
	Tallies   []evidence.Tally `json:"tallies,omitempty"`
	// OutOfRange counts the discarded cases that the arithmetic could not reach.
	OutOfRange int `json:"out_of_range,omitempty"`
	// Special counts the cases that met the hypotheses with nothing but round numbers, unaided.
	Special int    `json:"special,omitempty"`
	Spans   []span `json:"spans,omitempty"`
	Ranges  ranges `json:"ranges,omitempty"`
	// Region is an undefined case whose neighbours are undefined too.
	Region *evidence.Failure `json:"region,omitempty"`
}

// A span is the range of one number among the cases that met the hypotheses.
type span struct {
	Name string  `json:"name"`
	Low  float64 `json:"low"`
	High float64 `json:"high"`
	// Size marks an integer, and Unbounded a number whose domain is.
	Size      bool `json:"size,omitempty"`
	Unbounded bool `json:"unbounded,omitempty"`
	// Failed counts the cases with arrays that missed a hypothesis at a size above the least, and Grown those that met all there.
	Failed int `json:"failed,omitempty"`
	Grown  int `json:"grown,omitempty"`
}

// Hypotheses are hardly ever met when fewer than one case in this many meets them.
const HardlyEver = 50

func (s *Census) Count(c *Case, met bool) {
	if met {
		s.Cases++
		s.Ranges.note(c.drawn)
	} else {
		s.Discarded++
	}
	if c.exit == outOfRange {
		s.OutOfRange++
	}
	for _, t := range c.tested {
		tally := s.tally(t.name)
		tally.Tested++
		if t.met {
			tally.Met++
		}
	}
	hasArrays := slices.ContainsFunc(c.drawn, func(d Input) bool { return d.Shape != ScalarShape && !d.Integer })
	for i := range c.drawn {
		d := &c.drawn[i]
		switch {
		case d.Shape != ScalarShape || d.opaque || d.isChoice():
		case met:
			one := span{Name: d.Name, Low: d.Data[0], High: d.Data[0], Size: d.Integer, Unbounded: d.isUnbounded()}
			if d.Integer && d.Data[0] > d.Lo {
				one.Grown = 1
			}
			s.widen(one)
		case d.Integer && hasArrays && d.Data[0] > d.Lo && c.IsUnmet():
			s.widen(span{Name: d.Name, Low: math.MaxFloat64, High: -math.MaxFloat64, Size: true, Failed: 1})
		}
	}
	if met && len(c.tested) > 0 && c.origin.solved == 0 && c.isSpecial() {
		s.Special++
	}
}

// isSpecial reports whether a case has real inputs, and all are round.
func (c *Case) isSpecial() bool {
	reals := 0
	for i := range c.drawn {
		d := &c.drawn[i]
		for k := 0; k < len(d.Data) && Movable(*d) && !c.Pinned(d.Name); k++ {
			if reals++; !d.isRound(k) {
				return false
			}
		}
	}
	return reals > 0
}

func (s *Census) widen(other span) {
	i := slices.IndexFunc(s.Spans, func(one span) bool { return one.Name == other.Name })
	if i < 0 {
		s.Spans = append(s.Spans, other)
		return
	}
	one := &s.Spans[i]
	one.Low, one.High = min(one.Low, other.Low), max(one.High, other.High)
	one.Failed, one.Grown = one.Failed+other.Failed, one.Grown+other.Grown
}

func (s *Census) tally(name string) *evidence.Tally {
	i := slices.IndexFunc(s.Tallies, func(t evidence.Tally) bool { return t.Name == name })
	if i < 0 {
		i = len(s.Tallies)
		s.Tallies = append(s.Tallies, evidence.Tally{Name: name})
	}
	return &s.Tallies[i]
}

func (s *Census) Add(other Census) {
	s.Cases += other.Cases
	s.Discarded += other.Discarded
	s.OutOfRange += other.OutOfRange
	s.Special += other.Special
	for _, t := range other.Tallies {
		tally := s.tally(t.Name)
		tally.Met += t.Met
		tally.Tested += t.Tested
	}
	for _, one := range other.Spans {
		s.widen(one)
	}
	for _, one := range other.Ranges {
		s.Ranges.widen(one)
	}
	if s.Region == nil {
		s.Region = other.Region
	}
}

// NoteRegion records an undefined case, if it is the first that is not isolated.
func (s *Census) NoteRegion(r *Dealer, c *Case, f func(*Case)) {
	if s.Region == nil && c.exit == undefined && r.inRegion(c, f) {
		s.Region = &evidence.Failure{Message: c.WhyLeft(), Inputs: InputsOf(c.drawn)}
	}
}

// Report copies the counts to the result. A hypothesis that was never tested is met by construction.
func (s Census) Report(hypotheses []string, result *evidence.Judgement) {
	result.Coverage = s.inWords(hypotheses, result)
	s.Tallies = slices.Clone(s.Tallies)
	drawn := s.Cases + s.Discarded
	for i, t := range s.Tallies {
		if t.Met == 0 && !slices.Contains(hypotheses, t.Name) {
			// A reason for discarding is seen only when it applies.
			s.Tallies[i] = evidence.Tally{Name: t.Name, Met: drawn - t.Tested, Tested: drawn}
		}
	}
	for _, hypothesis := range hypotheses {
		if tally := s.tally(hypothesis); tally.Tested == 0 {
			tally.Met, tally.Tested = s.Cases, s.Cases
		}
	}
	result.Cases, result.Discarded, result.Met, result.Drawn = s.Cases, s.Discarded, s.Tallies, s.Ranges
}

// commonestFailure returns the hypothesis or the reason that discarded most cases.
func (s Census) commonestFailure() evidence.Tally {
	return slices.MaxFunc(s.Tallies, func(a, b evidence.Tally) int { return (a.Tested - a.Met) - (b.Tested - b.Met) })
}

// inWords says how many cases there were, how far they reached and what was discarded.
func (s Census) inWords(hypotheses []string, result *evidence.Judgement) string {
	const mostSpans = 3
	parts := []string{english.Plural(s.Cases, "case", "cases")}
	if result.Exhaustive {
		parts[0] = "exhaustive, " + parts[0]
	}
	if reach := ladderReach(result.Estimates); reach != "" {
		parts = append(parts, reach)
	}
	for _, one := range s.Spans {
		switch {
		case len(parts) > mostSpans || one.Low >= one.High || one.Size && strings.Contains(one.Name, "."):
		case one.Size && s.OutOfRange == 0:
			parts = append(parts, one.Name+" up to "+evidence.FormatNumber(one.High))
		case one.Unbounded || s.OutOfRange > 0:
			parts = append(parts, fmt.Sprintf("%s from %.3g to %.3g", one.Name, one.Low, one.High))
		}
	}
	words := strings.Join(parts, ", ")
	for _, one := range s.Ranges {
		if len(one.LeftOut) > 0 {
			words += fmt.Sprintf("; %s = %s left out below effort %g", one.Name, strings.Join(one.LeftOut, ", "), one.LeftOutBelow)
		}
	}
	if s.Discarded == 0 {
		return words
	}
	cause := s.commonestFailure()
	why := cause.Name
	if slices.Contains(hypotheses, why) {
		why = "a hypothesis fails"
	}
	if cause.Tested-cause.Met < s.Discarded {
		why = "mostly " + why
	}
	return fmt.Sprintf("%s; %d discarded (%s)", words, s.Discarded, why)
}

// ladderReach gives the top of the shortest ladder, since every case was followed that far.
func ladderReach(estimates []evidence.Estimate) string {
	top, size := math.MaxInt, ""
	for _, e := range estimates {
		if len(e.Ladder) > 0 {
			top, size = min(top, e.Ladder[len(e.Ladder)-1].Size), e.Size
		} else if size == "" {
			size = e.Size
		}
	}
	switch {
	case size == "":
		return ""
	case top == math.MaxInt:
		return size + " → ∞ by expansion"
	}
	return size + " up to " + strconv.FormatFloat(float64(top), 'g', 6, 64)
}

// Shortfall says why the cases do not cover the claim, or nothing if they do. Counts do not matter if there are no others.
func (s Census) Shortfall(exhaustive bool) string {
	if s.Region != nil {
		return fmt.Sprintf("the statement has no value in a whole region (%s), as at %s: exclude it with a hypothesis or a narrower range",
			strings.TrimPrefix(s.Region.Message, "undefined: "), cmp.Or(s.Region.Inputs.Brief(), "its only case"))
	}
	if drawn := s.Cases + s.Discarded; s.Cases == 0 || !exhaustive && s.Cases*HardlyEver < drawn {
		reason := fmt.Sprintf("only %d of %d cases met the hypotheses", s.Cases, drawn)
		if 2*s.OutOfRange > s.Discarded {
			reason = fmt.Sprintf("only %d of %d cases were within the range of the arithmetic", s.Cases, drawn)
		}
		if len(s.Tallies) > 0 {
			worst := s.commonestFailure()
			reason += fmt.Sprintf("; %d failed on “%s”", worst.Tested-worst.Met, worst.Name)
		}
		return reason
	}
	const advice = ": build the inputs so that they meet them"
	if s.Special == s.Cases && s.Discarded > s.Cases/HardlyEver && s.Discarded > s.OutOfRange {
		return "the hypotheses were met only by round numbers and ends of ranges" + advice
	}
	for _, one := range s.Spans {
		if one.Grown == 0 && one.Failed > max(s.Cases/4, HardlyEver) {
			return fmt.Sprintf("the hypotheses were met only at %s = %s", one.Name, evidence.FormatNumber(one.Low)) + advice
		}
	}
	return ""
}
