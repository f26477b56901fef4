package evidence

import (
	"regexp"
	"sync"
)

// A Place is where a source states a claim: "Lemma 2, eqs 38-39", or "Proof of Theorem 1".
type Place string

var (
	inProof = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)\b(proof|step)\b`) })
	stated  = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)^(main )?(theorem|thm|proposition|prop|lemma|corollary|cor)\b`)
	})
	theorem = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(main |theorem\b|thm\b)`) })
)

// InProof reports whether the claim is a step of a proof.
func (p Place) InProof() bool { return inProof().MatchString(string(p)) }

// IsResult reports whether it is the statement of a theorem, proposition, lemma or corollary.
func (p Place) IsResult() bool { return stated().MatchString(string(p)) && !p.InProof() }

// IsTheorem reports whether it is the statement of a theorem.
func (p Place) IsTheorem() bool { return theorem().MatchString(string(p)) && !p.InProof() }
