package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const (
	signBit      = 1 << 63
	mantissaBits = 52
	rounder      = 3 << (mantissaBits - 1) // added to a number, it leaves the nearest integer in the low bits
)

var constants = map[uint64]Mem{}

// loadBits sets every lane of to, and returns it.
func loadBits(bits uint64, to reg.VecPhysical) reg.VecPhysical {
	if _, known := constants[bits]; !known {
		constants[bits] = ConstData(fmt.Sprintf("bits%016x", bits), U64(bits))
	}
	VBROADCASTSD(constants[bits], to)
	return to
}

func load(x float64, to reg.VecPhysical) reg.VecPhysical { return loadBits(math.Float64bits(x), to) }

// eachVector runs body at every vector of n ≥ lanes floats. The last overlaps the one before, unless n is a whole number of them.
func (s isa) eachVector(body func(offset reg.Register)) {
	last, offset := stride("n"), GP64()
	SUBQ(U32(8*s.lanes), last)
	XORQ(offset, offset)
	Label("vector")
	body(offset)
	advance(offset, s.lanes)
	CMPQ(offset, last)
	JL(LabelRef("vector"))
	body(last)
}

// entrywise emits a kernel whose body overwrites x, a vector of a, with the result. y is the same vector of b.
func (s isa) entrywise(name string, body func(x reg.VecPhysical, y Mem, free *bank)) {
	s.function(name, "dst, a, b *float64, n int, noise float64")
	dst, a, b := argument("dst"), argument("a"), argument("b")
	s.eachVector(func(offset reg.Register) {
		at := func(base reg.Register) Mem { return Mem{Base: base, Index: offset, Scale: 1} }
		free := &bank{isa: s}
		x := free.one()
		VMOVUPD(at(a), x)
		body(x, at(b), free)
		VMOVUPD(x, at(dst))
	})
	finish()
}

func (s isa) entrywiseKernels() {
	plain := func(instruction func(...Op)) func(reg.VecPhysical, Mem, *bank) {
		return func(x reg.VecPhysical, y Mem, _ *bank) { instruction(y, x, x) }
	}
	s.entrywise("add", s.withoutNoise(VADDPD))
	s.entrywise("subtract", s.withoutNoise(VSUBPD))
	s.entrywise("multiply", plain(VMULPD))
	s.entrywise("divide", plain(VDIVPD))
	s.entrywise("lesser", plain(VMINPD))
	s.entrywise("greater", plain(VMAXPD))
	s.entrywise("abs", func(x reg.VecPhysical, _ Mem, free *bank) { VANDPD(loadBits(signBit-1, free.one()), x, x) })
	s.entrywise("sqrt", func(x reg.VecPhysical, _ Mem, _ *bank) { VSQRTPD(x, x) })
	s.entrywise("exp", func(x reg.VecPhysical, _ Mem, free *bank) {
		power := splitExponential(x, free)
		VFMADD213PD(power, power, x)
	})
	s.entrywise("tanh", tanh)
	s.entrywise("log", logarithm)
	s.entrywise("sin", wave(0))
	s.entrywise("cos", wave(0.5))
	s.entrywise("angle", angle)
}

// withoutNoise makes a sum zero where it is less than noise times its first term.
func (s isa) withoutNoise(combine func(...Op)) func(reg.VecPhysical, Mem, *bank) {
	const notLess = 5 // and true of a NaN
	return func(x reg.VecPhysical, y Mem, free *bank) {
		floor, size := free.one(), free.one()
		broadcast("noise", floor)
		VMULPD(x, floor, floor)
		combine(y, x, x)
		VANDPD(loadBits(signBit-1, size), floor, floor)
		VANDPD(x, size, size)
		if s.lanes == 8 {
			VCMPPD(U8(notLess), floor, size, reg.K1)
			VMOVAPD_Z(x, reg.K1, x)
			return
		}
		VCMPPD(U8(notLess), floor, size, size)
		VANDPD(size, x, x)
	}
}

// series returns Σₖ coefficient(k)·tᵏ up to that degree.
func series(t reg.VecPhysical, degree int, coefficient func(k int) float64, free *bank) reg.VecPhysical {
	sum, c := load(coefficient(degree), free.one()), free.one()
	for k := degree - 1; k >= 0; k-- {
		VFMADD213PD(load(coefficient(k), c), t, sum)
	}
	return sum
}

// splitExponential writes eˣ as 2ᵏ·(1 + p). It overwrites x with p, and returns 2ᵏ.
func splitExponential(x reg.VecPhysical, free *bank) reg.VecPhysical {
	const ln2High = 0x1.62e42fefa39efp-1
	power, k, c := free.one(), free.one(), free.one()
	VFMADD231PD(load(math.Log2E, c), x, load(rounder, power))
	VSUBPD(load(rounder, c), power, k)
	VFNMADD231PD(load(ln2High, c), k, x)
	VFNMADD231PD(load(math.Ln2-ln2High, c), k, x)
	VMULPD(series(x, 12, func(k int) float64 { return 1 / math.Gamma(float64(k+2)) }, free), x, x)
	VPSLLQ(U8(mantissaBits), power, power)
	VPADDQ(load(1, c), power, power)
	return power
}

// tanh is e/(e + 2), with e = exp(2|x|) − 1.
func tanh(x reg.VecPhysical, _ Mem, free *bank) {
	const saturated = 20
	sign, c := free.one(), free.one()
	VANDPD(loadBits(signBit, c), x, sign)
	VXORPD(sign, x, x)
	VMINPD(load(saturated, c), x, x)
	VADDPD(x, x, x)
	power := splitExponential(x, free)
	VSUBPD(load(1, c), power, c)
	VFMADD213PD(c, power, x)
	VADDPD(load(2, c), x, c)
	VDIVPD(c, x, x)
	VORPD(sign, x, x)
}

// logarithm writes x as 2ᵏ·m with m between √½ and √2, and takes log m = 2·atanh((m − 1)/(m + 1)).
func logarithm(x reg.VecPhysical, _ Mem, free *bank) {
	const bias, unit = 1023, 1 << mantissaBits
	k, square, c := free.one(), free.one(), free.one()
	least := math.Float64bits(math.Sqrt2 / 2)
	VPADDQ(loadBits(math.Float64bits(1)-least, c), x, x)
	VPSRLQ(U8(mantissaBits), x, k)
	VORPD(load(unit, c), k, k)
	VSUBPD(load(unit+bias, c), k, k)
	VANDPD(loadBits(unit-1, c), x, x)
	VPADDQ(loadBits(least, c), x, x)
	VADDPD(load(1, c), x, square)
	VSUBPD(c, x, x)
	VDIVPD(square, x, x)
	VMULPD(x, x, square)
	VMULPD(series(square, 10, func(k int) float64 { return 2 / float64(2*k+1) }, free), x, x)
	VFMADD231PD(load(math.Ln2, c), k, x)
}

// wave is sin(x + phase·π). It writes that argument as kπ + r, and takes ±sin r.
func wave(phase float64) func(reg.VecPhysical, Mem, *bank) {
	const piHigh, piMiddle = 0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53
	return func(x reg.VecPhysical, _ Mem, free *bank) {
		sign, k, c := free.one(), free.one(), free.one()
		VFMADD231PD(load(1/math.Pi, c), x, load(phase, sign))
		VADDPD(load(rounder, c), sign, sign)
		VSUBPD(c, sign, k)
		VSUBPD(load(phase, c), k, k)
		for _, part := range []float64{piHigh, piMiddle, math.Pi - piHigh - piMiddle} {
			VFNMADD231PD(load(part, c), k, x)
		}
		VMULPD(x, x, k)
		VMULPD(series(k, 10, func(k int) float64 { return float64(1-k%2*2) / math.Gamma(float64(2*k+2)) }, free), x, x)
		VPSLLQ(U8(63), sign, sign)
		VXORPD(sign, x, x)
	}
}

// angle halves that of a point three times, by moving the point to the right by its length, and then takes a series.
func angle(rise reg.VecPhysical, right Mem, free *bank) {
	const halvings = 3
	run, length := free.one(), free.one()
	VMOVUPD(right, run)
	for range halvings {
		VMULPD(rise, rise, length)
		VFMADD231PD(run, run, length)
		VSQRTPD(length, length)
		VADDPD(length, run, run)
	}
	VDIVPD(run, rise, rise)
	VMULPD(rise, rise, length)
	VMULPD(series(length, 11, func(k int) float64 { return float64((1-k%2*2)<<halvings) / float64(2*k+1) }, free), rise, rise)
}

func (s isa) extent() {
	s.function("extent", "a *float64, n int", "(least, most, nearest, poison float64)")
	free := bank{isa: s}
	least, most, nearest, poison := load(math.Inf(1), free.one()), load(math.Inf(-1), free.one()), load(math.Inf(1), free.one()), free.one()
	magnitude, step, x, spare := loadBits(signBit-1, free.one()), loadBits(1, free.one()), free.one(), free.one()
	zero(poison)
	a := argument("a")
	s.eachVector(func(offset reg.Register) {
		VMOVUPD(Mem{Base: a, Index: offset, Scale: 1}, x)
		VMINPD(x, least, least)
		VMAXPD(x, most, most)
		VSUBPD(x, x, spare)
		VORPD(spare, poison, poison)
		// The float before zero is a NaN, beside which a minimum keeps its other operand.
		VANDPD(magnitude, x, x)
		VPSUBQ(step, x, x)
		VMINPD(nearest, x, nearest)
	})
	for i, combine := range []func(...Op){VMINPD, VMAXPD, VMINPD, VORPD} {
		lanes := []reg.VecPhysical{least, most, nearest, poison}[i]
		s.acrossLanes(combine, lanes, spare)
		result(i, lanes)
	}
	finish()
}

func (s isa) dot() {
	s.function("dot", "x, y *float64, n int", "float64")
	free := bank{isa: s}
	sums, rest, entries := free.take(4), free.one(), free.one()
	x, y := argument("x"), argument("y")
	zero(append(sums, rest)...)
	s.byStages(func(floats int) {
		if floats == 1 {
			VMOVSD(Mem{Base: x}, entries.AsX())
			VFMADD231SD(Mem{Base: y}, entries.AsX(), rest.AsX())
		}
		for v := range floats / s.lanes {
			VMOVUPD(s.vector(x, v), entries)
			VFMADD231PD(s.vector(y, v), entries, sums[v])
		}
	}, x, y)
	VADDPD(sums[1], sums[0], sums[0])
	VADDPD(sums[3], sums[2], sums[2])
	VADDPD(sums[2], sums[0], sums[0])
	s.sumLanes(sums[0], entries)
	VADDSD(rest.AsX(), sums[0].AsX(), rest.AsX())
	result(0, rest)
	finish()
}

func (s isa) addScaled() {
	s.function("addScaled", "y *float64, alpha float64, x *float64, n int")
	free := bank{isa: s}
	alpha, sum := free.one(), free.one()
	x, y := argument("x"), argument("y")
	broadcast("alpha", alpha)
	s.byStages(func(floats int) {
		if floats == 1 {
			VMOVSD(Mem{Base: y}, sum.AsX())
			VFMADD231SD(Mem{Base: x}, alpha.AsX(), sum.AsX())
			VMOVSD(sum.AsX(), Mem{Base: y})
		}
		for v := range floats / s.lanes {
			VMOVUPD(s.vector(y, v), sum)
			VFMADD231PD(s.vector(x, v), alpha, sum)
			VMOVUPD(sum, s.vector(y, v))
		}
	}, x, y)
	finish()
}
