package findings

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/lemmacheck/lemmacheck/internal/report/proofgraph"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func count(n int, one, many string) string {
	if n == 1 {
		return "1 " + one
	}
	return message.NewPrinter(language.English).Sprintf("%d %s", n, many)
}

func list(items []string) string {
	if last := len(items) - 1; last > 0 {
		return strings.Join(items[:last], ", ") + " and " + items[last]
	}
	return strings.Join(items, "")
}

// Summary says in a few sentences what was checked, what failed, how badly, and whether the main theorems stand.
// It quotes no text of a claim.
func (f Findings) Summary() []string {
	lines := []string{f.partiality(), f.againstBaseline(), f.verdicts(), f.errata(), f.remarks(), f.otherRefutations(), f.MainResultsInBrief(), f.expectations()}
	return slices.DeleteFunc(lines, func(line string) bool { return line == "" })
}

func (f Findings) partiality() string {
	switch {
	case f.Shard != nil:
		return fmt.Sprintf("This is shard %d of %d. It has no verdicts until the shards are merged.", f.Shard.Index, f.Shard.Count)
	case f.Partial:
		return "This run was stopped early, and left " + count(len(f.Unfinished), "claim", "claims") + " without a verdict."
	}
	return ""
}

func (f Findings) verdicts() string {
	verdicts, repairs := map[oracles.Verdict]int{}, 0
	for _, r := range f.Results {
		if verdicts[r.Verdict]++; r.IsRepair() {
			repairs++
		}
	}
	remarks := len(f.Remarks())
	verdicts[oracles.Refuted] -= remarks
	var parts []string
	for _, v := range []struct {
		verdict   oracles.Verdict
		one, many string
	}{
		{oracles.Holds, "holds", "hold"}, {oracles.Refuted, "is refuted", "are refuted"},
		{oracles.Inconclusive, "is inconclusive", "are inconclusive"}, {oracles.Error, "ended in an error", "ended in errors"},
	} {
		if verdicts[v.verdict] > 0 {
			parts = append(parts, count(verdicts[v.verdict], v.one, v.many))
		}
	}
	if remarks > 0 {
		parts = append(parts, count(remarks, "is a remark", "are remarks"))
	}
	if len(parts) == 0 {
		return "No claim was tested."
	}
	text := count(len(f.Results), "claim was", "claims were") + " tested numerically"
	if repairs > 0 {
		text += ", including " + count(repairs, "proposed repair", "proposed repairs")
	}
	return text + ": " + list(parts) + "."
}

func (f Findings) errata() string {
	causes := f.Causes()
	statements, repaired := causes.Statements(), 0
	for _, r := range statements {
		if f.Graph.Status(r.ID) == proofgraph.Repaired {
			repaired++
		}
	}
	switch {
	case len(causes) == 0:
		return ""
	case repaired == len(statements):
		return causes.Headline() + " Each has a repair that holds."
	}
	return causes.Headline() + fmt.Sprintf(" A repair was seen to hold for %d of %s.", repaired, count(len(statements), "statement", "statements"))
}

func (f Findings) remarks() string {
	if len(f.Remarks()) == 0 {
		return ""
	}
	return "A remark fails only on a reading that its source does not intend, or under a repair of ours, and is no erratum."
}

// otherRefutations counts the refuted claims that are neither errata nor remarks.
func (f Findings) otherRefutations() string {
	groups := f.groups()
	var parts []string
	add := func(c concern, one, many string) {
		if n := len(groups[c].Results); n > 0 {
			parts = append(parts, count(n, one, many))
		}
	}
	add(newlyRefuted, "was not known to be false", "were not known to be false")
	add(knownFalse, "was known to be false", "were known to be false")
	if len(parts) == 0 {
		return ""
	}
	return "Of the refuted claims, " + list(parts) + "."
}

// MainResultsInBrief says how many stand. It is empty if there are none.
func (f Findings) MainResultsInBrief() string {
	theorems := f.Theorems()
	var standing, repaired, leaning int
	for _, t := range theorems {
		switch f.Graph.Status(t.ID) {
		case proofgraph.Holds:
			standing++
		case proofgraph.Repaired:
			repaired++
		}
		if len(f.Graph.RefutedBeneath(t.ID)) > 0 {
			leaning++
		}
	}
	if len(theorems) == 0 {
		return ""
	}
	parts := []string{count(standing, "stands", "stand")}
	if repaired > 0 {
		parts = append(parts, count(repaired, "stands", "stand")+" only after a repair")
	}
	if rest := len(theorems) - standing - repaired; rest > 0 {
		parts = append(parts, count(rest, "is", "are")+" refuted or undecided")
	}
	text := "Of " + count(len(theorems), "main result", "main results") + " tested, " + list(parts) + "."
	if slices.ContainsFunc(theorems, func(t Theorem) bool { return t.Note != "" }) {
		text = strings.TrimSuffix(text, ".") + ", subject to the notes on them."
	}
	if leaning > 0 {
		text += " " + count(leaning, "has a printed proof that passes", "have printed proofs that pass") + " through a refuted step."
	}
	return text
}

func (f Findings) expectations() string {
	switch unexpected := len(f.Unexpected()); {
	case f.Baseline != nil:
	case unexpected > 0 && f.Strict:
		return "This run expected every claim to hold, known errata too, and " + count(unexpected, "does not.", "do not.")
	case unexpected > 0:
		return count(unexpected, "verdict is not the one", "verdicts are not the ones") + " expected."
	}
	return ""
}

// Provenance names the program and the settings of the run.
func (f Findings) Provenance() string {
	text := fmt.Sprintf("lemmacheck %s on %s, seed %d, effort %g", f.Name(), f.Platform, f.Seed, f.Effort)
	if f.Resolve != 0 {
		text += fmt.Sprintf(", resolving %g", f.Resolve)
	}
	for _, name := range slices.Sorted(maps.Keys(f.Set)) {
		text += fmt.Sprintf(", %s pinned to %s", name, f.Set[name])
	}
	if f.Fresh {
		text += ", without stored counterexamples"
	}
	return text + "."
}

// Sentence turns a judge's phrase into a sentence. It capitalises only a word, since a symbol's case has meaning.
func Sentence(phrase string) string {
	if first, _, _ := strings.Cut(phrase, " "); len(first) > 1 && strings.Trim(first, "abcdefghijklmnopqrstuvwxyz:") == "" {
		phrase = strings.ToUpper(phrase[:1]) + phrase[1:]
	}
	return strings.TrimSuffix(phrase, ".") + "."
}

func (f Findings) againstBaseline() string {
	switch {
	case f.Baseline == nil:
	case f.Baseline.Failures() > 0:
		return "Failed: " + count(f.Baseline.Failures(), "claim differs", "claims differ") + " from the baseline."
	case !f.Partial:
		return "No regression against the baseline."
	}
	return ""
}
