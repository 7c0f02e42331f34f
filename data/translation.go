package data

import (
	"strings"
	"time"

	"gorm.io/gorm"

	"zhengming/pipeline/text"
)

// Translation is of a chapter or part of one, in English or modern Chinese.
type Translation struct {
	ID          int64
	ChapterID   int64
	DocumentID  int64
	Lang        text.Lang
	Translator  string
	Year        string
	Publication string
	// Aligned is set once the translation has links.
	Aligned bool
	// Unrelated is set if the aligner doubts that this translates its chapter at all.
	Unrelated bool
	// Published is set if the translation was there when its work was last published.
	Published bool
	CreatedAt time.Time
}

// Name is the translator and the year, as a citation gives them.
func (t Translation) Name() string {
	name := t.Translator
	if name == "" && t.Lang == text.Modern {
		name = "Modern Chinese"
	} else if name == "" {
		name = "Unknown translator"
	}
	return strings.TrimSpace(name + " " + t.Year)
}

func (tx *Tx) translations() *gorm.DB { return tx.orm.Table(tx.visible("translations")) }

// Translation returns one translation.
func (tx *Tx) Translation(id int64) (Translation, error) {
	return one[Translation](tx.translations().Where("id = ?", id), "translation")
}

// Translations returns a chapter's translations, oldest first.
func (tx *Tx) Translations(chapterID int64) ([]Translation, error) {
	return all[Translation](tx.translations().Where("chapter_id = ?", chapterID).Order("id"))
}

// AddTranslation stores a new translation.
func (tx *Tx) AddTranslation(translation *Translation) error {
	if err := tx.orm.Create(translation).Error; err != nil {
		return err
	}
	return tx.TouchChapter(translation.ChapterID)
}

// SaveTranslation stores a translation's details.
func (tx *Tx) SaveTranslation(translation Translation) error {
	return tx.orm.Select("translator", "year", "publication").Updates(&translation).Error
}

// MarkAligned records that a translation has its links, and the aligner's verdict on it.
func (tx *Tx) MarkAligned(id int64, unrelated bool) error {
	return tx.orm.Exec("UPDATE translations SET aligned = 1, unrelated = ? WHERE id = ?", unrelated, id).Error
}
