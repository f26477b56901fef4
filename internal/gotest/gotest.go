// Package gotest is what the drivers under go test share: their settings, and the command that repeats a test.
package gotest

import (
	"errors"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"al.essio.dev/pkg/shellescape"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

// An Environment is what the variables LEMMACHECK_… ask for.
type Environment struct {
	run.Settings
	// Strict expects every claim to hold, and Update accepts a run as the baseline.
	Strict, Update bool
}

// Begin reads the environment. It ends the test if that is wrong, or if a claim cannot be run.
func Begin(t *testing.T, claims []run.Subject) Environment {
	t.Helper()
	e, err := fromEnvironment()
	if len(claims) == 0 {
		t.Fatal("there are no claims to check")
	}
	for _, claim := range claims {
		err = errors.Join(err, run.Ready(claim))
	}
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func fromEnvironment() (e Environment, err error) {
	e.Settings = run.Settings{Seed: 1, Effort: 1}
	read := func(name string, parse func(string) error) {
		if text := os.Getenv(name); text != "" && err == nil {
			if err = parse(text); err != nil {
				err = fmt.Errorf("%s: %w", name, err)
			}
		}
	}
	read("LEMMACHECK_SEED", func(text string) (err error) { e.Seed, err = run.ParseSeed(text); return err })
	read("LEMMACHECK_EFFORT", func(text string) (err error) { e.Effort, err = strconv.ParseFloat(text, 64); return err })
	read("LEMMACHECK_RESOLVE", func(text string) (err error) { e.Resolve, err = evidence.ParseResolution(text); return err })
	for name, flag := range map[string]*bool{"LEMMACHECK_FRESH": &e.Fresh, "LEMMACHECK_STRICT": &e.Strict, "LEMMACHECK_UPDATE": &e.Update} {
		read(name, func(text string) (err error) { *flag, err = strconv.ParseBool(text); return err })
	}
	if err == nil && e.Effort == 0 {
		err = fmt.Errorf("LEMMACHECK_EFFORT: effort 0 is outside the range %g to %d", run.MinEffort, run.MaxEffort)
	}
	return e, err
}

// SkipIfShort leaves out all but exact claims under -short.
func SkipIfShort(t *testing.T, check run.Check) {
	if testing.Short() && check.Evidence() != evidence.Exact {
		t.Skip("-short checks exact claims only")
	}
}

// Command runs the test of that name again. go test matches each part between slashes as a regular expression.
func (e Environment) Command(test string) string {
	text := fmt.Sprintf("LEMMACHECK_SEED=%d LEMMACHECK_EFFORT=%g", e.Seed, e.Effort)
	if e.Resolve > 0 {
		text += fmt.Sprintf(" LEMMACHECK_RESOLVE=%g", e.Resolve)
	}
	if e.Fresh {
		text += " LEMMACHECK_FRESH=1"
	}
	if e.Strict {
		text += " LEMMACHECK_STRICT=1"
	}
	return text + " go test -run " + shellescape.Quote("^"+strings.ReplaceAll(regexp.QuoteMeta(test), "/", "$/^")+"$")
}
