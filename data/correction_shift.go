package data

import (
	"database/sql"
	"strings"
)

// TranslationDocuments returns the document of each of a chapter's translations, by
// the translation's ID. Those in the bin are included.
func (tx *Tx) TranslationDocuments(chapterID int64) (map[int64]int64, error) {
	translations, err := all[Translation](tx.orm.Select("id", "document_id").Where("chapter_id = ?", chapterID))
	documents := map[int64]int64{}
	for _, t := range translations {
		documents[t.ID] = t.DocumentID
	}
	return documents, err
}

// Where a key moves, SQLite checks it row by row, against rows that have yet to move.
// So the rows that would land on another wait below zero, at -1 - start, and go last.
const (
	ofChapter   = "translation_id IN (SELECT id FROM translations WHERE chapter_id = @chapter)"
	shiftSource = `
		UPDATE links SET source_end = source_end + @by WHERE ` + ofChapter + ` AND source_start < @end AND source_end >= @end;
		UPDATE links SET source_start = -1 - source_start WHERE ` + ofChapter + ` AND source_start >= @end;
		UPDATE links SET source_start = -1 - source_start + @by, source_end = source_end + @by WHERE ` + ofChapter + ` AND source_start < 0;
		UPDATE rejections SET start = -1 - start WHERE chapter_id = @chapter AND start >= @end;
		UPDATE rejections SET start = -1 - start + @by, "end" = "end" + @by WHERE chapter_id = @chapter AND start < 0;
		UPDATE mentions SET start = -1 - start WHERE chapter_id = @chapter AND start >= @end;
		UPDATE mentions SET start = -1 - start + @by, "end" = "end" + @by WHERE chapter_id = @chapter AND start < 0`
	ofDocument  = "translation_id = (SELECT id FROM translations WHERE document_id = @document)"
	shiftTarget = `
		UPDATE links SET target_end = target_end + @by WHERE ` + ofDocument + ` AND target_start < @end AND target_end >= @end;
		UPDATE links SET target_start = -1 - target_start WHERE ` + ofDocument + ` AND target_start >= @end;
		UPDATE links SET target_start = -1 - target_start + @by, target_end = target_end + @by WHERE ` + ofDocument + ` AND target_start < 0;
		UPDATE pairings SET start = start + @by, "end" = "end" + @by WHERE chapter_id = @chapter AND ` + ofDocument + ` AND start >= @end`
)

// AddCorrection records a correction, and moves all that lies after it. The caller
// revises the document, and sees to the terms that the correction touches.
func (tx *Tx) AddCorrection(chapter Chapter, c Correction) error {
	revision, err := tx.Revision(chapter.ID)
	if err != nil {
		return err
	}
	err = tx.orm.Exec("INSERT INTO corrections (chapter_id, revision, document_id, start, removed, inserted) VALUES (?, ?, ?, ?, ?, ?)",
		chapter.ID, revision+1, c.DocumentID, c.Start, c.Removed, c.Inserted).Error
	if err != nil || c.Removed == c.Inserted {
		return err
	}
	statements := shiftTarget
	if c.DocumentID == chapter.DocumentID {
		statements = shiftSource
	}
	for statement := range strings.SplitSeq(statements, ";") {
		err := tx.orm.Exec(statement, sql.Named("chapter", chapter.ID), sql.Named("document", c.DocumentID),
			sql.Named("end", c.Before().End), sql.Named("by", c.Inserted-c.Removed)).Error
		if err != nil {
			return err
		}
	}
	return nil
}

// LinksEndInside reports whether any link of a chapter, even in the bin, ends inside
// the span that a correction would replace.
func (tx *Tx) LinksEndInside(chapter Chapter, c Correction) (found bool, err error) {
	condition := ofDocument + " AND target_start > @start AND target_start < @end"
	if c.DocumentID == chapter.DocumentID {
		condition = ofChapter + " AND source_start > @start AND source_start < @end"
	}
	err = tx.orm.Raw("SELECT EXISTS (SELECT 1 FROM links WHERE "+condition+")", sql.Named("chapter", chapter.ID),
		sql.Named("document", c.DocumentID), sql.Named("start", c.Start), sql.Named("end", c.Before().End)).Row().Scan(&found)
	return found, err
}

// RenderedBetween returns the starts of the mentions whose renderings in a translation
// overlap the bytes from start to end.
func (tx *Tx) RenderedBetween(chapterID, translationID int64, start, end int) (starts []int, err error) {
	err = tx.orm.Raw(`SELECT mention_start FROM pairings WHERE chapter_id = ? AND translation_id = ? AND "end" > ? AND start < ? ORDER BY 1`,
		chapterID, translationID, start, end).Scan(&starts).Error
	return starts, err
}
