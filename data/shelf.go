package data

import (
	"slices"
	"strings"

	"zhengming/pipeline/text"
)

// shelf is the works, chapters and translations that one sort of user may see. It never changes.
type shelf struct {
	stamp int64
	works []Work
	// chapters are in the library's order.
	chapters    []*ShelvedChapter
	translators []string
}

// ShelvedChapter is a chapter with its work and translations. Its Version is not filled in.
type ShelvedChapter struct {
	Chapter
	Work         *Work
	Translations []*Shelved
	// Rank is its place, from 0, among all the chapters of all the works.
	Rank int
}

// Label names the chapter with its work: "Shiji 81 廉頗藺相如列傳".
func (c *ShelvedChapter) Label() string {
	return strings.Join(strings.Fields(c.Work.Title+" "+c.Number+" "+c.Title), " ")
}

// Shelved is a translation with its place in the library.
type Shelved struct {
	Translation
	WorkID  int64
	Chapter *ShelvedChapter
	// By is its translator, as filters and tables name them: never empty, and without the year.
	By string
}

func (tx *Tx) readShelf(stamp int64) (s *shelf, err error) {
	s = &shelf{stamp: stamp}
	if s.works, err = tx.Works(); err != nil {
		return nil, err
	}
	chapters, err := scan(tx.chapters().Select("id, work_id, document_id, number, title, position").Order("work_id, position, id"),
		func(c *ShelvedChapter) []any {
			return []any{&c.ID, &c.WorkID, &c.DocumentID, &c.Number, &c.Title, &c.Position}
		})
	if err != nil {
		return nil, err
	}
	byWork, byID := map[int64][]*ShelvedChapter{}, make(map[int64]*ShelvedChapter, len(chapters))
	for i := range chapters {
		c := &chapters[i]
		byWork[c.WorkID], byID[c.ID] = append(byWork[c.WorkID], c), c
	}
	for i, work := range s.works {
		for _, c := range byWork[work.ID] {
			c.Work, c.Rank = &s.works[i], len(s.chapters)
			s.chapters = append(s.chapters, c)
		}
	}
	return s, s.readTranslations(tx, byID)
}

func (s *shelf) readTranslations(tx *Tx, chapters map[int64]*ShelvedChapter) error {
	translations, err := scan(tx.translations().Select("id, chapter_id, work_id, document_id, lang, translator, year").Order("id"),
		func(t *Shelved) []any {
			return []any{&t.ID, &t.ChapterID, &t.WorkID, &t.DocumentID, (*string)(&t.Lang), &t.Translator, &t.Year}
		})
	for i := range translations {
		t := &translations[i]
		t.Chapter, t.By = chapters[t.ChapterID], Translation{Translator: t.Translator, Lang: t.Lang}.Name()
		t.Chapter.Translations = append(t.Chapter.Translations, t)
		if t.Lang == text.English {
			s.translators = append(s.translators, t.By)
		}
	}
	slices.Sort(s.translators)
	s.translators = slices.Compact(s.translators)
	slices.SortStableFunc(s.translators, func(a, b string) int { return strings.Compare(strings.ToLower(a), strings.ToLower(b)) })
	return err
}
