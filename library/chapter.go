package library

import (
	"context"

	"zhengming/data"
)

// ChapterInfo is a chapter with its work, its translations and its last run.
type ChapterInfo struct {
	Work         data.Work
	Chapter      data.Chapter
	Translations []data.Translation
	Run          data.Run
	// Uploaded are the IDs of the documents whose files can be downloaded. Only
	// Library.ChapterInfo fills it in: reading and editing have no use for it.
	Uploaded []int64
}

// ChapterInfo returns what is known about a chapter, short of its texts.
func (l *Library) ChapterInfo(ctx context.Context, id int64) (ChapterInfo, error) {
	return data.Get(ctx, l.db, func(tx *data.Tx) (info ChapterInfo, err error) {
		if info, err = chapterInfo(tx, id); err != nil {
			return info, err
		}
		info.Uploaded, err = tx.Uploaded(info.Chapter)
		return info, err
	})
}

func chapterInfo(tx *data.Tx, id int64) (info ChapterInfo, err error) {
	if info.Work, info.Chapter, err = chapterInWork(tx, id); err != nil {
		return info, err
	}
	if info.Translations, err = tx.Translations(id); err != nil {
		return info, err
	}
	info.Run, err = tx.LastRun(id)
	return info, err
}

func chapterInWork(tx *data.Tx, id int64) (data.Work, data.Chapter, error) {
	chapter, err := tx.Chapter(id)
	if err != nil {
		return data.Work{}, chapter, err
	}
	work, err := tx.Work(chapter.WorkID)
	return work, chapter, err
}

// RenameChapter changes a chapter's details.
func (l *Library) RenameChapter(ctx context.Context, id int64, details ChapterDetails) error {
	if err := details.tidy(); err != nil {
		return err
	}
	return l.db.Update(ctx, func(tx *data.Tx) error {
		chapter, err := tx.Chapter(id)
		if err != nil {
			return err
		}
		chapter.Number, chapter.Title = details.Number, details.Title
		return tx.SaveChapter(chapter)
	})
}

// Translation returns a translation's record.
func (l *Library) Translation(ctx context.Context, id int64) (data.Translation, error) {
	return data.Get(ctx, l.db, func(tx *data.Tx) (data.Translation, error) { return tx.Translation(id) })
}

// RenameTranslation changes a translation's details.
func (l *Library) RenameTranslation(ctx context.Context, id int64, details TranslationDetails) error {
	if err := details.tidy(); err != nil {
		return err
	}
	return l.db.Update(ctx, func(tx *data.Tx) error {
		translation, err := tx.Translation(id)
		if err != nil {
			return err
		}
		translation.Translator, translation.Year, translation.Publication = details.Translator, details.Year, details.Publication
		return tx.SaveTranslation(translation)
	})
}
