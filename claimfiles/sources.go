package claimfiles

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/compile"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/external"
	"github.com/lemmacheck/lemmacheck/internal/printable"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Source is the text of a claim file in UTF-8, so that it can be kept in a report.
type Source = compile.Source

// ReadSource reads a stream, no further than it takes to see that it is past the limit on the size of a file.
func ReadSource(name string, r io.Reader) (Source, error) {
	decoded := transform.NewReader(r, unicode.BOMOverride(unicode.UTF8.NewDecoder()))
	text, err := io.ReadAll(io.LimitReader(decoded, syntax.MaxFileBytes+1))
	if err != nil {
		return Source{}, fmt.Errorf("reading %s: %w", name, err)
	}
	return Source{Name: name, Text: string(text)}, nil
}

// ReadSources reads files, and the claim files anywhere below folders, each once.
// If some cannot be read, it returns the others with the error.
func ReadSources(paths ...string) ([]Source, error) {
	var sources []Source
	var errs []error
	for _, path := range paths {
		files, err := filesAt(path)
		errs = append(errs, printable.Error(err))
		for _, file := range files {
			if slices.ContainsFunc(sources, func(s Source) bool { return s.Name == file }) {
				continue
			}
			if source, err := readFile(file); err != nil {
				errs = append(errs, printable.Error(err))
			} else {
				sources = append(sources, source)
			}
		}
	}
	return sources, errors.Join(errs...)
}

func readFile(path string) (Source, error) {
	file, err := os.Open(path)
	if err != nil {
		return Source{}, err
	}
	source, err := ReadSource(path, file)
	return source, errors.Join(err, file.Close())
}

// Compile returns the claims of all sources. The error lists the mistakes of all of them.
// Ids are kept apart as by [Distinguish].
func Compile(sources ...Source) ([]oracles.Claim, error) { return compileCalling(nil, sources) }

func compileCalling(code *external.Code, sources []Source) ([]oracles.Claim, error) {
	claims, err := compile.Files(sources, code)
	return Distinguish(claims), err
}
