// Package paper reads what a claim file says of the paper that it audits: its title, its standing settings,
// and the place of each claim in it.
package paper

import (
	"fmt"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

// A Paper is a file, cut into settings and claims.
type Paper struct {
	// Title is that of the source line, and Note joins the notes that stand in no claim.
	Title, Note string
	Settings    []*Setting
	Claims      []*Claim
}

// A Claim is the lines from one claim line to the next claim or setting.
type Claim struct {
	// Where is its place in the paper.
	Where, Note string
	// Uses and Corrects hold ids, once [Paper.Link] has found them.
	Uses, Corrects []string

	// own are its lines, without those that only describe it.
	own            []syntax.Line
	setting        *Setting
	uses, corrects []syntax.Target
}

// Read cuts up a file. Lines above the first claim or setting count as a claim, which lacks its first line.
func Read(lines []syntax.Line, report *syntax.Report) *Paper {
	p := &Paper{}
	var claim *Claim
	var setting *Setting
	for _, line := range lines {
		switch {
		case line.Keyword == "claim":
			claim = &Claim{own: []syntax.Line{line}, setting: setting}
			p.Claims = append(p.Claims, claim)
		case line.Keyword == syntax.Setting:
			claim, setting = nil, &Setting{Lines: []syntax.Line{line}}
			p.Settings = append(p.Settings, setting)
		case line.Keyword == syntax.Source:
			if p.Title != "" && !line.Broken {
				report.Add(line.At, "this file has a source line already", "give each paper a file of its own")
			}
			p.Title = line.Title
		case claim != nil:
			claim.add(line, report)
		case line.Keyword == syntax.Note:
			p.Note = strings.TrimSpace(p.Note + " " + line.Title)
		case setting != nil:
			setting.add(line, report)
		case describes(line):
			report.Add(line.At, "this line belongs to no claim", "put `claim NAME` above it")
		default:
			claim = &Claim{own: []syntax.Line{line}}
			p.Claims = append(p.Claims, claim)
		}
	}
	return p
}

func describes(line syntax.Line) bool {
	return slices.Contains([]string{syntax.At, syntax.Uses, syntax.Corrects, syntax.Note}, line.Keyword)
}

func (c *Claim) add(line syntax.Line, report *syntax.Report) {
	switch {
	case !describes(line):
		c.own = append(c.own, line)
	case line.Broken:
	case line.Keyword == syntax.Note:
		c.Note = strings.TrimSpace(c.Note + " " + line.Title)
	case line.Keyword == syntax.Uses:
		c.uses = append(c.uses, line.Claims...)
	case line.Keyword == syntax.At && c.Where != "":
		report.Add(line.At, "this claim has a place already", fmt.Sprintf(`join the two, as in: at "%s; %s"`, c.Where, line.Title))
	case line.Keyword == syntax.At:
		c.Where = line.Title
	case c.corrects != nil:
		report.Add(line.At, "a claim corrects one other", "give each repair a claim of its own")
	default:
		c.corrects = line.Claims
	}
}

func (c *Claim) name() string { return c.own[0].Name.Name }
