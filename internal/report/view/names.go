package view

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A judge's sentences name an input as in "n up to 5", "t from 0 to 1" and "x = 2".
var mention = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\w+( up to | = | from [-\d])|exponents of \w+`) })

var reachOfFactor = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`, [^,;]*\pL\.\pL[^,;]* (up to|from) [^,;]+`) })

// withoutFactors drops "A.shift up to 3" from the coverage.
func withoutFactors(coverage string) string { return reachOfFactor().ReplaceAllString(coverage, "") }

// Renamed returns a judgement for display, in which each input has another name. Factors keep their endings.
func Renamed(j evidence.Judgement, rename func(name string) string) evidence.Judgement {
	name := func(stored string) string {
		if whole, factor, isFactor := strings.Cut(stored, "."); isFactor && !strings.ContainsAny(factor, " $") {
			return rename(whole) + "." + factor
		}
		return rename(stored)
	}
	inputs := func(in evidence.Inputs) evidence.Inputs {
		in = slices.Clone(in)
		for i := range in {
			in[i].Name = name(in[i].Name)
		}
		return in
	}
	sentence := func(text string) string {
		return mention().ReplaceAllStringFunc(text, func(phrase string) string {
			if size, found := strings.CutPrefix(phrase, "exponents of "); found {
				return "exponents of " + rename(size)
			}
			stored, rest, _ := strings.Cut(phrase, " ")
			return rename(stored) + " " + rest
		})
	}
	j.Coverage, j.Failing = sentence(withoutFactors(j.Coverage)), inputs(j.Failing)
	if j.Verdict != evidence.Error {
		j.Reason = sentence(j.Reason)
	}
	for _, c := range []**evidence.Counterexample{&j.Counterexample, &j.Worst} {
		if *c != nil {
			*c = new(**c)
			(*c).Inputs, (*c).Note = inputs((*c).Inputs), sentence((*c).Note)
		}
	}
	if j.Digits != nil {
		j.Digits = new(*j.Digits)
		j.Digits.At = inputs(j.Digits.At)
	}
	j.Drawn, j.Estimates = slices.Clone(j.Drawn), slices.Clone(j.Estimates)
	for i := range j.Drawn {
		j.Drawn[i].Name = name(j.Drawn[i].Name)
	}
	for i, e := range j.Estimates {
		j.Estimates[i].Inputs, j.Estimates[i].Size = inputs(e.Inputs), rename(e.Size)
	}
	return j
}
