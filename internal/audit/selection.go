package audit

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/lemmacheck/lemmacheck/claimfiles"
	"github.com/lemmacheck/lemmacheck/internal/audit/selector"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/compile"
	"github.com/lemmacheck/lemmacheck/internal/claimfile/manuscript"
	"github.com/lemmacheck/lemmacheck/internal/engine"
	"github.com/lemmacheck/lemmacheck/internal/engine/run"
	"github.com/lemmacheck/lemmacheck/internal/external"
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
	if strings.EqualFold(filepath.Ext(argument), claimfiles.Extension) || manuscript.Is(argument) {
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
	own, err := claimsOfFiles(request)
	if err != nil {
		return nil, err
	}
	// A claim of the catalogue that needs the user's code is taken only by its whole id.
	catalogue := slices.DeleteFunc(bound(from.Claims, request.Code), func(c oracles.Claim) bool {
		return run.CodeOf(c.Check).Rebind != nil && !slices.Contains(request.Selection, c.ID)
	})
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

func claimsOfFiles(request report.Request) ([]oracles.Claim, error) {
	sources := make([]compile.Source, len(request.ClaimFiles))
	for i, file := range request.ClaimFiles {
		sources[i] = compile.Source(file)
	}
	claims, err := compile.Files(sources, request.Code)
	return claimfiles.Distinguish(claims), err
}

// bound gives the code to those claims of a catalogue that call some.
func bound(claims []oracles.Claim, code *external.Code) []oracles.Claim {
	claims = slices.Clone(claims)
	for i := range claims {
		if rebind := run.CodeOf(claims[i].Check).Rebind; rebind != nil {
			claims[i].Check = rebind(code)
		}
	}
	return claims
}

func callsCode(claim oracles.Claim) bool { return len(run.CodeOf(claim.Check).Functions) > 0 }

// ready names every claim that calls a function which is not bound.
func ready(claims []oracles.Claim) error {
	var errs []error
	for _, claim := range claims {
		if err := run.Ready(engine.Subject(claim)); err != nil && claim.Code != "" {
			errs = append(errs, fmt.Errorf("%s:%d: %w", printable.Line(claim.File), claim.Line, err))
		} else {
			errs = append(errs, err)
		}
	}
	return errors.Join(errs...)
}
