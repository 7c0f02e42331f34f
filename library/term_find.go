package library

import (
	"context"
	"strings"

	"zhengming/data"
	"zhengming/pipeline/hanzi"
	"zhengming/problem"
)

// FindInTexts queues a run for each chapter that has a term's characters but no mention
// of it, so that an entry added by hand is marked in the texts that were there before.
func (l *Library) FindInTexts(ctx context.Context, termID int64) (runs []data.Run, err error) {
	chapters, err := inGlossary(ctx, l, func(tx *data.Tx, g *data.Glossary) ([]int64, error) { return unmarkedChapters(tx, g, termID) })
	if err != nil {
		return nil, err
	}
	err = l.queueRuns(ctx, func(tx *data.Tx) error {
		for _, id := range chapters {
			chapter, err := tx.Chapter(id)
			if err != nil {
				return err
			}
			run, err := tx.QueueRun(chapter, false)
			if err != nil {
				return err
			}
			runs = append(runs, run)
		}
		return nil
	})
	return runs, err
}

func unmarkedChapters(tx *data.Tx, g *data.Glossary, termID int64) (ids []int64, err error) {
	term, err := wholeTerm(g, termID)
	if err != nil {
		return nil, err
	}
	marked, key := map[int64]bool{}, hanzi.FoldString(term.Form)
	for _, in := range g.Spread(termID, data.OccurrenceFilter{}) {
		marked[in.Chapter.ID] = true
	}
	for _, chapter := range g.Chapters() {
		if marked[chapter.ID] {
			continue
		}
		source, err := tx.Document(chapter.DocumentID)
		if err != nil {
			return nil, err
		}
		if strings.Contains(hanzi.FoldString(source.Plain(source.Whole()).Text), key) {
			ids = append(ids, chapter.ID)
		}
	}
	if len(ids) == 0 {
		return nil, problem.New(problem.NotFound, "No further chapter of the library has the characters %s.", term.Form)
	}
	return ids, nil
}
