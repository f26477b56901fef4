package command

import (
	"context"
	"fmt"

	"github.com/lemmacheck/lemmacheck/internal/audit"
	"github.com/lemmacheck/lemmacheck/oracles"
)

type replayCommand struct {
	Report    string   `arg:"" name:"report.json" help:"A report that check or merge wrote with --json."`
	Selectors []string `arg:"" optional:"" name:"selector" help:"Ids or globs among its results. None means all."`
	Verbose   bool     `short:"v" help:"Print the evidence of every result."`
	codeFlags
}

func (c replayCommand) Run(p program) error {
	r, err := p.read(c.Report)
	if err != nil {
		return err
	}
	if r.Shard != nil {
		return fmt.Errorf("%s is one shard and has no counterexamples: merge the shards first", c.Report)
	}
	if r.Code, err = c.start(1); err != nil {
		return err
	}
	defer r.Code.Close()
	cases, err := audit.Cases(p.Catalogue, r, c.Selectors)
	if err != nil {
		return fmt.Errorf("%s: %w", c.Report, err)
	}
	out := p.stdout
	if len(cases) == 0 {
		out.Say("There is nothing to replay: no selected result of %s has a counterexample.", c.Report)
		return nil
	}
	claims := make([]oracles.Claim, len(cases))
	for i, recorded := range cases {
		claims[i] = recorded.Claim
	}
	table, repeated := out.Table(r.Request, claims, c.Verbose), 0
	var outcome error
	for _, recorded := range cases {
		result, err := recorded.Replay()
		if err != nil {
			return fmt.Errorf("%s: %w", c.Report, err)
		}
		if stopped := context.Cause(untilInterrupted()); stopped != nil {
			return stopped
		}
		if table.Replayed(result, recorded.Verdict); result.Verdict == recorded.Verdict {
			repeated++
		}
		if !result.AsExpected() {
			outcome = errUnexpected
		}
	}
	out.Say("Recorded cases that repeat: %d of %d.", repeated, len(cases))
	return outcome
}
