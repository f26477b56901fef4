package junit

import (
	"bytes"
	"encoding/xml"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/lemmacheck/lemmacheck/internal/audit/gate"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

func TestOnlyAClaimThatHoldsPasses(t *testing.T) {
	const markup = "<b>&\"]]>\x1b"
	result := func(id string, verdict, expected oracles.Verdict) oracles.Result {
		return oracles.Result{
			Claim:     oracles.Claim{ID: id},
			Expected:  expected,
			Judgement: evidence.Judgement{Verdict: verdict, Seconds: 1e-7},
		}
	}
	r := report.Report{Results: []oracles.Result{
		result("p/true", oracles.Holds, oracles.Holds), result("p/erratum", oracles.Refuted, oracles.Refuted),
		result("p/"+markup, oracles.Refuted, oracles.Holds), result("q/panic", oracles.Error, oracles.Holds),
	}}
	var text bytes.Buffer
	if err := Write(&text, r, gate.Expectations(r)); err != nil {
		t.Fatal(err)
	}
	type test struct {
		Name    string    `xml:"name,attr"`
		Time    string    `xml:"time,attr"`
		Failure *struct{} `xml:"failure"`
		Error   *struct{} `xml:"error"`
		Skipped *struct{} `xml:"skipped"`
	}
	var got struct {
		Tests []test `xml:"testsuite>testcase"`
	}
	if err := xml.Unmarshal(text.Bytes(), &got); err != nil {
		t.Fatal(err)
	}
	want := []test{
		{Name: "p/true", Time: "0.000"}, {Name: "p/erratum", Time: "0.000", Skipped: &struct{}{}},
		{Name: "p/<b>&\"]]>\uFFFD", Time: "0.000", Failure: &struct{}{}}, {Name: "q/panic", Time: "0.000", Error: &struct{}{}},
	}
	if diff := cmp.Diff(want, got.Tests); diff != "" {
		t.Error(diff)
	}
}
