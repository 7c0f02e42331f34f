package data

import (
	"database/sql"

	"gorm.io/gorm"

	"zhengming/pipeline/text"
)

// Stretch sums up the links that start in one stretch of the source.
type Stretch struct {
	Source text.Span
	// Omitted links have no translation, and Added ones no source.
	Links, Confirmed, Doubtful, Omitted, Added int
}

// Stretches divides the source into stretches of so many bytes, and sums up a
// translation's links in each that has any.
func (tx *Tx) Stretches(translationID int64, bytes int) ([]Stretch, error) {
	return scan(tx.orm.Raw(`
		SELECT min(source_start), max(source_end), count(*), sum(confirmed), sum(NOT confirmed AND score < @doubtful),
			sum(target_start = target_end), sum(source_start = source_end)
		FROM links WHERE translation_id = @translation GROUP BY source_start / @bytes ORDER BY source_start / @bytes`,
		sql.Named("doubtful", DoubtfulBelow), sql.Named("translation", translationID), sql.Named("bytes", bytes)),
		func(s *Stretch) []any {
			return []any{&s.Source.Start, &s.Source.End, &s.Links, &s.Confirmed, &s.Doubtful, &s.Omitted, &s.Added}
		})
}

// LinksAround returns the links that overlap or cross a link, with up to n before and after them.
func (tx *Tx) LinksAround(translationID int64, link text.Link, n int) (before, crossed, after []Link, err error) {
	links := func() *gorm.DB { return tx.orm.Table("links").Where("translation_id = ?", translationID) }
	crossed, err = scanLinks(links().Where("(source_end > ? OR target_end > ?) AND (source_start < ? OR target_start < ?)",
		link.Source.Start, link.Target.Start, link.Source.End, link.Target.End))
	if err != nil || len(crossed) == 0 {
		return nil, nil, nil, err
	}
	first, last := crossed[0], crossed[len(crossed)-1]
	before, err = scanLinks(tx.orm.Table("(?)", links().Where("(source_start, target_start) < (?, ?)", first.Source.Start, first.Target.Start).
		Order("source_start DESC, target_start DESC").Limit(n)))
	if err != nil {
		return nil, nil, nil, err
	}
	after, err = scanLinks(links().Where("(source_start, target_start) > (?, ?)", last.Source.Start, last.Target.Start).Limit(n))
	return before, crossed, after, err
}

// LinksAcross returns the links that hold the bytes on each side of an offset of the
// source, or else of the translation, and any that stand between them.
func (tx *Tx) LinksAcross(translationID int64, inSource bool, at int) ([]Link, error) {
	condition := "target_start <= @at AND target_end >= @at"
	if inSource {
		condition = "source_start <= @at AND source_end >= @at"
	}
	return scanLinks(tx.orm.Table("links").Where("translation_id = ?", translationID).Where(condition, sql.Named("at", at)))
}

// NextDoubtful returns the first link to check that starts after the two offsets or,
// going backwards, the last that starts before them.
func (tx *Tx) NextDoubtful(translationID int64, source, target int, backwards bool) (link Link, found bool, err error) {
	side, order := ">", "source_start, target_start"
	if backwards {
		side, order = "<", "source_start DESC, target_start DESC"
	}
	links, err := scanLinks(tx.orm.Table("(?)", tx.orm.Table("links").
		Where("translation_id = ? AND (source_start, target_start) "+side+" (?, ?)", translationID, source, target).
		Where("NOT confirmed AND score < ?", DoubtfulBelow).Order(order).Limit(1)))
	if len(links) == 0 {
		return Link{}, false, err
	}
	return links[0], true, err
}
