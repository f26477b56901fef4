package paper

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

// Limits on the graph of a file's proofs, which every report has to draw.
const (
	maxLinks = 5000
	maxDepth = 100
)

// A named is what a name stands for: a whole claim, or one of its conclusions.
type named struct {
	claim *Claim
	ids   []string
}

// Link finds the ids that each claim uses and corrects, given the ids of each claim's conclusions.
// A repair that states no place or uses has those of the claim that it corrects.
func (p *Paper) Link(ids map[*Claim][]string, report *syntax.Report) {
	l := linker{report: report, names: map[string]named{}, depths: map[*Claim]int{}}
	for _, claim := range p.Claims {
		for _, id := range ids[claim] {
			l.names[id] = named{claim, []string{id}}
		}
	}
	for _, claim := range p.Claims {
		l.names[claim.name()] = named{claim, ids[claim]}
	}
	for _, claim := range p.Claims {
		claim.Uses, claim.Corrects = l.resolve(claim, claim.uses), l.resolve(claim, claim.corrects)
	}
	links := 0
	for _, claim := range p.Claims {
		if len(claim.Corrects) > 0 {
			l.inherit(claim, ids[claim])
		}
		if links += len(ids[claim]) * len(claim.Uses); links > maxLinks {
			report.Add(claim.own[0].At, fmt.Sprintf("the proofs of this file have more than %d links", maxLinks), "name only what each proof uses directly")
			return
		}
		l.depth(claim, nil)
	}
}

type linker struct {
	report *syntax.Report
	names  map[string]named
	depths map[*Claim]int
}

func (l linker) resolve(claim *Claim, targets []syntax.Target) (ids []string) {
	seen := map[string]bool{}
	for _, target := range targets {
		switch found := l.names[target.Name]; {
		case l.report.Full():
		case found.claim == nil:
			suggestion := "name a claim of this file"
			if nearest, ok := syntax.Nearest(target.Name, slices.Collect(maps.Keys(l.names))); ok {
				suggestion = "did you mean " + nearest + "?"
			}
			l.report.Add(target.At, "no claim is called "+target.Name, suggestion)
		case found.claim == claim:
			l.report.Add(target.At, "a claim cannot name itself", "name another claim of this file")
		default:
			for _, id := range found.ids {
				if !seen[id] {
					seen[id], ids = true, append(ids, id)
				}
			}
		}
	}
	return ids
}

func (l linker) inherit(repair *Claim, own []string) {
	target := repair.corrects[0]
	original := l.names[target.Name].claim
	if original.corrects != nil {
		l.report.Add(target.At, target.Name+" is a repair itself", "write corrects "+original.corrects[0].Name)
	}
	repair.Where = cmp.Or(repair.Where, original.Where)
	if repair.uses == nil {
		repair.Uses = slices.DeleteFunc(slices.Clone(original.Uses), func(id string) bool { return slices.Contains(own, id) })
	}
}

// depth is the length of the longest chain of uses from a claim. It reports one that leads back into the path.
func (l linker) depth(claim *Claim, path []*Claim) int {
	if depth, known := l.depths[claim]; known {
		return depth
	}
	path, deepest := append(path, claim), 0
	for _, target := range claim.uses {
		used := l.names[target.Name].claim
		switch start := slices.Index(path, used); {
		case used == nil || used == claim:
		case start >= 0:
			var circle []string
			for _, step := range path[start:] {
				circle = append(circle, step.name())
			}
			l.report.Add(target.At, "the proof is circular: "+strings.Join(append(circle, used.name()), " uses "), "remove one of these uses")
		case len(path) > maxDepth || l.depth(used, path) >= maxDepth:
			l.report.Add(target.At, fmt.Sprintf("this proof is more than %d steps deep", maxDepth), "join some steps into one claim")
		default:
			deepest = max(deepest, 1+l.depths[used])
		}
	}
	l.depths[claim] = deepest
	return deepest
}
