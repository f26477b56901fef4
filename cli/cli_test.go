package cli_test

import (
	"os/exec"
	"strings"
	"testing"
)

func TestTheCommandLineKnowsNoPaper(t *testing.T) {
	listing, err := exec.Command("go", "list", "-deps", ".").Output()
	if err != nil || !strings.Contains(string(listing), "lemmacheck/internal/report") {
		t.Fatalf("%v\n%s", err, listing)
	}
	for _, folder := range []string{"theorems", "fixtures", "internal/figures"} {
		if strings.Contains(string(listing), "lemmacheck/"+folder) {
			t.Errorf("it imports %s", folder)
		}
	}
}
