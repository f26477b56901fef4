// Package licenses holds the notices that must travel with a built program.
package licenses

import _ "embed"

// Notices are those of every library and font that the command is built with.
//
//go:embed THIRD_PARTY_NOTICES.txt
var Notices string
