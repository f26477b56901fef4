package external

import (
	"slices"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// postponed is the panic that ends an evaluation at a call which has no answer yet.
type postponed struct{}

// A lane is one of the evaluations that run together.
type lane struct {
	answers []answer
	// next counts the calls of the present attempt, and waiting is the one at which it ended.
	next    int
	waiting *Call
}

func (l *lane) call(c Call) evidence.Value {
	if l.next == len(l.answers) {
		l.waiting = &c
		panic(postponed{})
	}
	l.next++
	return l.answers[l.next-1].get()
}

// Together runs count evaluations so that their calls travel in batches. An evaluation that makes a call is ended by a
// panic, and run again once the answer is there. So it must make the same calls each time, with arguments that it
// does not change afterwards, and only its last run counts.
//
// A fault is raised in the evaluation that caused it.
func Together(count int, evaluate func(index int, call Caller)) {
	lanes, open := make([]lane, count), make([]int, count)
	for i := range open {
		open[i] = i
	}
	for {
		open = slices.DeleteFunc(open, func(i int) bool { return lanes[i].attempt(func(call Caller) { evaluate(i, call) }) })
		if len(open) == 0 {
			return
		}
		var calls []Call
		var callers []int
		for _, i := range open {
			if call := *lanes[i].waiting; len(calls) == 0 || call.Function.host == calls[0].Function.host {
				calls, callers = append(calls, call), append(callers, i)
			}
		}
		for k, a := range send(calls) {
			lanes[callers[k]].answers = append(lanes[callers[k]].answers, a)
		}
	}
}

// attempt reports whether the evaluation had all its answers. One that recovers from panics itself is still seen to wait.
func (l *lane) attempt(evaluate func(Caller)) (finished bool) {
	defer func() {
		if raised := recover(); raised != nil && raised != (postponed{}) {
			panic(raised)
		}
	}()
	l.next, l.waiting = 0, nil
	evaluate(l.call)
	return l.waiting == nil
}
