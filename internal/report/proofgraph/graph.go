// Package proofgraph follows the claims on which a proof rests, and draws them with their verdicts.
package proofgraph

import (
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Graph links each claim to those it uses, and to the steps of its own proof.
type Graph struct {
	ids         []string
	results     map[string]oracles.Result
	uses, users map[string][]string
	repairs     map[string][]string
	// places counts the claims at each, other than repairs.
	places map[string]int
}

// New returns the graph of these results. A claim that is used but absent counts as not checked.
func New(results []oracles.Result) Graph {
	g := Graph{results: map[string]oracles.Result{}, uses: map[string][]string{}, users: map[string][]string{}, repairs: map[string][]string{}, places: map[string]int{}}
	used := map[string]bool{}
	for _, r := range results {
		g.ids, g.results[r.ID] = append(g.ids, r.ID), r
		for _, id := range r.Uses {
			g.link(r.ID, id)
			used[id] = true
		}
		if !r.IsRepair() {
			g.places[r.Where]++
		}
		for _, id := range r.Repaired() {
			g.repairs[id] = append(g.repairs[id], r.ID)
		}
	}
	// A proof that cites a statement cites all of it, so also the cases of it that are false as printed.
	for _, r := range results {
		for _, id := range r.Uses {
			for _, part := range g.FalseParts(id) {
				if !strings.HasPrefix(r.ID, id+"/") {
					g.link(r.ID, part)
				}
			}
		}
	}
	for _, step := range g.ids {
		lemma, _, isStep := strings.Cut(step, stepMarker)
		if !isStep || g.isRepair(step) {
			continue
		}
		// A lemma that is checked in parts has no claim of its own, and a step that no part names serves them all.
		for _, id := range g.ids {
			isPart := strings.HasPrefix(id, lemma+"/") && !strings.Contains(id, stepMarker) && !g.isRepair(id)
			if id == lemma || (isPart && !used[step]) {
				g.link(id, step)
			}
		}
	}
	return g
}

const stepMarker = "/proof/"

func (g Graph) isRepair(id string) bool { return g.results[id].IsRepair() }

// Repairs returns the corrected forms of a claim.
func (g Graph) Repairs(id string) []string { return g.repairs[id] }

// Result returns the result with that id.
func (g Graph) Result(id string) (r oracles.Result, checked bool) {
	r, checked = g.results[id]
	return r, checked
}

// link adds an edge, unless it is there already or would close a cycle.
func (g Graph) link(from, to string) {
	if from != to && !slices.Contains(g.uses[from], to) && !slices.Contains(g.Beneath(to), from) {
		g.uses[from], g.users[to] = append(g.uses[from], to), append(g.users[to], from)
	}
}

// FalseParts returns the cases of a statement that are errata, such as ID/rate.
func (g Graph) FalseParts(id string) []string {
	return slices.DeleteFunc(slices.Clone(g.ids), func(part string) bool {
		below, isPart := strings.CutPrefix(part, id)
		return !isPart || !strings.HasPrefix(below, "/") || strings.Contains(below, stepMarker) || !g.results[part].IsErratum()
	})
}

// Uses returns the claims on which id rests directly.
func (g Graph) Uses(id string) []string { return g.uses[id] }

// Beneath returns every claim on which id rests, depth first.
func (g Graph) Beneath(id string) []string {
	var found []string
	seen := map[string]bool{}
	var visit func(string)
	visit = func(id string) {
		for _, used := range g.uses[id] {
			if !seen[used] {
				seen[used], found = true, append(found, used)
				visit(used)
			}
		}
	}
	visit(id)
	return found
}

// RefutedBeneath returns the refuted claims on which id rests, other than remarks.
func (g Graph) RefutedBeneath(id string) []string {
	return slices.DeleteFunc(g.Beneath(id), func(used string) bool { return g.results[used].Verdict != oracles.Refuted || g.Status(used) == Remark })
}

// UsedBy returns the claims that rest on id directly. Repairs are left out, since they repeat what they correct.
func (g Graph) UsedBy(id string) []string {
	return slices.DeleteFunc(slices.Clone(g.users[id]), g.isRepair)
}
