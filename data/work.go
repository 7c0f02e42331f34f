package data

import (
	"database/sql"
	"time"

	"gorm.io/gorm"
)

// Work is a book, with its edition and its chapters.
type Work struct {
	ID      int64
	Title   string
	Edition string
	// Published works can be searched by visitors.
	Published bool
	CreatedAt time.Time
}

func (tx *Tx) works() *gorm.DB { return tx.orm.Table(tx.visible("works")) }

// Work returns one work.
func (tx *Tx) Work(id int64) (Work, error) { return one[Work](tx.works().Where("id = ?", id), "work") }

// Works returns the works in order of title.
func (tx *Tx) Works() ([]Work, error) { return all[Work](tx.works().Order("title COLLATE NOCASE, id")) }

// WorkTitled returns the work of this title and, if one is given, this edition,
// making it if there is none.
func (tx *Tx) WorkTitled(title, edition string) (Work, error) {
	query := tx.works().Where("title = ? COLLATE NOCASE", title).Order("id").Limit(1)
	if edition != "" {
		query = query.Where("edition = ?", edition)
	}
	found, err := all[Work](query)
	if err != nil {
		return Work{}, err
	}
	if len(found) > 0 {
		return found[0], nil
	}
	work := Work{Title: title, Edition: edition}
	err = tx.orm.Create(&work).Error
	return work, err
}

// Publish opens a work to visitors as it now stands, or closes it. What is added or
// restored later is private until the work is published again, since it may be in copyright.
func (tx *Tx) Publish(id int64, published bool) error {
	for _, statement := range []string{
		"UPDATE works SET published = @published WHERE id = @work",
		"UPDATE chapters SET published = @published AND deleted_at IS NULL WHERE work_id = @work",
		`UPDATE translations SET published = @published AND deleted_at IS NULL
			WHERE chapter_id IN (SELECT id FROM chapters WHERE work_id = @work)`,
	} {
		if err := tx.orm.Exec(statement, sql.Named("published", published), sql.Named("work", id)).Error; err != nil {
			return err
		}
	}
	return nil
}

// SaveWork stores a work's details.
func (tx *Tx) SaveWork(work Work) error {
	return tx.orm.Select("title", "edition").Updates(&work).Error
}
