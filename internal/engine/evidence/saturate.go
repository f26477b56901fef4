package evidence

import (
	"math"
	"reflect"
)

// Saturate replaces each infinity in a piece of evidence by the largest number of its sign, and each NaN by zero.
// A ratio of two finite sides can overflow, and JSON has no way to write that.
func Saturate(v reflect.Value) {
	switch v.Kind() {
	case reflect.Float64:
		if x := v.Float(); math.IsNaN(x) {
			v.SetFloat(0)
		} else if math.IsInf(x, 0) {
			v.SetFloat(math.Copysign(math.MaxFloat64, x))
		}
	case reflect.Pointer:
		Saturate(v.Elem())
	case reflect.Slice:
		for i := range v.Len() {
			Saturate(v.Index(i))
		}
	case reflect.Struct:
		// A Value writes itself as text when it is not finite.
		if v.Type() != reflect.TypeFor[Value]() {
			for i := range v.NumField() {
				if v.Type().Field(i).IsExported() {
					Saturate(v.Field(i))
				}
			}
		}
	}
}

// Restored is the infinity that the largest number stands for.
func Restored(x float64) float64 {
	if math.Abs(x) == math.MaxFloat64 {
		return 2 * x
	}
	return x
}

// WithInfinities restores those of a counterexample whose sides are numbers.
func (c *Counterexample) WithInfinities() *Counterexample {
	for _, side := range []*Value{&c.Left, &c.Right} {
		if side.IsNumber() && math.IsInf(Restored(side.Data[0]), 0) {
			*side, c.Uncertainty = Number(Restored(side.Data[0])), 0
		}
	}
	return c
}
