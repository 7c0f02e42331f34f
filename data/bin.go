package data

import (
	"slices"
	"time"

	"zhengming/problem"
)

// Thing is a sort of thing that can be deleted.
type Thing string

// The things.
const (
	AWork        Thing = "work"
	AChapter     Thing = "chapter"
	ATranslation Thing = "translation"
)

// ParseThing checks a thing's name from an address, so that it is safe in a query.
func ParseThing(name string) (Thing, error) {
	if thing := Thing(name); slices.Contains([]Thing{AWork, AChapter, ATranslation}, thing) {
		return thing, nil
	}
	return "", problem.New(problem.NotFound, "There is no such page.")
}

func (t Thing) table() string { return string(t) + "s" }

// Item is a work, a chapter or a translation, in or out of the bin.
type Item struct {
	Thing Thing
	ID    int64
	// WorkID is the work that it is or belongs to, and ChapterID likewise, if any.
	WorkID, ChapterID int64
	Name              string
	// DeletedAt is in Unix seconds, or 0.
	DeletedAt int64
}

const items = `(
	SELECT 'work' AS thing, id, id AS work_id, 0 AS chapter_id, title AS name, unixepoch(deleted_at) AS deleted_at FROM works
	UNION ALL
	SELECT 'chapter', c.id, w.id, c.id, trim(w.title || ' ' || trim(c.number || ' ' || c.title)), unixepoch(c.deleted_at)
	FROM chapters c JOIN works w ON w.id = c.work_id
	UNION ALL
	SELECT 'translation', t.id, w.id, c.id,
		trim(w.title || ' ' || trim(c.number || ' ' || c.title)) || ', ' || coalesce(nullif(t.translator, ''), 'unknown translator'),
		unixepoch(t.deleted_at)
	FROM translations t JOIN chapters c ON c.id = t.chapter_id JOIN works w ON w.id = c.work_id) items`

// Item returns one thing, whether it is in the bin or not. It is for editors.
func (tx *Tx) Item(thing Thing, id int64) (Item, error) {
	return one[Item](tx.orm.Table(items).Where("thing = ? AND id = ?", thing, id), string(thing))
}

// Bin returns what has been deleted, latest first. It is for editors.
func (tx *Tx) Bin() ([]Item, error) {
	return all[Item](tx.orm.Table(items).Where("deleted_at IS NOT NULL").Order("deleted_at DESC, id DESC"))
}

// MoveToBin hides an item and all under it, and stops their runs.
func (tx *Tx) MoveToBin(item Item) error {
	if err := tx.orm.Table(item.Thing.table()).Where("id = ?", item.ID).Update("deleted_at", time.Now().UTC()).Error; err != nil {
		return err
	}
	if err := tx.TouchChapter(item.ChapterID); err != nil {
		return err
	}
	return tx.CancelHiddenRuns()
}

// Restore takes an item out of the bin, with the chapter and the work that it belongs to.
func (tx *Tx) Restore(item Item) error {
	for thing, id := range map[Thing]int64{AWork: item.WorkID, AChapter: item.ChapterID, item.Thing: item.ID} {
		if err := tx.orm.Table(thing.table()).Where("id = ?", id).Update("deleted_at", nil).Error; err != nil {
			return err
		}
	}
	return nil
}
