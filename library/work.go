package library

import (
	"context"
	"slices"

	"zhengming/data"
)

// Works returns every work with its totals.
func (l *Library) Works(ctx context.Context) ([]data.WorkSummary, error) {
	return data.Get(ctx, l.db, (*data.Tx).WorkSummaries)
}

// Contents is a work with its chapters.
type Contents struct {
	data.Work
	Chapters []data.ChapterSummary
}

// Unpublished names the chapters and translations that have come since the work was published.
func (c Contents) Unpublished() (names []string) {
	for _, chapter := range c.Chapters {
		if !chapter.Published {
			names = append(names, chapter.Name())
			continue
		}
		for _, translation := range chapter.Translations {
			if !translation.Published {
				names = append(names, chapter.Name()+" by "+translation.Name())
			}
		}
	}
	return names
}

// Contents returns a work's table of contents.
func (l *Library) Contents(ctx context.Context, workID int64) (Contents, error) {
	return data.Get(ctx, l.db, func(tx *data.Tx) (contents Contents, err error) {
		if contents.Work, err = tx.Work(workID); err != nil {
			return contents, err
		}
		contents.Chapters, err = tx.ChapterSummaries(workID)
		return contents, err
	})
}

// RenameWork changes a work's details.
func (l *Library) RenameWork(ctx context.Context, id int64, details WorkDetails) error {
	if err := details.tidy(); err != nil {
		return err
	}
	return l.changeWork(ctx, id, func(tx *data.Tx) error {
		return tx.SaveWork(data.Work{ID: id, Title: details.Title, Edition: details.Edition})
	})
}

// Publish opens a work, as it now stands, to visitors' searches, or closes it again.
func (l *Library) Publish(ctx context.Context, id int64, published bool) error {
	return l.changeWork(ctx, id, func(tx *data.Tx) error { return tx.Publish(id, published) })
}

func (l *Library) changeWork(ctx context.Context, id int64, change func(*data.Tx) error) error {
	return l.db.Update(ctx, func(tx *data.Tx) error {
		if _, err := tx.Work(id); err != nil {
			return err
		}
		return change(tx)
	})
}

// MoveChapter puts a chapter at a place in its work, counted from 1.
func (l *Library) MoveChapter(ctx context.Context, id int64, place int) (chapter data.Chapter, err error) {
	err = l.db.Update(ctx, func(tx *data.Tx) error {
		if chapter, err = tx.Chapter(id); err != nil {
			return err
		}
		chapters, err := tx.Chapters(chapter.WorkID)
		if err != nil {
			return err
		}
		chapters = slices.DeleteFunc(chapters, func(c data.Chapter) bool { return c.ID == id })
		for i, c := range slices.Insert(chapters, min(max(place, 1)-1, len(chapters)), chapter) {
			c.Position = i + 1
			if err := tx.SaveChapter(c); err != nil {
				return err
			}
		}
		return nil
	})
	return chapter, err
}
