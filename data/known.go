package data

import "zhengming/pipeline/text"

// KnownTerms returns what users have said about terms, as evidence for a run on the
// chapter. A term of one character, or from another work, is only a hint.
func (tx *Tx) KnownTerms(chapter Chapter) ([]text.KnownTerm, error) {
	return all[text.KnownTerm](tx.orm.Raw(`
		SELECT m.written AS term, m.type, min(length(m.written) = 1 OR c.work_id != ?) AS hint
		FROM mentions m JOIN live_chapters c ON c.id = m.chapter_id
		WHERE m.confirmed GROUP BY m.written, m.type`, chapter.WorkID))
}
