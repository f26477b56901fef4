package eval

// An arena hands out short-lived slices without allocating, which is what keeps a draw as quick as one written in Go.
type arena[T any] struct {
	chunk []T
	at    mark
}

// A mark is a state of an arena. Releasing it frees whatever was taken since.
type mark struct{ generation, used int }

const (
	firstChunk = 64
	// Larger slices come from the heap, so that an idle frame does not hold on to them.
	largestSlice = 1 << 14
)

func (a *arena[T]) take(n int) []T {
	if n > largestSlice {
		return make([]T, n)
	}
	if a.at.used+n > len(a.chunk) {
		// Slices of the old chunk stay valid for as long as they are in use.
		a.chunk = make([]T, min(max(firstChunk, 2*len(a.chunk), 4*n), 16*largestSlice))
		a.at = mark{a.at.generation + 1, 0}
	}
	a.at.used += n
	return a.chunk[a.at.used-n : a.at.used : a.at.used]
}

func (a *arena[T]) mark() mark { return a.at }

func (a *arena[T]) release(m mark) {
	if a.at.used = m.used; m.generation != a.at.generation {
		a.at.used = 0
	}
}
