// Package generators draws the objects of kernel regression from an [oracles.Case]: matrices, dimensions,
// designs, kernels, targets and noise. Each meets its hypotheses by construction, from plain factors that
// shrink to small integers.
package generators
