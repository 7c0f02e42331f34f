package export

import (
	"bytes"
	"encoding/json"
	"fmt"
	"iter"
	"math"
	"strconv"

	"zhengming/pipeline/text"
)

type sentenceLine struct {
	Source     string    `json:"source"`
	Target     string    `json:"target"`
	Score      float64   `json:"score"`
	Lang       text.Lang `json:"lang,omitempty"`
	State      string    `json:"state,omitempty"`
	Work       string    `json:"work,omitempty"`
	Chapter    string    `json:"chapter,omitempty"`
	Paragraph  int       `json:"paragraph,omitempty"`
	Translator string    `json:"translator,omitempty"`
	Citation   string    `json:"citation,omitempty"`
}

func (o Options) sentenceLine(r Row) sentenceLine {
	if o.Brief {
		return sentenceLine{Source: r.Source.Stored, Target: r.Target.Stored, Score: rounded(r.Score)}
	}
	return sentenceLine{r.Source.Text, r.Target.Text, rounded(r.Score), r.Lang, r.state(), r.Work, r.Chapter, r.Paragraph, r.Translator, r.Citation}
}

func (r Row) state() string {
	if r.Confirmed {
		return Confirmed
	}
	return Unchecked
}

type entryLine struct {
	Term               string        `json:"term"`
	Type               text.TermType `json:"type"`
	Rendering          string        `json:"rendering"`
	Count              int           `json:"count"`
	Score              float64       `json:"score"`
	Reading            string        `json:"reading,omitempty"`
	Translator         string        `json:"translator,omitempty"`
	State              string        `json:"state,omitempty"`
	Example            string        `json:"example,omitempty"`
	ExampleTranslation string        `json:"example_translation,omitempty"`
	Citation           string        `json:"citation,omitempty"`
	Note               string        `json:"note,omitempty"`
}

func (o Options) entryLine(e Entry) entryLine {
	if o.Brief {
		return entryLine{Term: e.Term, Type: e.Type, Rendering: e.Rendering, Count: e.Count, Score: rounded(e.Score)}
	}
	return entryLine{e.Term, e.Type, e.Rendering, e.Count, rounded(e.Score), e.Reading, e.Translator, e.State, e.Example, e.ExampleTranslation, e.Citation, e.Note}
}

// tableLine is a row of a table as an object, with its keys in the order of the columns.
type tableLine struct {
	columns []Column
	cells   []string
}

func (l tableLine) MarshalJSON() ([]byte, error) {
	out := []byte("{")
	for i, cell := range l.cells {
		key, _ := json.Marshal(l.columns[i].Heading) // strings always marshal
		value, _ := json.Marshal(cell)
		if _, err := strconv.ParseFloat(cell, 64); err == nil && l.columns[i].Numeric && json.Valid([]byte(cell)) {
			value = []byte(cell)
		}
		out = fmt.Appendf(out, "%s:%s,", key, value)
	}
	return append(bytes.TrimSuffix(out, []byte(",")), '}'), nil
}

// rounded keeps enough of a probability to rank by.
func rounded(score float64) float64 { return math.Round(score*1e6) / 1e6 }

func writeJSONLines[T sentenceLine | entryLine | tableLine](w *writer, lines iter.Seq2[T, error]) error {
	encoder := json.NewEncoder(w.buffer)
	encoder.SetEscapeHTML(false)
	for line, err := range lines {
		if err != nil {
			return err
		}
		if err := encoder.Encode(line); err != nil {
			return err
		}
		w.Written++
	}
	return nil
}
