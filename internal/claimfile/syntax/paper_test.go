package syntax

import (
	"strings"
	"testing"
)

func TestPaperLines(t *testing.T) {
	for _, row := range []struct{ text, keyword, title, names string }{
		{`source "On a claim # of Gauss"  # a comment`, Source, "On a claim # of Gauss", ""},
		{"SETTING # standing", Setting, "", ""},
		{`at “Lemma 3, eq (7”`, At, "Lemma 3, eq (7", ""},
		{`note "The word "tight" costs $x^2$ +"`, Note, `The word "tight" costs $x^2$ +`, ""},
		{"uses lemma-1/2, claim-3, # more\n  thm–2.1", Uses, "", "lemma-1/2 claim-3 thm-2.1"},
		{"corrects 3.1", Corrects, "", "3.1"},
	} {
		lines, report := Parse("f", []byte("claim a\n"+row.text+"\ncheck 1 == 1"))
		if err := report.Err(); err != nil || len(lines) != 3 {
			t.Errorf("%s: %d lines, %v", row.text, len(lines), err)
			continue
		}
		var names []string
		for _, name := range lines[1].Claims {
			names = append(names, name.Name)
		}
		if got := lines[1]; got.Keyword != row.keyword || got.Title != row.title || strings.Join(names, " ") != row.names {
			t.Errorf("%s was read as %+v", row.text, got)
		}
	}
}

func TestPaperWordsAreStillNames(t *testing.T) {
	text := "claim a\nfor source, setting, at, uses, corrects, note in real\nlet A = [at note\nuses corrects]\ncheck source +\nsetting == at"
	if lines, report := Parse("f", []byte(text)); report.Err() != nil || len(lines) != 4 {
		t.Errorf("%d lines, %v", len(lines), report.Err())
	}
}

func TestMistakesInPaperLines(t *testing.T) {
	for text, want := range map[string]string{
		"at Lemma 3":            "f:2:4: at takes a text in quotes",
		`note "open`:            "f:2:6: this quotation mark has no partner",
		`source ""`:             "f:2:8: this text is empty",
		"setting for n in 1..2": "f:2:9: setting stands alone",
		"uses":                  "f:2:5: uses takes the name of a claim",
		"uses a,":               "f:2:8: uses takes the name of a claim",
		"uses Lemma 3":          "f:2:12: a claim's name is one word",
		"corrects a, b":         "f:2:13: a claim corrects one other",
		"note = 3":              "start a definition with let",
		"corects a":             "did you mean corrects?",
	} {
		_, report := Parse("f", []byte("claim a\n"+text+"\ncheck 1 == 1"))
		if err := report.Err(); err == nil || len(report.Mistakes) != 1 || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
