package smoother

import (
	"github.com/lemmacheck/lemmacheck/oracles"
)

// DrawTarget draws a target whose order "beta" lies between least and most, and which is no smoother than that.
func DrawTarget(c *oracles.Case, least, most float64) HolderTarget {
	return HolderTarget{
		Beta: c.Real("beta", least, most), Level: c.Real("f0", -2, 2), Slope: c.Real("slope", -4, 4), Cusp: c.LogReal("cusp", 0.25, 4),
	}
}

// DrawInterior draws a density in up to that many dimensions, with the origin inside its support. For a target of
// order beta > 1 it is exactly as rough as the order beta − 1 allows; otherwise its roughness is drawn too.
func DrawInterior(c *oracles.Case, dimensions int, beta float64) Design {
	p := Design{D: c.Int("d", 1, dimensions), Tilt: c.Real("tilt", -0.8, 0.8), Smoothness: beta - 1}
	if beta <= 1 {
		p.Smoothness = c.Real("smoothness", 0.1, 1)
	}
	return p
}

// DrawBoundary is [DrawInterior] with the origin anywhere: inside the support, or on any number of its "faces".
func DrawBoundary(c *oracles.Case, dimensions int, beta float64) Design {
	p := DrawInterior(c, dimensions, beta)
	p.Faces = c.Int("faces", 0, p.D)
	return p
}
