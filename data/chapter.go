package data

import (
	"strings"
	"time"

	"gorm.io/gorm"
)

// Chapter is one source text in Classical Chinese.
type Chapter struct {
	ID         int64
	WorkID     int64
	DocumentID int64
	// Number is how the chapter is cited, such as "81" or "2A".
	Number   string
	Title    string
	Position int
	// Version rises with every change to the chapter's texts, links or mentions.
	Version int64
	// Published is set if the chapter was there when its work was last published.
	Published bool
	CreatedAt time.Time
}

// Name is the chapter's number and title, as far as it has them.
func (c Chapter) Name() string {
	switch {
	case c.Title != "":
		return strings.TrimSpace(c.Number + " " + c.Title)
	case c.Number != "":
		return "Chapter " + c.Number
	default:
		return "Untitled chapter"
	}
}

func (tx *Tx) chapters() *gorm.DB { return tx.orm.Table(tx.visible("chapters")) }

// Chapter returns one chapter.
func (tx *Tx) Chapter(id int64) (Chapter, error) {
	return one[Chapter](tx.chapters().Where("id = ?", id), "chapter")
}

// Chapters returns a work's chapters in order.
func (tx *Tx) Chapters(workID int64) ([]Chapter, error) {
	return all[Chapter](tx.chapters().Where("work_id = ?", workID).Order("position, id"))
}

// AddChapter stores a chapter as the last of its work.
func (tx *Tx) AddChapter(chapter *Chapter) error {
	err := tx.orm.Raw("SELECT coalesce(max(position), 0) + 1 FROM chapters WHERE work_id = ?", chapter.WorkID).Scan(&chapter.Position).Error
	if err != nil {
		return err
	}
	return tx.orm.Create(chapter).Error
}

// SaveChapter stores a chapter's number, title and position.
func (tx *Tx) SaveChapter(chapter Chapter) error {
	return tx.orm.Select("number", "title", "position").Updates(&chapter).Error
}

// TouchChapter raises a chapter's version. Every edit calls it, so that a run which
// began before the edit starts again and does not overwrite it.
func (tx *Tx) TouchChapter(id int64) error {
	return tx.orm.Exec("UPDATE chapters SET version = version + 1 WHERE id = ?", id).Error
}
