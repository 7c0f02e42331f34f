#include "textflag.h"

// Go's assembler lacks SMLAL and SMLAL2 by element. Each adds, to the four sums in Vd,
// the low (half 0) or high (half 1) four numbers of Vn times number lane of Vm.
#define SMLAL(half, d, n, m, lane) WORD $(0x0f402000 | (half)<<30 | (lane)<<20 | (m)<<16 | (n)<<5 | (d))

// ROW adds a row's pair of inputs, in Vm, times the weights to its 16 sums, from Vd on.
// V4 and V6 hold the weights of the pair's first input, and V5 and V7 those of its second.
#define ROW(d, m) \
	SMLAL(0, d, 4, m, 0); SMLAL(1, d+1, 4, m, 0); SMLAL(0, d+2, 6, m, 0); SMLAL(1, d+3, 6, m, 0); \
	SMLAL(0, d, 5, m, 1); SMLAL(1, d+1, 5, m, 1); SMLAL(0, d+2, 7, m, 1); SMLAL(1, d+3, 7, m, 1)

// func addPanelNEON(sums []int32, sumStride int, inputs []int16, inputStride int, weights []int16, rows int)
// It takes four rows at a time.
TEXT ·addPanelNEON(SB), NOSPLIT, $0-96
	MOVD sums_base+0(FP), R0
	MOVD sumStride+24(FP), R1
	MOVD inputs_base+32(FP), R2
	MOVD inputStride+56(FP), R3
	MOVD rows+88(FP), R4

tile:
	CMP  $0, R4
	BLE  done
	ADD  R1<<2, R0, R5
	ADD  R1<<2, R5, R6
	ADD  R1<<2, R6, R7
	VLD1 (R0), [V16.S4, V17.S4, V18.S4, V19.S4]
	VLD1 (R5), [V20.S4, V21.S4, V22.S4, V23.S4]
	VLD1 (R6), [V24.S4, V25.S4, V26.S4, V27.S4]
	VLD1 (R7), [V28.S4, V29.S4, V30.S4, V31.S4]
	MOVD R2, R8
	ADD  R3<<1, R8, R9
	ADD  R3<<1, R9, R10
	ADD  R3<<1, R10, R11
	ADD  R3<<1, R11, R2
	MOVD weights_base+64(FP), R12
	MOVD weights_len+72(FP), R13

pair:
	VLD2.P  32(R12), [V4.H8, V5.H8]
	VLD2.P  32(R12), [V6.H8, V7.H8]
	FMOVS.P 4(R8), F0
	FMOVS.P 4(R9), F1
	FMOVS.P 4(R10), F2
	FMOVS.P 4(R11), F3
	ROW(16, 0)
	ROW(20, 1)
	ROW(24, 2)
	ROW(28, 3)
	SUBS    $32, R13
	BGT     pair

	VST1 [V16.S4, V17.S4, V18.S4, V19.S4], (R0)
	VST1 [V20.S4, V21.S4, V22.S4, V23.S4], (R5)
	VST1 [V24.S4, V25.S4, V26.S4, V27.S4], (R6)
	VST1 [V28.S4, V29.S4, V30.S4, V31.S4], (R7)
	ADD  R1<<2, R7, R0
	SUB  $4, R4
	B    tile

done:
	RET
