package audit

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/claimfiles"
	"github.com/lemmacheck/lemmacheck/internal/audit/selector"
	"github.com/lemmacheck/lemmacheck/internal/printable"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// Select sorts the arguments of a command into ids and claim files, and reads the files into the request.
func Select(catalogue oracles.Catalogue, request *report.Request, arguments []string, stdin io.Reader) error {
	var paths []string
	var sources []claimfiles.Source
	for i, argument := range arguments {
		switch {
		case argument == "":
			return fmt.Errorf("selector %d is empty", i+1)
		case slices.Contains(arguments[:i], argument):
		case argument == "-":
			source, err := claimfiles.ReadSource(report.Stdin, stdin)
			if err != nil {
				return err
			}
			sources = append(sources, source)
		case isPath(catalogue, argument):
			paths = append(paths, argument)
		default:
			request.Selection = append(request.Selection, argument)
		}
	}
	read, err := claimfiles.ReadSources(paths...)
	if err != nil {
		return err
	}
	for _, source := range append(sources, read...) {
		request.ClaimFiles = append(request.ClaimFiles, report.ClaimFile(source))
	}
	return nil
}

// isPath lets the catalogue's ids win over a folder of the same name, which is then written ./NAME.
func isPath(catalogue oracles.Catalogue, argument string) bool {
	if strings.EqualFold(filepath.Ext(argument), claimfiles.Extension) {
		return true
	}
	_, err := os.Stat(argument)
	return err == nil && !matchesAny(catalogue.Claims, argument)
}

func matchesAny(claims []oracles.Claim, name string) bool {
	return slices.ContainsFunc(claims, func(c oracles.Claim) bool { return selector.Matches(name, c.ID) })
}

// Claims returns the claims that the request selects. A claim file gives all of its claims, unless
// a selector names some of them.
func Claims(from oracles.Catalogue, request report.Request) ([]oracles.Claim, error) {
	own, err := compile(request.ClaimFiles)
	if err != nil {
		return nil, err
	}
	catalogue := slices.Clone(from.Claims)
	var ofFiles, ofCatalogue []string
	for _, name := range request.Selection {
		switch found := selector.Spellings(catalogue, name); {
		case matchesAny(own, name):
			ofFiles = append(ofFiles, name)
		case len(found) > 0:
			ofCatalogue = append(ofCatalogue, found...)
		default:
			_, err := selector.Select(slices.Concat(own, catalogue), []string{name})
			return nil, err
		}
	}
	if len(own) > 0 && len(ofCatalogue) == 0 {
		catalogue = nil
	}
	if catalogue, err = selector.Select(catalogue, ofCatalogue); err != nil {
		return nil, err
	}
	if own, err = selector.Select(own, ofFiles); err != nil {
		return nil, err
	}
	for _, claim := range own {
		if slices.ContainsFunc(catalogue, func(c oracles.Claim) bool { return c.ID == claim.ID }) {
			return nil, fmt.Errorf("%s:%d: %s is also an id of the catalogue: give the claim another name", printable.Line(claim.File), claim.Line, claim.ID)
		}
	}
	return slices.Concat(catalogue, own), nil
}

func compile(files []report.ClaimFile) ([]oracles.Claim, error) {
	sources := make([]claimfiles.Source, len(files))
	for i, file := range files {
		sources[i] = claimfiles.Source(file)
	}
	return claimfiles.Compile(sources...)
}
