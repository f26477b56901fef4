package proofs

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/oracles"
	"github.com/lemmacheck/lemmacheck/theorems"
)

func exactOnly(claims []oracles.Claim) []oracles.Claim {
	return slices.DeleteFunc(claims, func(claim oracles.Claim) bool { return claim.Check.Evidence() != evidence.Exact })
}

// TestProperties runs the exact claims that LEMMACHECK_SELECT names as plain rapid properties.
// An erratum is skipped if rapid does not come upon it, since some take the judge's climb.
func TestProperties(t *testing.T) {
	for _, claim := range exactOnly(selected(t, os.Getenv("LEMMACHECK_SELECT"))) {
		t.Run(claim.ID, func(t *testing.T) {
			if claim.Expected() == oracles.Holds {
				rapid.Check(t, oracles.Property(claim))
				return
			}
			found := &expectedFailure{T: t}
			rapid.Check(found, oracles.Property(claim))
			switch {
			case found.message == "":
				t.Skip("rapid drew no counterexample")
			case !strings.Contains(found.message, claim.ID+": refuted"):
				t.Error(found.message)
			}
		})
	}
}

// An expectedFailure keeps what rapid reports in place of failing the test.
type expectedFailure struct {
	*testing.T
	message string
}

func (f *expectedFailure) Errorf(format string, args ...any) {
	f.message = fmt.Sprintf(format, args...)
}

// FuzzClaims looks for a violation of the exact claims that are expected to hold.
func FuzzClaims(f *testing.F) {
	var properties []func(*rapid.T)
	for _, claim := range exactOnly(theorems.Catalogue()) {
		if claim.Expected() == oracles.Holds {
			properties = append(properties, oracles.Property(claim))
		}
	}
	const seeds, choices = 32, 1 << 16
	stream := rand.NewChaCha8([32]byte{})
	for seed := range seeds {
		bytes := make([]byte, choices)
		_, _ = stream.Read(bytes) // it never fails
		f.Add(uint16(seed*len(properties)/seeds), bytes)
	}
	f.Fuzz(func(t *testing.T, claim uint16, choices []byte) {
		rapid.MakeFuzz(properties[int(claim)%len(properties)])(t, choices)
	})
}
