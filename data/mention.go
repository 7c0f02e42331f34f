package data

import (
	"zhengming/pipeline/text"
)

// Mention is a stored mention, with what stands for it in each translation.
type Mention struct {
	text.Mention
	// TermID is filled in on reading.
	TermID int64
	// Confirmed mentions are the user's, and are kept by every later run.
	Confirmed bool
	Pairings  []Pairing
}

// Pairing is a stored pairing.
type Pairing struct {
	text.Pairing
	TranslationID int64
	// Confirmed pairings are the user's, and are kept by every later run.
	Confirmed bool
}

// Mentions returns, in order, the mentions that start in a span of a chapter. Their
// pairings include those with translations in the bin.
func (tx *Tx) Mentions(chapterID int64, in text.Span) ([]Mention, error) {
	mentions, err := scan(tx.orm.Raw(`SELECT start, "end", written, type, score, term_id, confirmed FROM mentions
		WHERE chapter_id = ? AND start >= ? AND start < ? ORDER BY start`, chapterID, in.Start, in.End),
		func(m *Mention) []any {
			return []any{&m.Start, &m.End, &m.Term, &m.Type, &m.Score, &m.TermID, &m.Confirmed}
		})
	if err != nil {
		return nil, err
	}
	pairings, err := scan(tx.orm.Raw(`SELECT mention_start, translation_id, start, "end", rendering, kind, score, confirmed FROM pairings
		WHERE chapter_id = ? AND mention_start >= ? AND mention_start < ? ORDER BY mention_start, translation_id`, chapterID, in.Start, in.End),
		func(p *placedPairing) []any {
			return []any{&p.mentionStart, &p.TranslationID, &p.Start, &p.End, &p.Rendering, &p.Kind, &p.Score, &p.Confirmed}
		})
	i := 0
	for _, p := range pairings {
		for mentions[i].Start < p.mentionStart {
			i++
		}
		mentions[i].Pairings = append(mentions[i].Pairings, p.Pairing)
	}
	return mentions, err
}

type placedPairing struct {
	Pairing
	mentionStart int
}

// ReplaceMentions removes the mentions that start in a span of a chapter, with their
// pairings, and stores mentions in their place. It is the only writer of either.
func (tx *Tx) ReplaceMentions(chapter Chapter, in text.Span, mentions []Mention) error {
	err := tx.orm.Exec("DELETE FROM mentions WHERE chapter_id = ? AND start >= ? AND start < ?", chapter.ID, in.Start, in.End).Error
	if err != nil {
		return err
	}
	termIDs, err := tx.termIDs(chapter, mentions)
	if err != nil {
		return err
	}
	var pairings []placedPairing
	err = execEach(tx, `INSERT INTO mentions (chapter_id, start, "end", term_id, written, type, score, confirmed)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?)`, mentions, func(m Mention) []any {
		for _, p := range m.Pairings {
			pairings = append(pairings, placedPairing{p, m.Start})
		}
		return []any{chapter.ID, m.Start, m.End, termIDs[m.Term], m.Term, string(m.Type), m.Score, m.Confirmed}
	})
	if err != nil {
		return err
	}
	return execEach(tx, `INSERT INTO pairings (chapter_id, mention_start, translation_id, start, "end", rendering, kind, score, confirmed)
		VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`, pairings, func(p placedPairing) []any {
		return []any{chapter.ID, p.mentionStart, p.TranslationID, p.Start, p.End, p.Rendering, string(p.Kind), p.Score, p.Confirmed}
	})
}
