package claimfiles_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"

	"github.com/lemmacheck/lemmacheck/internal/claimtest"
	"github.com/lemmacheck/lemmacheck/internal/report/view"
)

const plainClaim = `claim pasted-form "Schur's bound"
  for n in 1..3
  for A in pd(n)
  for u in vector(n)
  for λ in real(-1, 1e-1)
  assume u'*u != 0 and λ <= 1
  let B = [1, -2; 3, 4]
  check u'*A^-1*u*pi - λ^2 >= tr(B)
  expect refuted

claim limit
  grow n
  check 1/n -> 0

claim identity
  check 2*3 == 6
`

func TestPastedFormsGiveTheSameResults(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plainClaim)
	if err != nil {
		t.Fatal(err)
	}
	replaced := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plainClaim) }
	summarise := func(text string) (lines []string) {
		for _, claim := range parse(t, text) {
			lines = append(lines, claim.ID, claim.Title, claim.Code)
		}
		return append(lines, view.Of(claimtest.Judge(t, parse(t, text)[0]).Judgement).Minimal.Text(view.UsualWidth))
	}
	want := summarise(plainClaim)
	for name, text := range map[string]string{
		"relations":       replaced("<=", "≤", ">=", "≥", "!=", "≠", "->", "→", " in ", " ∈ "),
		"minus and times": replaced("->", "->", "-", "−", "*", "×"),
		"dots and primes": replaced("*", "·", "u'", "u′", "pi", "π"),
		"superscripts":    replaced("u'", "uᵀ", "^-1", "⁻¹", "^2", "²"),
		"word processor":  replaced(`"S`, "“S", `d"`, "d”", "u'", "u’", " - ", " – ", "  ", "\u00a0\u00a0", " in", "\u202fin"),
		"python":          replaced("^", "**"),
		"matlab":          replaced("..", ":", "!=", "~=", " and ", " && ", "==", "=", "1, -2; 3, 4", "1 -2\n 3 4"),
		"keywords":        replaced("claim ", "CLAIM ", "for ", "For ", " in ", " IN ", "check", "Check", " and ", " AND ", "expect refuted", "Expect REFUTED", "grow", "GROW"),
		"windows":         "\ufeff" + replaced("\n", "\r\n", "  ", "\t"),
		"old mac":         replaced("\n", "\r"),
		"utf-16":          utf16,
		"continued":       replaced(" >= ", " >=  # why\n\n ", "pd(n)", "pd(\nn\n)"),
	} {
		if diff := cmp.Diff(want, summarise(text)); diff != "" {
			t.Errorf("%s (-plain +pasted):\n%s", name, diff)
		}
	}
}
