// Package claimfiles reads claim files: lemmas written in a few lines of a Julia-like notation, without Go.
// They become the same [oracles.Claim] values as those of the catalogue, and meet the same judges.
// The notation is described in docs/claim-files.md. A file named .tex or .md is a manuscript, whose marked
// formulas are checked as docs/latex.md describes.
//
// One call checks a folder of them from a test:
//
//	func TestLemmas(t *testing.T) { claimfiles.Test(t, "testdata/lemmas") }
//
// Files with external lines are checked against your own functions through [Code].
package claimfiles

import (
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/compile"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/manuscript"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Extension ends the name of a claim file.
const Extension = ".claims"

// Parse returns the claims in the text of a file, without running any. The error lists every mistake in the file,
// each with filename:line:column, a caret and a suggestion.
func Parse(filename string, text []byte) ([]oracles.Claim, error) {
	if manuscript.Is(filename) {
		return Read(filename, bytes.NewReader(text))
	}
	return compile.File(filename, text)
}

// Read is [Parse] for a stream. It reads no further than the limit on the size of a file.
func Read(filename string, r io.Reader) ([]oracles.Claim, error) {
	source, err := ReadSource(filename, r)
	if err != nil {
		return nil, err
	}
	return Compile(source)
}

// Load reads files, and the claim files anywhere below folders. The error lists the mistakes of all of them.
// Ids are kept apart as by [Distinguish].
func Load(paths ...string) ([]oracles.Claim, error) { return load(nil, paths) }

func filesAt(path string) (files []string, err error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return []string{filepath.Clean(path)}, nil
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && strings.EqualFold(filepath.Ext(name), Extension) && !strings.HasPrefix(entry.Name(), ".") {
			files = append(files, filepath.Join(path, name))
		}
		return err
	})
	if err == nil && len(files) == 0 {
		err = fmt.Errorf("there are no %s files in %s", Extension, path)
	}
	return files, err
}

// Distinguish renames claims that have the same id in different files to FILE/ID, where FILE is the file's name
// without its extension, or its whole path if the names are the same too.
func Distinguish(claims []oracles.Claim) []oracles.Claim {
	claims = slices.Clone(claims)
	names := make([]string, len(claims))
	for i, claim := range claims {
		names[i] = claim.ID
	}
	for _, prefix := range []func(path string) string{
		func(path string) string { return strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)) },
		filepath.ToSlash,
	} {
		uses := map[string]int{}
		for _, claim := range claims {
			uses[claim.ID]++
		}
		for i, claim := range claims {
			if uses[claim.ID] > 1 {
				claims[i].ID = prefix(claim.File) + "/" + names[i]
			}
		}
	}
	for i := range claims {
		claims[i].Uses, claims[i].Corrects = renamed(claims[i].Uses, i, names, claims), renamed(claims[i].Corrects, i, names, claims)
	}
	return claims
}

// renamed follows the links of one claim to the new ids. They lead to claims of its own file, or of the same manuscript.
func renamed(links []string, from int, names []string, claims []oracles.Claim) []string {
	links = slices.Clone(links)
	for k, link := range links {
		for i, name := range names {
			if name == link && (claims[i].File == claims[from].File || claims[i].Paper != nil && claims[i].Paper == claims[from].Paper) {
				links[k] = claims[i].ID
			}
		}
	}
	return links
}

// Test checks the claims that [Load] finds, as [oracles.Test] does: each in a subtest, which fails if the verdict
// is not the expected one.
func Test(t *testing.T, paths ...string) {
	t.Helper()
	claims, err := Load(paths...)
	if err != nil {
		t.Fatal(err)
	}
	oracles.Test(t, claims...)
}
