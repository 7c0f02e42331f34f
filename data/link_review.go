package data

import (
	"database/sql"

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
