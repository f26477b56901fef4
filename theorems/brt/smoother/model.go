package smoother

import (
	"math"
	"math/rand/v2"

	"gonum.org/v1/gonum/stat/distuv"
)

// UnitBallVolume returns the volume of the unit ball of ℝ^d.
func UnitBallVolume(d int) float64 {
	if d < 2 {
		return float64(d + 1)
	}
	return 2 * math.Pi / float64(d) * UnitBallVolume(d-2)
}

// Point is a point of ℝ^d seen from the origin: its norm, and the cosine of its angle with the first axis.
// A Design and a HolderTarget depend on nothing else.
type Point struct {
	Radius, Cosine float64
}

// Design is a law on the part of the unit ball of ℝ^D where the first Faces coordinates are positive. The origin
// is an interior point for Faces = 0, on a face for 1, and in a corner for D. The density is proportional to
// 1 + Tilt·‖x‖^Smoothness·x₁/‖x‖, with |Tilt| < 1, and is Hölder of order Smoothness in [0, 1] and no smoother.
// A Radial one has 1 in place of x₁/‖x‖, and so a peak or a dip at the origin.
type Design struct {
	D, Faces         int
	Tilt, Smoothness float64
	Radial           bool
}

// tiltAt is the density's relative distance from its value at the origin.
func (p Design) tiltAt(x Point) float64 {
	tilt := p.Tilt * math.Pow(x.Radius, p.Smoothness)
	if p.Radial {
		return tilt
	}
	return tilt * x.Cosine
}

// tiltMoments returns the means of tiltAt times (x₁/‖x‖)^k on the unit sphere within the support, for k up to 2.
func (p Design) tiltMoments() (moments [3]float64) {
	cosine, shift := p.cosineMoments(), 1
	if p.Radial {
		shift = 0
	}
	for k := range moments {
		moments[k] = p.Tilt * cosine[k+shift]
	}
	return moments
}

// Fraction returns the share of each ball around the origin that lies in the support.
func (p Design) Fraction() float64 { return math.Ldexp(1, -p.Faces) }

// Density returns the density at a point of the support.
func (p Design) Density(x Point) float64 {
	return (1 + p.tiltAt(x)) / (p.Fraction() * UnitBallVolume(p.D) * p.tiltedVolume(1))
}

// DensityRange returns p_min and p_max over the support.
func (p Design) DensityRange() (lowest, highest float64) {
	behind := Point{Radius: 1, Cosine: -1}
	if p.Faces > 0 || p.Radial {
		behind = Point{}
	}
	a, b := p.Density(behind), p.Density(Point{Radius: 1, Cosine: 1})
	return min(a, b), max(a, b)
}

// HolderConstant returns an L_p with |p(x) − p(y)| ≤ L_p‖x − y‖^Smoothness. Unless it is Radial, opposite points of the first axis attain it.
func (p Design) HolderConstant() float64 {
	return p.Density(Point{}) * math.Abs(p.Tilt) * math.Exp2(1-p.Smoothness)
}

// BallMass returns the probability of the ball of radius h ≤ 1.
func (p Design) BallMass(h float64) float64 { return p.tiltedVolume(h) / p.tiltedVolume(1) }

// tiltedVolume is the integral of the unnormalised density over the ball of radius h, per volume of the support.
func (p Design) tiltedVolume(h float64) float64 {
	d := float64(p.D)
	return math.Pow(h, d) * (1 + p.tiltMoments()[0]*math.Pow(h, p.Smoothness)*d/(d+p.Smoothness))
}

// cosineMoments returns the moments of order 0 to 3 of x₁/‖x‖ for a uniform direction within the support.
func (p Design) cosineMoments() [4]float64 {
	d := float64(p.D)
	if p.Faces == 0 {
		return [4]float64{1, 0, 1 / d, 0}
	}
	mean := math.Gamma(d/2) / (math.SqrtPi * math.Gamma((d+1)/2))
	return [4]float64{1, mean, 1 / d, 2 * mean / (d + 1)}
}

// Draw returns one point of the law conditioned on the ball of radius h ≤ 1, by rejection from the uniform law.
func (p Design) Draw(h float64, rng *rand.Rand) Point {
	for {
		first := rng.NormFloat64()
		squares := first * first
		for range p.D - 1 {
			other := rng.NormFloat64()
			squares += other * other
		}
		if p.Faces > 0 {
			first = math.Abs(first)
		}
		x := Point{h * math.Pow(1-rng.Float64(), 1/float64(p.D)), first / math.Sqrt(squares)}
		if p.Tilt == 0 || rng.Float64()*(1+math.Abs(p.Tilt)) < 1+p.tiltAt(x) {
			return x
		}
	}
}

// DrawBall returns those of n independent points that fall within h of the origin, without drawing the others.
func (p Design) DrawBall(n int, h float64, rng *rand.Rand) []Point {
	count := n
	if mass := p.BallMass(h); mass < 1 {
		count = int(distuv.Binomial{N: float64(n), P: mass, Src: rng}.Rand())
	}
	points := make([]Point, count)
	for i := range points {
		points[i] = p.Draw(h, rng)
	}
	return points
}

// Radii returns the points' distances from the origin.
func Radii(points []Point) []float64 {
	radii := make([]float64, len(points))
	for i, x := range points {
		radii[i] = x.Radius
	}
	return radii
}

// HolderTarget is f(x) = Level + Slope·x₁ + Cusp·‖x‖^Beta·(1 + Lean·x₁/‖x‖), with Beta in (0, 2]. For Beta < 2 it lies in
// no smoother Hölder class, and the cusp sits at the origin, where the estimator is evaluated.
//
// With a Width, ‖x‖^Beta gives way to the dent Width^Beta·(1 − Bump(‖x‖/Width)), whose Hölder constant is the same at every width.
type HolderTarget struct {
	Beta, Level, Slope, Cusp float64
	Lean, Width              float64
}

// Bump is the bump of height and width 1, at distance r from its centre.
func Bump(r float64) float64 {
	inside := max(1-r*r, 0)
	return inside * inside
}

// increment returns the parts of f(x) − f(0) = even + odd·x₁/‖x‖ at ‖x‖ = r.
func (f HolderTarget) increment(r float64) (even, odd float64) {
	even = f.Cusp * math.Pow(r, f.Beta)
	if f.Width > 0 {
		even = f.Cusp * math.Pow(f.Width, f.Beta) * (1 - Bump(r/f.Width))
	}
	return even, f.Slope*r + f.Lean*even
}

// At returns f(x).
func (f HolderTarget) At(x Point) float64 {
	even, odd := f.increment(x.Radius)
	return f.Level + even + odd*x.Cosine
}

// Values returns f at each point.
func (f HolderTarget) Values(points []Point) []float64 {
	values := make([]float64, len(points))
	for i, x := range points {
		values[i] = f.At(x)
	}
	return values
}

// HolderConstant returns an L_f on the unit ball, for a target with no Lean or Width: for Beta ≤ 1 it bounds f's increments, and for Beta > 1 the
// remainder of its linear expansion. It is attained for Beta = 2, and for Beta ≤ 1 without a slope.
func (f HolderTarget) HolderConstant() float64 {
	if f.Beta <= 1 {
		return math.Abs(f.Cusp) + math.Abs(f.Slope)*math.Exp2(1-f.Beta)
	}
	return math.Abs(f.Cusp) * math.Exp2(2-f.Beta)
}

// Moments returns the estimator's moments at the origin for n design points, by quadrature. It needs H ≤ 1.
func (s Estimator) Moments(n float64, p Design, f HolderTarget) Moments {
	return smootherMoments(n, s.A/float64(p.D), s.shells(p, f))
}

// LimitingBias returns E[K_h·g]/E[K_h] for g = f(X) − f(0), to which Σ wᵢgᵢ tends as n grows at a fixed H. It needs A ≤ d/2.
func (s Estimator) LimitingBias(p Design, f HolderTarget) float64 {
	var mass, first float64
	for _, node := range radialRule(s.A/float64(p.D), 2*laplaceReach, 1, s.shells(p, f)) {
		mass, first = mass+node.kernel*node.mass, first+node.kernel*node.first
	}
	return first / mass
}

func (s Estimator) shells(p Design, f HolderTarget) func(volume float64) shell {
	d := float64(p.D)
	scale := math.Pow(s.H, d) / p.tiltedVolume(1)
	cosine, tilt := p.cosineMoments(), p.tiltMoments()
	return func(volume float64) shell {
		r := s.H * math.Pow(volume, 1/d)
		roughness := math.Pow(r, p.Smoothness)
		even, odd := f.increment(r)
		moment := func(k int) float64 { return scale * (cosine[k] + roughness*tilt[k]) }
		return shell{
			mass:   moment(0),
			first:  even*moment(0) + odd*moment(1),
			second: even*even*moment(0) + 2*even*odd*moment(1) + odd*odd*moment(2),
		}
	}
}

// Risk returns E (f_n(0) − f(0))² over the design and a noise of constant variance. An empty ball estimates 0.
func (s Estimator) Risk(n float64, p Design, f HolderTarget, noiseVariance float64) float64 {
	m := s.Moments(n, p, f)
	return noiseVariance*m.Variance + m.SquaredBias() + m.Empty*f.Level*f.Level
}

// KernelSquare returns E K_h(X)² by quadrature, without the innermost share hole of the ball's volume.
// Without a hole it is +Inf unless A < d/2.
func (s Estimator) KernelSquare(p Design, hole float64) float64 {
	d := float64(p.D)
	decay, depth := 1-2*s.A/d, -math.Log(hole)
	if decay > 0 {
		depth = min(depth, laplaceReach/decay)
	}
	if math.IsInf(depth, 1) {
		return depth
	}
	tilt, sum := p.tiltMoments()[0]*math.Pow(s.H, p.Smoothness), 0.0
	for logS, weight := range logPanels(depth, 2/math.Abs(decay)) {
		sum += weight * math.Exp(decay*logS) * (1 + tilt*math.Exp(p.Smoothness/d*logS))
	}
	return sum * math.Pow(s.H, d) / p.tiltedVolume(1)
}
