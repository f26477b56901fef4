package selector

import (
	"slices"
	"testing"

	"github.com/lemmacheck/lemmacheck/oracles"
)

func TestSpellings(t *testing.T) {
	claims := []oracles.Claim{
		{ID: "p/lemma-2", Where: "Lemma 2, eqs 38-40"}, {ID: "p/thm-1", Where: "Theorem 1, eqs 3, 5 and 7; Section 2, eq 12"},
		{ID: "p/eq-40", Where: "eq 40"}, {ID: "p/remark", Where: "after eq 39"},
	}
	for typed, want := range map[string][]string{
		"p/lemma-2": {"p/lemma-2"}, "lemma-2": {"*/lemma-2"},
		"p/eq-39": {"p/lemma-2"}, "eq 39": {"p/lemma-2"}, "(39)": {"p/lemma-2"}, "p/eq-40": {"p/eq-40"}, "Eq. 40": {"*/eq-40"},
		"p/eq-5": {"p/thm-1"}, "p/eq-7": {"p/thm-1"}, "p/eq-12": {"p/thm-1"},
		"p/eq-4": nil, "p/eq-2": nil, "q/eq-39": nil, "lemma-3": nil,
	} {
		if got := Spellings(claims, typed); !slices.Equal(got, want) {
			t.Errorf("%q stands for %q, want %q", typed, got, want)
		}
	}
}
