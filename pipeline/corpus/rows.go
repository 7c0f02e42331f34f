package corpus

import (
	"encoding/json"

	"zhengming/pipeline/text"
)

// Pair is a row of train/english or, with Terms and Spans, of train/terms.
type Pair struct {
	Chapter    int     `json:"chapter"`
	Paragraph  int     `json:"para"`
	Chinese    string  `json:"zh"`
	English    string  `json:"en"`
	Translator string  `json:"tr"`
	Terms      []Term  `json:"terms"`
	Spans      []Label `json:"spans"`
}

// ModernPair is a row of train/modern.
type ModernPair struct {
	Chapter   string `json:"chapter"`
	Classical string `json:"zh"`
	Modern    string `json:"modern"`
}

// Labelled is a row of train/names, or of the gold of a tagging case.
type Labelled struct {
	Chapter string  `json:"chapter"`
	Text    string  `json:"text"`
	Spans   []Label `json:"spans"`
}

// Gold is a row of the gold of an alignment or glossary case.
type Gold struct {
	Source string `json:"source"`
	Target string `json:"target"`
	Terms  []Term `json:"terms"`
}

// Term is a term with its rendering in one row, written [term, type, rendering].
type Term struct {
	Term      string
	Type      text.TermType
	Rendering string
}

// UnmarshalJSON reads the array form.
func (t *Term) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&t.Term, &t.Type, &t.Rendering})
}

// Label is a labelled range in code points, not bytes, written [start, end, type].
type Label struct {
	Start, End int
	Type       string
}

// UnmarshalJSON reads the array form.
func (l *Label) UnmarshalJSON(data []byte) error {
	return json.Unmarshal(data, &[]any{&l.Start, &l.End, &l.Type})
}

// MarshalJSON writes the array form.
func (l Label) MarshalJSON() ([]byte, error) {
	return json.Marshal([]any{l.Start, l.End, l.Type})
}
