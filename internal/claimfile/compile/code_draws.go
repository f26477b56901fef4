package compile

import (
	"math/rand/v2"

	"github.com/lemmacheck/lemmacheck/internal/engine/draw"
	"github.com/lemmacheck/lemmacheck/internal/external"
)

// largestBatch is the number of draws whose calls to code travel together.
const largestBatch = 256

// drawsAhead holds the draws of a statement that calls code, which are made a batch at a time.
type drawsAhead struct {
	// rng is the stream that they came from, and count how many it has given. Batches grow with that, so that few calls are wasted.
	rng    *rand.Rand
	count  int
	values []float64
}

func (d *drawer) drawThroughCode(rng *rand.Rand, values []float64) {
	a := d.ahead
	if a.rng != rng {
		*a = drawsAhead{rng: rng}
	}
	if len(a.values) == 0 {
		seeds := make([]uint64, min(1+a.count/2, largestBatch))
		for i := range seeds {
			seeds[i] = rng.Uint64()
		}
		a.count, a.values = a.count+len(seeds), make([]float64, len(seeds)*d.count)
		source := &rand.PCG{}
		own := rand.New(source)
		external.Together(len(seeds), func(i int, call external.Caller) {
			source.Seed(seeds[i], draw.Mix(seeds[i]))
			d.inputs.State().Through(call, func() { d.frame.Draw(own) })
			for _, x := range d.frame.Moments(a.values[i*d.count : i*d.count]) {
				finite(x)
			}
		})
	}
	a.values = a.values[copy(values, a.values[:d.count]):]
}
