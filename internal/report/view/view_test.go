package view

import (
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

func TestText(t *testing.T) {
	square := evidence.Value{Rows: 2, Cols: 2, Data: []float64{1, -10, 0.5, 4}}
	got := Text("lemma", evidence.Judgement{
		Kind: evidence.KindInequality, Verdict: evidence.Refuted, Evidence: evidence.Exact, Relation: evidence.AtMost, Coverage: "9 cases",
		Constant: new(math.MaxFloat64),
		Counterexample: &evidence.Counterexample{
			Inputs: evidence.Inputs{{Name: "A.factor", Value: square}, {Name: "n", Value: evidence.Number(2)}, {Name: "A", Value: square}},
			Left:   evidence.Number(1 + 3e-9), Right: evidence.Number(1), Arithmetic: "256-bit",
		},
	})
	const want = `lemma: refuted
  Minimal case  n = 2
                A = ⎡   1  -10 ⎤
                    ⎣ 0.5    4 ⎦
                left  = 1.000000003
                right = 1
                claimed: left ≤ right; confirmed in 256-bit arithmetic
  Search        exact inequality: 9 cases; largest constant +Inf`
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestALargeMatrixIsCutShort(t *testing.T) {
	text := equation("A", evidence.Value{Rows: 40, Cols: 30, Data: make([]float64, 1200)}, 6).Text()
	if strings.Count(text, "\n") != shownRows || !strings.Contains(text, "(40×30)") {
		t.Error(text)
	}
}

func TestSidesThatDifferReadDifferently(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		// The difference may lie in an entry that a large array would not show.
		rows, cols := rapid.IntRange(1, 20).Draw(t, "rows"), rapid.IntRange(0, 20).Draw(t, "cols")
		count := rows * max(cols, 1)
		left := evidence.Value{Rows: rows, Cols: cols, Data: rapid.SliceOfN(rapid.Float64Range(1, 1e6), count, count).Draw(t, "left")}
		right := evidence.Value{Rows: rows, Cols: cols, Data: append([]float64{}, left.Data...)}
		right.Data[rapid.IntRange(0, count-1).Draw(t, "entry")] *= 1 + math.Pow10(-rapid.IntRange(1, 15).Draw(t, "digits"))
		c := CounterexampleOf(&evidence.Counterexample{Left: left, Right: right}, "")
		if cmp.Equal(c.Left.Cells, c.Right.Cells) && !strings.Contains(c.Remarks, "differ most") {
			t.Fatal(c.Text(UsualWidth))
		}
	})
}

func TestFactorsDoNotReachTheReader(t *testing.T) {
	j := evidence.Judgement{
		Coverage: "9 cases, n up to 2.5, alpha.sine up to 1, t from 0.1 to 2; 1 discarded",
		Drawn:    []evidence.Range{{Name: "n", Low: 1, High: 2}, {Name: "A.upper", High: 1}, {Name: "V.spectrum", Values: []string{"flat"}}},
	}
	j = Renamed(j, strings.ToUpper)
	if got, want := Of(j).Coverage+" | "+Drawn(j.Drawn), "9 cases, N up to 2.5, T from 0.1 to 2; 1 discarded | N from 1 to 2; spectrum of V = flat; A at random"; got != want {
		t.Errorf("got %s", got)
	}
}

func TestAnUnnamedConstantIsWordedAsOne(t *testing.T) {
	j := evidence.Judgement{
		Kind: evidence.KindConstant, Verdict: evidence.Holds, Relation: evidence.AtMost, Diagnosis: "the best constant found is C = 2",
		Counterexample: &evidence.Counterexample{Left: evidence.Number(2), Right: evidence.Number(1)},
		Estimates:      []evidence.Estimate{{Verdict: evidence.Refuted, Part: "C", Method: "as d → ∞", Value: 0.5, Low: 0.4, High: 0.6}},
	}
	shown := Of(j)
	if shown.Constant != j.Diagnosis || shown.Minimal.Remarks != "" || shown.Estimates[0].Interval != "refuted: as d → ∞, the least C has the exponent 0.5 in [0.4, 0.6] where the ladder ends" {
		t.Errorf("%+v %+v", shown, shown.Minimal)
	}
}
