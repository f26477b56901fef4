package claimfiles_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lemmacheck/lemmacheck/claimfiles"
	"github.com/lemmacheck/lemmacheck/internal/claimtest"
	"github.com/lemmacheck/lemmacheck/oracles"
)

const manuscripts = "testdata/manuscripts/"

// The verdicts are model-labelled. Each false step was planted.
func TestEveryStepOfTheManuscriptsGetsItsVerdict(t *testing.T) {
	table, err := os.ReadFile(manuscripts + "verdicts.tsv")
	if err != nil {
		t.Fatal(err)
	}
	want, got := strings.Split(strings.TrimSpace(string(table)), "\n")[1:], []string(nil)
	for _, name := range []string{"ridge.tex", "distributions.md", "descent/main.tex", "notes.md"} {
		claims, err := claimfiles.Load(manuscripts + name)
		if err != nil {
			t.Fatal(err)
		}
		for _, claim := range claims {
			settings := oracles.Settings{Seed: 1, Effort: 0.1}
			if claim.ID == "normal-divergence/1" {
				settings.Effort = 1 // which reaches two equal laws, where the integrand is all rounding
			}
			result, err := oracles.Judge(claim, settings)
			if err != nil {
				t.Fatal(err)
			}
			got = append(got, fmt.Sprintf("%s\t%s\t%s", name, claim.ID, result.Verdict))
		}
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAStepIsLocatedAtItsRelation(t *testing.T) {
	claims, err := claimfiles.Load(manuscripts+"ridge.tex", manuscripts+"descent/main.tex")
	if err != nil {
		t.Fatal(err)
	}
	for id, want := range map[string]string{
		"ridge-degrees-of-freedom/3": "ridge.tex:96:4",
		"one-step/2":                 "descent/main.tex:34:4", // in the argument of a macro
		"sample-mean/3":              "descent/tails.tex:13:5",
	} {
		claim := claims[slices.IndexFunc(claims, func(c oracles.Claim) bool { return c.ID == id })]
		if got := fmt.Sprintf("%s:%d:%d", filepath.ToSlash(claim.File), claim.Line, claim.Column); got != manuscripts+want {
			t.Errorf("%s is at %s, want %s", id, got, want)
		}
	}
}

func TestASourceKeepsNoProse(t *testing.T) {
	sources, err := claimfiles.ReadSources(manuscripts+"descent/main.tex", manuscripts+"notes.md")
	if err != nil {
		t.Fatal(err)
	}
	for _, source := range sources {
		if leak := regexp.MustCompile(`SECRET\S*|argmin|not-there|never`).FindString(source.Text); leak != "" {
			t.Errorf("the excerpt of %s holds %s", source.Name, leak)
		}
	}
	t.Chdir(t.TempDir())
	if claims, err := claimfiles.Compile(sources...); err != nil || len(claims) != 28 {
		t.Errorf("without their files, the excerpts give %d claims and %v", len(claims), err)
	}
}

const marked = "%> claim c\n%> for x in real\n%> check\n"

func TestBadManuscriptsAreRefused(t *testing.T) {
	outside := t.TempDir()
	t.Chdir(t.TempDir())
	for name, text := range map[string]string{
		"a.tex": `\input{b}`, "b.tex": "\n\\input a", filepath.Join(outside, "far.tex"): "", "many.tex": strings.Repeat(`\input{empty}`, 1001), "empty.tex": "",
	} {
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.Symlink(filepath.Join(outside, "far.tex"), "link.tex"); err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		`\def\a{\a}` + marked + `\[ x = \a \]`:                  `paper.tex:4:8: \a never stops expanding`,
		`\def\a#1{\a{#1#1}}` + marked + `\[ x = \a x \]`:        `paper.tex:4:8: \a never stops expanding`,
		`\def\a{x\label{l}\a}` + marked + `\[ x = \a \]`:        `paper.tex:4:8: \a never stops expanding`,
		`\def\a{y}` + marked + `\[ x = 1 + \a \]`:               "paper.tex:4:12: y is not declared",
		`\def\a#1{(#1)}` + marked + `\[ x = \a{1 + y} \]`:       "paper.tex:4:15: y is not declared",
		`\def\a{1}\ifpdf\def\a{2}\fi` + marked + `\[ x = \a \]`: "its definition depends on a conditional",
		`\input{a}`:      "b.tex:2:1: a.tex includes itself",
		`\input{../far}`: "paper.tex:1:1: ../far lies outside",
		`\input{` + filepath.Join(outside, "far") + `}`: "lies outside",
		`\input{link}`:                                                     "cannot include link.tex",
		`\input{many}`:                                                     "more than 1000 files",
		`\input{gone}` + marked + `\[ x = \a \]`:                           "could not be found: gone",
		"\\newcommand{\\a}{x\n" + marked:                                   "paper.tex:1:16: this brace is never closed",
		`\iffalse` + marked:                                                `paper.tex:1:1: this \iffalse is never closed`,
		marked + `\[ x = \frac{1}{2 \]`:                                    "paper.tex:4:16: this brace is never closed",
		marked + "\\[ x = 1\n\n\\[ x = x \\]":                              "paper.tex:4:1: this display is never closed",
		marked + `\[ x = ` + strings.Repeat("{", 500) + ` \]`:              "nested too deeply",
		marked + `\[ x = ` + strings.Repeat("x+", 20_000) + `x \]`:         "more than 20000 tokens",
		marked + `\[ x = ` + strings.Repeat(`\prod_{i=1}^2 i `, 40) + `\]`: "too intricate",
		marked:                            "no displayed formula follows",
		"%> claim c\n%> check \\eqref{a}": "no display has the label a",
		"%> claim c\n%> check \\eqref{a}\n" + `\[\label{a}1\]\[\label{a}2\]`: "both have the label a",
		`\[ x = x \]`:                 "nothing is marked",
		strings.Repeat(" ", 16<<20+1): "larger than 16777216 bytes",
		marked + `\begin{align} x &= \a \\ &= x \\ &= x/2x \\ &= y \end{align}`: "unknown command \\a\n.*\n.*\n.*\npaper.tex:4:38: this has two readings",
	} {
		_, err := claimfiles.Parse("paper.tex", []byte(text))
		if pattern := strings.ReplaceAll(regexp.QuoteMeta(want), `\.\*`, ".*"); err == nil || !regexp.MustCompile(pattern).MatchString(err.Error()) {
			t.Errorf("%.80q gives %v, want %q", text, err, want)
		}
	}
}

func TestWhatNobodyMarkedStopsNothing(t *testing.T) {
	for _, before := range []string{
		`\def\a{\a} \[ \a \]`, `\def\a{\[\a} \a`, `\[ \frac{1}{ \]`, `\[ } \]`, `\[ x`, `$$ x`, `\begin{align} x`, `\end{align}`, `$ x`, `{`, `}`, `\[ \ifx \]`,
		`\[ \iffalse \]`, `\[ \newcommand{\a}{ \]`, `\newcommand{\e}[1]{\[#1\]} \e{ x`, `\input{gone}`, `\usepackage{../far}`, `\verb|\[|`, `\url{a%b} \\[2pt]`,
	} {
		for _, gap := range []string{"\n", "\n\n"} {
			claims, err := claimfiles.Parse("paper.tex", []byte(before+gap+marked+`$$ x = 2x $$`))
			if err != nil || len(claims) != 1 || claims[0].Statement != "x == 2*x" {
				t.Errorf("after %q: %v, %v", before+gap, claims, err)
			}
		}
	}
}

func TestDisplaysAreReadAsTeXWouldSetThem(t *testing.T) {
	const inMarkdown = "<!-- lemmacheck claim c\nfor x in real\ncheck -->\n"
	for text, want := range map[string]string{
		`\def\a{2x}` + marked + `\[ \frac1\a = \frac\a{3} \]`:         "1/(2*x) == 2*x/3",
		`\def\a{2x}` + marked + `\[ x^\a = \a^2 \]`:                   "x^2*x == 2*x^2",
		`\def\[#1\]{\begin{align}#1\end{align}}` + marked + `\[x=1\]`: "x == 1",
		inMarkdown + "$$\n\nx\n\n&= 1\n\n$$\n":                        "x == 1",
		inMarkdown + "For $$x$$:\n\n$$x = 1$$":                        "x == 1",
	} {
		name := "paper.tex"
		if strings.HasPrefix(text, inMarkdown) {
			name = "notes.md"
		}
		if claims, err := claimfiles.Parse(name, []byte(text)); err != nil || claims[0].Statement != want {
			t.Errorf("%q gives %v, %v, want %s", text, claims, err, want)
		}
	}
}

func TestLinksFollowTheirClaimsToNewIDs(t *testing.T) {
	const text = "claim a\n check 1 == 1\nclaim b\n uses a\n check 2 == 2"
	claims, err := claimfiles.Compile(claimfiles.Source{Name: "one.claims", Text: text}, claimfiles.Source{Name: "two.claims", Text: text})
	if err != nil || !slices.Equal(claims[1].Uses, []string{"one/a"}) || !slices.Equal(claims[3].Uses, []string{"two/a"}) {
		t.Errorf("%v, %v", claims, err)
	}
}

func TestThePageOnLaTeXIsTrue(t *testing.T) {
	page, err := os.ReadFile("../docs/latex.md")
	if err != nil {
		t.Fatal(err)
	}
	blocks := regexp.MustCompile("(?s)```(latex|markdown|claims)\r?\n(.*?)```").FindAllSubmatch(page, -1)
	var refuted []string
	for _, block := range blocks {
		claims, err := claimfiles.Parse("page."+map[string]string{"latex": "tex", "markdown": "md", "claims": "claims"}[string(block[1])], block[2])
		if err != nil {
			t.Fatal(err)
		}
		for _, claim := range claims {
			if claimtest.Judge(t, claim).Verdict != oracles.Holds {
				refuted = append(refuted, claim.ID)
			}
		}
	}
	if len(blocks) < 3 || !slices.Equal(refuted, []string{"shrinkage/2"}) {
		t.Errorf("in %d blocks, these do not hold: %v", len(blocks), refuted)
	}
}
