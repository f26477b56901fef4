package proofgraph

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"
)

// A Layout places a claim at the left and those beneath it in columns to its right, in pixels.
type Layout struct {
	Width, Height float64
	Nodes         []Node
	Edges         []Edge
}

// A Node is the box of one claim.
type Node struct {
	ID, Label string
	Status    Status
	// IsSlip marks a repaired claim whose fault does not matter to the proof, and IsFolded one whose own proof is left out.
	IsSlip, IsFolded bool
	// X and Y are the middle of the left side.
	X, Y, Width float64
}

// An Edge leads from one column to the next, on the way from a claim to one that it uses.
type Edge struct {
	Points [][2]float64
	// ToFault marks the way to a refuted claim that is more than a slip.
	ToFault bool
}

// NodeHeight is the height of every box.
const NodeHeight = 20

const (
	columnGap, margin = 30, 3
	// The mean widths of a character leave room for a wide fallback font.
	regularWidth, boldWidth = 6.2, 7.0
)

// A slot is a place in a column: a claim's box, or the lane in which the edges to that claim pass through.
type slot struct {
	id          string
	isLane      bool
	left, right []*slot
	y           float64
}

func (s *slot) height() float64 {
	if s.isLane {
		return 6
	}
	return NodeHeight + 6
}

// Layout draws id and the claims beneath it. It stops at the folded ones, and leaves out an edge that a longer path implies.
func (g Graph) Layout(id string, folded []string) Layout {
	shown := Graph{uses: maps.Clone(g.uses)}
	maps.DeleteFunc(shown.uses, func(other string, _ []string) bool { return other != id && slices.Contains(folded, other) })
	columns := shown.columns(id)
	height := arrange(columns)
	layout := Layout{Height: height + 2*margin}
	x := float64(margin)
	for _, column := range columns {
		var nodes []Node
		width := 0.0
		for _, s := range column {
			if !s.isLane {
				n := Node{ID: s.id, Status: g.Status(s.id), IsSlip: g.isSlip(s.id), IsFolded: len(shown.uses[s.id]) < len(g.uses[s.id]), X: x, Y: s.y + margin}
				n.Label = n.Status.Symbol() + " " + g.label(s.id, id)
				if n.IsFolded {
					n.Label += " ▸"
					if refuted := len(g.RefutedBeneath(s.id)); refuted > 0 {
						n.Label += fmt.Sprintf(" %d✗", refuted)
					}
				}
				perCharacter := boldWidth
				if n.Status == Holds || n.IsSlip {
					perCharacter = regularWidth
				}
				nodes, width = append(nodes, n), max(width, 19+perCharacter*float64(utf8.RuneCountInString(n.Label)))
			}
		}
		for _, n := range nodes {
			n.Width = width
			layout.Nodes = append(layout.Nodes, n)
		}
		for _, s := range column {
			for _, next := range s.right {
				points := [][2]float64{{x + width, s.y + margin}, {x + width + columnGap, next.y + margin}}
				if s.isLane {
					points = slices.Insert(points, 0, [2]float64{x, s.y + margin})
				}
				layout.Edges = append(layout.Edges, Edge{points, g.leadsToFault(next.id)})
			}
		}
		x += width + columnGap
	}
	layout.Width = x - columnGap + margin
	return layout
}

// label names a claim in the graph of root. One of a file goes by its place, if that is short and its own.
func (g Graph) label(id, root string) string {
	const longest = 36
	if g.results[root].Code == "" {
		source, _, _ := strings.Cut(root, "/")
		return strings.Replace(strings.TrimPrefix(id, source+"/"), stepMarker, ": ", 1)
	}
	r := g.results[id]
	if r.Where == "" || utf8.RuneCountInString(r.Where) > longest || r.IsRepair() || g.places[r.Where] > 1 {
		return id
	}
	return r.Where
}

func (g Graph) leadsToFault(id string) bool {
	return slices.ContainsFunc(append(g.Beneath(id), id), func(step string) bool {
		return g.Status(step) == Refuted || (g.Status(step) == Repaired && !g.isSlip(step))
	})
}

// essential returns the uses of id that it does not also reach through another.
func (g Graph) essential(id string) []string {
	var implied []string
	for _, used := range g.uses[id] {
		implied = append(implied, g.Beneath(used)...)
	}
	return slices.DeleteFunc(slices.Clone(g.uses[id]), func(used string) bool { return slices.Contains(implied, used) })
}

// columns puts each claim in the first column that is to the right of all its users.
func (g Graph) columns(root string) [][]*slot {
	users, uses := map[string]int{}, map[string][]string{}
	for _, id := range append(g.Beneath(root), root) {
		uses[id] = g.essential(id)
		for _, used := range uses[id] {
			users[used]++
		}
	}
	var columns [][]*slot
	for column := []*slot{{id: root}}; len(column) > 0; {
		var next []*slot
		for _, s := range column {
			targets := []string{s.id}
			if !s.isLane {
				targets = uses[s.id]
			}
			for _, id := range targets {
				i := slices.IndexFunc(next, func(t *slot) bool { return t.id == id })
				if i < 0 {
					i, next = len(next), append(next, &slot{id: id})
				}
				s.right, next[i].left = append(s.right, next[i]), append(next[i].left, s)
				if !s.isLane {
					users[id]--
				}
			}
		}
		for _, s := range next {
			s.isLane = users[s.id] > 0
		}
		columns, column = append(columns, column), next
	}
	return columns
}

// arrange sweeps back and forth, moving each slot toward the mean height of its neighbours. It returns the height.
func arrange(columns [][]*slot) float64 {
	const sweeps = 8
	height := 0.0
	for _, column := range columns {
		total := 0.0
		for _, s := range column {
			s.y, total = total+s.height()/2, total+s.height()
		}
		height = max(height, total)
	}
	for range sweeps {
		for _, column := range slices.Backward(columns) {
			settle(column, height, func(s *slot) []*slot { return s.right })
		}
		for _, column := range columns {
			settle(column, height, func(s *slot) []*slot { return s.left })
		}
	}
	return height
}

// settle orders a column by the heights that its slots want, and then pushes apart those that overlap.
func settle(column []*slot, height float64, neighbours func(*slot) []*slot) {
	for _, s := range column {
		if others := neighbours(s); len(others) > 0 {
			s.y = 0
			for _, other := range others {
				s.y += other.y / float64(len(others))
			}
		}
	}
	slices.SortStableFunc(column, func(a, b *slot) int { return cmp.Compare(a.y, b.y) })
	// The mean of a packing from the top and one from the bottom has no overlap, and no bias either way.
	fromTop, edge := make([]float64, len(column)), 0.0
	room := height
	for _, s := range column {
		room -= s.height()
	}
	used := 0.0
	for i, s := range column {
		fromTop[i] = min(max(s.y, edge+s.height()/2), room+used+s.height()/2)
		edge, used = fromTop[i]+s.height()/2, used+s.height()
	}
	edge = height
	for i, s := range slices.Backward(column) {
		fromBottom := max(min(s.y, edge-s.height()/2), used-s.height()/2)
		edge, used = fromBottom-s.height()/2, used-s.height()
		s.y = (fromTop[i] + fromBottom) / 2
	}
}
