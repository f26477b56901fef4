package command

import (
	"fmt"

	"github.com/lemmacheck/lemmacheck/internal/engine/run"
)

type figuresCommand struct {
	Dir    string `arg:"" help:"The folder for the figures, and their data as CSV."`
	Format string `default:"svg" enum:"svg,pdf,png" placeholder:"svg|pdf|png" help:"Format of the figures (default svg)."`
	Seed   string `default:"1" placeholder:"N|random" help:"Seed of the simulations (default 1)."`
}

func (c figuresCommand) Run(p program) error {
	seed, err := run.ParseSeed(c.Seed)
	if err != nil {
		return fmt.Errorf("--seed: %w", err)
	}
	paths, err := p.Figures.Write(c.Dir, c.Format, seed)
	out := p.stdout
	for _, path := range paths {
		out.Say("%s", path)
	}
	return err
}
