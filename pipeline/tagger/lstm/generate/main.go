// This program writes the vector kernels. kernels.go has the portable ones, which
// say what each computes.
package main

import (
	. "github.com/mmcloughlin/avo/build"   //nolint:revive // so that it reads as assembly
	. "github.com/mmcloughlin/avo/operand" //nolint:revive // so that it reads as assembly
	"github.com/mmcloughlin/avo/reg"
)

// set is an instruction set.
type set struct {
	name   string
	vector func() reg.VecVirtual
	lanes  int
	// rows is how many rows' sums for a panel its registers hold.
	rows int
}

const panel = 16

func main() {
	for _, s := range []set{{"AVX2", YMM, 8, 6}, {"AVX512", ZMM, 16, 12}} {
		s.addPanel()
		s.updateCells()
	}
	widen()
	prefetch()
	Generate()
}

func base(name string) reg.Register   { return Load(Param(name).Base(), GP64()) }
func length(name string) reg.Register { return Load(Param(name).Len(), GP64()) }

func (s set) addPanel() {
	TEXT("addPanel"+s.name, NOSPLIT, "func(sums []int32, sumStride int, inputs []int16, inputStride int, weights []int16, rows int)")
	Pragma("noescape")
	sums, inputs, rows := base("sums"), base("inputs"), Load(Param("rows"), GP64())
	sumStride, stride := Load(Param("sumStride"), GP64()), Load(Param("inputStride"), GP64())
	SHLQ(Imm(2), sumStride)
	SHLQ(Imm(1), stride)

	Label("tile")
	across := panel / s.lanes
	totals := make([]reg.VecVirtual, s.rows*across)
	at := GP64()
	MOVQ(sums, at)
	for i := range totals {
		totals[i] = s.vector()
		VMOVUPS(Mem{Base: at, Disp: i % across * 4 * s.lanes}, totals[i])
		if i%across == across-1 {
			ADDQ(sumStride, at)
		}
	}
	// An address can add the stride once or twice, so one pointer serves three rows.
	threes := make([]reg.Register, s.rows/3)
	for i := range threes {
		threes[i] = GP64()
		MOVQ(inputs, threes[i])
		LEAQ(Mem{Base: inputs, Index: stride, Scale: 2}, inputs)
		ADDQ(stride, inputs)
	}
	weights, left := base("weights"), length("weights")

	Label("pair")
	loaded := make([]reg.VecVirtual, across)
	for i := range loaded {
		loaded[i] = s.vector()
		VMOVUPS(Mem{Base: weights, Disp: i * 4 * s.lanes}, loaded[i])
	}
	for row := range s.rows {
		from, pair := Mem{Base: threes[row/3]}, s.vector()
		if row%3 > 0 {
			from = from.Idx(stride, uint8(row%3))
		}
		VPBROADCASTD(from, pair)
		for i, w := range loaded {
			product := s.vector()
			VPMADDWD(w, pair, product)
			VPADDD(product, totals[row*across+i], totals[row*across+i])
		}
	}
	for _, three := range threes {
		ADDQ(Imm(4), three)
	}
	ADDQ(Imm(4*panel), weights)
	SUBQ(Imm(2*panel), left)
	JG(LabelRef("pair"))

	for i, total := range totals {
		VMOVUPS(total, Mem{Base: sums, Disp: i % across * 4 * s.lanes})
		if i%across == across-1 {
			ADDQ(sumStride, sums)
		}
	}
	SUBQ(Imm(uint64(s.rows)), rows)
	JG(LabelRef("tile"))
	VZEROUPPER()
	RET()
}

func (s set) constant(value float32) reg.VecVirtual {
	v := s.vector()
	VBROADCASTSS(constants.at(value), v)
	return v
}

// pool keeps one copy of each constant.
type pool map[float32]Mem

var constants = pool{}

func (p pool) at(value float32) Mem {
	if _, ok := p[value]; !ok {
		p[value] = ConstData("constant"+string(rune('A'+len(p))), F32(value))
	}
	return p[value]
}

// tanh replaces x by its hyperbolic tangent.
func (s set) tanh(x reg.VecVirtual) {
	VMINPS(s.constant(4.97), x, x)
	VMAXPS(s.constant(-4.97), x, x)
	square, above, below := s.vector(), s.constant(378), s.constant(28)
	VMULPS(x, x, square)
	VADDPS(square, above, above)
	for _, c := range []float32{17325, 135135} {
		VFMADD213PS(s.constant(c), square, above)
	}
	for _, c := range []float32{3150, 62370, 135135} {
		VFMADD213PS(s.constant(c), square, below)
	}
	VMULPS(above, x, x)
	VDIVPS(below, x, x)
}

// updateCells makes two passes, so that the processor has independent work while
// it waits for a division.
func (s set) updateCells() {
	TEXT("updateCells"+s.name, NOSPLIT, "func(gates []int32, unit float32, cells []float32, state []int16)")
	Pragma("noescape")
	gates, cells, state, n := base("gates"), base("cells"), base("state"), length("cells")
	unit, halfUnit, half := s.vector(), s.vector(), s.constant(0.5)
	VBROADCASTSS(NewParamAddr("unit", 24), unit)
	VMULPS(half, unit, halfUnit)
	starts := []reg.Register{gates, GP64(), GP64(), GP64()}
	for g := 1; g < 4; g++ {
		LEAQ(Mem{Base: starts[g-1], Index: n, Scale: 4}, starts[g])
	}
	i := GP64()
	squashed := func(gate int, scale reg.VecVirtual) reg.VecVirtual {
		x := s.vector()
		VCVTDQ2PS(Mem{Base: starts[gate], Index: i, Scale: 4}, x)
		VMULPS(scale, x, x)
		s.tanh(x)
		return x
	}
	sigmoid := func(gate int) reg.VecVirtual {
		x := squashed(gate, halfUnit)
		VFMADD213PS(half, half, x)
		return x
	}
	loop := func(label string, body func(cell Mem)) {
		XORQ(i, i)
		Label(label)
		body(Mem{Base: cells, Index: i, Scale: 4})
		ADDQ(Imm(uint64(s.lanes)), i)
		CMPQ(i, n)
		JL(LabelRef(label))
	}
	loop("cells", func(cell Mem) {
		input, forget, candidate := sigmoid(0), sigmoid(1), squashed(2, unit)
		VMULPS(input, candidate, candidate)
		VFMADD231PS(cell, forget, candidate)
		VMOVUPS(candidate, cell)
	})
	loop("state", func(cell Mem) {
		output, x := sigmoid(3), s.vector()
		VMOVUPS(cell, x)
		s.tanh(x)
		VMULPS(s.constant(4096), output, output)
		VMULPS(output, x, x)
		VCVTPS2DQ(x, x)
		to := Mem{Base: state, Index: i, Scale: 2}
		if s.lanes == 16 {
			VPMOVSDW(x, to)
			return
		}
		high := XMM()
		VEXTRACTI128(Imm(1), x, high)
		VPACKSSDW(high, x.AsX(), high)
		VMOVDQU(high, to)
	})
	VZEROUPPER()
	RET()
}

// widen takes rows whose length is a multiple of 8.
func widen() {
	TEXT("widenAVX2", NOSPLIT, "func(inputs []int16, row []byte)")
	Pragma("noescape")
	inputs, row, i, x := base("inputs"), base("row"), length("row"), XMM()
	JMP(LabelRef("next"))
	Label("eight")
	VPMOVSXBW(Mem{Base: row, Index: i, Scale: 1}, x)
	VPSLLW(Imm(5), x, x)
	VMOVDQU(x, Mem{Base: inputs, Index: i, Scale: 2})
	Label("next")
	SUBQ(Imm(8), i)
	JGE(LabelRef("eight"))
	RET()
}

func prefetch() {
	TEXT("prefetch", NOSPLIT, "func(sums []int32, row []byte)")
	Pragma("noescape")
	sums, i, row := base("sums"), length("sums"), base("row")
	PREFETCHT0(Mem{Base: row})
	PREFETCHT0(Mem{Base: row, Index: length("row"), Scale: 1, Disp: -1})
	Label("line")
	PREFETCHT0(Mem{Base: sums})
	ADDQ(Imm(64), sums)
	SUBQ(Imm(16), i)
	JG(LabelRef("line"))
	RET()
}
