// Package lemmacheck holds the sources of the command, by which a build knows itself wherever it was made.
// The library starts at [github.com/lemmacheck/lemmacheck/oracles].
package lemmacheck

import "embed"

// Sources has every file on which a result of the command can depend.
//
//go:embed sources.go go.mod */*.go cmd/*/*.go theorems fixtures/counterexamples
//go:embed internal/*/*.go internal/fast/*.s internal/external/*.py internal/audit internal/claimfile/*/*.go internal/engine internal/report/*/*.go
var Sources embed.FS
