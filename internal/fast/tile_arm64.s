#include "textflag.h"

// A tile has four rows of up to three vectors, and a vector of four float64s is a pair of registers.
// V0 to V23 hold its sums, V24 to V29 a row of b, and V30 and V31 entries of a. avo does not write arm64.

#define ZERO(s, t) VEOR s.B16, s.B16, s.B16; VEOR t.B16, t.B16, t.B16
#define ADD_PRODUCT(x, b0, b1, s, t) VFMLA x.D2, b0.D2, s.D2; VFMLA x.D2, b1.D2, t.D2

// With alpha in V30, beta in V31 and R8 at a row of c, these set one vector of that row.
#define FINISH(at, s, t) ADD_PRODUCT(V30, s, t, V24, V25); FSTPQ (F24, F25), at(R8)
#define OVERWRITE(at, s, t) ZERO(V24, V25); FINISH(at, s, t)
#define UPDATE(at, s, t) ZERO(V24, V25); FLDPQ at(R8), (F26, F27); ADD_PRODUCT(V31, V26, V27, V24, V25); FINISH(at, s, t)
#define CLEAR(at, s, t) ZERO(s, t)

#define LOAD1 FLDPQ (R6), (F24, F25)
#define LOAD2 LOAD1; FLDPQ 32(R6), (F26, F27)
#define LOAD3 LOAD2; FLDPQ 64(R6), (F28, F29)

#define STEP1(x, s0, s1, s2, s3, s4, s5) ADD_PRODUCT(x, V24, V25, s0, s1)
#define STEP2(x, s0, s1, s2, s3, s4, s5) STEP1(x, s0, s1, s2, s3, s4, s5); ADD_PRODUCT(x, V26, V27, s2, s3)
#define STEP3(x, s0, s1, s2, s3, s4, s5) STEP2(x, s0, s1, s2, s3, s4, s5); ADD_PRODUCT(x, V28, V29, s4, s5)

#define ROW1(do, s0, s1, s2, s3, s4, s5) do(0, s0, s1)
#define ROW2(do, s0, s1, s2, s3, s4, s5) do(0, s0, s1); do(32, s2, s3)
#define ROW3(do, s0, s1, s2, s3, s4, s5) do(0, s0, s1); do(32, s2, s3); do(64, s4, s5)

#define EACH_OF_C(row, do) \
	MOVD c+48(FP), R8; \
	row(do, V0, V1, V2, V3, V4, V5); ADD R9, R8; \
	row(do, V6, V7, V8, V9, V10, V11); ADD R9, R8; \
	row(do, V12, V13, V14, V15, V16, V17); ADD R9, R8; \
	row(do, V18, V19, V20, V21, V22, V23)

#define TILE(load, step, row) \
	MOVD k+0(FP), R0; \
	MOVD a+8(FP), R1; \
	MOVD aRow+16(FP), R5; \
	ADD R5<<3, R1, R2; \
	ADD R5<<3, R2, R3; \
	ADD R5<<3, R3, R4; \
	MOVD aStep+24(FP), R5; LSL $3, R5; \
	MOVD b+32(FP), R6; \
	MOVD bRow+40(FP), R7; LSL $3, R7; \
	MOVD cRow+56(FP), R9; LSL $3, R9; \
	EACH_OF_C(row, CLEAR); \
	CBZ R0, done; \
depth: \
	load; \
	VLD1R.P (R1)(R5), [V30.D2]; \
	VLD1R.P (R2)(R5), [V31.D2]; \
	step(V30, V0, V1, V2, V3, V4, V5); \
	VLD1R.P (R3)(R5), [V30.D2]; \
	step(V31, V6, V7, V8, V9, V10, V11); \
	VLD1R.P (R4)(R5), [V31.D2]; \
	step(V30, V12, V13, V14, V15, V16, V17); \
	step(V31, V18, V19, V20, V21, V22, V23); \
	ADD R7, R6; \
	SUBS $1, R0; \
	BNE depth; \
done: \
	MOVD alpha+64(FP), R0; VDUP R0, V30.D2; \
	MOVD beta+72(FP), R0; VDUP R0, V31.D2; \
	LSL $1, R0; \
	CBZ R0, overwrite; \
	EACH_OF_C(row, UPDATE); \
	RET; \
overwrite: \
	EACH_OF_C(row, OVERWRITE)

TEXT ·tile1NEON(SB), NOSPLIT, $0-96
	TILE(LOAD1, STEP1, ROW1)
	RET

TEXT ·tile2NEON(SB), NOSPLIT, $0-96
	TILE(LOAD2, STEP2, ROW2)
	RET

TEXT ·tile3NEON(SB), NOSPLIT, $0-96
	TILE(LOAD3, STEP3, ROW3)
	RET
