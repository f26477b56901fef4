package proofgraph

import (
	"fmt"
	"slices"
	"strings"
)

// A Branch is a claim with those that it uses. One that recurs is expanded only the first time.
type Branch struct {
	ID   string
	Uses []Branch
	// Recurs and IsFolded say why its uses are left out.
	Recurs, IsFolded bool
}

// Outline returns id and the claims beneath it. It stops at the folded ones.
func (g Graph) Outline(id string, folded []string) Branch {
	expanded := map[string]bool{}
	var grow func(id string) Branch
	grow = func(step string) Branch {
		b := Branch{ID: step}
		switch {
		case len(g.uses[step]) == 0:
		case step != id && slices.Contains(folded, step):
			b.IsFolded = true
		case expanded[step]:
			b.Recurs = true
		default:
			expanded[step] = true
			for _, used := range g.uses[step] {
				b.Uses = append(b.Uses, grow(used))
			}
		}
		return b
	}
	return grow(id)
}

// Tree writes the whole outline of id, one claim to a line.
func (g Graph) Tree(id string) string {
	var out strings.Builder
	var write func(b Branch, lead, indent string)
	write = func(b Branch, lead, indent string) {
		status, r := g.Status(b.ID), g.results[b.ID]
		fmt.Fprintf(&out, "%s%s %s: %s", lead, status.Symbol(), b.ID, status.Words())
		if r.IsErratum() {
			fmt.Fprintf(&out, " (%s)", r.Erratum.Grade)
		}
		if r.Code != "" && r.Where != "" {
			fmt.Fprintf(&out, " [%s]", r.Where)
		}
		if b.Recurs {
			out.WriteString(" (expanded above)")
		}
		out.WriteString("\n")
		for i, used := range b.Uses {
			if i < len(b.Uses)-1 {
				write(used, indent+"├─ ", indent+"│  ")
			} else {
				write(used, indent+"└─ ", indent+"   ")
			}
		}
	}
	write(g.Outline(id, nil), "", "")
	return out.String()
}
