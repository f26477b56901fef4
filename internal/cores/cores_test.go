package cores

import (
	"slices"
	"sync"
	"testing"
)

func TestWithNothingLentPiecesRunInOrder(t *testing.T) {
	var order []int
	Share(4, func(piece int) { order = append(order, piece) })
	if !slices.Equal(order, []int{0, 1, 2, 3}) {
		t.Errorf("ran %v", order)
	}
}

func TestLentCoresRunAtOnceAndComeBack(t *testing.T) {
	takeBack := Lend(2)
	var together sync.WaitGroup
	together.Add(3)
	runs := make([]int, 50)
	Share(len(runs), func(piece int) {
		if runs[piece]++; piece < 3 {
			together.Done()
			together.Wait()
		}
	})
	if takeBack(); idle.Load() != 0 || slices.Min(runs) != 1 || slices.Max(runs) != 1 {
		t.Errorf("%d cores are left idle, and the pieces ran %v times", idle.Load(), runs)
	}
}

func TestAPanicReachesTheCaller(t *testing.T) {
	defer Lend(2)()
	defer func() {
		if reason := recover(); reason != "broken" {
			t.Errorf("recovered %v", reason)
		}
	}()
	Share(10, func(int) { panic("broken") })
}
