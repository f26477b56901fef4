package claimfiles_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/lemmacheck/lemmacheck/claimfiles"
)

func TestFolderInOneCall(t *testing.T) { claimfiles.Test(t, "testdata/lemmas") }

func inFolderWith(t *testing.T, files map[string]string) {
	t.Helper()
	tree := fstest.MapFS{}
	for name, text := range files {
		tree[name] = &fstest.MapFile{Data: []byte(text)}
	}
	t.Chdir(t.TempDir())
	if err := os.CopyFS(".", tree); err != nil {
		t.Fatal(err)
	}
}

func TestLoadKeepsNamesApart(t *testing.T) {
	const same = "claim same\ncheck 1 == 1\n"
	inFolderWith(t, map[string]string{
		"a/x.claims": same, "b/x.claims": same, "y.claims": same + "claim chain\ncheck 1 < 2 < 3", "notes.txt": "no claims",
	})
	claims, err := claimfiles.Load(".", filepath.Join("a", "x.claims"))
	if err != nil {
		t.Fatal(err)
	}
	var ids []string
	for _, claim := range claims {
		ids = append(ids, claim.ID)
	}
	if diff := cmp.Diff([]string{"a/x.claims/same", "b/x.claims/same", "y/same", "chain/1", "chain/2"}, ids); diff != "" {
		t.Error(diff)
	}
}

func TestLoadReportsEveryFile(t *testing.T) {
	inFolderWith(t, map[string]string{"one.claims": "claim a", "two.claims": "claim b", "empty/notes.txt": ""})
	_, err := claimfiles.Load("one.claims", "two.claims", "missing.claims", "empty")
	for _, want := range []string{"one.claims:1:1", "two.claims:1:1", "missing.claims", "no .claims files in empty"} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q in %v", want, err)
		}
	}
}
