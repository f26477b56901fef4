package syntax

// Limits on the text of a file.
const (
	MaxFileBytes  = 1 << 20
	MaxNesting    = 64   // brackets within brackets
	MaxLineTokens = 5000 // names, numbers and operators in one logical line
	MaxWordLength = 200  // bytes in one name or number
	MaxMistakes   = 200  // reported for one file
)
