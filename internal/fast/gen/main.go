// Gen writes the vector kernels of package fast, once for AVX2 and once for AVX-512. It is a module
// of its own so that avo stays out of the dependencies of lemmacheck's users. The kernels are
// documented where they are used, in kernels.go. All strides count entries.
package main

import (
	"fmt"
	"strings"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func main() {
	for _, set := range []isa{{"AVX2", 4, 16, reg.S256}, {"AVX512", 8, 32, reg.S512}} {
		for vectors := 1; vectors <= panelVectors; vectors++ {
			set.tile(vectors)
		}
		set.substitute()
		set.copyRows()
		set.horner()
		set.symmetricStrips()
		set.combine()
		set.reflect()
		set.sturm()
		set.entrywiseKernels()
		set.extent()
		set.dot()
		set.addScaled()
	}
	transpose()
	Generate()
}

// An isa is an instruction set, which here differ in little but the size and number of registers.
type isa struct {
	name      string
	lanes     int
	registers int
	size      reg.Spec
}

func (s isa) function(name, signature string, results ...string) {
	TEXT(name+s.name, NOSPLIT, "func("+signature+")"+strings.Join(results, ""))
	Pragma("noescape")
}

func finish() {
	VZEROUPPER()
	RET()
}

// A bank hands out vector registers. avo's allocator would give AVX2 code registers that only
// AVX-512 processors have.
type bank struct {
	isa
	used int
}

func (b *bank) one() reg.VecPhysical {
	if b.used == b.registers {
		panic("out of vector registers")
	}
	b.used++
	return reg.Vector.Lookup(reg.Index(b.used-1), b.size).(reg.VecPhysical)
}

func (b *bank) take(n int) []reg.VecPhysical {
	taken := make([]reg.VecPhysical, n)
	for i := range taken {
		taken[i] = b.one()
	}
	return taken
}

// vector addresses the v-th vector from base.
func (s isa) vector(base reg.Register, v int) Mem {
	return Mem{Base: base, Disp: 8 * s.lanes * v}
}

// sumLanes leaves the sum of the lanes of x in each of them.
func (s isa) sumLanes(x, spare reg.VecPhysical) { s.acrossLanes(VADDPD, x, spare) }

func (s isa) acrossLanes(combine func(...Op), x, spare reg.VecPhysical) {
	if s.lanes == 8 {
		VSHUFF64X2(U8(0x4e), x, x, spare)
		combine(spare, x, x)
		VSHUFF64X2(U8(0xb1), x, x, spare)
	} else {
		VPERM2F128(U8(1), x, x, spare)
	}
	combine(spare, x, x)
	VPERMILPD(U8(0x55), x, spare)
	combine(spare, x, x)
}

func zero(vectors ...reg.VecPhysical) {
	for _, v := range vectors {
		VXORPD(v, v, v)
	}
}

func argument(name string) reg.Register { return Load(Param(name), GP64()) }

// stride loads a count of float64s as a count of bytes.
func stride(name string) reg.Register {
	r := argument(name)
	SHLQ(U8(3), r)
	return r
}

func broadcast(name string, to reg.VecPhysical) {
	parameter, err := Param(name).Resolve()
	if err != nil {
		panic(err)
	}
	VBROADCASTSD(parameter.Addr, to)
}

// rowsFrom addresses four or eight rows, a step of bytes apart, that all move with base.
func rowsFrom(base, step reg.Register, count int) []Mem {
	at := func(index reg.Register, scale uint8) Mem { return Mem{Base: base, Index: index, Scale: scale} }
	plusSteps := func(from reg.Register, steps uint8) reg.Register {
		sum := GP64()
		LEAQ(Mem{Base: from, Index: step, Scale: steps}, sum)
		return sum
	}
	three := plusSteps(step, 2)
	rows := []Mem{{Base: base}, at(step, 1), at(step, 2), at(three, 1)}
	if count == 8 {
		rows = append(rows, at(step, 4), at(plusSteps(step, 4), 1), at(three, 2), at(plusSteps(three, 4), 1))
	}
	return rows
}

// repeat emits a loop that runs body count times, and uses count up.
func repeat(label string, count reg.Register, body func()) {
	TESTQ(count, count)
	JLE(LabelRef(label + "_done"))
	Label(label)
	body()
	DECQ(count)
	JNZ(LabelRef(label))
	Label(label + "_done")
}

func advance(pointer reg.Register, floats int) { ADDQ(U32(8*floats), pointer) }

// result returns the first lane of x.
func result(index int, x reg.VecPhysical) {
	place, err := ReturnIndex(index).Resolve()
	if err != nil {
		panic(err)
	}
	VMOVSD(x.AsX(), place.Addr)
}

// byStages runs body over n floats: four vectors at a time, then one, then single floats. It moves the pointers on.
func (s isa) byStages(body func(floats int), pointers ...reg.Register) {
	n := argument("n")
	for _, floats := range []int{4 * s.lanes, s.lanes, 1} {
		label := fmt.Sprintf("by%d", floats)
		Label(label)
		CMPQ(n, U32(floats))
		JL(LabelRef(label + "_done"))
		body(floats)
		for _, pointer := range pointers {
			advance(pointer, floats)
		}
		SUBQ(U32(floats), n)
		JMP(LabelRef(label))
		Label(label + "_done")
	}
}
