package claimfiles_test

import (
	"os"
	"regexp"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lemmacheck/lemmacheck/claimfiles"
	"github.com/lemmacheck/lemmacheck/internal/claimtest"
)

func manual(t *testing.T) string {
	t.Helper()
	text, err := os.ReadFile("../docs/claim-files.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func fenced(t *testing.T, language string) (blocks []string) {
	t.Helper()
	for _, match := range regexp.MustCompile("(?s)```"+language+"\r?\n(.*?)\r?\n```").FindAllStringSubmatch(manual(t), -1) {
		blocks = append(blocks, match[1])
	}
	if len(blocks) == 0 {
		t.Fatalf("the manual has no %s block", language)
	}
	return blocks
}

func TestManualsClaimsGetTheirVerdicts(t *testing.T) {
	for _, block := range fenced(t, "claims") {
		for _, claim := range parse(t, block) {
			if result := claimtest.Judge(t, claim); !result.AsExpected() {
				t.Error(result)
			}
		}
	}
}

func TestManualShowsTheRealReport(t *testing.T) {
	_, err := claimfiles.Parse("doubt.claims", []byte(fenced(t, "mistaken")[0]))
	if err == nil {
		t.Fatal("no mistake was found")
	}
	if diff := cmp.Diff(fenced(t, "text")[0], err.Error()); diff != "" {
		t.Errorf("(-manual +real):\n%s", diff)
	}
}
