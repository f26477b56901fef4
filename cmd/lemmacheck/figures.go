package main

import (
	"fmt"

	"github.com/lemmacheck/lemmacheck/internal/figures"
	"github.com/lemmacheck/lemmacheck/oracles"
)

type figuresCommand struct {
	Dir    string `arg:"" help:"The folder for the figures, and their data as CSV."`
	Format string `default:"svg" enum:"svg,pdf,png" placeholder:"svg|pdf|png" help:"Format of the figures (default svg)."`
	Seed   string `default:"1" placeholder:"N|random" help:"Seed of the simulations (default 1)."`
}

func (c figuresCommand) Run(t terminal) error {
	seed, err := oracles.ParseSeed(c.Seed)
	if err != nil {
		return fmt.Errorf("--seed: %w", err)
	}
	paths, err := figures.Write(c.Dir, c.Format, seed)
	out := t.stdout
	for _, path := range paths {
		out.Say("%s", path)
	}
	return err
}
