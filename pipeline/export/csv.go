package export

import (
	"encoding/csv"
	"strings"
	"unicode/utf8"
)

func writeCSV(w *writer, t table) error {
	w.put("\uFEFF") // without the mark, Excel reads the system's own encoding
	out := csv.NewWriter(w.buffer)
	out.UseCRLF = true
	headings := make([]string, len(t.columns))
	for i, c := range t.columns {
		headings[i] = c.Heading
	}
	if err := out.Write(headings); err != nil {
		return err
	}
	for cells, err := range t.rows {
		if err != nil {
			return err
		}
		if cells == nil {
			continue
		}
		for i, cell := range cells {
			cells[i] = guard(w.clean(cell))
		}
		if err := out.Write(cells); err != nil {
			return err
		}
		w.Written++
	}
	out.Flush()
	return out.Error()
}

// guard puts an apostrophe before a cell that a spreadsheet would run as a formula.
func guard(cell string) string {
	if formulaLike(cell) {
		return "'" + cell
	}
	return cell
}

// Unguard gives back the text of a CSV cell that was kept from running as a formula.
func Unguard(cell string) string {
	if formulaLike(cell) {
		return strings.TrimPrefix(cell, "'")
	}
	return cell
}

// formulaLike looks past apostrophes, so that Unguard undoes guard for every cell.
func formulaLike(cell string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(cell, "' "))
	return strings.ContainsRune("=+-@\t\r\n＝＋－＠", first)
}
