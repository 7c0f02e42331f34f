package data

import (
	"slices"
	"sort"

	"gorm.io/gorm"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// ReplaceMentions removes the mentions that start in a span of a chapter, with their
// pairings, and stores mentions in their place. It is the only writer of either.
// Store the links first: they tell a term left out from a passage left out.
func (tx *Tx) ReplaceMentions(chapter Chapter, in text.Span, mentions []Mention) error {
	whole := in == Everywhere()
	old, err := tx.removeMentions(chapter, in, whole)
	if err != nil {
		return err
	}
	stored, err := tx.resolveMentions(chapter, mentions, old)
	if err != nil {
		return err
	}
	if err := tx.insertMentions(chapter.ID, stored); err != nil {
		return err
	}
	if whole {
		return tx.storeTallies(chapter.ID, tallyChange(nil, stored))
	}
	return tx.changeTallies(chapter.ID, tallyChange(old, stored))
}

// removeMentions returns what it removes or, of a whole chapter, only the mentions with assignments.
func (tx *Tx) removeMentions(chapter Chapter, in text.Span, whole bool) (old []storedMention, err error) {
	query := tx.mentionsIn(chapter.ID, in)
	if whole {
		query = query.Where("m.assignment_id != 0").Session(&gorm.Session{})
	}
	if old, err = tx.readMentions(query); err != nil {
		return nil, err
	}
	if whole {
		err = tx.noteSteered(chapter)
	} else {
		err = tx.noteOverruled(chapter.ID, old)
	}
	if err != nil {
		return nil, err
	}
	return old, tx.orm.Exec("DELETE FROM mentions WHERE chapter_id = ? AND start >= ? AND start < ?", chapter.ID, in.Start, in.End).Error
}

// scriptSample is how many bytes of a text settle its script.
const scriptSample = 12_000

// resolveMentions gives mentions their IDs in the vocabulary.
func (tx *Tx) resolveMentions(chapter Chapter, mentions []Mention, old []storedMention) ([]storedMention, error) {
	if len(mentions) == 0 {
		return nil, nil
	}
	source, err := tx.Document(chapter.DocumentID)
	if err != nil {
		return nil, err
	}
	written := make([]string, len(mentions))
	for i, m := range mentions {
		written[i] = m.Term
	}
	vocabulary := tx.Vocabulary()
	if err := vocabulary.Expect(written...); err != nil {
		return nil, err
	}
	traditional, stored := hanzi.Traditional(source.Text[:min(len(source.Text), scriptSample)]), make([]storedMention, len(mentions))
	for i, m := range mentions {
		id, err := vocabulary.Form(hanzi.Written{Term: m.Term, Traditional: traditional}, m.Type)
		if err != nil {
			return nil, err
		}
		m.TermID, m.AssignmentID = id.Term, assignmentOf(m, old)
		stored[i] = storedMention{Mention: m, formID: id.Form}
		for _, p := range m.Pairings {
			spelling, err := vocabulary.Spelling(id.Term, m.Term, p.Rendering)
			if err != nil {
				return nil, err
			}
			stored[i].rows = append(stored[i].rows, placedPairing{Pairing: p, mentionStart: m.Start, spellingID: spelling.Spelling})
		}
	}
	return stored, tx.markSkipped(stored)
}

// assignmentOf keeps a mention's assignment, even if the writer's copy of it is older than that.
func assignmentOf(m Mention, old []storedMention) int64 {
	i, found := slices.BinarySearchFunc(old, m.Start, func(o storedMention, start int) int { return o.Start - start })
	if found && m.AssignmentID == 0 && old[i].Term == m.Term {
		return old[i].AssignmentID
	}
	return m.AssignmentID
}

// markSkipped marks the pairings that have no rendering because their translation lacks the passage.
func (tx *Tx) markSkipped(mentions []storedMention) (err error) {
	around := mentions[0].Span
	for _, m := range mentions {
		around = text.Span{Start: min(around.Start, m.Start), End: max(around.End, m.End)}
	}
	passages := map[int64][]text.Span{}
	for _, m := range mentions {
		for i, p := range m.rows {
			if p.Rendering != "" {
				continue
			}
			gaps, read := passages[p.TranslationID]
			if !read {
				if gaps, err = tx.untranslatedPassages(p.TranslationID, around); err != nil {
					return err
				}
				passages[p.TranslationID] = gaps
			}
			next := sort.Search(len(gaps), func(i int) bool { return gaps[i].End > m.Start })
			m.rows[i].skipped = next < len(gaps) && gaps[next].Start <= m.Start
		}
	}
	return nil
}

// untranslatedPassages returns, in order, the source spans around in that a translation lacks.
func (tx *Tx) untranslatedPassages(translationID int64, in text.Span) ([]text.Span, error) {
	return scan(tx.orm.Raw(`SELECT source_start, source_end FROM links WHERE translation_id = ?1 AND target_start = target_end
		AND source_start BETWEEN (SELECT coalesce(max(source_start), 0) FROM links WHERE translation_id = ?1 AND source_start <= ?2) AND ?3
		ORDER BY source_start, target_start`, translationID, in.Start, in.End), func(s *text.Span) []any { return []any{&s.Start, &s.End} })
}

func (tx *Tx) insertMentions(chapterID int64, mentions []storedMention) error {
	var pairings []placedPairing
	err := execEach(tx, `INSERT INTO mentions (chapter_id, start, "end", term_id, form_id, assignment_id, written, type, score, confirmed, decided)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, mentions, func(m storedMention) []any {
		pairings = append(pairings, m.rows...)
		return []any{chapterID, m.Start, m.End, m.TermID, m.formID, m.AssignmentID, m.Term, string(m.Type), m.Score, m.Confirmed, m.Decided()}
	})
	if err != nil {
		return err
	}
	return execEach(tx, `INSERT INTO pairings (chapter_id, mention_start, translation_id, start, "end", rendering, spelling_id, kind, score, confirmed, skipped)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, pairings, func(p placedPairing) []any {
		return []any{chapterID, p.mentionStart, p.TranslationID, p.Start, p.End, p.Rendering, p.spellingID, string(p.Kind), p.Score, p.Confirmed, p.skipped}
	})
}
