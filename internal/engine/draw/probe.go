package draw

import (
	"math"
	"math/rand/v2"

	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// LongestStride is the largest relative size of a probe.
const LongestStride = 0x1p-8

// A Probe perturbs the real inputs of a case.
type Probe struct {
	Rand *rand.Rand
	Size float64
	// Normwise moves each entry by a fraction of the largest one, as a backward-stable algorithm may.
	Normwise bool
}

func (p *Probe) next() float64 { return p.Size * (2*p.Rand.Float64() - 1) }

func (p *Probe) perturbed(d *Domain, data []float64) []float64 {
	scale := 0.0
	if p.Normwise {
		scale = float.Largest(data)
	}
	moved := make([]float64, len(data))
	for i, x := range data {
		// Near an end of the range the move is inward, since a clamped value would look like a kink.
		size := max(scale, math.Abs(x))
		move := size * p.next()
		if reach := LongestStride * size; x+reach > d.Hi {
			move = -math.Abs(move)
		} else if x-reach < d.Lo {
			move = math.Abs(move)
		}
		moved[i] = d.Fit(x + move)
	}
	return moved
}
