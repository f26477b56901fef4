package baselines_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/baselines"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// TestAsAUser is run by TestBaselines, in a process of its own, since it is meant to fail.
func TestAsAUser(t *testing.T) {
	relative, err := strconv.ParseFloat(os.Getenv("ERROR"), 64)
	if err != nil {
		t.Skip("it serves TestBaselines")
	}
	var claims []oracles.Claim
	for id := range strings.FieldsSeq(os.Getenv("IDS")) {
		claims = append(claims, oracles.Claim{ID: id, Check: oracles.Identity(func(c *oracles.Case) (float64, float64) {
			x := c.Real("x", 1, 2)
			return x * (1 + relative), x
		}).Within(1e-4)})
	}
	baselines.Test(t, os.Getenv("BASELINE"), claims...)
}

func TestBaselines(t *testing.T) {
	t.Setenv("BASELINE", filepath.Join(t.TempDir(), "testdata", "baseline.json"))
	t.Setenv("IDS", "exp(a+b) it's/[1]")
	run := func(command, want string, passes bool) string {
		t.Helper()
		out, err := exec.Command("sh", "-c", strings.Replace(command, "go test -run", `"$0" -test.run`, 1), os.Args[0]).CombinedOutput()
		if (err == nil) != passes || !strings.Contains(string(out), want) {
			t.Fatalf("%s: %v, want %q in:\n%s", command, err, want, out)
		}
		return string(out)
	}
	const all = " go test -run TestAsAUser"
	run("ERROR=1e-12"+all, "LEMMACHECK_UPDATE=1", false)
	run("ERROR=1e-12 LEMMACHECK_UPDATE=1"+all, "PASS", true)
	run("ERROR=1e-12 LEMMACHECK_UPDATE=1"+all+"/exp", "PASS", true)
	run("ERROR=2e-12 LEMMACHECK_SEED=7"+all, "PASS", true)
	run("ERROR=0"+all+"/exp", "PASS", true)
	run("ERROR=1e-2"+all, `the verdict changed from "holds" to "refuted"`, false)
	run("ERROR=1e-12 IDS='exp(a+b)'"+all, "it's/[1]: vanished", false)
	out := run("ERROR=1e-7"+all, "fewer digits: 7 at worst and typically 7, down from 12 and 12", false)

	commands := regexp.MustCompile(`To repeat: (.*)`).FindAllStringSubmatch(out, -1)
	if len(commands) != 2 {
		t.Fatalf("want a command for each claim in:\n%s", out)
	}
	for _, command := range commands {
		if repeated := run("ERROR=1e-7 "+command[1], "fewer digits", false); strings.Count(repeated, "To repeat") != 1 {
			t.Errorf("%s did not run just one claim:\n%s", command[1], repeated)
		}
	}
}
