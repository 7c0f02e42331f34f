package library

import (
	"fmt"
	"slices"

	"zhengming/data"
	"zhengming/pipeline/text"
)

const (
	// spreadInChapter is how many other occurrences of a new term are marked within the
	// edit, nearest first. A run in the background marks the rest. In a whole book each
	// costs more, since its tallies are larger.
	spreadInChapter = 20
	spreadInBook    = 4
	// spreadScore is what such a mention is worth: a user vouched for the term, but not for the place.
	spreadScore = 0.95
)

// spread marks a new term's other occurrences in the chapter, and queues runs for
// those in the work's other chapters. It returns what to add to the edit's summary.
func (e *editor) spread(m data.Mention, replaced string) (string, error) {
	found := occurrences(e.source(), e.source().Whole(), []text.KnownTerm{{Term: m.Term, Type: m.Type}})
	distance := func(other text.Mention) int { return max(other.Start-m.Start, m.Start-other.Start) }
	slices.SortStableFunc(found, func(a, b text.Mention) int { return distance(a) - distance(b) })
	rejections, err := e.tx.Rejections(e.Chapter.ID, data.Everywhere())
	if err != nil {
		return "", err
	}
	runs, err := e.tx.ChaptersLacking(e.Chapter, m.Term)
	if err != nil {
		return "", err
	}
	atOnce := spreadInChapter
	if len(e.source().Text) > shortRun {
		atOnce = spreadInBook
	}
	var old, added []data.Mention
	for i, other := range found {
		if len(added) == atOnce || i == 10*atOnce {
			runs = append(runs, e.Chapter.ID)
			break
		}
		there, err := e.mentions(other.Span)
		if err != nil {
			return "", err
		}
		stays := func(t data.Mention) bool {
			return t.Decided() || t.Span == other.Span || !other.Contains(t.Span) && t.Term != replaced
		}
		if !slices.ContainsFunc(there, stays) && !slices.Contains(rejections, other.Span) {
			other.Score = spreadScore
			old, added = append(old, there...), append(added, data.Mention{Mention: other})
		}
	}
	e.before.Runs, e.after.Runs = runs, runs
	more := ""
	if len(added) > 0 {
		more = fmt.Sprintf(", and marked %d more", len(added))
	}
	if len(runs) > 0 {
		more += "; the rest of the work will follow shortly"
	}
	if err := e.swapMentions(old, added); err != nil {
		return "", err
	}
	return more, e.queueRuns(runs)
}

// queueRuns has the terms of chapters found again. Their links stay as they are.
func (e *editor) queueRuns(chapterIDs []int64) error {
	if len(chapterIDs) == 0 {
		return nil
	}
	chapters, err := e.tx.Chapters(e.Work.ID)
	if err != nil {
		return err
	}
	for _, chapter := range chapters {
		if slices.Contains(chapterIDs, chapter.ID) {
			if _, err := e.tx.QueueRun(chapter, false); err != nil {
				return err
			}
		}
	}
	return nil
}
