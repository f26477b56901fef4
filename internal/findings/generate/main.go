// Command generate writes the catalogue's errata to the file that it is given.
package main

import (
	"bytes"
	"log"
	"os"

	"github.com/lemmacheck/lemmacheck/internal/findings"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: generate FILE")
	}
	var errata bytes.Buffer
	if err := findings.WriteErrata(&errata); err != nil {
		log.Fatal(err)
	}
	if err := os.WriteFile(os.Args[1], errata.Bytes(), 0o666); err != nil {
		log.Fatal(err)
	}
}
