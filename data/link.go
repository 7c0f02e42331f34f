package data

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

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

// linkStarts returns where each of a translation's links begins, in the source and in the
// translation. They come as one value, since a row costs several times what its digits do.
func (s statements) linkStarts(translationID int64) (starts [][2]int, err error) {
	var joined string
	_, err = s.find("SELECT coalesce(group_concat(source_start << 32 | target_start), '') FROM links WHERE translation_id = ?", []any{translationID}, &joined)
	if err != nil || joined == "" {
		return nil, err
	}
	for field := range strings.SplitSeq(joined, ",") {
		packed, err := strconv.ParseInt(field, 10, 64)
		if err != nil {
			return nil, err
		}
		starts = append(starts, [2]int{int(packed >> 32), int(packed & math.MaxUint32)})
	}
	slices.SortFunc(starts, func(a, b [2]int) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) })
	return starts, nil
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
