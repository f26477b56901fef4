package claimfiles

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/compile"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/manuscript"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/syntax"
	"github.com/lemmacheck/lemmacheck/internal/external"
	"github.com/lemmacheck/lemmacheck/internal/printable"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Source is the text of a claim file in UTF-8, so that it can be kept in a report. For a manuscript it is an excerpt:
// the marks, the formulas that they take and the macros of those, and none of its prose.
type Source = compile.Source

// ReadSource reads a stream, no further than it takes to see that it is past the limit on the size of a file.
// If the name is that of a manuscript, the files that it includes are read too.
func ReadSource(name string, r io.Reader) (Source, error) {
	if manuscript.Is(name) {
		document, err := manuscript.Read(name, r)
		if err != nil {
			return Source{}, err
		}
		return Source{Name: name, Text: document.Excerpt()}, nil
	}
	text, err := syntax.Decode(r, syntax.MaxFileBytes)
	if err != nil {
		return Source{}, fmt.Errorf("reading %s: %w", name, err)
	}
	return Source{Name: name, Text: text}, nil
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
			source, err := readFile(file)
			if _, isMistake := errors.AsType[*syntax.Report](err); isMistake {
				errs = append(errs, err)
			} else if err != nil {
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
