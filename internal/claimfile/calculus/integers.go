package calculus

import (
	"cmp"
	"math"
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/arith"
	"github.com/lemmacheck/lemmacheck/internal/domain"
)

// Highest returns the supremum of the terms, and its first index unless it is only approached. It looks at the first
// thousand, then at a few in each octave, and narrows in on the best. That is certain if they rise and then fall.
func (s Series[T]) Highest() (index *int, height T, certain bool) {
	const each, growth = 1000, 1.25
	s.Ends = domain.Ends[T]{}
	farthest := each
	if s.Cheap {
		farthest = 1 << 50
		if s.IsRough() {
			farthest = 1 << 26
		}
	}
	var ks []int
	var ys []T
	best := -1
	for k := 0; k <= farthest; k = max(k+1, int(float64(k)*growth)*min(k/each, 1)) {
		if y, ok := s.height(s.Int(s.First + k)); ok {
			if ks, ys = append(ks, k), append(ys, y); best < 0 || s.Compare(y, ys[best]) > 0 {
				best = len(ys) - 1
			}
		}
	}
	arith.Require(best >= 0, "an optimum over no points")
	arith.Reach(!slices.ContainsFunc(s.At(s.Int(s.First+ks[best])), s.Varies), ThroughOptimum)
	certain = s.Cheap
	for i := 1; i < len(ys); i++ {
		certain = certain && (ks[i] < each/2 || s.Compare(ys[i], ys[i-1])*cmp.Compare(2*best+1, 2*i) >= 0)
	}
	if best == len(ys)-1 && ks[best] >= each {
		if !s.Cheap {
			return nil, ys[best], false
		}
		root := int(math.Cbrt(float64(ks[best])))
		top := s.approached(summit[T]{y: ys[best]}, []T{s.Int(s.First + root), s.Int(s.First + root*root)})
		arith.Reach(top.limit, arith.Imprecise)
		s.accept(top.doubt, s.Max(s.Abs(top.y), s.Abs(ys[0])))
		return nil, s.Truncated(top.y, top.doubt), certain
	}
	k, y := ks[best], ys[best]
	for stride := (ks[min(best+1, len(ks)-1)] - ks[max(best-1, 0)]) / 2; stride >= 1 && k >= each; {
		moved := false
		for _, other := range []int{k - stride, k + stride} {
			if there, ok := s.height(s.Int(s.First + other)); ok && s.Compare(there, y) > 0 {
				k, y, moved = other, there, true
			}
		}
		if !moved {
			stride /= 2
		}
	}
	return new(s.First + k), s.Truncated(y, s.Zero), certain
}
