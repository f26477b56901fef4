package checker

import "math"

// A Scenario gives rough values to the numbers of a claim, from which its work can be counted without running it.
type Scenario struct {
	claim *Claim
	slots map[int]float64
	known map[*Expr]float64
}

// guess stands for a number that only evaluation could find.
const guess = 4

// Scenario puts each input at a fraction of the way through its range, and grows to a size.
func (c *Claim) Scenario(fraction float64, size int) *Scenario {
	return c.scenario(float64(size), func(s *Scenario, step *Step) float64 {
		args := step.Source.Args
		if len(args) == 0 || !step.Source.OfNumbers() {
			return 1
		}
		lo, hi := math.Inf(1), math.Inf(-1)
		for _, arg := range args {
			lo, hi = min(lo, s.value(arg)), max(hi, s.value(arg))
		}
		return lo + fraction*(hi-lo)
	})
}

// ScenarioOf takes the inputs that are numbers from their slots, and grows to a size.
func (c *Claim) ScenarioOf(slots []float64, size int) *Scenario {
	return c.scenario(float64(size), func(_ *Scenario, step *Step) float64 { return slots[step.Slot] })
}

func (c *Claim) scenario(size float64, input func(*Scenario, *Step) float64) *Scenario {
	s := &Scenario{c, map[int]float64{}, map[*Expr]float64{}}
	for _, step := range c.Steps {
		switch step.Action {
		case Grow:
			s.slots[step.Slot] = size
		case Draw:
			s.slots[step.Slot] = input(s, step)
		case Define:
			s.slots[step.Slot] = s.value(step.Expr)
		}
	}
	return s
}

func (s *Scenario) value(e *Expr) float64 {
	x, ok := s.known[e]
	if !ok {
		if x = s.compute(e); math.IsNaN(x) {
			x = guess
		}
		s.known[e] = x
	}
	return x
}

func (s *Scenario) compute(e *Expr) float64 {
	if x, ok := s.slots[e.Slot]; ok && e.Op == Variable {
		return x
	}
	switch {
	case e.Op == Constant:
		x, _ := e.Value.Float64()
		return x
	case e.Op != Entrywise && e.Name != "binomial" && e.Name != "harmonics":
		return guess
	}
	a, b := s.value(e.Args[0]), s.value(e.Args[len(e.Args)-1])
	switch e.Name {
	case "+":
		return a + b
	case "-":
		return a - b
	case "*":
		return a * b
	case "/":
		return a / b
	case "^":
		return math.Pow(a, b)
	case "min":
		return min(a, b)
	case "max":
		return max(a, b)
	case "sqrt":
		return math.Sqrt(a)
	case "exp":
		return math.Exp(a)
	case "log", "log2", "log10":
		return math.Log(a)
	case "factorial":
		return math.Gamma(a + 1)
	case "binomial":
		return choose(a, b)
	case "harmonics":
		return choose(a+b-1, a)
	}
	return a
}

func choose(n, k float64) float64 {
	logFactorial := func(x float64) float64 { y, _ := math.Lgamma(x + 1); return y }
	return math.Exp(logFactorial(n) - logFactorial(k) - logFactorial(n-k))
}

func (s *Scenario) size(e *Expr) float64 { return min(max(s.value(e), 1), 1e30) }

func (s *Scenario) entries(shape Shape) float64 { return s.size(shape.Rows) * s.size(shape.Cols) }

func (s *Scenario) members(step *Step) float64 {
	if step.Members == nil {
		return 1
	}
	return s.size(step.Members)
}

// InputEntries counts the numbers in all the inputs of a case.
func (s *Scenario) InputEntries() (entries float64) {
	for _, step := range s.claim.Steps {
		if step.Action == Draw {
			entries += s.entries(step.Shape) * s.members(step)
		}
	}
	return entries
}

// cubaturePoints is how often an exact mean evaluates its polynomial.
func (s *Scenario) cubaturePoints(mean *Expr) float64 {
	entries := 0.0
	for _, step := range mean.Steps {
		if step.Action == Sample {
			entries += s.entries(step.Shape)
		}
	}
	return 1 + entries*[]float64{0, 0, 2, 4, 2 + 2*entries}[mean.Args[0].Degree]
}
