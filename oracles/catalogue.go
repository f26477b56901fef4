package oracles

// A Catalogue is the claims of some sources. The id of each starts with that of its source and a slash.
type Catalogue struct {
	Sources []Source
	Claims  []Claim
}

// A Source is a text whose statements a catalogue checks.
type Source struct {
	// ID is the first part of the ids of its claims.
	ID    string `json:"id"`
	Title string `json:"title"`
	// Citation says which text the claims were encoded from.
	Citation string `json:"citation"`
	// MainResults are the ids of its main theorems.
	MainResults []string `json:"main_results"`
}
