// Package pythontest finds a Python for the tests that need one.
package pythontest

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// debianPython is the one for which .ci/run installs modules. Another may come before it on the PATH.
const debianPython = "/usr/bin/python3"

// Use makes the python3 on the PATH one that has the module, for the rest of a test, and reports whether there is one.
// Under LEMMACHECK_REQUIRE_PYTHON, which .ci/run sets, the test fails if there is none.
func Use(t testing.TB, module string) bool {
	t.Helper()
	has := func(python string) bool { return exec.Command(python, "-c", "import "+module).Run() == nil }
	switch {
	case has("python3"):
	case has(debianPython):
		folder := t.TempDir()
		if err := os.Symlink(debianPython, filepath.Join(folder, "python3")); err != nil {
			t.Fatal(err)
		}
		t.Setenv("PATH", folder+string(os.PathListSeparator)+os.Getenv("PATH"))
	case os.Getenv("LEMMACHECK_REQUIRE_PYTHON") != "":
		t.Fatalf("no python3 has %s", module)
	default:
		return false
	}
	return true
}

// Require is [Use] for a test that is skipped without the module.
func Require(t testing.TB, module string) {
	t.Helper()
	if !Use(t, module) {
		t.Skipf("no python3 has %s: install it, as with apt-get install python3-%[1]s", module)
	}
}
