// Package junit writes a report as the JUnit XML that GitLab and Jenkins read.
package junit

import (
	"encoding/xml"
	"io"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/audit/gate"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/oracles"
)

type counts struct {
	Tests    int     `xml:"tests,attr"`
	Failures int     `xml:"failures,attr"`
	Errors   int     `xml:"errors,attr"`
	Skipped  int     `xml:"skipped,attr"`
	Time     seconds `xml:"time,attr"`
}

type suites struct {
	XMLName xml.Name `xml:"testsuites"`
	Name    string   `xml:"name,attr"`
	counts
	Suites []*suite `xml:"testsuite"`
}

type suite struct {
	Name string `xml:"name,attr"`
	counts
	Properties []property `xml:"properties>property"`
	Cases      []testCase `xml:"testcase"`
}

type property struct {
	Name  string `xml:"name,attr"`
	Value string `xml:"value,attr"`
}

type testCase struct {
	Name    string   `xml:"name,attr"`
	Class   string   `xml:"classname,attr"`
	File    string   `xml:"file,attr,omitempty"`
	Line    int      `xml:"line,attr,omitempty"`
	Time    seconds  `xml:"time,attr"`
	Failure *outcome `xml:"failure"`
	Error   *outcome `xml:"error"`
	Skipped *outcome `xml:"skipped"`
	Output  string   `xml:"system-out,omitempty"`
}

type outcome struct {
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// outcomeOf repeats the message in the text, which is all that GitLab shows.
func outcomeOf(message, details string) *outcome {
	return &outcome{message, strings.TrimSpace(message + "\n" + details)}
}

// className has no dot, since Jenkins would take all before the last one for a package.
func className(suite string) string {
	return strings.ReplaceAll(strings.TrimSuffix(suite, ".claims"), ".", "_")
}

// seconds are written without an exponent, which Jenkins does not read.
type seconds float64

func (s seconds) MarshalText() ([]byte, error) {
	return strconv.AppendFloat(nil, math.Max(float64(s), 0), 'f', 3, 64), nil
}

// Write gives a test case for each claim, in a suite for each source or claim file. A claim that does not hold
// and does not fail the run is skipped, with its verdict as the reason, so that it never shows as a pass.
func Write(w io.Writer, r report.Report, failures []gate.Finding) error {
	all := suites{Name: "lemmacheck"}
	add := func(claim oracles.Claim, test testCase) {
		test.Name, test.File, test.Line = claim.ID, claim.File, claim.Line
		name, _, _ := strings.Cut(claim.ID, "/")
		if claim.Code != "" {
			name = claim.File
		}
		test.Class = className(name)
		at := slices.IndexFunc(all.Suites, func(s *suite) bool { return s.Name == name })
		if at < 0 {
			at, all.Suites = len(all.Suites), append(all.Suites, &suite{Name: name, Properties: properties(r)})
		}
		all.Suites[at].Cases = append(all.Suites[at].Cases, test)
		all.Suites[at].count(test)
		all.count(test)
	}
	for _, result := range r.Results {
		add(result.Claim, caseOf(result, r, failures))
	}
	for _, failure := range failures {
		if _, present := r.Result(failure.Result.ID); !present {
			add(failure.Result.Claim, testCase{Failure: outcomeOf(failure.Message, "")})
		}
	}
	for _, id := range r.Unfinished {
		add(oracles.Claim{ID: id}, testCase{Error: outcomeOf("the run was stopped before this claim was finished", "")})
	}
	text, err := xml.MarshalIndent(all, "", " ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	return err
}

func caseOf(result oracles.Result, r report.Report, failures []gate.Finding) testCase {
	test := testCase{Time: seconds(result.Seconds)}
	switch at := slices.IndexFunc(failures, func(f gate.Finding) bool { return f.Result.ID == result.ID }); {
	case at >= 0 && result.Verdict == oracles.Error:
		test.Error = outcomeOf(failures[at].Message, failures[at].Details(r))
	case at >= 0:
		test.Failure = outcomeOf(failures[at].Message, failures[at].Details(r))
	case result.Verdict != oracles.Holds:
		test.Skipped, test.Output = outcomeOf(string(result.Verdict)+", as expected", result.String()), result.String()
	default:
		test.Output = result.String()
	}
	return test
}

func properties(r report.Report) []property {
	return []property{
		{"seed", strconv.FormatUint(r.Seed, 10)}, {"effort", strconv.FormatFloat(r.Effort, 'g', -1, 64)},
		{"version", r.Version}, {"platform", r.Platform},
	}
}

func (c *counts) count(test testCase) {
	c.Tests, c.Time = c.Tests+1, c.Time+test.Time
	switch {
	case test.Failure != nil:
		c.Failures++
	case test.Error != nil:
		c.Errors++
	case test.Skipped != nil:
		c.Skipped++
	}
}
