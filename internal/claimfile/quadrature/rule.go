package quadrature

import (
	"math"
)

// A node is an evaluation within a panel.
type node struct {
	t float64
	Sample
}

func (in *integration) evaluate(p panel) (nodes [order + 1]node) {
	width := p.to - p.from
	for k := range nodes {
		t := p.from + width*positions[k]
		switch margin := min(inset*max(math.Abs(t), width), width*positions[1]/8); {
		case p.toward != 0:
		case k == 0:
			t += margin
		case k == order:
			t -= margin
		}
		z, _ := p.score(t)
		nodes[k] = node{t, in.at(z)}
	}
	return nodes
}

func (in *integration) apply(p *panel, nodes [order + 1]node) {
	var fine, coarse, inherited, size, last, nextToLast float64
	for k, n := range nodes {
		z, stretch := p.score(n.t)
		weight := (p.to - p.from) * stretch * density(z)
		fine, inherited = fine+fineWeights[k]*weight*n.Value, inherited+fineWeights[k]*weight*n.Error
		size += fineWeights[k] * weight * math.Abs(n.Value)
		term := float64(1-k%2*2) * weight * n.Value / order
		if k == 0 || k == order {
			term /= 2
		}
		last, nextToLast = last+term, nextToLast+term*(2*positions[k]-1)
		if k%2 == 0 {
			coarse += coarseWeights[k/2] * weight * n.Value
		}
	}
	p.value, p.err, p.done = fine, math.Abs(fine-coarse), true
	// Where the two rules nearly agree the function is smooth, and the finer one has about twice the digits.
	if p.err < 1e-6*size {
		p.err *= 1e-2
	}
	// They can also agree by chance. The last two Chebyshev coefficients do not vanish with their difference.
	p.err = max(p.err, (math.Abs(last)+math.Abs(nextToLast))/4)
	p.inherited = inherited
	// An event narrower than the inset shows only at the very end of a panel.
	for _, end := range [][2]float64{{p.from, 0}, {p.to, order}} {
		n := nodes[int(end[1])]
		if p.toward == 0 && n.Trace.length > 0 {
			if s, undefined := try(in.f, in.AtScore(end[0])); undefined == nil && s.Value != n.Value {
				p.inherited += math.Abs(n.t-end[0]) * density(n.t) * min(math.Abs(s.Value-n.Value), in.size)
			}
		}
	}
}

// order is the degree of the Clenshaw–Curtis rule. Every other node gives the rule of half that degree.
const order = 16

var (
	positions                  = chebyshevPoints()
	fineWeights, coarseWeights = clenshawCurtis(order), clenshawCurtis(order / 2)
)

func chebyshevPoints() (points [order + 1]float64) {
	for k := range points {
		points[k] = (1 - math.Cos(math.Pi*float64(k)/order)) / 2
	}
	return points
}

// clenshawCurtis returns the weights on [0, 1] for an even degree.
func clenshawCurtis(n int) []float64 {
	weights := make([]float64, n+1)
	for k := range weights {
		sum := 1.0
		for j := 1; j <= n/2; j++ {
			term := 2 * math.Cos(2*math.Pi*float64(j*k)/float64(n)) / float64(4*j*j-1)
			if 2*j == n {
				term /= 2
			}
			sum -= term
		}
		if weights[k] = sum / float64(n); k == 0 || k == n {
			weights[k] /= 2
		}
	}
	return weights
}
