package proofs

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/fixtures"
	"github.com/lemmacheck/lemmacheck/oracles"
)

var store = flag.String("store", "", "write new minimal counterexamples of the refuted claims that these selectors match")

// numberList is a list of numbers that the JSON encoder has spread over several lines.
var numberList = regexp.MustCompile(`\[[-+0-9.e,\s]+\]`)

func TestStore(t *testing.T) {
	if *store == "" {
		t.Skip("nothing to store without -store")
	}
	for _, claim := range selected(t, *store) {
		if claim.Expected() != oracles.Refuted {
			continue
		}
		result, err := oracles.Judge(claim, oracles.Settings{Seed: 1, Fresh: true})
		if err != nil || result.Verdict != oracles.Refuted {
			t.Errorf("nothing to store: %v %v", result, err)
			continue
		}
		text, err := json.MarshalIndent(result.Counterexample, "", "  ")
		if err != nil {
			t.Fatal(err)
		}
		text = numberList.ReplaceAllFunc(text, func(list []byte) []byte {
			return []byte(strings.ReplaceAll(strings.Join(strings.Fields(string(list)), ""), ",", ", "))
		})
		file := filepath.Join("..", "fixtures", fixtures.CounterexamplePath(claim.ID))
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(file, append(text, '\n'), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
