package selector

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lemmacheck/lemmacheck/oracles"
)

var claims = []oracles.Claim{{ID: "m22/lemma-1/eq-33"}, {ID: "m22/lemma-10"}, {ID: "m22/thm-3/test"}, {ID: "lr/main-theorem"}}

func TestSelect(t *testing.T) {
	for selector, want := range map[string][]string{
		"m22/lemma-1":  {"m22/lemma-1/eq-33"},
		"m22/lemma-1*": {"m22/lemma-1/eq-33", "m22/lemma-10"},
		"*/thm-?":      {"m22/thm-3/test"},
		"lr/":          {"lr/main-theorem"},
	} {
		selected, err := Select(claims, []string{selector})
		var got []string
		for _, claim := range selected {
			got = append(got, claim.ID)
		}
		if diff := cmp.Diff(want, got); diff != "" || err != nil {
			t.Error(selector, diff, err)
		}
	}
}

func TestAMissSuggestsTheNearestID(t *testing.T) {
	for typed, want := range map[string]string{"m22/thm3": "m22/thm-3", "lemma-10": "m22/lemma-10", "[": "", "": ""} {
		if _, err := Select(claims, []string{"lr", typed}); err == nil || !strings.Contains(err.Error(), "nearest ids are "+want) {
			t.Errorf("%q: %v", typed, err)
		}
	}
}
