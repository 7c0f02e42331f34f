package data

import "zhengming/pipeline/text"

// Rejections returns, in order, the spans that a user has said are not terms and
// that start in a span of a chapter.
func (tx *Tx) Rejections(chapterID int64, in text.Span) ([]text.Span, error) {
	return all[text.Span](tx.orm.Table("rejections").
		Where("chapter_id = ? AND start >= ? AND start < ?", chapterID, in.Start, in.End).Order(`start, "end"`))
}
