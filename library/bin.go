package library

import (
	"context"

	"zhengming/data"
	"zhengming/problem"
)

// Item returns a work, a chapter or a translation, in or out of the bin.
func (l *Library) Item(ctx context.Context, thing data.Thing, id int64) (data.Item, error) {
	return data.Get(ctx, l.db, func(tx *data.Tx) (data.Item, error) { return tx.Item(thing, id) })
}

// Bin returns what has been deleted and can be restored.
func (l *Library) Bin(ctx context.Context) ([]data.Item, error) {
	return data.Get(ctx, l.db, (*data.Tx).Bin)
}

// Delete moves an item to the bin.
func (l *Library) Delete(ctx context.Context, item data.Item) error {
	defer l.queue.announce()
	return l.db.Update(ctx, func(tx *data.Tx) error { return tx.MoveToBin(item) })
}

// Restore takes an item out of the bin, as it was. A translation gets a run, since
// its chapter's terms may have changed while it was away.
func (l *Library) Restore(ctx context.Context, item data.Item) error {
	return l.queueRuns(ctx, func(tx *data.Tx) error {
		if err := tx.Restore(item); err != nil || item.Thing != data.ATranslation {
			return err
		}
		chapter, err := tx.Chapter(item.ChapterID)
		if err != nil {
			return err
		}
		_, err = tx.QueueRun(chapter, false)
		return err
	})
}

// Purge deletes an item that is in the bin for good.
func (l *Library) Purge(ctx context.Context, item data.Item) error {
	return l.db.Update(ctx, func(tx *data.Tx) error {
		item, err := tx.Item(item.Thing, item.ID)
		if err != nil {
			return err
		}
		if item.DeletedAt == 0 {
			return problem.New(problem.Conflict, "%s is no longer in the bin.", item.Name)
		}
		return tx.Purge(item)
	})
}
