// Package sklearn_test checks scikit-learn's Ridge and KernelRidge, and that planted faults are caught.
package sklearn_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/claimfiles"
	"github.com/lemmacheck/lemmacheck/internal/pythontest"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func TestScikitLearn(t *testing.T) {
	pythontest.Require(t, "sklearn")
	// One case of Theorem 3 keeps the test short.
	settings := map[string]oracles.Settings{"ridge": {Seed: 1}, "theorem_3": {Seed: 1, Effort: 0.2, Set: map[string]string{"psi": "4", "lam": "5"}}}
	for _, c := range []struct {
		example, fault, right, wrong string
	}{
		{example: "ridge"},
		{"ridge", "a doubled penalty", "alpha=lam", "alpha=2 * lam"},
		{"ridge", "a fitted intercept", "fit_intercept=False", "fit_intercept=True"},
		{"ridge", "float32", "fit(X, y)", `fit(X.astype("float32"), y.astype("float32"))`},
		{example: "theorem_3"},
		{"theorem_3", "a doubled penalty", "alpha=lam", "alpha=2 * lam"},
	} {
		t.Run(c.example+"/"+c.fault, func(t *testing.T) {
			text, err := os.ReadFile(c.example + ".py")
			if err != nil {
				t.Fatal(err)
			}
			file := filepath.Join(t.TempDir(), "model.py")
			if err := os.WriteFile(file, []byte(strings.Replace(string(text), c.right, c.wrong, 1)), 0o666); err != nil {
				t.Fatal(err)
			}
			claims := claimfiles.Code{Python: []string{file}}.Claims(t, c.example+".claims")
			if c.fault != "" {
				claims[0].Expect = oracles.Refuted
			}
			if r, err := oracles.Judge(claims[0], settings[c.example]); err != nil || !r.AsExpected() {
				t.Errorf("expected %s: %v\n%s", r.Expected, err, r)
			}
		})
	}
}
