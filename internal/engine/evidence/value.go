package evidence

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"gonum.org/v1/gonum/mat"

	"github.com/lemmacheck/lemmacheck/internal/digits"
	"github.com/lemmacheck/lemmacheck/internal/engine/float"
)

// A Value is a number, a list, a matrix or a text. In JSON it is written as just that.
type Value struct {
	// Rows is 0 for a number or a text, and Cols is 0 for anything but a matrix.
	Rows, Cols int
	// Data holds the entries, row by row.
	Data []float64
	Text string
}

// Number returns x as a Value.
func Number(x float64) Value { return Value{Data: []float64{x}} }

// List returns xs as a Value, without copying.
func List(xs []float64) Value { return Value{Rows: len(xs), Data: xs} }

// Text returns s as a Value.
func Text(s string) Value { return Value{Text: s} }

// Matrix returns a copy of m as a Value.
func Matrix(m mat.Matrix) Value {
	rows, cols := m.Dims()
	data := make([]float64, rows*cols)
	if len(data) > 0 {
		mat.NewDense(rows, cols, data).Copy(m)
	}
	return Value{Rows: rows, Cols: cols, Data: data}
}

// IsNumber reports whether v is a single number.
func (v Value) IsNumber() bool { return v.Rows == 0 && len(v.Data) == 1 }

// RowSlices returns the rows of a matrix.
func (v Value) RowSlices() [][]float64 { return slices.Collect(slices.Chunk(v.Data, max(v.Cols, 1))) }

func (v Value) Finite() bool { return float.AllFinite(v.Data) }

// String writes v on one line, with six significant digits, as a claim file would.
func (v Value) String() string {
	if v.Text != "" {
		return v.Text
	} else if v.IsNumber() {
		return FormatNumber(v.Data[0])
	}
	var text strings.Builder
	for i, x := range v.Data {
		if i > 0 && v.Cols > 0 && i%v.Cols == 0 {
			text.WriteString("; ")
		} else if i > 0 {
			text.WriteString(", ")
		}
		text.WriteString(FormatNumber(x))
	}
	return "[" + text.String() + "]"
}

func FormatNumber(x float64) string { return digits.Format(x, digits.Usual) }

// MarshalJSON writes a number, a list, a list of rows or a string.
func (v Value) MarshalJSON() ([]byte, error) {
	switch {
	case v.Text != "":
		return json.Marshal(v.Text)
	case !v.Finite():
		return json.Marshal(v.String())
	case v.IsNumber():
		return json.Marshal(v.Data[0])
	case len(v.Data) == 0:
		return []byte("[]"), nil
	case v.Cols == 0:
		return json.Marshal(v.Data)
	}
	return json.Marshal(v.RowSlices())
}

// UnmarshalJSON reads what MarshalJSON writes.
func (v *Value) UnmarshalJSON(data []byte) error {
	var (
		number float64
		text   string
		list   []float64
		rows   [][]float64
	)
	switch {
	case json.Unmarshal(data, &number) == nil:
		*v = Number(number)
	case json.Unmarshal(data, &text) == nil:
		*v = Text(text)
	case json.Unmarshal(data, &list) == nil:
		*v = List(list)
	case json.Unmarshal(data, &rows) == nil:
		if slices.ContainsFunc(rows, func(row []float64) bool { return len(row) != len(rows[0]) || len(row) == 0 }) {
			return errors.New("the rows of a matrix are empty or differ in length")
		}
		*v = Value{Rows: len(rows), Cols: len(rows[0]), Data: slices.Concat(rows...)}
	default:
		return fmt.Errorf("%.40s is not a number, a list, a list of rows or a text", data)
	}
	return nil
}

// An Input is a named value.
type Input struct {
	Name  string
	Value Value
}

// Inputs are the values of one case in the order drawn. In JSON they are an object.
type Inputs []Input

// Get returns the value of that name.
func (in Inputs) Get(name string) (Value, bool) {
	for i := range in {
		if in[i].Name == name {
			return in[i].Value, true
		}
	}
	return Value{}, false
}

// String writes the inputs on one line.
func (in Inputs) String() string {
	pairs := make([]string, len(in))
	for i, input := range in {
		pairs[i] = input.Name + " = " + input.Value.String()
	}
	return strings.Join(pairs, ", ")
}

// WithoutFactors leaves out those that build an input, such as A.factor, where the input itself is there.
func (in Inputs) WithoutFactors() Inputs {
	return slices.DeleteFunc(slices.Clone(in), func(input Input) bool {
		whole, _, isFactor := strings.Cut(input.Name, ".")
		_, wholeIsThere := in.Get(whole)
		return isFactor && wholeIsThere
	})
}

// Brief is String without factors, cut to fit in a sentence.
func (in Inputs) Brief() string {
	const room = 120
	in = in.WithoutFactors()
	if text := []rune(in.String()); len(text) > room {
		return string(text[:room]) + "…"
	}
	return in.String()
}

// MarshalJSON writes an object that keeps the order.
func (in Inputs) MarshalJSON() ([]byte, error) {
	members := make([][]byte, len(in))
	for i, input := range in {
		name, nameErr := json.Marshal(input.Name)
		value, valueErr := json.Marshal(input.Value)
		if err := errors.Join(nameErr, valueErr); err != nil {
			return nil, err
		}
		members[i] = slices.Concat(name, []byte(":"), value)
	}
	return slices.Concat([]byte("{"), bytes.Join(members, []byte(",")), []byte("}")), nil
}

// UnmarshalJSON reads an object and keeps its order.
func (in *Inputs) UnmarshalJSON(data []byte) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	if opening, err := decoder.Token(); err != nil || opening != json.Delim('{') {
		return fmt.Errorf("inputs must be an object, not %.40s", data)
	}
	*in = Inputs{}
	for decoder.More() {
		name, err := decoder.Token()
		if err != nil {
			return err
		}
		input := Input{Name: fmt.Sprint(name)}
		if err := decoder.Decode(&input.Value); err != nil {
			return fmt.Errorf("input %q: %w", input.Name, err)
		}
		*in = append(*in, input)
	}
	return nil
}
