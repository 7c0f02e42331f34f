package ingest

import (
	"context"
	"encoding/csv"
	"errors"
	"io"
	"strings"

	"zhengming/pipeline/export"
)

// readDelimited reads CSV, TSV and their kin. A row's number is the line on which it starts.
func readDelimited(ctx context.Context, str string, t *table) error {
	t.unit, t.delimiter = "row", delimiterOf(str)
	err := readQuoted(ctx, str, t)
	if t.delimiter == '\t' && (err != nil || t.swallowed()) {
		// Only spreadsheets quote in TSV. Elsewhere a quotation mark is part of the text.
		t.rows = nil
		number := 0
		for line := range strings.Lines(str) {
			number++
			t.add(number, unguarded(strings.SplitN(line, "\t", mostColumns)))
		}
		return ctx.Err()
	}
	return err
}

func readQuoted(ctx context.Context, str string, t *table) error {
	r := csvReader(str, t.delimiter)
	for ctx.Err() == nil {
		from := r.InputOffset()
		cells, err := r.Read()
		if errors.Is(err, io.EOF) {
			return nil
		}
		var number int
		if parse, ok := errors.AsType[*csv.ParseError](err); ok {
			if t.delimiter == '\t' || !errors.Is(parse.Err, csv.ErrBareQuote) {
				return t.badRow(parse.StartLine, "has a quotation mark that does not close its cell. Put the whole cell in quotation marks, and double those inside it.")
			}
			// A quotation mark inside an unquoted cell can mean only itself.
			lazy := csvReader(str[from:r.InputOffset()], t.delimiter)
			lazy.LazyQuotes = true
			cells, err = lazy.Read()
			number = parse.StartLine
		} else {
			number, _ = r.FieldPos(0)
		}
		if err != nil {
			return err
		}
		t.add(number, unguarded(cells[:min(len(cells), mostColumns)]))
	}
	return ctx.Err()
}

func csvReader(str string, delimiter rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(str))
	r.Comma, r.FieldsPerRecord, r.TrimLeadingSpace = delimiter, -1, delimiter != '\t'
	return r
}

func unguarded(cells []string) []string {
	for i, cell := range cells {
		cells[i] = export.Unguard(cell)
	}
	return cells
}

// swallowed is true where a quotation mark has taken in the cells after it.
func (t *table) swallowed() bool {
	usual := usualWidth(t.rows)
	for _, r := range t.rows {
		for _, cell := range r.cells {
			if strings.Contains(cell, "\t") && (strings.Contains(cell, "\n") || len(r.cells) < usual) {
				return true
			}
		}
	}
	return false
}

// delimiterOf picks the sign that most often parts a Chinese cell from another.
// Commas and semicolons inside English do not, so they cannot mislead it.
func delimiterOf(str string) rune {
	str = str[:min(len(str), 64<<10)]
	best, most := '\t', 0
	for _, delimiter := range "\t,;|=" {
		r := csvReader(str, delimiter)
		r.LazyQuotes = true
		n := 0
		for cells, err := r.Read(); err == nil; cells, err = r.Read() {
			for _, cell := range cells {
				if c := count(cell); len(cells) > 1 && (c.han > 0 && c.latin == 0 || roleOf(cell) != unknown) {
					n++
					break
				}
			}
		}
		if n > most {
			best, most = delimiter, n
		}
	}
	return best
}
