package proofgraph

import (
	"fmt"
	"strings"
)

// Tree writes id and the claims beneath it, one to a line. A claim that recurs is expanded only the first time.
func (g Graph) Tree(id string) string {
	var out strings.Builder
	expanded := map[string]bool{}
	var write func(id, branch, indent string)
	write = func(id, branch, indent string) {
		status, uses := g.Status(id), g.uses[id]
		fmt.Fprintf(&out, "%s%s %s: %s", branch, status.Symbol(), id, status.Words())
		if r := g.results[id]; r.IsErratum() {
			fmt.Fprintf(&out, " (%s)", r.Erratum.Grade)
		}
		if expanded[id] && len(uses) > 0 {
			out.WriteString(" (expanded above)\n")
			return
		}
		out.WriteString("\n")
		expanded[id] = true
		for i, used := range uses {
			if i < len(uses)-1 {
				write(used, indent+"├─ ", indent+"│  ")
			} else {
				write(used, indent+"└─ ", indent+"   ")
			}
		}
	}
	write(id, "", "")
	return out.String()
}
