package claimfiles

import (
	"context"
	"errors"
	"os"
	"testing"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/external"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Code is what the external lines of claim files call. docs/code-under-test.md describes it.
//
//	claimfiles.Code{Functions: map[string]any{"ridge": Ridge}}.Test(t, "testdata/ridge.claims")
type Code struct {
	// Functions holds Go functions by the names that the files use. Each takes any of float64, float32, int, []float64,
	// [][]float64, and gonum's vectors and matrices, and returns one of those, with or without an error.
	// One that also takes a *rand.Rand of math/rand/v2 is random. They are called concurrently.
	Functions map[string]any
	// Python lists files, and Programs shell commands, as --python and --program do.
	Python, Programs []string
	// Timeout is the longest that one call may take. The default is 10 seconds.
	Timeout time.Duration
}

// Load is [Load] with the code bound. The claims can be judged until stop is called, which ends the workers.
func (c Code) Load(paths ...string) (claims []oracles.Claim, stop func(), err error) {
	code, err := external.Start(context.Background(), external.Binding{Go: c.Functions, Python: c.Python, Programs: c.Programs, Timeout: c.Timeout, Output: os.Stderr})
	if err != nil {
		return nil, func() {}, err
	}
	if claims, err = load(code, paths); err != nil {
		code.Close()
	}
	return claims, code.Close, err
}

// Claims is [Code.Load] for a test, which fails on an error and ends the workers when it is done.
func (c Code) Claims(t testing.TB, paths ...string) []oracles.Claim {
	t.Helper()
	claims, stop, err := c.Load(paths...)
	if t.Cleanup(stop); err != nil {
		t.Fatal(err)
	}
	return claims
}

// Test is [Test] with the code bound.
func (c Code) Test(t *testing.T, paths ...string) {
	t.Helper()
	oracles.Test(t, c.Claims(t, paths...)...)
}

func load(code *external.Code, paths []string) ([]oracles.Claim, error) {
	sources, unread := ReadSources(paths...)
	claims, err := compileCalling(code, sources)
	if err := errors.Join(unread, err); err != nil {
		return nil, err
	}
	return claims, nil
}
