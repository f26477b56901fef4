package class

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// The shapes of a law. Those with a density have a mean and a standard deviation.
const (
	Atoms, Normal, Uniform, Exponential = "atoms", "normal", "uniform", "exponential"
	twoAtoms, oneAtom                   = "two atoms", "one atom"
)

var lawShapes = []string{Atoms, Normal, Uniform, Exponential}

// A Law is that of a number.
type Law[T any] struct {
	Shape string
	// Points ascend, and have positive Masses. A law with a density has none.
	Points, Masses  []T
	Mean, Deviation T
}

// Table is what [ReadLaw] reads.
func (l Law[T]) Table(al *arith.Algebra[T]) []T {
	return slices.Concat([]T{al.Int(slices.Index(lawShapes, l.Shape)), l.Mean, l.Deviation}, l.Points, l.Masses)
}

// ReadLaw shares the table's memory.
func ReadLaw[T any](al *arith.Algebra[T], table []T) Law[T] {
	r := reader[T]{al, table}
	l := Law[T]{Shape: lawShapes[r.whole()], Mean: r.number(), Deviation: r.number()}
	l.Points, l.Masses = r.list(len(r.rest)/2), r.rest
	return l
}

// A Selection keeps to some members of a class of laws.
type Selection int

// The selections.
const (
	AnyLaw Selection = iota
	WithAtoms
	WithDensity
)

// Laws is a class of them. What is nil asks for nothing.
type Laws[T any] struct {
	Mean, Variance, SubGaussian *T
	Support                     domain.Ends[T]
	Symmetric                   bool
	// Moderate leaves out rare atoms and long tails.
	Moderate  bool
	Selection Selection
}

type lawMaker[T any] struct {
	maker[T]
	Laws[T]
	mean T
	// rooms are the distances from the mean to the lower and the upper end, and nil where there is none.
	rooms [2]*T
	// The atoms so far lie at deviations from the mean.
	deviations, masses []T
}

// Draw returns a member.
func (class Laws[T]) Draw(member domain.Member[T]) Law[T] {
	m := &lawMaker[T]{maker: maker[T]{member, class.Moderate}, Laws: class}
	shape := m.Part(".shape").Option(class.Moderate, class.shapes()...)
	m.placeMean()
	if l, fits := m.withDensity(shape); fits {
		return l
	}
	cramped := slices.ContainsFunc([]*T{m.rooms[0], m.rooms[1], class.Variance, class.SubGaussian}, func(x *T) bool { return x != nil && m.Sign(*x) == 0 })
	if shape == oneAtom || cramped {
		return Law[T]{Shape: Atoms, Points: []T{m.mean}, Masses: []T{m.One}, Mean: m.mean}
	}
	m.scatter(shape == Atoms)
	if class.Variance != nil {
		m.fitVariance(*class.Variance)
	}
	if class.SubGaussian != nil {
		m.fitTails(*class.SubGaussian)
	}
	return m.law()
}

func (class Laws[T]) shapes() (shapes []string) {
	if class.Selection != WithDensity {
		if shapes = []string{twoAtoms, Atoms}; class.Variance == nil && !class.Moderate {
			shapes = slices.Insert(shapes, 0, oneAtom)
		}
	}
	if class.Selection == WithAtoms {
		return shapes
	}
	if shapes = append(shapes, Uniform); class.Support == (domain.Ends[T]{}) {
		shapes = append(shapes, Normal)
	}
	if class.Support[1] == nil && class.SubGaussian == nil && !class.Symmetric && !class.Moderate {
		shapes = append(shapes, Exponential)
	}
	return shapes
}

const tooWide = "the support leaves no room for that variance"

// placeMean draws the mean if it is free, from where the variance has room, and leaves the case if the class is empty.
func (m *lawMaker[T]) placeMean() {
	low, high, variance := m.Support[0], m.Support[1], m.Zero
	if m.Variance != nil {
		variance = *m.Variance
	}
	m.requireMembers(m.Sign(variance) >= 0 && (m.SubGaussian == nil || m.Sign(*m.SubGaussian) >= 0), negativeConstant)
	m.requireMembers(m.SubGaussian == nil || m.Compare(variance, m.Mul(*m.SubGaussian, *m.SubGaussian)) <= 0, "var is above the square of subgaussian")
	m.requireMembers(low == nil || high == nil || m.Compare(*low, *high) <= 0, endsReversed)
	margin := m.Zero
	if m.Symmetric {
		margin = m.Sqrt(variance)
	}
	switch {
	case m.Mean != nil:
		m.mean = *m.Mean
	case low != nil && high != nil:
		half := m.Mul(m.Half, m.Sub(*high, *low))
		play := m.Sub(half, margin)
		if !m.Symmetric && m.Variance != nil {
			play = m.Sqrt(m.Max(m.Sub(m.Mul(half, half), variance), m.Zero))
		}
		reach := 1.0
		if m.Moderate {
			reach = 0.8
		}
		m.mean = m.Max(*low, m.Min(*high, m.Add(m.Add(*low, half), m.Mul(play, m.Number(".mean").Between(-reach, reach).Data[0]))))
	case low != nil:
		m.mean = m.Add(*low, m.Add(margin, m.scale(".mean")))
	case high != nil:
		m.mean = m.Sub(*high, m.Add(margin, m.scale(".mean")))
	default:
		m.mean = m.List(".mean", 1).Any().Data[0]
	}
	for side, end := range m.Support {
		if end != nil {
			m.rooms[side] = new(m.Mul(m.Int(2*side-1), m.Sub(*end, m.mean)))
			m.requireMembers(m.Sign(*m.rooms[side]) >= 0, "the mean lies outside the support")
			m.requireMembers(m.Sign(*m.rooms[side]) > 0 || m.Sign(variance) == 0, tooWide)
		}
	}
	if m.Symmetric {
		m.rooms[0] = m.lesser(m.rooms[0], m.rooms[1])
		m.rooms[1] = m.rooms[0]
	}
	m.requireMembers(m.rooms[0] == nil || m.rooms[1] == nil || m.Compare(variance, m.Mul(*m.rooms[0], *m.rooms[1])) <= 0, tooWide)
}

func (m *lawMaker[T]) lesser(a, b *T) *T {
	if a == nil || b != nil && exceeds(m.Algebra, *a, *b) {
		return b
	}
	return a
}

// withDensity reports false for a shape that has atoms, or for which the support leaves no room.
func (m *lawMaker[T]) withDensity(shape string) (l Law[T], fits bool) {
	most := m.SubGaussian // the normal and the uniform law are sub-Gaussian with their own variance
	switch room := m.lesser(m.rooms[0], m.rooms[1]); {
	case shape != Normal && shape != Uniform && shape != Exponential:
		return l, false
	case shape == Exponential:
		most = room
	case room != nil:
		most = m.lesser(most, new(m.Quo(*room, m.Sqrt(m.Int(3)))))
	}
	l = Law[T]{Shape: shape, Mean: m.mean}
	switch {
	case m.Variance != nil:
		l.Deviation = m.Sqrt(*m.Variance)
	case most != nil:
		l.Deviation = m.Mul(*most, m.fractions(".deviation", 1)[0])
	default:
		l.Deviation = m.scale(".deviation")
	}
	return l, m.Sign(l.Deviation) > 0 && (most == nil || m.Compare(l.Deviation, *most) <= 0)
}

// scatter draws atoms on both sides of the mean, and weighs the sides so that they balance.
func (m *lawMaker[T]) scatter(several bool) {
	var distances, weights [2][]T
	for side, name := range []string{".below", ".above"} {
		if m.Symmetric && side == 1 {
			distances[1], weights[1] = distances[0], weights[0]
			break
		}
		count := 1
		if weights[side] = []T{m.One}; several {
			count = m.Number(name+".atoms").Integer(1, 2)
			weights[side] = append(weights[side], m.scales(name+".odds", count-1)...)
		}
		if room := m.rooms[side]; room != nil {
			distances[side] = times(m.Algebra, *room, m.fractions(name, count))
		} else if distances[side] = m.scales(name, count); m.SubGaussian != nil {
			distances[side] = times(m.Algebra, *m.SubGaussian, distances[side])
		}
	}
	for side := range distances {
		m.deviations = append(m.deviations, times(m.Algebra, m.Int(2*side-1), distances[side])...)
		m.masses = append(m.masses, times(m.Algebra, m.Dot(distances[1-side], weights[1-side]), weights[side])...)
	}
	if several && m.option(".middle", "no", "yes") == "yes" {
		m.deviations, m.masses = append(m.deviations, m.Zero), append(m.masses, m.Mul(m.Sum(m.masses), m.scale(".middle.odds")))
	}
	m.masses = times(m.Algebra, m.Quo(m.One, m.Sum(m.masses)), m.masses)
}

func (m *lawMaker[T]) variance() T {
	return m.Dot(m.masses, arith.Map(arith.Column(m.deviations), func(d T) T { return m.Mul(d, d) }).Data)
}

// fitVariance stretches the atoms as far as the support allows. What is then lacking comes from two atoms further out.
func (m *lawMaker[T]) fitVariance(wanted T) {
	stretch, blocked := m.Sqrt(m.Quo(wanted, m.variance())), false
	for _, d := range m.deviations {
		if room := m.rooms[(m.Sign(d)+1)/2]; room != nil && exceeds(m.Algebra, m.Mul(stretch, m.Abs(d)), *room) {
			stretch, blocked = m.Quo(*room, m.Abs(d)), true
		}
	}
	if m.deviations = times(m.Algebra, stretch, m.deviations); !blocked || m.Compare(m.variance(), wanted) >= 0 {
		return
	}
	var ends [2]T
	for side, room := range m.rooms {
		if room != nil {
			ends[side] = *room
		} else {
			ends[side] = m.Quo(m.Add(wanted, wanted), *m.rooms[1-side])
		}
	}
	m.mixIn(ends, m.Quo(m.Sub(wanted, m.variance()), m.Sub(m.Mul(ends[0], ends[1]), m.variance())))
}

// mixIn gives a share of the mass to two atoms, at those distances below and above the mean.
func (m *lawMaker[T]) mixIn(distances [2]T, share T) {
	each := m.Quo(share, m.Sum(distances[:]))
	m.deviations = append(m.deviations, m.Neg(distances[0]), distances[1])
	m.masses = append(times(m.Algebra, m.Sub(m.One, share), m.masses), m.Mul(each, distances[1]), m.Mul(each, distances[0]))
}

// fitTails shrinks the atoms until they are sub-Gaussian. Where the variance is given, it takes two atoms that are as even as they can be.
func (m *lawMaker[T]) fitTails(constant T) {
	excess := func() float64 {
		var points, masses []float64
		for i, mass := range m.masses {
			if m.Sign(mass) > 0 {
				points, masses = append(points, m.Float64(m.Quo(m.deviations[i], constant))), append(masses, m.Float64(mass))
			}
		}
		return subGaussianConstant(points, masses)
	}
	by := excess()
	if by <= 1 {
		return
	} else if m.Variance == nil {
		m.deviations = times(m.Algebra, m.Float(1/by), m.deviations)
		return
	}
	even := m.Sqrt(*m.Variance)
	distances, lopsided := [2]T{even, even}, false
	for side, room := range m.rooms {
		if room != nil && exceeds(m.Algebra, even, *room) {
			distances[side], distances[1-side], lopsided = *room, m.Quo(*m.Variance, *room), true
		}
	}
	m.deviations, m.masses = nil, nil
	m.mixIn(distances, m.One)
	m.requireMembers(!lopsided || excess() <= 1, "no law with that variance and support is so sub-Gaussian")
}

// law sorts the atoms, joins those that coincide, and drops those with no mass.
func (m *lawMaker[T]) law() Law[T] {
	l := Law[T]{Shape: Atoms, Mean: m.mean}
	for i, d := range m.deviations {
		if m.Sign(m.masses[i]) <= 0 {
			continue
		}
		point := m.Add(m.mean, d)
		for side, end := range m.Support {
			if end != nil && m.Compare(point, *end)*(2*side-1) >= 0 { // rounding must not take it past an end
				point = *end
			}
		}
		if at, taken := slices.BinarySearchFunc(l.Points, point, m.Compare); taken {
			l.Masses[at] = m.Add(l.Masses[at], m.masses[i])
		} else {
			l.Points, l.Masses = slices.Insert(l.Points, at, point), slices.Insert(l.Masses, at, m.masses[i])
		}
	}
	return l
}
