// Command manual writes the tables of built-ins into the manual of claim files, between the comments that name them.
package main

import (
	"log"
	"os"
	"regexp"

	"github.com/lemmacheck/lemmacheck/internal/claimfile/builtin"
)

//go:generate go run . ../../docs/claim-files.md

var placeOfTable = regexp.MustCompile(`(?s)<!-- table of (\w+) -->.*?<!-- end of table -->`)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: manual FILE")
	}
	page, err := os.ReadFile(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	tables := builtin.Manual()
	written := placeOfTable.ReplaceAllStringFunc(string(page), func(place string) string {
		name := placeOfTable.FindStringSubmatch(place)[1]
		defer delete(tables, name)
		return "<!-- table of " + name + " -->\n" + tables[name] + "<!-- end of table -->"
	})
	for name := range tables {
		log.Fatalf("%s has no place for the table of %s", os.Args[1], name)
	}
	if err := os.WriteFile(os.Args[1], []byte(written), 0o666); err != nil {
		log.Fatal(err)
	}
}
