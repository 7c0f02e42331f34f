package data

import "zhengming/pipeline/text"

// Rejections returns, in order, the spans that a user has said are not terms and
// that start in a span of a chapter.
func (tx *Tx) Rejections(chapterID int64, in text.Span) ([]text.Span, error) {
	return all[text.Span](tx.orm.Table("rejections").
		Where("chapter_id = ? AND start >= ? AND start < ?", chapterID, in.Start, in.End).Order(`start, "end"`))
}

// SetRejected records that a user has said that a span is not a term, or takes that back.
func (tx *Tx) SetRejected(chapterID int64, span text.Span, rejected bool) error {
	statement := `DELETE FROM rejections WHERE chapter_id = ? AND start = ? AND "end" = ?`
	if rejected {
		statement = `INSERT OR IGNORE INTO rejections (chapter_id, start, "end") VALUES (?, ?, ?)`
	}
	return tx.orm.Exec(statement, chapterID, span.Start, span.End).Error
}
