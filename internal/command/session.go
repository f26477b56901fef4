package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/audit"
	"github.com/lemmacheck/lemmacheck/internal/audit/gate"
	"github.com/lemmacheck/lemmacheck/internal/audit/journal"
	"github.com/lemmacheck/lemmacheck/internal/output"
	"github.com/lemmacheck/lemmacheck/internal/report"
	"github.com/lemmacheck/lemmacheck/internal/report/console"
	"github.com/lemmacheck/lemmacheck/internal/report/findings"
	"github.com/lemmacheck/lemmacheck/internal/report/junit"
	"github.com/lemmacheck/lemmacheck/internal/report/page"
	"github.com/lemmacheck/lemmacheck/oracles"
)

// sessionFlags are those that check and merge share.
type sessionFlags struct {
	workFlags
	codeFlags
	Resume   string `placeholder:"DIR" help:"Keep finished work in this folder, and go on from what it holds."`
	Baseline string `placeholder:"FILE" help:"Compare with this JSON report, and print and fail on changes only."`
	JSON     string `name:"json" placeholder:"FILE" group:"Reports (- is standard output):" help:"Every result, and all that repeats the run."`
	JUnit    string `name:"junit" placeholder:"FILE" group:"Reports (- is standard output):" help:"JUnit XML, for GitLab and Jenkins."`
	HTML     string `name:"html" placeholder:"FILE" group:"Reports (- is standard output):" help:"One self-contained page."`
	Markdown string `placeholder:"FILE" group:"Reports (- is standard output):" help:"The findings alone, to paste into a review."`
}

// A session takes a run from its checked flags to its reports and its exit status.
type session struct {
	sessionFlags
	program
	json, junit, html, markdown output.File

	out      *console.Console
	baseline *gate.Baseline
}

func (f sessionFlags) open(p program, request report.Request, inputs ...string) (*session, error) {
	s := &session{
		sessionFlags: f,
		program:      p,
		json:         output.File{Flag: "--json", Path: f.JSON},
		junit:        output.File{Flag: "--junit", Path: f.JUnit},
		html:         output.File{Flag: "--html", Path: f.HTML},
		markdown:     output.File{Flag: "--markdown", Path: f.Markdown},
	}
	err := f.limitCores()
	if err != nil {
		return nil, err
	}
	if f.Baseline != "" {
		if s.baseline, err = gate.ReadBaseline(f.Baseline); err != nil {
			return nil, fmt.Errorf("--baseline: %w", err)
		}
		inputs = append(inputs, f.Baseline)
	}
	// The folder is made now, since a report may go into it.
	if f.Resume != "" {
		if err := os.MkdirAll(f.Resume, 0o777); err != nil {
			return nil, fmt.Errorf("--resume %s: %w", f.Resume, err)
		}
	}
	files := []output.File{s.json, s.junit, s.html, s.markdown}
	if slices.ContainsFunc(files, func(file output.File) bool { return file.Path != "" }) {
		outliveReader()
	}
	s.out, err = p.prepare(files, request, append(inputs, f.Python...)...)
	return s, err
}

func (s *session) run(a *audit.Audit, options audit.Options) (err error) {
	tuneCollector(a.PeakBytes())
	if s.Resume != "" {
		if options.Journal, err = s.openJournal(a); err != nil {
			return fmt.Errorf("--resume %s: %w", s.Resume, err)
		}
	}
	ctx, table := untilInterrupted(), s.out.Table(a.Request, a.Claims, s.Verbose)
	progress := s.out.StartProgress(os.Stderr)
	options.Jobs, options.Progress, options.Finished = s.Jobs, progress.Set, s.printer(table)
	r, stopped := a.Run(ctx, options)
	progress.Stop()
	if options.Journal != nil {
		if err := options.Journal.Close(); stopped == nil && err != nil {
			stopped = fmt.Errorf("--resume %s: %w", s.Resume, err)
		}
	}
	switch {
	case r.Format == 0:
		return stopped
	case r.Partial && s.Resume != "":
		stopped = fmt.Errorf("%w\nFinished work is kept in %s, and the same command goes on from there", stopped, s.Resume)
	}
	return s.conclude(ctx, r, table, stopped)
}

func (s *session) openJournal(a *audit.Audit) (*journal.Journal, error) {
	identity, err := a.Identity()
	if err != nil {
		return nil, err
	}
	j, err := journal.Open(s.Resume, identity)
	if err == nil && len(j.Work) > 0 {
		s.stderr.Say("Resuming from %s (finished units: %d, verdicts: %d)", s.Resume, len(j.Work), len(j.Results))
	}
	return j, err
}

// printer prints each result as it comes, unless only changes are wanted.
func (s *session) printer(table *console.Table) func(oracles.Result) {
	if s.baseline != nil && !s.Verbose {
		return func(oracles.Result) {}
	}
	return table.Result
}

// redraw presents a finished report without running anything.
func (s *session) redraw(r report.Report) error {
	table := s.out.Table(r.Request, r.Claims(), s.Verbose)
	for _, result := range r.Results {
		s.printer(table)(result)
	}
	return s.conclude(context.Background(), r, table, nil)
}

// conclude writes all that there is to write, even after a stop, and returns what decides the exit status.
func (s *session) conclude(ctx context.Context, r report.Report, table *console.Table, stopped error) error {
	errs := []error{stopped, s.json.Write(func(w io.Writer) error { return report.Encode(w, r) })}
	if r.Shard != nil {
		s.out.ShardSummary(r)
		return errors.Join(errs...)
	}
	found, err := s.judge(ctx, r, table)
	failures := gate.Failures(found)
	if os.Getenv("GITHUB_ACTIONS") == "true" {
		for _, annotation := range gate.Annotations(failures, r, os.Getenv("GITHUB_WORKSPACE")) {
			s.out.Say("%s", annotation)
		}
	}
	if s.baseline != nil {
		r = s.baseline.Applied(r, s.Baseline, found)
	}
	err = errors.Join(append(errs, err,
		s.junit.Write(func(w io.Writer) error { return junit.Write(w, r, failures) }),
		s.markdown.Write(func(w io.Writer) error { return findings.WriteMarkdown(w, r) }),
		s.html.Write(func(w io.Writer) error { return page.WriteHTML(w, r, s.Figures) }))...)
	if err == nil && (len(failures) > 0 || r.Partial) {
		return errUnexpected
	}
	return err
}

// judge holds the verdicts against the expected ones or the baseline, and prints the summary.
func (s *session) judge(ctx context.Context, r report.Report, table *console.Table) ([]gate.Finding, error) {
	if s.baseline == nil {
		table.Summary(r)
		return gate.Expectations(r), nil
	}
	found, err := s.baseline.Compare(r, func(ids []string, seed uint64) ([]*oracles.Result, error) {
		return audit.Again(ctx, s.Catalogue, r.Request, ids, seed, s.Jobs)
	})
	table.Changes(found)
	table.BaselineSummary(r, s.Baseline, found)
	return found, err
}
