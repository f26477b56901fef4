package external

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/lemmacheck/lemmacheck/internal/engine/evidence"
)

// The protocol is one JSON object to a line, as docs/code-under-test.md describes it.

// A greeting is a worker's first message.
type greeting struct {
	Functions []string `json:"functions"`
	Random    []string `json:"random"`
	Version   string   `json:"version"`
	// Packed asks for arrays as bytes. Imported lists names that a Python file has and does not offer.
	Packed   bool     `json:"packed"`
	Imported []string `json:"imported"`
	Error    string   `json:"error"`
}

// A packed array has its entries row by row, as little-endian float64.
type packed struct {
	Shape []int  `json:"shape"`
	Bytes []byte `json:"base64"`
}

var (
	messageStart = regexp.MustCompile(`\{\s*"(value|error|functions|random|version|packed)"\s*:`)
	// Each language has its own way to write what JSON has no number for.
	notANumber, infinity = regexp.MustCompile(`(?i)\b(nan|na|null)\b`), regexp.MustCompile(`(?i)\binf(inity)?\b`)
)

const valueStart = `{"value":`

// splitMessage finds a message at the end of a line, since what was printed before it may lack a newline.
func splitMessage(line []byte) (noise, message []byte) {
	if bytes.HasPrefix(line, []byte(valueStart)) {
		return nil, line
	}
	if at := messageStart.FindIndex(line); at != nil {
		return line[:at[0]], line[at[0]:]
	}
	return line, nil
}

func unreadable(message []byte) *Fault {
	return &Fault{Problem: "wrote a line that is not of the protocol", Trace: tidy(string(message))}
}

// reported makes a fault of the text of an error, whose first line is its summary.
func reported(verb, text string) *Fault {
	summary, trace, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return &Fault{Problem: verb + ": " + tidy(summary), Trace: Abridge(trace)}
}

func decodeGreeting(message []byte) (g greeting, fault *Fault) {
	switch err := json.Unmarshal(message, &g); {
	case err == nil && g.Error != "":
		return g, reported("could not be loaded", g.Error)
	case err != nil || g.Functions == nil:
		return g, &Fault{Problem: `did not begin with a line such as {"functions": ["f"]}`, Trace: tidy(string(message))}
	}
	return g, nil
}

func appendRequest(line []byte, call Call, pack bool) []byte {
	// A name is made of letters, digits and underscores, which need no escapes.
	line = append(append(append(line, `{"function":"`...), call.Function.Name...), `","arguments":`...)
	line = appendList(line, call.Arguments, func(line []byte, a Argument) []byte { return appendArgument(line, a, pack) })
	if call.Function.Random {
		line = strconv.AppendUint(append(line, `,"seed":`...), uint64(call.Seed), 10)
	}
	return append(line, "}\n"...)
}

func appendArgument(line []byte, a Argument, pack bool) []byte {
	switch {
	case a.IsNumber() && a.Whole:
		return strconv.AppendFloat(line, math.Round(a.Data[0])+0, 'f', 0, 64)
	case a.IsNumber():
		return appendReal(line, a.Data[0])
	case pack && a.Cols == 0:
		return appendPacked(fmt.Appendf(line, `{"shape":[%d]`, a.Rows), a.Data)
	case pack:
		return appendPacked(fmt.Appendf(line, `{"shape":[%d,%d]`, a.Rows, a.Cols), a.Data)
	case a.Cols == 0:
		return appendList(line, a.Data, appendReal)
	}
	return appendList(line, a.RowSlices(), func(line []byte, row []float64) []byte { return appendList(line, row, appendReal) })
}

func appendPacked(line []byte, entries []float64) []byte {
	raw, _ := binary.Append(nil, binary.LittleEndian, entries) // float64 has a fixed size
	return append(base64.StdEncoding.AppendEncode(append(line, `,"base64":"`...), raw), `"}`...)
}

func appendList[Item any](line []byte, items []Item, appendItem func([]byte, Item) []byte) []byte {
	line = append(line, '[')
	for i, item := range items {
		if i > 0 {
			line = append(line, ',')
		}
		line = appendItem(line, item)
	}
	return append(line, ']')
}

// appendReal writes a whole one as 2.0, so that it is not read as an integer.
func appendReal(line []byte, x float64) []byte {
	start := len(line)
	if line = strconv.AppendFloat(line, x, 'g', -1, 64); !bytes.ContainsAny(line[start:], ".e") {
		line = append(line, ".0"...)
	}
	return line
}

func decodeReply(message []byte) (evidence.Value, *Fault) {
	if text, ok := bytes.CutPrefix(message, []byte(valueStart)); ok && len(text) < 32 {
		if x, err := strconv.ParseFloat(string(bytes.TrimSuffix(text, []byte("}"))), 64); err == nil {
			return evidence.Number(x), nil
		}
	}
	var reply struct {
		Value json.RawMessage `json:"value"`
		Error string          `json:"error"`
	}
	var v evidence.Value
	switch err := json.Unmarshal(message, &reply); {
	case err == nil && reply.Error != "":
		return v, reported("failed", reply.Error)
	case err == nil && bytes.HasPrefix(reply.Value, []byte("{")):
		return unpack(reply.Value)
	case notANumber.Match(reply.Value) || err != nil && notANumber.Match(message):
		return v, &Fault{Problem: "returned NaN"}
	case infinity.Match(reply.Value) || err != nil && infinity.Match(message):
		return v, &Fault{Problem: "returned an infinity"}
	case err != nil || reply.Value == nil:
		return v, unreadable(message)
	case v.UnmarshalJSON(reply.Value) != nil || v.Text != "":
		return v, &Fault{Problem: "returned neither a number, a list of numbers nor a list of equal rows", Trace: tidy(string(reply.Value))}
	}
	return v, nil
}

func unpack(text []byte) (evidence.Value, *Fault) {
	var p packed
	if json.Unmarshal(text, &p) != nil || len(p.Shape) == 0 || len(p.Shape) > 2 || slices.Min(p.Shape) < 0 || slices.Max(p.Shape) > maxLine {
		return evidence.Value{}, unreadable(text)
	}
	v, entries := evidence.Value{Rows: p.Shape[0], Data: make([]float64, len(p.Bytes)/8)}, p.Shape[0]
	if len(p.Shape) == 2 {
		v.Cols, entries = p.Shape[1], entries*p.Shape[1]
	}
	if _, err := binary.Decode(p.Bytes, binary.LittleEndian, v.Data); err != nil || len(p.Bytes) != 8*entries {
		return evidence.Value{}, unreadable(text)
	}
	return v, nil
}
