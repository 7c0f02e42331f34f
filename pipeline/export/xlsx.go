package export

import (
	"strconv"
	"unicode/utf16"

	"github.com/xuri/excelize/v2"

	"zhengming/problem"
)

// writeXLSX writes text as inline strings, which no spreadsheet runs as a formula.
func writeXLSX(w *writer, t table) error {
	book := excelize.NewFile()
	defer book.Close()
	sheet, wrapped, err := startSheet(book, t)
	if err != nil {
		return err
	}
	values := make([]any, len(t.columns))
	for cells, err := range t.rows {
		if err != nil {
			return err
		}
		if cells == nil {
			continue
		}
		if w.Written++; w.Written >= excelize.TotalRows {
			return problem.New(problem.TooLarge, "The export has more rows than the %d that Excel allows. Export less at a time, or as CSV.", excelize.TotalRows)
		}
		for i, cell := range cells {
			if len(cell) > excelize.TotalCellChars && len(utf16.Encode([]rune(cell))) > excelize.TotalCellChars {
				return problem.New(problem.TooLarge, "Row %d has a cell longer than the %d characters that Excel allows. Export it as CSV or TMX.", w.Written, excelize.TotalCellChars)
			}
			values[i] = nil
			if number, err := strconv.ParseFloat(cell, 64); t.columns[i].Numeric && err == nil {
				values[i] = number
			} else if cell != "" {
				values[i] = w.clean(cell)
			}
		}
		if err := sheet.SetRow("A"+strconv.Itoa(w.Written+1), values, excelize.RowOpts{StyleID: wrapped}); err != nil {
			return err
		}
	}
	if err := sheet.Flush(); err != nil {
		return err
	}
	return book.Write(w.buffer)
}

// startSheet writes the headings, which stay in view, and returns the style of the rows below.
func startSheet(book *excelize.File, t table) (sheet *excelize.StreamWriter, rowStyle int, err error) {
	if err := book.SetSheetName(book.GetSheetName(0), t.name); err != nil {
		return nil, 0, err
	}
	bold, err := book.NewStyle(&excelize.Style{Font: &excelize.Font{Bold: true}})
	if err != nil {
		return nil, 0, err
	}
	if rowStyle, err = book.NewStyle(&excelize.Style{Alignment: &excelize.Alignment{WrapText: true, Vertical: "top"}}); err != nil {
		return nil, 0, err
	}
	if sheet, err = book.NewStreamWriter(t.name); err != nil {
		return nil, 0, err
	}
	headings := make([]any, len(t.columns))
	for i, c := range t.columns {
		headings[i] = c.Heading
		if err := sheet.SetColWidth(i+1, i+1, c.Width); err != nil {
			return nil, 0, err
		}
	}
	if err := sheet.SetPanes(&excelize.Panes{Freeze: true, YSplit: 1, TopLeftCell: "A2", ActivePane: "bottomLeft"}); err != nil {
		return nil, 0, err
	}
	return sheet, rowStyle, sheet.SetRow("A1", headings, excelize.RowOpts{StyleID: bold})
}
