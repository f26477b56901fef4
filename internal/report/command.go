package report

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"al.essio.dev/pkg/shellescape"

	"github.com/lemmacheck/lemmacheck/internal/printable"
)

// ProgramName is the command that has the catalogue.
func (r Request) ProgramName() string { return cmp.Or(r.Program, "lemmacheck") }

// Command returns a shell command that checks one claim again, with the settings of the report.
func (r Report) Command(id string) string {
	words := []string{r.ProgramName(), "check"}
	if result, _ := r.Result(id); result.Code != "" {
		isIncluded := !slices.ContainsFunc(r.ClaimFiles, func(file ClaimFile) bool { return file.Name == result.File })
		for _, file := range r.ClaimFiles {
			// An id that names its file does so because another file has the same name in it.
			if file.Name == result.File || isIncluded || strings.Contains(id, "/") {
				words = append(words, strings.Replace(file.Name, Stdin, "-", 1))
			}
		}
	}
	words = append(words, id, "--seed", strconv.FormatUint(r.Seed, 10))
	if r.Effort != 1 {
		words = append(words, "--effort", strconv.FormatFloat(r.Effort, 'g', -1, 64))
	}
	if r.Resolve != 0 {
		words = append(words, "--resolve", strconv.FormatFloat(r.Resolve, 'g', -1, 64))
	}
	for _, pin := range r.Pins() {
		words = append(words, "--set", pin)
	}
	if r.Fresh {
		words = append(words, "--fresh")
	}
	if r.Strict {
		words = append(words, "--strict")
	}
	words = append(words, r.Code.Flags()...)
	for i, word := range words {
		words[i] = quote(word)
	}
	return strings.Join(words, " ")
}

// quote writes a word for a shell, on one line and with no control character.
func quote(word string) string {
	if printable.Line(word) == word {
		return shellescape.Quote(word)
	}
	return "$'" + printable.Line(strings.NewReplacer(`\`, `\\`, "'", `\'`).Replace(word)) + "'"
}

// Pins returns NAME=VALUE for each pinned input, in the order of the names.
func (r Request) Pins() []string {
	var pins []string
	for _, name := range slices.Sorted(maps.Keys(r.Set)) {
		pins = append(pins, name+"="+r.Set[name])
	}
	return pins
}
