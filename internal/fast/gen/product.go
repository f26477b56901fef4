package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// panelVectors makes a tile fill three quarters of the registers.
const panelVectors = 3

func (s isa) tile(vectors int) {
	s.function(fmt.Sprintf("tile%d", vectors), "k int, a *float64, aRow, aStep int, b *float64, bRow int, "+
		"c *float64, cRow int, alpha, beta float64, ahead *float64, aheadStep int")
	free := bank{isa: s}
	sums, bs, x := free.take(s.lanes*vectors), free.take(vectors), free.one()
	eachOfC := func(do func(c Mem, sum reg.VecPhysical)) {
		c, cRow := argument("c"), stride("cRow")
		for i := range s.lanes {
			for v := range vectors {
				do(s.vector(c, v), sums[i*vectors+v])
			}
			ADDQ(cRow, c)
		}
	}
	eachOfC(func(c Mem, sum reg.VecPhysical) {
		PREFETCHT0(c.Offset(8*s.lanes - 8))
		zero(sum)
	})

	a, aStep, b, bRow := argument("a"), stride("aStep"), argument("b"), stride("bRow")
	ahead, aheadStep := argument("ahead"), stride("aheadStep")
	rows := rowsFrom(a, stride("aRow"), s.lanes)
	repeat("depth", argument("k"), func() {
		for v := range bs {
			VMOVUPD(s.vector(b, v), bs[v])
		}
		PREFETCHT1(Mem{Base: ahead})
		for i, row := range rows {
			VBROADCASTSD(row, x)
			for v := range bs {
				VFMADD231PD(bs[v], x, sums[i*vectors+v])
			}
		}
		ADDQ(aStep, a)
		ADDQ(bRow, b)
		ADDQ(aheadStep, ahead)
	})

	alpha, beta, betaBits := x, bs[0], GP64()
	broadcast("alpha", alpha)
	broadcast("beta", beta)
	VMOVQ(beta.AsX(), betaBits)
	SHLQ(U8(1), betaBits)
	JZ(LabelRef("overwrite"))
	eachOfC(func(c Mem, sum reg.VecPhysical) {
		VMULPD(alpha, sum, sum)
		VFMADD231PD(c, beta, sum)
		VMOVUPD(sum, c)
	})
	finish()
	Label("overwrite")
	eachOfC(func(c Mem, sum reg.VecPhysical) {
		VMULPD(alpha, sum, sum)
		VMOVUPD(sum, c)
	})
	finish()
}

func (s isa) substitute() {
	s.function("substitute", "t *float64, tRow, tStep int, b *float64, bRow int")
	free := bank{isa: s}
	solved, x := free.take(s.lanes*panelVectors), free.one()
	t, tRow, b, bRow := argument("t"), stride("tRow"), argument("b"), stride("bRow")
	coefficients := rowsFrom(t, stride("tStep"), s.lanes)
	for i := range s.lanes {
		row := solved[i*panelVectors:][:panelVectors]
		for v := range row {
			VMOVUPD(s.vector(b, v), row[v])
		}
		for j := range i {
			VBROADCASTSD(coefficients[j], x)
			for v := range row {
				VFNMADD231PD(solved[j*panelVectors+v], x, row[v])
			}
		}
		VBROADCASTSD(coefficients[i], x)
		for v := range row {
			VMULPD(x, row[v], row[v])
			VMOVUPD(row[v], s.vector(b, v))
		}
		ADDQ(tRow, t)
		ADDQ(bRow, b)
	}
	finish()
}

func (s isa) copyRows() {
	s.function("copyRows", "dst *float64, dstRow int, src *float64, srcRow, rows, columns int")
	x := (&bank{isa: s}).one()
	dst, dstRow, src, srcRow := argument("dst"), stride("dstRow"), argument("src"), stride("srcRow")
	last, offset := stride("columns"), GP64()
	SUBQ(U32(8*s.lanes), last)
	move := func(at reg.Register) {
		VMOVUPD(Mem{Base: src, Index: at, Scale: 1}, x)
		VMOVUPD(x, Mem{Base: dst, Index: at, Scale: 1})
	}
	repeat("row", argument("rows"), func() {
		XORQ(offset, offset)
		Label("vector")
		move(offset)
		advance(offset, s.lanes)
		CMPQ(offset, last)
		JL(LabelRef("vector"))
		move(last) // overlaps the one before, unless columns is a whole number of vectors
		ADDQ(dstRow, dst)
		ADDQ(srcRow, src)
	})
	finish()
}

// transpose serves both instruction sets.
func transpose() {
	s := isa{"AVX2", 4, 16, reg.S256}
	s.function("transpose", "dst *float64, dstRow int, src *float64, srcRow, blocks int")
	free := bank{isa: s}
	halves, out := free.take(2), free.one()
	dst, dstRow, src := argument("dst"), stride("dstRow"), argument("src")
	rows := rowsFrom(src, stride("srcRow"), 4)
	repeat("block", argument("blocks"), func() {
		for range 2 {
			for i, half := range halves {
				VMOVUPD(rows[i], half.AsX())
				VINSERTF128(U8(1), rows[i+2], half, half)
			}
			for _, interleave := range []func(...Op){VUNPCKLPD, VUNPCKHPD} {
				interleave(halves[1], halves[0], out)
				VMOVUPD(out, Mem{Base: dst})
				ADDQ(dstRow, dst)
			}
			advance(src, 2)
		}
	})
	finish()
}

func (s isa) horner() {
	s.function("horner", "dst, src *float64, n int, p *float64, degree int")
	free := bank{isa: s}
	ts, sums, coefficient := free.take(4), free.take(4), free.one()
	dst, src, p, degree := argument("dst"), argument("src"), argument("p"), argument("degree")
	s.byStages(func(floats int) {
		label, k := fmt.Sprintf("by%d", floats), GP64()
		vectors := max(1, floats/s.lanes)
		MOVQ(degree, k)
		for v := range vectors {
			if floats == 1 {
				VBROADCASTSD(Mem{Base: src}, ts[v])
			} else {
				VMOVUPD(s.vector(src, v), ts[v])
			}
			VBROADCASTSD(Mem{Base: p, Index: k, Scale: 8}, sums[v])
		}
		repeat(label+"_power", k, func() {
			VBROADCASTSD(Mem{Base: p, Index: k, Scale: 8, Disp: -8}, coefficient)
			for v := range vectors {
				VFMADD213PD(coefficient, ts[v], sums[v])
			}
		})
		for v := range vectors {
			if floats == 1 {
				VMOVSD(sums[v].AsX(), Mem{Base: dst})
			} else {
				VMOVUPD(sums[v], s.vector(dst, v))
			}
		}
	}, src, dst)
	finish()
}
