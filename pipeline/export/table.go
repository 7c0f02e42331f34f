package export

import (
	"io"
	"iter"
	"slices"
	"strconv"
)

// table is what CSV and XLSX share. A nil row is to be left out.
type table struct {
	name    string
	columns []Column
	rows    iter.Seq2[[]string, error]
}

// Column is a column of a table.
type Column struct {
	Heading string
	// Width is in Latin characters.
	Width   float64
	Numeric bool
}

// TableFormats lists what Table writes.
func TableFormats() []Format { return []Format{CSV, XLSX, JSONLines} }

// Table writes any other list, a cell for each column, in one of TableFormats. The name is the sheet's.
func Table(w io.Writer, format Format, name string, columns []Column, rows iter.Seq2[[]string, error]) (Report, error) {
	out, t := newWriter(w, Options{}), table{name, columns, convert(rows, slices.Clone)}
	switch format {
	case CSV:
		return out.finish(writeCSV(out, t))
	case XLSX:
		return out.finish(writeXLSX(out, t))
	case JSONLines:
		return out.finish(writeJSONLines(out, convert(rows, func(cells []string) tableLine { return tableLine{columns, cells} })))
	}
	_, err := ParseFormat(string(format), TableFormats())
	return Report{}, err
}

func sentenceTable(rows iter.Seq2[Row, error]) table {
	return table{
		name: "Sentences",
		columns: []Column{
			{"source", 50, false}, {"target", 80, false}, {"score", 8, true}, {"state", 11, false}, {"lang", 6, false},
			{"work", 14, false}, {"chapter", 14, false}, {"paragraph", 10, true}, {"translator", 14, false}, {"citation", 36, false},
		},
		rows: convert(rows, func(r Row) []string {
			if r.Source.Text == "" && r.Target.Text == "" {
				return nil
			}
			return []string{r.Source.Text, r.Target.Text, score(r.Score), r.state(), string(r.Lang),
				r.Work, r.Chapter, strconv.Itoa(r.Paragraph), r.Translator, r.Citation}
		}),
	}
}

func glossaryTable(entries iter.Seq2[Entry, error]) table {
	return table{
		name: "Glossary",
		columns: []Column{
			{"term", 14, false}, {"reading", 18, false}, {"type", 8, false}, {"rendering", 30, false}, {"translator", 14, false},
			{"count", 7, true}, {"score", 8, true}, {"state", 11, false},
			{"example", 50, false}, {"example translation", 80, false}, {"citation", 36, false}, {"note", 36, false},
		},
		rows: convert(entries, func(e Entry) []string {
			return []string{e.Term, e.Reading, string(e.Type), e.Rendering, e.Translator,
				strconv.Itoa(e.Count), score(e.Score), e.State, e.Example, e.ExampleTranslation, e.Citation, e.Note}
		}),
	}
}

func score(p float64) string { return strconv.FormatFloat(p, 'f', 3, 64) }
