package compile

import (
	"errors"

	"github.com/lemmacheck/lemmacheck/internal/external"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// A Source is the text of a claim file.
type Source struct{ Name, Text string }

// Files returns the claims of several, or the mistakes of all of them. The code may be nil.
func Files(sources []Source, code *external.Code) ([]oracles.Claim, error) {
	var claims []oracles.Claim
	var errs []error
	for _, source := range sources {
		found, err := FileCalling(source.Name, []byte(source.Text), code)
		claims, errs = append(claims, found...), append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return nil, err
	}
	return claims, nil
}
