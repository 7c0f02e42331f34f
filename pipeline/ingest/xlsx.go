package ingest

import (
	"bytes"
	"context"
	"slices"
	"strings"

	"github.com/xuri/excelize/v2"
)

// readWorkbook returns a table for each sheet that is not hidden.
func readWorkbook(ctx context.Context, o *opened) (tables []*table, err error) {
	// excelize takes a sheet that breaks off for one that ends, and has no limit on depth.
	for _, part := range o.archive.File {
		if strings.HasSuffix(part.Name, ".xml") || strings.HasSuffix(part.Name, ".rels") {
			if err := o.walkPart(ctx, part, func(*xmlReader, element) {}); err != nil {
				return nil, err
			}
		}
	}
	defer func() {
		if recover() != nil { // excelize trusts the indexes in a workbook
			tables, err = nil, o.damaged()
		}
	}()
	book, err := excelize.OpenReader(bytes.NewReader(o.Bytes), excelize.Options{UnzipSizeLimit: MaxUnpackedSize, UnzipXMLSizeLimit: MaxUnpackedSize})
	if err != nil {
		return nil, o.damaged()
	}
	defer book.Close()
	room := MaxFileSize
	for _, sheet := range book.GetSheetList() {
		if visible, _ := book.GetSheetVisible(sheet); !visible {
			continue
		}
		t := &table{file: o.File, unit: "row", sheet: sheet}
		if err := readSheet(ctx, book, t, &room); err != nil {
			return nil, err
		}
		if len(t.rows) > 0 {
			tables = append(tables, t)
		}
	}
	if len(tables) == 1 {
		tables[0].sheet = ""
	}
	return tables, nil
}

// readSheet takes what it reads from room: many cells may share one long string.
func readSheet(ctx context.Context, book *excelize.File, t *table, room *int) error {
	rows, err := book.Rows(t.sheet)
	if err != nil {
		return t.file.damaged()
	}
	defer rows.Close()
	for number := 1; rows.Next() && ctx.Err() == nil; number++ {
		cells, err := rows.Columns()
		if err != nil || number > excelize.TotalRows {
			return t.file.damaged()
		}
		for _, cell := range cells {
			*room -= len(cell) + 1
		}
		if *room < 0 {
			return t.file.tooMuchText()
		}
		t.add(number, slices.Clone(cells[:min(len(cells), mostColumns)]))
	}
	if rows.Error() != nil {
		return t.file.damaged()
	}
	return ctx.Err()
}
