package ingest

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// table is what every format of pairs and glossaries is first read as.
type table struct {
	file File
	// sheet is set where a workbook has several.
	sheet string
	// unit is what the format calls the place of a row: "row" or "line".
	unit string
	// headings is set by the formats that name their fields; the others have theirs among the rows.
	headings []string
	rows     []row
	// delimiter is set for CSV, where a stray one makes a cell too many.
	delimiter rune
	// lack says why there is no pair, for a format that knows.
	lack string
}

// row has at least one cell that is not empty.
type row struct {
	number int
	cells  []string
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

func (r row) filled() (n int) {
	for _, cell := range r.cells {
		if cell != "" {
			n++
		}
	}
	return n
}

// add trims the cells, and drops the row if all are empty.
func (t *table) add(number int, cells []string) {
	for i, cell := range cells {
		cells[i] = strings.TrimFunc(cell, blank)
	}
	if r := (row{number, cells}); r.filled() > 0 {
		t.rows = append(t.rows, r)
	}
}

func blank(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' || r == '\u200B' }

// mostColumns bounds the width of a table. What lies beyond it is not read.
const mostColumns = 128

// set puts a value under a heading, which it adds if it is new.
func (t *table) set(cells []string, heading, value string) []string {
	i := slices.Index(t.headings, heading)
	if i < 0 {
		if i = len(t.headings); i == mostColumns {
			return cells
		}
		t.headings = append(t.headings, heading)
	}
	cells = append(cells, make([]string, max(0, i+1-len(cells)))...)
	cells[i] = value
	return cells
}

// badRow refuses the whole file for one row.
func (t *table) badRow(number int, format string, args ...any) error {
	place := fmt.Sprintf("%s %d", t.unit, number)
	if t.sheet != "" {
		place += fmt.Sprintf(" of sheet “%s”", t.sheet)
	}
	return t.file.invalid("was not read, because %s %s", place, fmt.Sprintf(format, args...))
}

func readTables(ctx context.Context, file File, encoding string) ([]*table, error) {
	o, err := open(file, encoding)
	if err != nil {
		return nil, err
	}
	if err := o.checkDecoding(count(o.text)); err != nil {
		return nil, err
	}
	t := &table{file: file, unit: "line"}
	switch o.format {
	case Excel:
		return readWorkbook(ctx, o)
	case TMX:
		err = readTMX(ctx, o, t)
	case TBX:
		err = readTBX(ctx, o, t)
	case JSONLines:
		err = readJSONLines(ctx, o.text, t)
	case PlainText:
		err = readDelimited(ctx, o.text, t)
	default:
		err = file.invalid("is in %s format, which is not read as a table. Use CSV, TSV, XLSX, TMX, TBX or JSON Lines.", o.format)
	}
	return []*table{t}, err
}

// excerpt shortens a value for a message.
func excerpt(str string) string {
	runes := []rune(strings.Join(strings.Fields(str), " "))
	if len(runes) > 30 {
		runes = append(runes[:30], '…')
	}
	return "“" + string(runes) + "”"
}
