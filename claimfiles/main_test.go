package claimfiles_test

import (
	"testing"

	"github.com/lemmacheck/lemmacheck/numerics"
)

func TestMain(m *testing.M) {
	numerics.UseFastKernels()
	m.Run()
}
