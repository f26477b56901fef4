package machine

import (
	"unsafe"
	"weak"
)

// An Arena hands out short-lived slices without allocating, which is what keeps a draw as quick as one written in Go.
type Arena[T any] struct {
	chunk []T
	large []largeSlice[T]
	at    Mark
}

// A largeSlice is reused until the garbage collector takes it, so that an idle frame holds on to none.
type largeSlice[T any] struct {
	first  weak.Pointer[T]
	length int
}

// A Mark is a state of an arena. Releasing it frees whatever was taken since.
type Mark struct{ generation, used, large int }

const firstChunk, largestInChunk = 64, 1 << 14

// Take returns a slice of arbitrary values.
func (a *Arena[T]) Take(n int) []T {
	if n > largestInChunk {
		return a.takeLarge(n)
	}
	if a.at.used+n > len(a.chunk) {
		// Slices of the old chunk stay valid for as long as they are in use.
		a.chunk = make([]T, min(max(firstChunk, 2*len(a.chunk), 4*n), 16*largestInChunk))
		a.at.generation, a.at.used = a.at.generation+1, 0
	}
	a.at.used += n
	return a.chunk[a.at.used-n : a.at.used : a.at.used]
}

func (a *Arena[T]) takeLarge(n int) []T {
	if a.at.large++; a.at.large > len(a.large) {
		a.large = append(a.large, largeSlice[T]{})
	}
	earlier := &a.large[a.at.large-1]
	if first := earlier.first.Value(); first != nil && n <= earlier.length {
		return unsafe.Slice(first, n)
	}
	taken := make([]T, n)
	*earlier = largeSlice[T]{weak.Make(&taken[0]), n}
	return taken
}

func (a *Arena[T]) Mark() Mark { return a.at }

func (a *Arena[T]) Release(m Mark) {
	if a.at.used, a.at.large = m.used, m.large; m.generation != a.at.generation {
		a.at.used = 0
	}
}
