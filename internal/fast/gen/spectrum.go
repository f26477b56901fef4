package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
)

// band is the width of the blocks that reflectors act on.
const band = 24

func (s isa) symmetricStrips() {
	// Read from the right place, these masks keep the lanes from any given one onward.
	masks := GLOBL("masks"+s.name, RODATA|NOPTR)
	for i := range 2 * s.lanes {
		DATA(8*i, I64(-(i / s.lanes)))
	}
	keepFrom := func(lane int) Mem { return masks.Offset(8 * (s.lanes - lane)) }

	s.function("symmetricStrip", "a *float64, aRow, vectors int, x, y *float64")
	s.strip(keepFrom, 8, VMOVUPD)
	s.function("roundedStrip", "a *float32, aRow, vectors int, x, y *float64")
	s.strip(keepFrom, 4, VCVTPS2PD)
}

// strip is the body of a symmetric strip whose entries have so many bytes.
func (s isa) strip(keepFrom func(lane int) Mem, bytes int, load func(...Op)) {
	free := bank{isa: s}
	dots, heads := free.take(s.lanes), free.take(s.lanes)
	entries, xs, ys := free.one(), free.one(), free.take(2)
	a, x, y := argument("a"), argument("x"), argument("y")
	aRow := argument("aRow")
	IMUL3Q(U8(bytes), aRow, aRow)
	rows := rowsFrom(a, aRow, s.lanes)
	step := func(onDiagonal bool) {
		VMOVUPD(Mem{Base: x}, xs)
		VMOVUPD(Mem{Base: y}, ys[0])
		zero(ys[1])
		for i, row := range rows {
			load(row, entries)
			if onDiagonal {
				VBROADCASTSD(Mem{Base: x, Disp: 8 * i}, heads[i])
				VANDPD(keepFrom(i), entries, entries)
				VMULPD(entries, xs, dots[i])
				VANDPD(keepFrom(i+1), entries, entries)
			} else {
				VFMADD231PD(entries, xs, dots[i])
			}
			VFMADD231PD(entries, heads[i], ys[i%2])
		}
		VADDPD(ys[1], ys[0], ys[0])
		VMOVUPD(ys[0], Mem{Base: y})
		ADDQ(U32(bytes*s.lanes), a)
		advance(x, s.lanes)
		advance(y, s.lanes)
	}
	step(true)
	repeat("vector", argument("vectors"), func() { step(false) })

	head := argument("y")
	for i, dot := range dots {
		s.sumLanes(dot, entries)
		VADDSD(Mem{Base: head, Disp: 8 * i}, dot.AsX(), dot.AsX())
		VMOVSD(dot.AsX(), Mem{Base: head, Disp: 8 * i})
	}
	finish()
}

func (s isa) combine() {
	s.function("combine", "a *float64, aRow, rows int, v *float64, vStep int, w *float64")
	free := bank{isa: s}
	sums, weight := free.take(band/s.lanes), free.one()
	a, aRow, v, vStep, w := argument("a"), stride("aRow"), argument("v"), stride("vStep"), argument("w")
	zero(sums...)
	repeat("row", argument("rows"), func() {
		VBROADCASTSD(Mem{Base: v}, weight)
		for i, sum := range sums {
			VFMADD231PD(s.vector(a, i), weight, sum)
		}
		ADDQ(aRow, a)
		ADDQ(vStep, v)
	})
	for i, sum := range sums {
		VMOVUPD(sum, s.vector(w, i))
	}
	finish()
}

func (s isa) reflect() {
	s.function("reflect", "a *float64, aRow, rows int, v *float64, vStep int, w, u *float64")
	free := bank{isa: s}
	row, us, weight, spare := free.take(band/s.lanes), free.take(band/s.lanes), free.one(), free.one()
	a, aRow, rows := argument("a"), stride("aRow"), argument("rows")
	v, vStep, w, u := argument("v"), stride("vStep"), argument("w"), argument("u")
	eachRow := func(label string, fromRight func()) {
		repeat(label, rows, func() {
			VBROADCASTSD(Mem{Base: v}, weight)
			for i := range row {
				VMOVUPD(s.vector(a, i), row[i])
				VFNMADD231PD(s.vector(w, i), weight, row[i])
			}
			fromRight()
			for i := range row {
				VMOVUPD(row[i], s.vector(a, i))
			}
			ADDQ(aRow, a)
			ADDQ(vStep, v)
		})
		finish()
	}
	TESTQ(u, u)
	JNZ(LabelRef("two_sided"))
	eachRow("left", func() {})
	Label("two_sided")
	for i := range us {
		VMOVUPD(s.vector(u, i), us[i])
	}
	eachRow("both", func() {
		VMULPD(us[0], row[0], weight)
		for i := 1; i < len(row); i++ {
			VFMADD231PD(us[i], row[i], weight)
		}
		s.sumLanes(weight, spare)
		for i := range row {
			VFNMADD231PD(us[i], weight, row[i])
		}
	})
}

// sturm runs the pivots q ← diagonal − x − t, with t = square/q, and two derivatives in x:
// slope = q′/q, and bend = 2·slope² − q″/q. Several vectors at once hide the latency of division.
func (s isa) sturm() {
	unit := ConstData("one"+s.name, F64(1))
	s.function("sturm", "n int, diagonal, squares, x *float64, below *int, curvature *float64")
	free, chains := bank{isa: s}, s.registers/8
	xs, inverse, slope := free.take(chains), free.take(chains), free.take(chains)
	bend, total, count := free.take(chains), free.take(chains), free.take(chains)
	one, t, q := free.one(), free.one(), free.one()
	diagonal, squares, x := argument("diagonal"), argument("squares"), argument("x")
	VBROADCASTSD(unit, one)
	for c := range chains {
		VMOVUPD(s.vector(x, c), xs[c])
		zero(inverse[c], slope[c], bend[c], total[c], count[c])
	}
	repeat("pivot", argument("n"), func() {
		for c := range chains {
			VBROADCASTSD(Mem{Base: squares}, t)
			VMULPD(inverse[c], t, t)
			VBROADCASTSD(Mem{Base: diagonal}, q)
			VSUBPD(xs[c], q, q)
			VSUBPD(t, q, q)
			VDIVPD(q, one, inverse[c])
			VPSRLQ(U8(63), q, q)
			VPADDQ(q, count[c], count[c])
			VFMSUB213PD(one, t, slope[c])
			VMULPD(inverse[c], slope[c], slope[c])
			VMULPD(t, bend[c], bend[c])
			VMULPD(inverse[c], bend[c], bend[c])
			VFMADD231PD(slope[c], slope[c], bend[c])
			VADDPD(bend[c], total[c], total[c])
			VFMADD231PD(slope[c], slope[c], bend[c])
		}
		advance(diagonal, 1)
		advance(squares, 1)
	})
	below, curvature := argument("below"), argument("curvature")
	for c := range chains {
		VMOVUPD(count[c], s.vector(below, c))
		VMOVUPD(total[c], s.vector(curvature, c))
	}
	finish()
}
