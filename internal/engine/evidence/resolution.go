package evidence

import (
	"fmt"
	"strconv"
	"strings"
)

// ParseResolution reads one that is asked for, such as 0.5% or 0.005.
func ParseResolution(text string) (float64, error) {
	number, percent := strings.CutSuffix(strings.TrimSpace(text), "%")
	x, err := strconv.ParseFloat(strings.TrimSpace(number), 64)
	if percent {
		x /= 100
	}
	if err != nil || !(0 < x && x < 1) {
		return 0, fmt.Errorf("the resolution %q is neither a percentage below 100%%, such as 0.5%%, nor a number between 0 and 1", text)
	}
	return x, nil
}
