package external

import (
	"bytes"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/pythontest"
)

func write(t testing.TB, path, text string) string {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func start(t testing.TB, b Binding) *Code {
	t.Helper()
	code, err := Start(t.Context(), b)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(code.Close)
	return code
}

func startPython(t testing.TB, text string, b Binding) *Code {
	t.Helper()
	pythontest.Require(t, "numpy")
	b.Python = []string{write(t, filepath.Join(t.TempDir(), "model.py"), text)}
	return start(t, b)
}

func callOf(f *Function, arguments ...evidence.Value) Call {
	call := Call{Function: f}
	for _, v := range arguments {
		call.Arguments = append(call.Arguments, Argument{Value: v})
	}
	return call
}

func TestValuesReachPythonAndReturnExactly(t *testing.T) {
	code := startPython(t, "def same(x): return x\n", Binding{})
	rapid.Check(t, func(t *rapid.T) {
		v := evidence.Value{Rows: rapid.IntRange(0, 40).Draw(t, "rows")}
		if v.Rows > 0 {
			v.Cols = rapid.IntRange(0, 40).Draw(t, "cols")
		}
		entries := max(v.Rows, 1) * max(v.Cols, 1)
		v.Data = rapid.SliceOfN(rapid.Float64Range(-math.MaxFloat64, math.MaxFloat64), entries, entries).Draw(t, "data")
		call := callOf(code.Function("same"), v)
		call.Rows, call.Cols = v.Rows, v.Cols
		if diff := cmp.Diff(v, Directly(call)); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestPythonFaults(t *testing.T) {
	var printed bytes.Buffer
	code := startPython(t, `
import ctypes, os, sys, numpy
def raises(x): return 1 / 0
def exits(x): sys.exit(3)
def dies(x): print("last words"); os._exit(7)
def crashes(x): ctypes.string_at(0)
def hangs(x):
    while True: pass
def nan(x): return numpy.float32("nan")
def infinite(x): return -numpy.inf
def nothing(x): pass
def imaginary(x): return 1j
def text(x): return "1"
def long(x): return [x, x]
def cube(x): return numpy.zeros((1, 1, 1))
def empty(x): return []
def reads(x): return input()
def colours(x): raise ValueError("\x1b[31m")
def prints(x):
    print('{"value": 0}'); os.write(1, b"\x1b[2J")
    return x
`, Binding{Jobs: 1, Output: &printed})
	for name, want := range map[string][]string{
		"raises": {"raises(2) failed: ZeroDivisionError", `model.py", line 3, in raises`}, "exits": {"SystemExit: 3"},
		"dies": {"exit status 7", "last words"}, "crashes": {"segmentation fault", "line 6 in crashes"}, "hangs": {"no answer", "in hangs"},
		"nan": {"returned NaN"}, "infinite": {"an infinity"}, "nothing": {"None"}, "imaginary": {"1j"}, "text": {"'1'"},
		"long": {"wrong shape: a vector of length 2"}, "cube": {"wrong shape"}, "empty": {"no entries"}, "reads": {"EOFError"}, "colours": {`\x1b[31m`},
	} {
		call := callOf(code.Function(name), evidence.Number(2))
		if name == "hangs" {
			call.Patience = time.Second
		}
		fault := Try(func() { Directly(call) })
		for _, part := range want {
			if fault == nil || !strings.Contains(fault.Error(), part) || fault.Hung != (name == "hangs") {
				t.Errorf("%s: want %q in: %v", name, part, fault)
			}
		}
		if got := Directly(callOf(code.Function("prints"), evidence.Number(5))); got.Data[0] != 5 {
			t.Errorf("after %s, a function that prints gave %v", name, got)
		}
	}
	if code.Close(); !strings.Contains(printed.String(), `{"value": 0}`) || strings.Contains(printed.String(), "\x1b") {
		t.Errorf("what was printed: %q", printed.String())
	}
}

func TestOnlyTheUsersOwnFunctionsAreOffered(t *testing.T) {
	code := startPython(t, "from os import kill\nfrom math import *\nimport numpy\nwave = numpy.sin\ndef draw(n, seed): return seed\n", Binding{})
	for name, offered := range map[string]bool{"kill": false, "exp": false, "eval": false, "numpy": false, "wave": true, "draw": true} {
		if err := code.Require(name); (err == nil) != offered {
			t.Errorf("%s: %v", name, err)
		}
	}
	call := callOf(code.Function("draw"), evidence.Number(1))
	if call.Seed = 7; Directly(call).Data[0] != 7 || code.Function("wave").Random {
		t.Error("just the function with a parameter named seed should be given one")
	}
}

func TestAFileMayBeAPartOfAPackage(t *testing.T) {
	pythontest.Require(t, "numpy")
	folder := filepath.Join(t.TempDir(), "library")
	if err := os.Mkdir(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Join(folder, "__init__.py"), "")
	write(t, filepath.Join(folder, "core.py"), "def one(): return 1\n")
	code := start(t, Binding{Python: []string{write(t, filepath.Join(folder, "model.py"), "import library.core\nfrom .core import one\n")}})
	if err := code.Require("one"); err != nil {
		t.Error(err)
	}
}

func TestDigestFollowsTheCodeAndNotItsFolder(t *testing.T) {
	pythontest.Require(t, "numpy")
	files := map[string]string{
		"model.py":  "import os, eager\nscale = open(os.path.dirname(__file__) + '/scale').read()\ndef f():\n    import lazy\n",
		"eager.py":  "a = 1\n",
		"lazy.py":   "b = 1\n",
		"scale":     "1",
		"script.sh": `echo '{"functions": []}'; read line` + "\n",
		"other.py":  "",
	}
	digest := func(changed string) string {
		folder := t.TempDir()
		for name, text := range files {
			if name == changed {
				text += "\n"
			}
			write(t, filepath.Join(folder, name), text)
		}
		return start(t, Binding{Python: []string{filepath.Join(folder, "model.py")}, Programs: []string{"sh " + filepath.Join(folder, "script.sh")}}).Digest()
	}
	original := digest("")
	for name := range files {
		if same := digest(name) == original; same != (name == "other.py") {
			t.Errorf("after a change to %s, the digest is the same: %t", name, same)
		}
	}
}

func TestProgramReplies(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the program is a shell script")
	}
	for reply, want := range map[string]string{
		`{"value": 3}`: "3", `noise { "value" : [[3]] }`: "3", `{"value": NaN}`: "returned NaN", `{"value": [null]}`: "returned NaN",
		`{"value": -Inf}`: "an infinity", `{"value": 1e999}`: "neither a number", `{"value": true}`: "neither a number", `{"value": [[1], []]}`: "equal rows",
		`{"error": "no"}`: "failed: no", `{"value": 3`: "not of the protocol", `no reply`: "exit status 0",
	} {
		code := start(t, Binding{Programs: []string{`echo banner; echo '{"functions": ["f"]}'; read line; printf '%s\n' '` + reply + `'`}})
		var got string
		if fault := Try(func() { got = Directly(callOf(code.Function("f"))).String() }); fault != nil {
			got = fault.Error()
		}
		if !strings.Contains(got, want) || want == "3" && got != want {
			t.Errorf("%s gave %q, want %q", reply, got, want)
		}
	}
}

func TestRequestsAreAsDocumented(t *testing.T) {
	call := callOf(&Function{Name: "f", Random: true}, evidence.Number(3), evidence.Number(2), evidence.List([]float64{0.5, 1e21}), evidence.Value{Rows: 2, Cols: 1, Data: []float64{1, -2}})
	call.Arguments[0].Whole, call.Seed = true, 9
	if got, want := string(appendRequest(nil, call, false)), `{"function":"f","arguments":[3,2.0,[0.5,1e+21],[[1.0],[-2.0]]],"seed":9}`+"\n"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// A counter doubles its argument, and notes the size of each batch.
type counter struct{ batches []int }

func (c *counter) answer(calls []Call) (values []evidence.Value, _ *Fault) {
	c.batches = append(c.batches, len(calls))
	for _, call := range calls {
		values = append(values, evidence.Number(2*call.Arguments[0].Data[0]))
	}
	return values, nil
}

func TestTogetherSendsOneBatchForEachCallInAChain(t *testing.T) {
	host, got := &counter{}, make([]float64, 4)
	double := &Function{host: host}
	Together(len(got), func(i int, call Caller) {
		v := evidence.Number(1)
		for range i {
			v = call(callOf(double, v))
		}
		got[i] = v.Data[0]
	})
	if diff := cmp.Diff([]float64{1, 2, 4, 8}, got) + cmp.Diff([]int{3, 2, 1}, host.batches); diff != "" {
		t.Error(diff)
	}
}

func FuzzReply(f *testing.F) {
	for _, seed := range []string{`{"value":1.5}`, `x{"value":[[1,2]]}`, `{"error":"a\nb"}`, `{"value":{"shape":[1,1],"base64":"AAAAAAAA8D8="}}`, `{"functions":["f"]}`} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, line []byte) {
		_, message := splitMessage(line)
		_, _ = decodeGreeting(message) // it must not panic
		v, fault := decodeReply(message)
		if fault == nil {
			a := Call{Function: &Function{}, Rows: 2, Cols: 2}.accept(v)
			if fault = a.fault; fault == nil && (len(a.value.Data) != 4 || !a.value.Finite()) {
				t.Errorf("accepted %v", a.value)
			}
		}
		if fault != nil && strings.ContainsAny(fault.Error(), "\x1b\r") {
			t.Errorf("a control character in %q", fault.Error())
		}
	})
}

func BenchmarkPythonCalls(b *testing.B) {
	call := callOf(startPython(b, "def square(x): return x * x\n", Binding{Jobs: 1}).Function("square"), evidence.Number(1.5))
	for name, size := range map[string]int{"single": 1, "batched": 256} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				Together(size, func(_ int, caller Caller) { caller(call) })
			}
			b.ReportMetric(float64(size*b.N)/b.Elapsed().Seconds(), "calls/s")
		})
	}
}
