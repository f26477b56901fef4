package proofs

import (
	"flag"
	"os"
	"strings"
	"testing"

	"github.com/lemmacheck/lemmacheck/numerics"
)

// rapidDefaults make a plain run repeatable and quick. rapid's own flags and variables override them.
var rapidDefaults = map[string]string{"seed": "1", "shrinktime": "100ms", "nofailfile": "true"}

func TestMain(m *testing.M) {
	numerics.UseFastKernels()
	for name, value := range rapidDefaults {
		if _, set := os.LookupEnv("RAPID_" + strings.ToUpper(name)); set {
			continue
		}
		if err := flag.Set("rapid."+name, value); err != nil {
			panic(err)
		}
	}
	m.Run()
}
