package oracles

import (
	"math"
	"reflect"
)

// saturate replaces each infinity in a piece of evidence by the largest number of its sign, and each NaN by zero.
// A ratio of two finite sides can overflow, and JSON has no way to write that.
func saturate(v reflect.Value) {
	switch v.Kind() {
	case reflect.Float64:
		if x := v.Float(); math.IsNaN(x) {
			v.SetFloat(0)
		} else if math.IsInf(x, 0) {
			v.SetFloat(math.Copysign(math.MaxFloat64, x))
		}
	case reflect.Pointer:
		saturate(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			saturate(v.Index(i))
		}
	case reflect.Struct:
		// A Value writes itself as text when it is not finite, and a Claim is no evidence.
		if v.Type() != reflect.TypeFor[Value]() && v.Type() != reflect.TypeFor[Claim]() {
			for i := range v.NumField() {
				if v.Type().Field(i).IsExported() {
					saturate(v.Field(i))
				}
			}
		}
	}
}

// restored is the infinity that the largest number stands for.
func restored(x float64) float64 {
	if math.Abs(x) == math.MaxFloat64 {
		return 2 * x
	}
	return x
}

// withInfinities restores those of a counterexample whose sides are numbers.
func (c *Counterexample) withInfinities() *Counterexample {
	for _, side := range []*Value{&c.Left, &c.Right} {
		if side.IsNumber() && math.IsInf(restored(side.Data[0]), 0) {
			*side, c.Uncertainty = Number(restored(side.Data[0])), 0
		}
	}
	return c
}
