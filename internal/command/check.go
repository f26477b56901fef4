package command

import (
	"errors"
	"fmt"

	"github.com/lemmacheck/lemmacheck/internal/audit"
	"github.com/lemmacheck/lemmacheck/internal/audit/journal"
	"github.com/lemmacheck/lemmacheck/internal/audit/shard"
	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

type checkCommand struct {
	searchFlags
	Set     []string    `placeholder:"NAME=VALUE" sep:"none" help:"Pin an input, as in --set ell=3. Pinning the size of a limit sets its largest size."`
	Resolve string      `placeholder:"ERROR" help:"Work until an error of this size would be caught, as in 1% or 0.05. A claim that stays coarser is inconclusive."`
	Fresh   bool        `help:"Ignore stored counterexamples."`
	Strict  bool        `help:"Expect every claim to hold, known errata too."`
	Shard   shard.Share `placeholder:"I/N" help:"Do share I of N of the work, counted from 1. The verdicts come from merge."`
	sessionFlags
}

func (c checkCommand) Run(p program) error {
	if err := c.checkShard(); err != nil {
		return err
	}
	request, err := c.request(p)
	if err != nil {
		return err
	}
	if request.Set, err = parsePins(c.Set); err != nil {
		return err
	}
	request.Fresh, request.Strict = c.Fresh, c.Strict
	if c.Resolve != "" {
		if request.Resolve, err = evidence.ParseResolution(c.Resolve); err != nil {
			return fmt.Errorf("--resolve: %w", err)
		}
	}
	// The same command must go on with the same seed.
	if c.Seed == "random" && c.Resume != "" {
		if seed, found := journal.Seed(c.Resume); found {
			request.Seed = seed
		}
	}
	s, err := c.open(p, request)
	if err != nil {
		return err
	}
	if request.Code, err = c.start(c.Jobs); err != nil {
		return err
	}
	defer request.Code.Close()
	a, err := audit.New(p.Catalogue, request)
	if err != nil {
		return err
	}
	return s.run(a, audit.Options{Share: c.Shard})
}

func (c checkCommand) checkShard() error {
	switch {
	case c.Shard.Count == 0:
		return nil
	case c.Seed == "random":
		return errors.New("--shard needs the same --seed in every shard, so not a random one")
	case c.JSON == "" && c.Resume == "":
		return errors.New("--shard needs --json FILE, or its work would be lost")
	}
	for _, flag := range [][2]string{{"--junit", c.JUnit}, {"--html", c.HTML}, {"--markdown", c.Markdown}, {"--baseline", c.Baseline}} {
		if flag[1] != "" {
			return fmt.Errorf("%s needs verdicts, and a shard has none: give it to merge", flag[0])
		}
	}
	return nil
}
