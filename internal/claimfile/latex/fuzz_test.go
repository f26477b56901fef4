package latex_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/claimfiles"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/latex"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/manuscript"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
)

func read(t testing.TB, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// readsOrRefuses checks that a manuscript gives mistakes, or claims whose plain spelling is a claim file.
func readsOrRefuses(t *testing.T, name, text string) {
	if document, err := manuscript.Read(name, strings.NewReader(text)); err == nil {
		latex.Survey(document)
	}
	claims, err := claimfiles.Parse(name, []byte(text))
	if report, isReport := errors.AsType[*syntax.Report](err); err != nil && (!isReport || report.Error() == "") {
		t.Fatalf("%v is no mistake", err)
	}
	for _, claim := range claims {
		if _, report := syntax.Parse("plain.claims", []byte("claim c\ncheck "+claim.Statement)); report.Err() != nil && len(claim.Statement) < syntax.MaxWordLength {
			t.Fatal(report)
		}
	}
}

func FuzzFormula(f *testing.F) {
	for line := range strings.Lines(read(f, "testdata/readings.txt")) {
		if !strings.ContainsAny(line[:1], "\t\n#>=") {
			f.Add(strings.TrimSpace(line[strings.LastIndex(line, "@")+1:]), uint8(len(line)))
		}
	}
	const marks = `%> claim c
%> for a, b, c, t, lambda, mu in real
%> for n, k, T in 1..4
%> for x, y in vector(n)
%> for A, B in pd(n)
%> random X, Y ~ normal(0, 1)
%> let f(u) = u^2
%> let g(u, v) = u*v
%> `
	lines := []string{"check", "let\n%> check a == a", "assume\n%> check a == a", "check with probability 0.5", "let for i in 1..n\n%> check a == a", "random", "grow m\n%> check", "check"}
	f.Fuzz(func(t *testing.T, formula string, line uint8) {
		readsOrRefuses(t, "paper.tex", marks+lines[int(line)%len(lines)]+"\n\\[ "+formula+" \\]")
	})
}

const manuscripts = "../../../claimfiles/testdata/manuscripts/"

func FuzzManuscript(f *testing.F) {
	f.Add(read(f, manuscripts+"notes.md"), true)
	for _, name := range []string{"macros.sty", "notation.tex", "tails.tex"} {
		f.Add(read(f, manuscripts+"descent/"+name)+"%> claim c\n%> for $\\vx$ in $[0, 1]$\n%> let $f(t) = t$\n%> check\n\\be \\norm\\vx = \\frc 1/2; \\ee", false)
	}
	f.Fuzz(func(t *testing.T, text string, isMarkdown bool) {
		readsOrRefuses(t, map[bool]string{true: "notes.md", false: "paper.tex"}[isMarkdown], text)
	})
}

// FuzzExcerpt stands for a report that was damaged.
func FuzzExcerpt(f *testing.F) {
	sources, err := claimfiles.ReadSources(manuscripts + "descent/main.tex")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sources[0].Text)
	f.Add(strings.Replace(sources[0].Text, "^", "\xe2", 1)) // the first byte of a raised digit
	f.Fuzz(func(t *testing.T, text string) {
		if claims, err := claimfiles.Compile(claimfiles.Source{Name: "paper.tex", Text: text}); err == nil && len(claims) == 0 {
			t.Fatal("neither claims nor mistakes")
		}
	})
}

// BenchmarkSurvey lists a manuscript whose pages have 3,600 characters each.
func BenchmarkSurvey(b *testing.B) {
	preamble, body, _ := strings.Cut(read(b, manuscripts+"ridge.tex"), `\begin{document}`)
	body = strings.NewReplacer("%>", "%", `\end{document}`, "").Replace(body) + strings.Repeat("Some prose, with $x$ and \\emph{stress}.\n", 60)
	for _, pages := range []int{100, 1000} {
		text := preamble + strings.Repeat(body, pages*3600/len(body))
		b.Run(fmt.Sprint(pages, " pages"), func(b *testing.B) {
			for b.Loop() {
				document, err := manuscript.Read("paper.tex", strings.NewReader(text))
				if err != nil {
					b.Fatal(err)
				}
				b.ReportMetric(float64(len(latex.Survey(document))), "displays")
			}
		})
	}
}
