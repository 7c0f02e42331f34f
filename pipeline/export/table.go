package export

import (
	"iter"
	"strconv"
)

// table is what CSV and XLSX share. A nil row is to be left out.
type table struct {
	name    string
	columns []column
	rows    iter.Seq2[[]string, error]
}

type column struct {
	heading string
	// width is in Latin characters.
	width   float64
	numeric bool
}

func sentenceTable(rows iter.Seq2[Row, error]) table {
	return table{
		name: "Sentences",
		columns: []column{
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
		columns: []column{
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
