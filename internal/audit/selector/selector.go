// Package selector picks claims by id or glob.
package selector

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/agnivade/levenshtein"

	"github.com/lemmacheck/lemmacheck/oracles"
)

// Matches reports whether the selector, an id or a glob, names the id or something above it.
// Parts are whole: m22/lemma-1 does not match m22/lemma-10.
func Matches(selector, id string) bool {
	selector = strings.TrimSuffix(selector, "/")
	for ; id != "." && id != "/"; id = path.Dir(id) {
		if matched, _ := path.Match(selector, id); matched || selector == id { // a malformed glob matches nothing
			return true
		}
	}
	return false
}

// Select returns the claims that any of the selectors match, in their own order; with no selectors, all of them.
// A selector that matches nothing is an error that suggests the nearest ids.
func Select(claims []oracles.Claim, selectors []string) ([]oracles.Claim, error) {
	for _, selector := range selectors {
		if !slices.ContainsFunc(claims, func(c oracles.Claim) bool { return Matches(selector, c.ID) }) {
			return nil, fmt.Errorf("%q matches no claim; the nearest ids are %s", selector, strings.Join(Nearest(claims, selector), ", "))
		}
	}
	return slices.DeleteFunc(slices.Clone(claims), func(c oracles.Claim) bool {
		return len(selectors) > 0 && !slices.ContainsFunc(selectors, func(selector string) bool { return Matches(selector, c.ID) })
	}), nil
}

// Nearest returns the few ids that are closest to a mistyped one, with or without their source.
func Nearest(claims []oracles.Claim, typed string) []string {
	const suggestions, longest = 3, 200
	typed = strings.ToLower(typed[:min(len(typed), longest)])
	distances := map[string]int{}
	var ids []string
	for _, claim := range claims {
		for id := claim.ID; id != "." && id != "/"; id = path.Dir(id) {
			if _, seen := distances[id]; !seen {
				_, withoutSource, _ := strings.Cut(id, "/")
				distances[id] = min(levenshtein.ComputeDistance(typed, id), levenshtein.ComputeDistance(typed, cmp.Or(withoutSource, id)))
				ids = append(ids, id)
			}
		}
	}
	slices.SortStableFunc(ids, func(a, b string) int { return cmp.Compare(distances[a], distances[b]) })
	return ids[:min(suggestions, len(ids))]
}
