package latex

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/tex"
)

// mostChoices bounds the ways to size the vectors of ones in a formula.
const mostChoices = 256

// sizesIn returns those that an expression gives to I, ones, zeros and lists.
func sizesIn(n *node, unsized []*node) (sizes []*node) {
	n.Walk(func(part *node) {
		if part.Kind == syntax.Call && slices.Contains([]string{"I", "ones", "zeros"}, part.Args[0].Text) && !slices.Contains(unsized, part) {
			sizes = append(sizes, part.Args[1:]...)
		}
		for _, clause := range part.Clauses {
			if part.Kind == syntax.Matrix && clause.Source.Is("..") {
				sizes = append(sizes, clause.Source.Args[1])
			}
		}
	})
	return sizes
}

// lengthsFor lists what a vector of ones may be as long as: the arrays beside it, or else a parameter, or else a whole number of the formula.
func (r *reader) lengthsFor(n *node, unsized []*node) (ranks [3][]*node) {
	at, mentioned := placeOf(n), r.scope.symbolsIn(nil, nil, n)
	ranks[0] = sizesIn(n, unsized)
	for _, meaning := range closure(mentioned) {
		ranks[0] = append(ranks[0], meaning.sizes...)
	}
	for _, meaning := range mentioned {
		if slices.Contains(r.params, meaning) {
			ranks[1] = append(ranks[1], call(at, "length", name(at, meaning.name)))
		} else if meaning.isWhole() {
			ranks[2] = append(ranks[2], name(at, meaning.name))
		}
	}
	for i, sizes := range ranks {
		seen := map[string]bool{}
		ranks[i] = slices.DeleteFunc(sizes, func(size *node) bool {
			text := size.String()
			defer func() { seen[text] = true }()
			return seen[text]
		})
	}
	return ranks
}

// sized gives the vectors of ones in a formula the only lengths with which its shapes fit.
func (r *reader) sized(n *node, unsized []*node) *node {
	if len(unsized) == 0 || len(r.missed) > 0 {
		return n
	}
	at, ranks := placeOf(unsized[0]), r.lengthsFor(n, unsized)
	choose := func(sizes []*node, choice int) (isPastTheLast bool) {
		for _, ones := range unsized {
			ones.Args[1], choice = sizes[choice%len(sizes)], choice/len(sizes)
		}
		return choice > 0
	}
	usual := slices.Concat(ranks[:]...)
	if len(usual) == 0 || len(ranks[0]) > 0 && !choose(ranks[0], mostChoices) {
		tex.Fail(at, `write \mathbf{1}_n`, "cannot tell how long the vectors of ones are")
	}
	choose(usual, 0)
	if !n.IsComparison() {
		n = group(n)
	}
	return opened(n, func(of typeOf) *node {
		for _, sizes := range ranks {
			var fitting []int
			var readings []inWords
			for choice := 0; len(sizes) > 0 && choice < mostChoices && !choose(sizes, choice); choice++ {
				if _, fits := of(n); fits {
					fitting, readings = append(fitting, choice), append(readings, inWords(n.String()))
				}
			}
			if len(fitting) > 1 {
				ambiguous(at, `write \mathbf{1}_n`, readings[0], readings[1])
			} else if len(fitting) == 1 {
				choose(sizes, fitting[0])
				return n
			}
		}
		choose(usual, 0)
		return nil
	})
}
