package oracles

// EachAffordable is [Case.Each] for a sampled or extrapolated claim whose last value cannot be decided below some effort.
// A run with less leaves that value out, unless it is pinned, and its result says so.
func (c *Case) EachAffordable(name string, effort float64, values ...int) int {
	return values[int(c.state().Draw(name, c.state().Affordable(name, effort, values))[0])]
}
