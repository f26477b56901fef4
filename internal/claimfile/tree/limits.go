package tree

// Limits on what a claim may ask for. Evaluation enforces those that cannot be foreseen from the text.
const (
	MaxNodes        = 100_000    // operations in one expression, with its functions written out
	MaxInputEntries = 1 << 16    // entries of one input drawn by for
	MaxEntries      = 1 << 24    // entries of any matrix
	MaxStored       = 1 << 27    // entries of all the named matrices of a claim
	MaxIterations   = 10_000_000 // turns of all loops in one evaluation
	MaxCallDepth    = 100_000    // calls of a function within one another
	MaxInteger      = 1 << 53    // beyond which float64 skips integers
	MaxOperations   = 1e11       // arithmetic in one evaluation
)
