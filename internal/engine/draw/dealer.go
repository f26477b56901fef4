package draw

import (
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"time"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A Dealer makes the cases of one claim.
type Dealer struct {
	// pins gives inputs by name, and without is a hypothesis that is dropped.
	pins    map[string]string
	without string
	key     uint64
	// EvaluationCost is the nominal time of one case of an exact claim.
	EvaluationCost time.Duration
	// Sampled says that the claim is judged by samples or on ladders.
	Sampled bool
}

// NewDealer derives every random stream of a claim from a seed and its id.
func NewDealer(id string, seed uint64, pins map[string]string, without string, evaluationCost time.Duration) *Dealer {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(id)) // a hash never fails
	return &Dealer{pins: pins, without: without, key: Mix(seed, hash.Sum64()), EvaluationCost: evaluationCost}
}

// Pinning returns a dealer that has those inputs pinned as well.
func (r *Dealer) Pinning(inputs evidence.Inputs) *Dealer {
	pinned := *r
	pinned.pins = map[string]string{}
	maps.Copy(pinned.pins, r.pins)
	for _, input := range inputs {
		pinned.pins[input.Name] = input.Value.String()
	}
	return &pinned
}

// Purposes keep the random streams of a run apart.
const (
	ForCases uint64 = iota
	ForUnits
	ForProbes
	ForShrinking
	ForConfirming
	ForScouting
	ForRetrying
	ForSharpening
)

func (r *Dealer) SeedFor(purpose uint64, indices ...int) uint64 {
	seed := Mix(r.key, purpose)
	for _, index := range indices {
		seed = Mix(seed, uint64(index))
	}
	return seed
}

func (r *Dealer) newCase(o Origin) *Case {
	return &Case{dealer: r, origin: o, strata: 1, drawn: make([]Input, 0, 4)}
}

// Mix is the finaliser of SplitMix64, folded over the words.
func Mix(words ...uint64) uint64 {
	var h uint64
	for _, word := range words {
		h += word + 0x9e3779b97f4a7c15
		h = (h ^ h>>30) * 0xbf58476d1ce4e5b9
		h = (h ^ h>>27) * 0x94d049bb133111eb
		h ^= h >> 31
	}
	return h
}

func NewRand(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, Mix(seed))) }
