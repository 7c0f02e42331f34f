package data

import (
	"slices"
	"sort"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// ReplaceMentions removes the mentions that start in a span of a chapter, with their
// pairings, and stores mentions in their place. It is the only writer of either.
// Store the links first: they tell a term left out from a passage left out.
func (tx *Tx) ReplaceMentions(chapter Chapter, in text.Span, mentions []Mention) error {
	old, err := tx.readMentions(tx.mentionsIn(chapter.ID, in))
	if err != nil {
		return err
	}
	if in == Everywhere() {
		err = tx.noteSteered(chapter)
	} else {
		err = tx.noteOverruled(chapter.ID, old)
	}
	if err != nil {
		return err
	}
	touched := in
	for _, m := range mentions {
		touched = text.Span{Start: min(touched.Start, m.Start), End: max(touched.End, m.Start+1)}
	}
	return tx.tallying(chapter.ID, touched, func() error {
		err := tx.orm.Exec("DELETE FROM mentions WHERE chapter_id = ? AND start >= ? AND start < ?", chapter.ID, in.Start, in.End).Error
		if err != nil || len(mentions) == 0 {
			return err
		}
		return tx.insertMentions(chapter, touched, old, mentions)
	})
}

// scriptSample is how many bytes of a text settle its script.
const scriptSample = 12_000

type mentionRow struct {
	*Mention
	FormID
	assignmentID int64
}

func (tx *Tx) insertMentions(chapter Chapter, in text.Span, old []storedMention, mentions []Mention) error {
	source, err := tx.Document(chapter.DocumentID)
	if err != nil {
		return err
	}
	traditional, vocabulary := hanzi.Traditional(source.Text[:min(len(source.Text), scriptSample)]), tx.Vocabulary()
	rows := make([]mentionRow, len(mentions))
	var pairings []placedPairing
	for i := range mentions {
		m := &mentions[i]
		id, err := vocabulary.Form(hanzi.Written{Term: m.Term, Traditional: traditional}, m.Type)
		if err != nil {
			return err
		}
		rows[i] = mentionRow{m, id, assignmentOf(*m, old)}
		for _, p := range m.Pairings {
			spelling, err := vocabulary.Spelling(id.Term, m.Term, p.Rendering)
			if err != nil {
				return err
			}
			pairings = append(pairings, placedPairing{Pairing: p, mentionStart: m.Start, spellingID: spelling.Spelling})
		}
	}
	err = execEach(tx, `INSERT INTO mentions (chapter_id, start, "end", term_id, form_id, assignment_id, written, type, score, confirmed, decided)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, rows, func(m mentionRow) []any {
		return []any{chapter.ID, m.Start, m.End, m.FormID.Term, m.Form, m.assignmentID, m.Mention.Term, string(m.Type), m.Score, m.Confirmed, m.Decided() || m.assignmentID != 0}
	})
	if err != nil {
		return err
	}
	return tx.insertPairings(chapter.ID, in, pairings)
}

// assignmentOf keeps a mention's assignment, even if the writer's copy of it is older than that.
func assignmentOf(m Mention, old []storedMention) int64 {
	i, found := slices.BinarySearchFunc(old, m.Start, func(o storedMention, start int) int { return o.Start - start })
	if found && m.AssignmentID == 0 && old[i].Term == m.Term {
		return old[i].AssignmentID
	}
	return m.AssignmentID
}

func (tx *Tx) insertPairings(chapterID int64, in text.Span, pairings []placedPairing) error {
	gaps := map[int64][]text.Span{}
	for _, p := range pairings {
		if _, read := gaps[p.TranslationID]; !read {
			var err error
			if gaps[p.TranslationID], err = tx.untranslatedPassages(p.TranslationID, in); err != nil {
				return err
			}
		}
	}
	return execEach(tx, `INSERT INTO pairings (chapter_id, mention_start, translation_id, start, "end", rendering, spelling_id, kind, score, confirmed, skipped)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)`, pairings, func(p placedPairing) []any {
		gaps := gaps[p.TranslationID]
		i := sort.Search(len(gaps), func(i int) bool { return gaps[i].End > p.mentionStart })
		skipped := p.Rendering == "" && i < len(gaps) && gaps[i].Start <= p.mentionStart
		return []any{chapterID, p.mentionStart, p.TranslationID, p.Start, p.End, p.Rendering, p.spellingID, string(p.Kind), p.Score, p.Confirmed, skipped}
	})
}

// untranslatedPassages returns, in order, the source spans around in that a translation lacks.
func (tx *Tx) untranslatedPassages(translationID int64, in text.Span) ([]text.Span, error) {
	return scan(tx.orm.Raw(`SELECT source_start, source_end FROM links WHERE translation_id = ?1 AND target_start = target_end
		AND source_start BETWEEN (SELECT coalesce(max(source_start), 0) FROM links WHERE translation_id = ?1 AND source_start <= ?2) AND ?3
		ORDER BY source_start, target_start`, translationID, in.Start, in.End), func(s *text.Span) []any { return []any{&s.Start, &s.End} })
}
