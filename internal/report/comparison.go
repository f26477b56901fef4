package report

// A Comparison is what a baseline found in a run. It is drawn, and never stored.
type Comparison struct {
	// Path is that of the baseline.
	Path    string
	Changes []Change
}

// A Change is that of one claim.
type Change struct {
	ID, Message string
	// Fails is false for news that does no harm.
	Fails bool
}

// Failures counts the changes that fail the run.
func (c *Comparison) Failures() (count int) {
	for _, change := range c.Changes {
		if change.Fails {
			count++
		}
	}
	return count
}
