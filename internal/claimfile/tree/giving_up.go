package tree

// A rewriting that does not apply gives up from wherever it finds that out.

type gaveUp struct{}

// GiveUpUnless leaves a rewriting that cannot go on.
func GiveUpUnless(ok bool) {
	if !ok {
		panic(gaveUp{})
	}
}

// StopIfGivenUp, when deferred, lets a function that gave up return its zero values.
func StopIfGivenUp() {
	if raised := recover(); raised != nil && raised != (gaveUp{}) {
		panic(raised)
	}
}
