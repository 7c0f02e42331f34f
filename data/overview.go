package data

import "database/sql"

// WorkSummary is a work with the totals of its chapters.
type WorkSummary struct {
	Work
	Chapters int
	// Translators are those of its English translations, parted by commas.
	Translators string
	// Running and Stopped count the chapters whose last run is unfinished, or failed or was cancelled.
	Running, Stopped int
	Doubtful         int
}

// ChapterSummary is a chapter with its last run and its translations.
type ChapterSummary struct {
	Chapter
	RunID        int64
	RunState     RunState
	Translations []TranslationSummary `gorm:"-"`
}

// TranslationSummary is a translation with the number of its links to check.
type TranslationSummary struct {
	Translation
	Doubtful int
}

const (
	doubtfulLinks = "(SELECT count(*) FROM links WHERE translation_id = t.id AND NOT confirmed AND score < @doubtful)"
	joinLastRun   = " LEFT JOIN runs r ON r.id = (SELECT max(id) FROM runs WHERE chapter_id = c.id) "
)

// WorkSummaries returns the works in order of title.
func (tx *Tx) WorkSummaries() ([]WorkSummary, error) {
	return all[WorkSummary](tx.orm.Raw(`
		SELECT w.*, count(c.id) AS chapters,
			count(*) FILTER (WHERE r.state IN ('queued', 'running')) AS running,
			count(*) FILTER (WHERE r.state IN ('failed', 'cancelled')) AS stopped,
			(SELECT group_concat(translator, ', ') FROM (SELECT DISTINCT translator FROM live_translations
				WHERE work_id = w.id AND lang = 'en' AND translator != '')) AS translators,
			(SELECT sum(`+doubtfulLinks+`) FROM live_translations t WHERE work_id = w.id) AS doubtful
		FROM `+tx.visible("works")+` w LEFT JOIN live_chapters c ON c.work_id = w.id`+joinLastRun+`
		GROUP BY w.id ORDER BY w.title COLLATE NOCASE, w.id`, sql.Named("doubtful", DoubtfulBelow)))
}

// ChapterSummaries returns a work's chapters in order.
func (tx *Tx) ChapterSummaries(workID int64) ([]ChapterSummary, error) {
	chapters, err := all[ChapterSummary](tx.orm.Raw(`SELECT c.*, r.id AS run_id, r.state AS run_state
		FROM `+tx.visible("chapters")+` c`+joinLastRun+`WHERE c.work_id = ? ORDER BY c.position, c.id`, workID))
	if err != nil {
		return nil, err
	}
	translations, err := all[TranslationSummary](tx.orm.Raw(`SELECT t.*, `+doubtfulLinks+` AS doubtful
		FROM `+tx.visible("translations")+` t WHERE work_id = @work ORDER BY id`,
		sql.Named("doubtful", DoubtfulBelow), sql.Named("work", workID)))
	byChapter := map[int64][]TranslationSummary{}
	for _, t := range translations {
		byChapter[t.ChapterID] = append(byChapter[t.ChapterID], t)
	}
	for i := range chapters {
		chapters[i].Translations = byChapter[chapters[i].ID]
	}
	return chapters, err
}
