package external

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"runtime"
	"slices"
	"strings"
	"time"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// A goFunction is a host of one function. It may be called concurrently.
type goFunction struct {
	function reflect.Value
	random   bool
	timeout  time.Duration
}

var streamType = reflect.TypeFor[*rand.Rand]()

// conversions make a parameter of each type from an argument, or nothing if its shape does not suit.
var conversions = map[reflect.Type]func(a evidence.Value) any{
	reflect.TypeFor[float64]():       func(a evidence.Value) any { return only(len(a.Data) == 1, func() any { return a.Data[0] }) },
	reflect.TypeFor[float32]():       func(a evidence.Value) any { return only(len(a.Data) == 1, func() any { return float32(a.Data[0]) }) },
	reflect.TypeFor[int]():           asInt,
	reflect.TypeFor[[]float64]():     func(a evidence.Value) any { return only(a.Cols <= 1 || a.Rows == 1, func() any { return a.Data }) },
	reflect.TypeFor[[][]float64]():   func(a evidence.Value) any { return a.RowSlices() },
	reflect.TypeFor[*mat.VecDense](): asVector,
	reflect.TypeFor[mat.Vector]():    asVector,
	reflect.TypeFor[*mat.Dense]():    asDense,
	reflect.TypeFor[mat.Matrix]():    asDense,
	reflect.TypeFor[*mat.SymDense](): asSymmetric,
	reflect.TypeFor[mat.Symmetric](): asSymmetric,
}

func only(suits bool, convert func() any) any {
	if !suits {
		return nil
	}
	return convert()
}

func asInt(a evidence.Value) any {
	return only(len(a.Data) == 1 && a.Data[0] == math.Round(a.Data[0]), func() any { return int(a.Data[0]) })
}

func asVector(a evidence.Value) any {
	return only(a.Cols <= 1 || a.Rows == 1, func() any { return mat.NewVecDense(len(a.Data), a.Data) })
}

func asDense(a evidence.Value) any { return mat.NewDense(max(a.Rows, 1), max(a.Cols, 1), a.Data) }

func asSymmetric(a evidence.Value) any {
	return only(max(a.Rows, 1) == max(a.Cols, 1), func() any { return mat.NewSymDense(max(a.Rows, 1), a.Data) })
}

func goFunctionOf(function any, timeout time.Duration) (*goFunction, error) {
	f := &goFunction{function: reflect.ValueOf(function), timeout: timeout}
	if f.function.Kind() != reflect.Func || f.function.IsNil() {
		return nil, fmt.Errorf("is no function, but %#v", function)
	}
	t := f.function.Type()
	for parameter := range t.Ins() {
		if parameter == streamType {
			f.random = true
		} else if conversions[parameter] == nil || t.IsVariadic() {
			return nil, fmt.Errorf("takes a %s: use float64, int, []float64, [][]float64, gonum's vectors and matrices, or the *rand.Rand of math/rand/v2", parameter)
		}
	}
	if t.NumOut() == 0 || t.NumOut() > 2 || t.NumOut() == 2 && t.Out(1) != reflect.TypeFor[error]() ||
		conversions[t.Out(0)] == nil && t.Out(0).Kind() != reflect.Bool && !t.Out(0).Implements(reflect.TypeFor[mat.Matrix]()) {
		return nil, errors.New("must return one number, slice or matrix, and may add an error")
	}
	return f, nil
}

// answer calls on a goroutine of its own, which is left behind if it hangs.
func (f *goFunction) answer(calls []Call) (values []evidence.Value, fault *Fault) {
	answers, patience := make(chan answer, len(calls)), min(cmp.Or(calls[0].Patience, f.timeout), f.timeout)
	go func() {
		defer func() {
			if raised := recover(); raised != nil {
				answers <- answer{fault: Panicked(raised)}
			}
			close(answers)
		}()
		for _, call := range calls {
			a := f.call(call)
			if answers <- a; a.fault != nil {
				return
			}
		}
	}()
	watchdog := time.NewTimer(patience)
	defer watchdog.Stop()
	for range calls {
		select {
		case a, answered := <-answers:
			if !answered {
				return values, &Fault{Problem: "ended its goroutine"}
			} else if a.fault != nil {
				return values, a.fault
			}
			values = append(values, a.value)
			watchdog.Reset(patience)
		case <-watchdog.C:
			return values, hang(patience, "")
		}
	}
	return values, nil
}

func (f *goFunction) call(call Call) answer {
	refuse := func(format string, args ...any) answer {
		return answer{fault: &Fault{Problem: fmt.Sprintf(format, args...)}}
	}
	var parameters []reflect.Value
	arguments := call.Arguments
	for t := range f.function.Type().Ins() {
		if t == streamType {
			parameters = append(parameters, reflect.ValueOf(rand.New(rand.NewChaCha8([32]byte{byte(call.Seed), byte(call.Seed >> 8), byte(call.Seed >> 16), byte(call.Seed >> 24)}))))
			continue
		} else if len(arguments) == 0 {
			return refuse("has too few arguments for a %s", f.function.Type())
		}
		a := arguments[0].Value
		a.Data, arguments = slices.Clone(a.Data), arguments[1:]
		converted := conversions[t](a)
		if converted == nil {
			return refuse("cannot take argument %d as a %s", len(call.Arguments)-len(arguments), t)
		}
		parameters = append(parameters, reflect.ValueOf(converted))
	}
	if len(arguments) > 0 {
		return refuse("has too many arguments for a %s", f.function.Type())
	}
	results := f.function.Call(parameters)
	if len(results) == 2 && !results[1].IsNil() {
		return answer{fault: reported("failed", fmt.Sprint(results[1]))}
	}
	return valueOf(results[0])
}

func valueOf(result reflect.Value) answer {
	switch {
	case result.CanFloat():
		return answer{value: evidence.Number(result.Float())}
	case result.CanInt():
		return answer{value: evidence.Number(float64(result.Int()))}
	case result.Kind() == reflect.Bool && result.Bool():
		return answer{value: evidence.Number(1)}
	case result.Kind() == reflect.Bool:
		return answer{value: evidence.Number(0)}
	case result.Kind() != reflect.Struct && result.IsNil():
		return answer{}
	}
	switch v := result.Interface().(type) {
	case []float64:
		return answer{value: evidence.List(slices.Clone(v))}
	case [][]float64:
		if len(v) == 0 || slices.ContainsFunc(v, func(row []float64) bool { return len(row) != len(v[0]) }) {
			return answer{fault: &Fault{Problem: "returned the wrong shape: no rows, or rows of different lengths"}}
		}
		return answer{value: evidence.Value{Rows: len(v), Cols: len(v[0]), Data: slices.Concat(v...)}}
	}
	return answer{value: evidence.Matrix(result.Interface().(mat.Matrix))}
}

// Panicked makes a fault of a panic in Go code. The deferred function that recovered it must call this, to find the stack.
func Panicked(raised any) *Fault {
	return reported("panicked", fmt.Sprint(raised)+"\n"+PanickingStack())
}

// PanickingStack lists the calls that led to the present panic, back to where the judges made theirs.
func PanickingStack() string {
	callers := make([]uintptr, 2*tailLines)
	frames := runtime.CallersFrames(callers[:runtime.Callers(0, callers)])
	var trace strings.Builder
	for more, panicking := true, false; more; {
		var frame runtime.Frame
		switch frame, more = frames.Next(); {
		case frame.Function == "runtime.gopanic":
			panicking = true
			trace.Reset()
		case !panicking || strings.HasPrefix(frame.Function, "runtime."):
		case strings.HasPrefix(frame.Function, "reflect.") || strings.Contains(frame.Function, "/lemmacheck/oracles."):
			return trace.String()
		default:
			fmt.Fprintf(&trace, "%s\n    %s:%d\n", frame.Function, frame.File[strings.LastIndex(frame.File, "/")+1:], frame.Line)
		}
	}
	return trace.String()
}
