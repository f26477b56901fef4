package evidence

// A Range is what the cases of a run drew for one input.
type Range struct {
	Name string `json:"name"`
	// Low and High are the extremes of a number, or of the entries of an Array.
	Low   float64 `json:"low"`
	High  float64 `json:"high"`
	Array bool    `json:"array,omitempty"`
	// Values are the options of a choice that were drawn.
	Values []string `json:"values,omitempty"`
	// LeftOut are those that are drawn only from the effort LeftOutBelow on.
	LeftOut      []string `json:"left_out,omitempty"`
	LeftOutBelow float64  `json:"left_out_below,omitempty"`
}
