package selector

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/lemmacheck/lemmacheck/oracles"
)

var (
	typedEquation = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(?i)(?:(\w+)/)?(?:eq(?:uation)?[-. ]*\(?|\()(\d+)\)?$`)
	})
	citedEquations = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)(after |before )?\beq(?:uation)?s?\.? (\d+(?:(?:[-–]|, | and )\d+)*)`)
	})
	numberRange = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(\d+)(?:[-–](\d+))?`) })
)

// Spellings returns the selectors that a typed one stands for: itself if it matches; or else itself under each source
// (lemma-11); or else the claims that state a numbered equation (m22/eq-39, eq-39). It returns none if there is no such claim.
func Spellings(claims []oracles.Claim, typed string) []string {
	spellings, parts := []string{typed, "*/" + typed}, typedEquation().FindStringSubmatch(typed)
	if parts != nil {
		spellings = append(spellings, cmp.Or(parts[1], "*")+"/eq-"+parts[2])
	}
	for _, spelling := range spellings {
		if slices.ContainsFunc(claims, func(c oracles.Claim) bool { return Matches(spelling, c.ID) }) {
			return []string{spelling}
		}
	}
	if parts == nil {
		return nil
	}
	var ids []string
	for _, claim := range claims {
		if (parts[1] == "" || strings.HasPrefix(claim.ID, parts[1]+"/")) && cites(claim.Where, number(parts[2])) {
			ids = append(ids, claim.ID)
		}
	}
	return ids
}

// cites reports whether a place such as "Lemma 2, eqs 38-40" includes the equation. "After eq 38" does not.
func cites(where string, equation int) bool {
	for _, list := range citedEquations().FindAllStringSubmatch(where, -1) {
		for _, ends := range numberRange().FindAllStringSubmatch(list[2], -1) {
			if list[1] == "" && number(ends[1]) <= equation && equation <= number(cmp.Or(ends[2], ends[1])) {
				return true
			}
		}
	}
	return false
}

func number(digits string) int {
	n, _ := strconv.Atoi(digits) // too many digits give the largest int, which no source reaches
	return n
}
