package claimfiles_test

import (
	"testing"

	"github.com/lemmacheck/lemmacheck/oracles"
)

func TestRoundedExtentsDoNotBlurALimit(t *testing.T) {
	t.Parallel()
	// The second moment of Marchenko and Pastur's law.
	result := judgeLines(t, "for c in real(0.1, 0.5) | grow n | let p = round(c*n) | random X[n, p] ~ normal(0, 1) | check fro(X'*X/n)^2/n -> c*(1 + c)")
	if result.Verdict != oracles.Holds || result.Resolution > 0.02 {
		t.Error(result)
	}
}

// A control has the mean zero, so taking it out must never take away a part of the limit.
func TestControlsMoveNoLimit(t *testing.T) {
	const array = "grow n | random x[n] ~ normal(0, 1) | "
	for lines, isTrue := range map[string]bool{
		array + "check sort(x)[1]/n + sum(x)/sqrt(n) -> 0":                                                  false,
		array + "check sort(x)[1]/n + (sum(x.^2) - n)/sqrt(n) -> 0":                                         false,
		"grow n | let p = ceil(n/2) | random x[p] ~ normal(0, 1) | check sort(x)[1]/n + 1 + (2*p - n) -> 1": false,
		"grow n | let p = round(n/3) | random x[p] ~ normal(0, 1) | check mean(abs(sort(x))) -> sqrt(2/pi)": true,
		"grow n | let p = round(n/3) | random x[p] ~ normal(0, 1) | check mean(abs(sort(x))) -> sqrt(2/3)":  false,
		array + "check mean(sort(x).^2) + 1/n^(1/3) -> 1":                                                   true,
		"grow n | random x[n] ~ exponential(1) | check mean(sort(x)) + sort(x)[n]/sqrt(sqrt(n)) -> 1":       true,
	} {
		t.Run(lines, func(t *testing.T) {
			t.Parallel()
			if result := judgeLines(t, lines); result.Verdict == oracles.Holds && !isTrue || result.Verdict == oracles.Refuted && isTrue {
				t.Error(result)
			}
		})
	}
}
