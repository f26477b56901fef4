package evidence

// A Reading is a claim of a file as it was checked, in prose with TeX between dollar signs.
type Reading struct {
	// Given has the quantifiers, definitions and hypotheses, as the start of a sentence that Conclusion ends.
	Given      string `json:"given,omitempty"`
	Conclusion string `json:"conclusion"`
	// Notation explains any signs that not every paper uses.
	Notation string `json:"notation,omitempty"`
}
