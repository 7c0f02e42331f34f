package data

import (
	"math"

	"gorm.io/gorm"

	"zhengming/pipeline/text"
)

// DoubtfulBelow is the score under which an unconfirmed link is one to check.
const DoubtfulBelow = 0.9

// Link is a stored link.
type Link struct {
	text.Link
	// Confirmed links are the user's, and constrain every later run.
	Confirmed bool
}

// Doubtful reports whether the link is one to check.
func (l Link) Doubtful() bool { return !l.Confirmed && l.Score < DoubtfulBelow }

// Everywhere is a span that holds any document.
func Everywhere() text.Span { return text.Span{End: math.MaxInt32} }

// Links returns, in order, a translation's links that touch a span of the source:
// those that overlap it, and those with no source that stand in it or at its ends.
func (tx *Tx) Links(translationID int64, source text.Span) ([]Link, error) {
	// The first link may start before the span: look back by one, through the index.
	first := tx.orm.Table("links").Select("coalesce(max(source_start), 0)").
		Where("translation_id = ? AND source_start <= ?", translationID, source.Start)
	return scanLinks(tx.orm.Table("links").
		Where("translation_id = ? AND source_start BETWEEN (?) AND ?", translationID, first, source.End).
		Where("min(source_end, ?) > max(source_start, ?) OR (source_start = source_end AND source_start >= ?)", source.End, source.Start, source.Start))
}

func scanLinks(query *gorm.DB) ([]Link, error) {
	query = query.Select("source_start, source_end, target_start, target_end, score, confirmed").Order("source_start, target_start")
	return scan(query, func(l *Link) []any {
		return []any{&l.Source.Start, &l.Source.End, &l.Target.Start, &l.Target.End, &l.Score, &l.Confirmed}
	})
}

// linkStarts returns where each of a translation's links begins, in the source and in the translation.
func (tx *Tx) linkStarts(translationID int64) ([][2]int, error) {
	return scan(tx.orm.Raw("SELECT source_start, target_start FROM links WHERE translation_id = ? ORDER BY source_start, target_start", translationID),
		func(start *[2]int) []any { return []any{&start[0], &start[1]} })
}

// ReplaceLinks removes the links that lie within source and target, and stores links,
// which tile the same two spans, in their place. It stamps the chapter for the concordance.
func (tx *Tx) ReplaceLinks(translationID int64, source, target text.Span, links []Link) error {
	err := tx.orm.Exec(`DELETE FROM links WHERE translation_id = ? AND source_start BETWEEN ? AND ?
		AND source_end <= ? AND target_start >= ? AND target_end <= ?`,
		translationID, source.Start, source.End, source.End, target.Start, target.End).Error
	if err != nil {
		return err
	}
	err = tx.orm.Exec("INSERT OR REPLACE INTO chapter_stamps (chapter_id) SELECT chapter_id FROM translations WHERE id = ?", translationID).Error
	if err != nil {
		return err
	}
	return execEach(tx, `INSERT INTO links (translation_id, source_start, source_end, target_start, target_end, score, confirmed)
		VALUES (?, ?, ?, ?, ?, ?, ?)`, links, func(l Link) []any {
		return []any{translationID, l.Source.Start, l.Source.End, l.Target.Start, l.Target.End, l.Score, l.Confirmed}
	})
}
