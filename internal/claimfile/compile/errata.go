package compile

import (
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// markErrata gives an erratum to each claim of a file that is expected to be refuted, and has a part in a paper:
// a place, a repair, or a proof that uses it. Its note then says what is wrong.
func markErrata(claims []oracles.Claim) {
	used, repaired := map[string]bool{}, map[string]bool{}
	for _, claim := range claims {
		for _, id := range claim.Uses {
			used[id] = true
		}
		for _, id := range claim.Corrects {
			repaired[id] = true
		}
	}
	for i, claim := range claims {
		if claim.Expect != oracles.Refuted || claim.Corrects != nil || claim.Where == "" && !used[claim.ID] && !repaired[claim.ID] {
			continue
		}
		grade := oracles.FalseResult
		switch place := evidence.Place(claim.Where); {
		case place.IsResult():
		case place.InProof() || used[claim.ID]:
			grade = oracles.Gap
		case repaired[claim.ID]:
			grade = oracles.Slip
		}
		claims[i].Erratum, claims[i].Note = &oracles.Erratum{Grade: grade, Reason: claim.Note}, ""
	}
}
