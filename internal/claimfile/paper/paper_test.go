package paper_test

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/compile"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func read(text string) ([]oracles.Claim, error) {
	return compile.File("f", []byte(strings.ReplaceAll(text, " ; ", "\n")))
}

func TestAClaimTakesWhatItNeeds(t *testing.T) {
	const setting = "setting ; for n, d in 1..4 ; for X in matrix(n, d) ; for gamma, a, b, c, i in positive ; assume a < b ; assume b < c ; " +
		"let S = X'*X ; assume det(S) > 0 ; for P in psd(d) ; random z ~ normal(0, gamma) ; let x[0] = 1 ; grow m ; claim it ; "
	for _, row := range []struct{ why, claim, taken string }{
		{"only the names that it uses", "check n >= 1", "for n in 1..4"},
		{"what they depend on", "check E[z] == 0", "for gamma in positive ; random z ~ normal(0, gamma)"},
		{"hypotheses, and in turn their names' hypotheses", "check a > 0", "for a, b, c in positive ; assume a < b ; assume b < c"},
		{"a hypothesis on what is defined from its name", "check rank(X) == d", "for n, d in 1..4 ; for X in matrix(n, d) ; let S = X'*X ; assume det(S) > 0"},
		{"not a loop variable", "check sum(i for i in 1..n) >= n", "for n in 1..4"},
		{"not a parameter", "let f(a) = a ; check f(n) == n", "for n in 1..4"},
		{"not the name of a built-in", "random u ~ gamma(n, 1) ; check P[u > 0] == gamma(1)", "for n in 1..4"},
		{"not a name that it declares itself", "for a in real ; check a^2*n >= 0", "for n in 1..4"},
		{"the size that grows", "check 1/m -> 0", "grow m"},
		{"the first term of its sequence", "let x[t] = 2 for t in 1..3 ; check 1 == 1", "let x[0] = 1"},
	} {
		claims, err := read(setting + row.claim)
		if err != nil {
			t.Errorf("%s: %v", row.why, err)
			continue
		}
		if got, want := strings.ReplaceAll(claims[0].Code, "\n  ", " ; "), "claim it ; "+row.taken+" ; "+row.claim; got != want {
			t.Errorf("%s:\n got %s\nwant %s", row.why, got, want)
		}
	}
}

func TestPlacesLinksAndErrata(t *testing.T) {
	claims, err := read(`source "A paper" ; note "Version 2." ; claim chain ; check 1 <= 2 <= 3 ; ` +
		`claim step ; at "Proof of Theorem 1" ; uses chain ; note "Wrong." ; note "Very." ; check 1 == 2 ; expect refuted ; ` +
		`claim fixed ; corrects step ; check 1 == 1 ; claim thm ; at "Theorem 1" ; uses step, chain/2 ; check 1 == 2 ; expect refuted ; ` +
		`claim typo ; at "eq 3" ; check 1 == 2 ; expect refuted ; claim untypo ; corrects typo ; check 1 == 1 ; claim test ; check 1 == 2 ; expect refuted`)
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, claim := range claims[2:] {
		got = append(got, fmt.Sprintf("%s|%s|%v|%v|%v", claim.ID, claim.Where, claim.Uses, claim.Corrects, claim.Erratum))
	}
	want := []string{
		"step|Proof of Theorem 1|[chain/1 chain/2]|[]|&{gap  Wrong. Very.   }",
		"fixed|Proof of Theorem 1|[chain/1 chain/2]|[step]|<nil>",
		"thm|Theorem 1|[step chain/2]|[]|&{result     }",
		"typo|eq 3|[]|[]|&{slip     }",
		"untypo|eq 3|[]|[typo]|<nil>",
		"test||[]|[]|<nil>",
	}
	if diff := cmp.Diff(want, got); diff != "" || *claims[0].Paper != (oracles.Paper{Title: "A paper", Note: "Version 2."}) {
		t.Error(diff, claims[0].Paper)
	}
}

func TestMistakes(t *testing.T) {
	const a, b = "claim a ; check 1 == 1 ; ", "claim b ; check 1 == 1 ; "
	var deep, wide strings.Builder
	for i := range 200 {
		fmt.Fprintf(&deep, "claim c%d ; check 1 == 1 ; uses c%d ; ", i, i+1)
		fmt.Fprintf(&wide, "claim c%d ; check 1 == 1 ; uses c200 ; ", i)
	}
	for text, want := range map[string]string{
		"setting ; for n in 1..3 ; setting ; claim a ; check n == 1":                            "f:5:7: n is not defined",
		"setting ; for n in 1..3 ; for x in vector(n) ; claim a ; for n in 1..9 ; check x == x": "f:5:5: n is already defined on line 2",
		"setting ; let y = x ; " + a:                                         "f:2:9: x is not defined",
		"setting ; check 1 == 1 ; " + a:                                      "f:2:1: a setting holds only",
		"setting ; for x real ; claim a ; check x == x":                      "f:2:7: unexpected",
		"setting ; for x in real":                                            "not a claim file",
		`at "Lemma 1" ; ` + a:                                                "f:1:1: this line belongs to no claim",
		`source "A" ; source "B" ; ` + a:                                     "f:2:1: this file has a source line already",
		a + `at "A" ; at "B"`:                                                "f:4:1: this claim has a place already",
		"claim lemma ; check 1 == 1 ; " + a + "uses lema":                    "did you mean lemma?",
		a + "corrects a":                                                     "a claim cannot name itself",
		a + "uses b ; " + b + "uses a":                                       "f:6:6: the proof is circular: a uses b uses a",
		a + b + "corrects a ; claim c ; check 1 == 1 ; corrects b":           "b is a repair itself",
		deep.String() + "claim c200 ; check 1 == 1":                          "more than 100 steps deep",
		wide.String() + "claim c200" + strings.Repeat(" ; check 1 == 1", 30): "more than 5000 links",
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) || len(text) < 200 && strings.Count(err.Error(), "suggestion") > 1 {
			t.Errorf("%.90s: got %.400v, want only %s", text, err, want)
		}
	}
}

func TestTheManualsAuditGetsItsVerdicts(t *testing.T) {
	manual, err := os.ReadFile("../../../docs/auditing-a-paper.md")
	if err != nil {
		t.Fatal(err)
	}
	_, block, _ := strings.Cut(string(manual), "```claims")
	block, _, _ = strings.Cut(block, "```")
	claims, err := read(block)
	if err != nil {
		t.Fatal(err)
	}
	oracles.Test(t, claims...)
}

func FuzzPaper(f *testing.F) {
	example, err := os.ReadFile("../../../examples/paper.claims")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(string(example))
	f.Add("setting ; for a in real ; let x[0] = a ; assume a > 0 ; claim p ; at \"1\" ; check x[0] > 0 ; claim q ; corrects p ; uses p, ; note “n” ; check a == a")
	f.Fuzz(func(t *testing.T, text string) {
		claims, _ := read(text)
		for _, claim := range claims {
			for _, id := range slices.Concat(claim.Uses, claim.Corrects) {
				if id == claim.ID || !slices.ContainsFunc(claims, func(other oracles.Claim) bool { return other.ID == id }) {
					t.Errorf("%s is linked to %s", claim.ID, id)
				}
			}
		}
	})
}
