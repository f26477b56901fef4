package main

import (
	"os"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestTheErrataAreCurrent(t *testing.T) {
	want, err := errata()
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("../../docs/errata.md")
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(string(want), string(got)); diff != "" {
		t.Errorf("docs/errata.md differs from the catalogue; run go generate ./...\n%.2000s", diff)
	}
}
