package data

import (
	"database/sql"
	"slices"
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

const (
	ofChapter  = "translation_id IN (SELECT id FROM translations WHERE chapter_id = @chapter)"
	ofDocument = "translation_id = (SELECT id FROM translations WHERE document_id = @document)"
)

// shift returns the statements that move the spans which start from @end on by @by.
// The start is part of a key, and twin says when the row o has the rest of that key.
// SQLite checks keys row by row, against rows that have yet to move, so the few that
// would land on another wait below zero and go last.
func shift(table, rows, start, end, twin string) []string {
	update := "UPDATE " + table + " AS r SET "
	moving := " WHERE " + rows + " AND " + start + " >= @end"
	return []string{
		update + start + " = -1 - " + start + moving + " AND EXISTS (SELECT 1 FROM " + table + " o WHERE " + twin + " AND o." + start + " = r." + start + " + @by)",
		update + start + " = " + start + " + @by, " + end + " = " + end + " + @by" + moving,
		update + start + " = -1 - " + start + " + @by, " + end + " = " + end + " + @by WHERE " + rows + " AND " + start + " < 0",
	}
}

func shiftSource() []string {
	return slices.Concat(
		[]string{"UPDATE links SET source_end = source_end + @by WHERE " + ofChapter + " AND source_start < @end AND source_end >= @end"},
		shift("links", ofChapter, "source_start", "source_end", "o.translation_id = r.translation_id AND o.target_start = r.target_start"),
		shift("rejections", "chapter_id = @chapter", "start", `"end"`, "o.chapter_id = r.chapter_id"),
		shift("mentions", "chapter_id = @chapter", "start", `"end"`, "o.chapter_id = r.chapter_id"))
}

func shiftTranslation() []string {
	return append(
		[]string{
			"UPDATE links SET target_end = target_end + @by WHERE " + ofDocument + " AND target_start < @end AND target_end >= @end",
			`UPDATE pairings SET start = start + @by, "end" = "end" + @by WHERE chapter_id = @chapter AND ` + ofDocument + " AND start >= @end",
		},
		shift("links", ofDocument, "target_start", "target_end", "o.translation_id = r.translation_id AND o.source_start = r.source_start")...)
}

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
	statements := shiftTranslation()
	if c.DocumentID == chapter.DocumentID {
		statements = shiftSource()
	}
	for _, statement := range statements {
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
