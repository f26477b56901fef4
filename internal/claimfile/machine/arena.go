package machine

// An Arena hands out short-lived slices without allocating, which is what keeps a draw as quick as one written in Go.
type Arena[T any] struct {
	chunk []T
	at    Mark
}

// A Mark is a state of an arena. Releasing it frees whatever was taken since.
type Mark struct{ generation, used int }

const (
	firstChunk = 64
	// Larger slices come from the heap, so that an idle frame does not hold on to them.
	largestSlice = 1 << 14
)

func (a *Arena[T]) Take(n int) []T {
	if n > largestSlice {
		return make([]T, n)
	}
	if a.at.used+n > len(a.chunk) {
		// Slices of the old chunk stay valid for as long as they are in use.
		a.chunk = make([]T, min(max(firstChunk, 2*len(a.chunk), 4*n), 16*largestSlice))
		a.at = Mark{a.at.generation + 1, 0}
	}
	a.at.used += n
	return a.chunk[a.at.used-n : a.at.used : a.at.used]
}

func (a *Arena[T]) Mark() Mark { return a.at }

func (a *Arena[T]) Release(m Mark) {
	if a.at.used = m.used; m.generation != a.at.generation {
		a.at.used = 0
	}
}
