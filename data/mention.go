package data

import (
	"slices"

	"gorm.io/gorm"

	"zhengming/pipeline/text"
)

// Mention is a stored mention, with what stands for it in each translation.
type Mention struct {
	text.Mention
	// TermID is filled in on reading.
	TermID int64
	// Confirmed mentions are the user's, and are kept by every later run.
	Confirmed bool
	// AssignmentID is set once a user has said whom or what this one mention stands for.
	AssignmentID int64
	Pairings     []Pairing
}

// Decided reports whether a user has said anything about this very mention. If so,
// it outlasts every run, and the rejection of its term.
func (m Mention) Decided() bool {
	return m.Confirmed || m.AssignmentID != 0 || slices.ContainsFunc(m.Pairings, func(p Pairing) bool { return p.Confirmed })
}

// Pairing is a stored pairing.
type Pairing struct {
	text.Pairing
	TranslationID int64
	// Confirmed pairings are the user's, and are kept by every later run.
	Confirmed bool
}

// Mentions returns, in order, the mentions that start in a span of a chapter, as the
// verdicts on their terms leave them. Their pairings include those with translations in the bin.
func (tx *Tx) Mentions(chapterID int64, in text.Span) ([]Mention, error) {
	mentions, err := tx.readMentions(tx.mentionsIn(chapterID, in))
	if err != nil {
		return nil, err
	}
	rules, err := tx.rulingsOn(mentions)
	kept := slices.Grow([]Mention(nil), len(mentions))
	for _, m := range mentions {
		if stands, _ := rules.apply(&m.Mention); stands {
			kept = append(kept, m.Mention)
		}
	}
	return kept, err
}

func (tx *Tx) mentionsIn(chapterID int64, in text.Span) *gorm.DB {
	return tx.orm.Table("mentions m").Where("m.chapter_id = ? AND m.start >= ? AND m.start < ?", chapterID, in.Start, in.End).Session(&gorm.Session{})
}

const joinPairings = "CROSS JOIN pairings p ON p.chapter_id = m.chapter_id AND p.mention_start = m.start"

// storedMention is a mention with what only this package reads of it and of its pairings.
type storedMention struct {
	Mention
	formID int64
	rows   []placedPairing
}

// readMentions returns the mentions m that a reusable query selects from one chapter, as they are stored.
func (tx *Tx) readMentions(query *gorm.DB) ([]storedMention, error) {
	mentions, err := scan(query.Select(`m.start, m."end", m.written, m.type, m.score, m.term_id, m.confirmed, m.assignment_id, m.form_id`).Order("m.start"),
		func(m *storedMention) []any {
			return []any{&m.Start, &m.End, &m.Term, (*string)(&m.Type), &m.Score, &m.TermID, &m.Confirmed, &m.AssignmentID, &m.formID}
		})
	if len(mentions) == 0 {
		return nil, err
	}
	pairings, err := scan(query.Joins(joinPairings).Order("m.start, p.translation_id").
		Select(`m.start, p.translation_id, p.start, p."end", p.rendering, p.kind, p.score, p.confirmed, p.spelling_id, p.skipped`),
		func(p *placedPairing) []any {
			return []any{&p.mentionStart, &p.TranslationID, &p.Start, &p.End, &p.Rendering, (*string)(&p.Kind), &p.Score, &p.Confirmed, &p.spellingID, &p.skipped}
		})
	for i := range mentions {
		m, n := &mentions[i], 0
		for ; n < len(pairings) && pairings[n].mentionStart == m.Start; n++ {
			m.Pairings = append(m.Pairings, pairings[n].Pairing)
		}
		m.rows, pairings = pairings[:n], pairings[n:]
	}
	return mentions, err
}

type placedPairing struct {
	Pairing
	mentionStart int
	spellingID   int64
	skipped      bool
}
