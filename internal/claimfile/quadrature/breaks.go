package quadrature

import (
	"cmp"
	"math"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// findBreak returns a point within a panel at which a traced quantity changes sign, or comes much nearer to zero than
// at any node.
func (in *integration) findBreak(p *panel, nodes [order + 1]node) (at float64, found bool) {
	if p.toward != 0 || p.to-p.from < inset*math.Abs(p.to) {
		return 0, false
	}
	shared := nodes[0].Trace.length
	for _, n := range nodes {
		shared = min(shared, n.Trace.length)
	}
	for j := range shared {
		traced := func(z float64) (x float64) {
			// The function has no value exactly where a divisor vanishes.
			_ = arith.Try(func() { x = in.f(in.AtScore(z)).Trace.values[j] })
			return x
		}
		for k := range order {
			if a, b := nodes[k].Trace.values[j], nodes[k+1].Trace.values[j]; cmp.Compare(a, 0)*cmp.Compare(b, 0) < 0 {
				at = float.Root(traced, nodes[k].t, nodes[k+1].t, a, b, 0x1p-52*max(math.Abs(nodes[k].t), p.to-p.from))
				in.allowForRounding(at, nodes[k].Value, nodes[k+1].Value)
				return at, true
			}
		}
		if !p.searched {
			if at, found = dip(nodes, j, traced); found {
				p.searched = true
				return at, true
			}
		}
	}
	return 0, false
}

// allowForRounding counts as error the mass that rounding could move across a break.
func (in *integration) allowForRounding(z, left, right float64) {
	const blur = 0x1p-46
	x := in.AtScore(z)
	below, above := in.Tails(x-blur*math.Abs(x)), in.Tails(x+blur*math.Abs(x))
	mass := above.Below - below.Below
	if z > 0 {
		mass = below.Above - above.Above
	}
	in.rest.Error += math.Abs(mass) * min(math.Abs(left-right), in.size)
}

// dip looks between the nodes, where a parabola says that a traced quantity may come near zero or cross it twice.
func dip(nodes [order + 1]node, j int, traced func(float64) float64) (at float64, found bool) {
	sign, least := math.Copysign(1, nodes[order/2].Trace.values[j]), 0
	height := func(k int) float64 { return sign * nodes[k].Trace.values[j] }
	for k := range nodes {
		if height(k) < height(least) {
			least = k
		}
	}
	k := min(max(least, 1), order-1)
	a, b, c := nodes[k-1].t, nodes[k].t, nodes[k+1].t
	slope := (height(k) - height(k-1)) / (b - a)
	curvature := ((height(k+1)-height(k))/(c-b) - slope) / (c - a)
	vertex := (a+b)/2 - slope/(2*curvature)
	bottom := height(k-1) + (vertex-a)*(slope+curvature*(vertex-b))
	if !(curvature > 0 && a < vertex && vertex < c && bottom < height(least)*0.9) {
		return 0, false
	}
	const golden, steps = 0.381966, 48
	b = nodes[least].t
	if least != k {
		b = vertex
	}
	for step, best := 0, sign*traced(b); step < steps && best > 0; step++ {
		t := b + golden*(c-b)
		if b-a > c-b {
			t = b - golden*(b-a)
		}
		switch there := sign * traced(t); {
		case there < best && t > b:
			a, b, best = b, t, there
		case there < best:
			c, b, best = b, t, there
		case t > b:
			c = t
		default:
			a = t
		}
	}
	return b, true
}

// aroundPole splits a panel at one end of which the function blows up. The half beside that end is laid out by the
// logarithm of the distance, and the last of it is extrapolated.
func (in *integration) aroundPole(p panel, nodes [order + 1]node) (near, far panel, found bool) {
	for _, end := range []struct {
		pole, toward float64
		outer, inner node
	}{{p.from, 1, nodes[0], nodes[1]}, {p.to, -1, nodes[order], nodes[order-1]}} {
		half, least := (p.to-p.from)/2, inset*max(math.Abs(end.pole), 1)
		if !(math.Abs(end.outer.Value) > 2*math.Abs(end.inner.Value)) || half < 1e5*least {
			continue
		}
		var probes []probe
		for _, distance := range []float64{1e4 * least, 1e2 * least, least} {
			probes = append(probes, probe{distance, in.at(end.pole + end.toward*distance).Value})
		}
		if !(probes[1].value/probes[0].value > 1.05 && probes[2].value/probes[1].value > 1.05) {
			continue
		}
		in.extrapolate(probes, density(end.pole))
		near = panel{from: math.Log(least), to: math.Log(half), pole: end.pole, toward: end.toward, err: p.err}
		lower, upper := p.split(p.from + half)
		if end.toward > 0 {
			return near, upper, true
		}
		return near, lower, true
	}
	return near, far, false
}

// passesNearZero returns over how many of the last steps a traced quantity may have been zero: one if it has changed
// its sign, and two if it has turned back.
func passesNearZero(traces []Trace) (steps int) {
	last := len(traces) - 1
	for j := range min(traces[last].length, traces[last-1].length) {
		before, now := traces[last-1].values[j], traces[last].values[j]
		if cmp.Compare(before, 0)*cmp.Compare(now, 0) < 0 {
			steps = max(steps, 1)
		} else if last > 1 && math.Abs(before) < min(math.Abs(now), math.Abs(traces[last-2].values[j])) {
			steps = 2
		}
	}
	return steps
}
