package numerics

import "math"

// HarmonicMoment returns E[Y_α·Y_β·…] for a uniform point on the sphere, exact up to
// rounding. The indices share one dimension; their degrees may differ.
//
// It works under the Gaussian, where a position that no index occupies contributes
// a factor of one, and converts to the sphere at the end. So any dimension is cheap.
func HarmonicMoment(indices ...HarmonicIndex) float64 {
	d := len(indices[0])
	tails, total := make([]int, len(indices)), 0
	moment := real(azimuthMoment(indices, 0))
	for j := d - 1; j >= 1 && moment != 0; j-- {
		degree := 0
		for _, alpha := range indices {
			degree += alpha.At(j)
		}
		if degree == 0 {
			continue
		}
		if degree%2 == 1 {
			return 0
		}
		p := d - j + 1
		moment *= gaussianRadiusMoment(p+total, degree/2)
		if p > 2 {
			moment *= CoordinateRule(p+total, degree).Mean(func(t float64) float64 {
				product := 1.0
				for i, alpha := range indices {
					product *= UnitGegenbauer(p+2*tails[i]).At(alpha.At(j), t)
				}
				return product
			})
		}
		for i, alpha := range indices {
			moment /= math.Sqrt(gaussianRadiusMoment(p+2*tails[i], alpha.At(j)))
			tails[i] += alpha.At(j)
		}
		total += degree
	}
	for _, degree := range tails {
		moment *= math.Sqrt(gaussianRadiusMoment(d, degree))
	}
	return moment / gaussianRadiusMoment(d, total/2)
}

// azimuthMoment returns the mean over θ of e^{i·shift·θ} times the normalised factors in θ_1.
// Expanding them into exponentials makes a vanishing moment exactly zero.
func azimuthMoment(indices []HarmonicIndex, shift int) complex128 {
	if len(indices) == 0 {
		if shift == 0 {
			return 1
		}
		return 0
	}
	d := len(indices[0])
	frequency, sine := indices[0].At(d-1), indices[0].At(d) == 1
	if frequency == 0 {
		return azimuthMoment(indices[1:], shift)
	}
	up, down := azimuthMoment(indices[1:], shift+frequency), azimuthMoment(indices[1:], shift-frequency)
	if sine {
		return (up - down) * complex(0, -1/math.Sqrt2)
	}
	return (up + down) * complex(1/math.Sqrt2, 0)
}

// gaussianRadiusMoment returns E‖g‖^(2k) for a standard Gaussian vector g in R^d.
func gaussianRadiusMoment(d, k int) float64 {
	moment := 1.0
	for i := range k {
		moment *= float64(d + 2*i)
	}
	return moment
}
