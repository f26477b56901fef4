// Program is a kernel ridge solver behind the protocol of --program. It uses nothing of lemmacheck, as one in any language would not.
//
//	go build -o solver ./examples/program
//	lemmacheck check m22/thm-3/solver --program ./solver
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/mat"
)

type reply struct {
	Value [][]float64 `json:"value,omitempty"`
	Error string      `json:"error,omitempty"`
}

func main() {
	fmt.Println(`{"functions": ["kernel_ridge"]}`)
	for in, out := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout); in.More(); {
		var (
			x, y   [][]float64
			h      []float64
			lambda float64
		)
		request := struct{ Arguments []any }{[]any{&x, &y, &h, &lambda}}
		if err := in.Decode(&request); err != nil {
			log.Fatal(err)
		}
		if err := out.Encode(kernelRidge(x, y, h, lambda)); err != nil {
			log.Fatal(err)
		}
	}
}

func kernelRidge(x, y [][]float64, h []float64, lambda float64) reply {
	n := len(x)
	system := mat.NewDense(n, n, nil)
	system.Apply(func(i, j int, entry float64) float64 {
		cosine := floats.Dot(x[i], x[j]) / float64(len(x[i]))
		for _, coefficient := range slices.Backward(h) {
			entry = entry*cosine + coefficient
		}
		if i == j {
			entry += lambda
		}
		return entry
	}, system)
	var a mat.Dense
	if err := a.Solve(system, mat.NewDense(n, len(y[0]), slices.Concat(y...))); err != nil {
		return reply{Error: err.Error()}
	}
	return reply{Value: slices.Collect(slices.Chunk(a.RawMatrix().Data, len(y[0])))}
}
