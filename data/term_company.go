package data

// Neighbour is a term that stands near another, with how many of the other's mentions it is near.
type Neighbour struct {
	TermID int64
	Count  int
}

const (
	// NeighbourReach is how many characters apart two neighbours may start, counting three bytes to each.
	NeighbourReach = 20
	// neighbourSample is about how many mentions of a common term are looked at.
	neighbourSample = 600
)

// Neighbours returns the terms that most often stand near one that has count mentions.
// For a common term it looks at one mention in every step.
func (g *Glossary) Neighbours(termID int64, count, limit int) (neighbours []Neighbour, step int, err error) {
	step = max(1, count/neighbourSample)
	neighbours, err = scan(g.tx.orm.Raw(`
		WITH sample AS MATERIALIZED (
			SELECT chapter_id, start FROM mentions INDEXED BY mentions_by_term
			WHERE term_id = ?1 AND (start / 3 + chapter_id) % ?2 = 0)
		SELECT n.term_id, count(DISTINCT m.chapter_id << 32 | m.start)
		FROM sample m CROSS JOIN `+g.tx.visible("chapters")+` c ON c.id = m.chapter_id
		CROSS JOIN mentions n ON n.chapter_id = m.chapter_id AND n.start BETWEEN m.start - ?3 AND m.start + ?3
		WHERE n.term_id != ?1 GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ?4`, termID, step, 3*NeighbourReach, limit),
		func(n *Neighbour) []any { return []any{&n.TermID, &n.Count} })
	return neighbours, step, err
}

// SpreadWithin counts a term's mentions in each of a chapter's equal parts.
func (g *Glossary) SpreadWithin(termID int64, chapter *ShelvedChapter, parts int) ([]int, error) {
	found, err := scan(g.tx.orm.Raw(`SELECT start * ?1 / (SELECT size FROM documents WHERE id = ?2), count(*)
		FROM mentions INDEXED BY mentions_by_term WHERE term_id = ?3 AND chapter_id = ?4 GROUP BY 1`, parts, chapter.DocumentID, termID, chapter.ID),
		func(part *[2]int) []any { return []any{&part[0], &part[1]} })
	counts := make([]int, parts)
	for _, part := range found {
		counts[min(part[0], parts-1)] += part[1]
	}
	return counts, err
}
