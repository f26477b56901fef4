package report

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// An Identity is what two processes must agree on before their work may be put together.
type Identity struct {
	Request
	Build
	Plan
}

// Identity is that of a shard's run.
func (r Report) Identity() Identity { return Identity{r.Request, r.Build, r.Shard.Plan} }

// Match names the first way in which other is from another run, as in "another seed (2, not 1)".
// The platform and the kernels may differ, as they do within one cluster: they change last digits only.
func (id Identity) Match(other Identity) error {
	sameText := func(a, b ClaimFile) bool { return a.Text == b.Text }
	switch {
	case other.Seed != id.Seed:
		return fmt.Errorf("another seed (%d, not %d)", other.Seed, id.Seed)
	case other.Effort != id.Effort:
		return fmt.Errorf("another effort (%g, not %g)", other.Effort, id.Effort)
	case other.Resolve != id.Resolve:
		return fmt.Errorf("another setting of --resolve (%g, not %g)", other.Resolve, id.Resolve)
	case !maps.Equal(other.Set, id.Set):
		return fmt.Errorf("other pins (--set %q, not %q)", strings.Join(other.Pins(), " "), strings.Join(id.Pins(), " "))
	case other.Fresh != id.Fresh:
		return fmt.Errorf("another setting of --fresh (%t, not %t)", other.Fresh, id.Fresh)
	case other.Strict != id.Strict:
		return fmt.Errorf("another setting of --strict (%t, not %t)", other.Strict, id.Strict)
	case other.Name() != id.Name():
		return fmt.Errorf("another version of lemmacheck (%s, not %s)", other.Name(), id.Name())
	case other.Commit != id.Commit && other.Commit != "" && id.Commit != "":
		return fmt.Errorf("another version of lemmacheck (commit %.12s, not %.12s)", other.Commit, id.Commit)
	case !slices.Equal(other.Claims, id.Claims):
		return fmt.Errorf("another selection (%s)", difference(other.Claims, id.Claims))
	case !slices.EqualFunc(other.ClaimFiles, id.ClaimFiles, sameText):
		return errors.New("another selection (the text of a claim file differs)")
	case other.CodeDigest != id.CodeDigest:
		return fmt.Errorf("another version of the code under test (%s, not %s)", other.CodeDigest, id.CodeDigest)
	case other.Digest != id.Digest:
		return errors.New("another plan of the same claims (the work is split differently)")
	}
	return nil
}

func difference(these, those []string) string {
	for _, id := range these {
		if !slices.Contains(those, id) {
			return "with " + id
		}
	}
	for _, id := range those {
		if !slices.Contains(these, id) {
			return "without " + id
		}
	}
	return "in another order"
}
