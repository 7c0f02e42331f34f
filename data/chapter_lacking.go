package data

import "database/sql"

// ChaptersLacking returns the other chapters of a chapter's work whose text has a term
// more often than it is a mention there.
func (tx *Tx) ChaptersLacking(chapter Chapter, term string) (ids []int64, err error) {
	err = tx.orm.Raw(`SELECT c.id FROM live_chapters c JOIN texts t ON t.document_id = c.document_id
		WHERE c.work_id = @work AND c.id != @chapter AND instr(t.text, @term)
		AND (length(t.text) - length(replace(t.text, @term, ''))) / length(@term) >
			(SELECT count(*) FROM mentions WHERE chapter_id = c.id AND instr(written, @term))`,
		sql.Named("work", chapter.WorkID), sql.Named("chapter", chapter.ID), sql.Named("term", term)).Scan(&ids).Error
	return ids, err
}
