package claimfiles_test

import (
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/oracles"
)

// The median of three uniform numbers has the beta(2, 2) law, which no exact route knows.
const median = "random x[3] ~ uniform(0, 1) | check E[sort(x)[2]] "

func TestAResolutionIsMetOrTheClaimIsInconclusive(t *testing.T) {
	for _, c := range []struct {
		lines   string
		verdict oracles.Verdict
		reason  string
	}{
		{median + "== 1/2 | resolve 0.05%", oracles.Holds, ""},
		{median + "== 1.0015/2 | Resolve 0.0005", oracles.Refuted, ""},
		{median + "== 1/2 | resolve 0.00001 %", oracles.Inconclusive, "not to the 1e-05% that was asked for: that would take an effort of about"},
		{median + "<= 0.6 | resolve 1e-7", oracles.Holds, ""},
		{median + "<= 1/2 | resolve 1e-7", oracles.Inconclusive, "that would take an effort of about"},
		{"for x in real(0, 1) | check sin(x) <= 2 | resolve 1e-30", oracles.Holds, ""},
		{"for x in real(0, 1) | check sin(x)^2 + cos(x)^2 == 1 | resolve 1e-30", oracles.Inconclusive, "more effort would not reach that"},
		{"for resolve in 1..3 | check resolve + | resolve == 2*resolve", oracles.Holds, ""},
	} {
		t.Run(c.lines, func(t *testing.T) {
			t.Parallel()
			result := judgeLines(t, c.lines)
			if result.Verdict != c.verdict || !strings.Contains(result.Reason, c.reason) || strings.HasSuffix(c.lines, "0.05%") && result.Resolution > 0.0005 {
				t.Error(result)
			}
		})
	}
}

func TestTheResolutionOfARunTakesThePlaceOfAClaimsOwn(t *testing.T) {
	claim := parse(t, "claim c\n"+strings.ReplaceAll(median, " | ", "\n")+"== 1/2\nresolve 1e-9")[0]
	if result, err := oracles.Judge(claim, oracles.Settings{Effort: 0.1, Resolve: 0.01}); err != nil || result.Verdict != oracles.Holds {
		t.Error(result, err)
	}
}

func TestMistakenResolutions(t *testing.T) {
	for line, want := range map[string]string{
		"resolve": "takes one number", "resolve 0,5%": "takes one number", "resolve -1%": "takes one number", "resolve n": "takes one number",
		"resolve 5": "cannot resolve 5", "resolve 0%": "cannot resolve 0%", "resolve 1%\nresolve 2%": "already", "resolv 1%": "resolve",
	} {
		if got := mistakesIn("claim c\n" + line + "\ncheck 1 == 1"); !strings.Contains(got, want) {
			t.Errorf("%q gives %q, want %q", line, got, want)
		}
	}
}

func TestASlackBoundOnACostlyDrawTakesFewSamples(t *testing.T) {
	result := judgeLines(t, "let n = 400 | random X[n, n] ~ normal(0, 1) | check E[tr(inv(X'*X/n + I))] <= n")
	if result.Verdict != oracles.Holds || result.Samples > 256 {
		t.Error(result.Samples, result)
	}
}

func TestBackslashIsLeastSquares(t *testing.T) {
	for lines, want := range map[string]oracles.Verdict{
		`check [1, 0; 1, 1; 1, 2] \ [0; 0; 6] == [-1; 3]`: oracles.Holds,
		`check [1, 1] \ 2 == [1; 1]`:                      oracles.Holds,
		`for n, p in 1..4 | for X in matrix(n + p, p) | for y in vector(n + p) | check X'*(X*(X \ y)) == X'*y`: oracles.Holds,
		`for X in matrix(3, 2) | for y in vector(3) | check X*(X \ y) == y`:                                    oracles.Refuted,
		// The noise in the coefficients has the mean square p/(n − p − 1).
		`grow p | let n = round(2.5*p) | random X[n, p], y[n] ~ normal(0, 1) | check norm(X \ y)^2 -> 2/3`: oracles.Holds,
	} {
		t.Run(lines, func(t *testing.T) {
			t.Parallel()
			if result := judgeLines(t, lines); result.Verdict != want {
				t.Error(result)
			}
		})
	}
}
