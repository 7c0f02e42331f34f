package data

import "slices"

// Purge deletes an item and all under it for good. Links and mentions go through
// their usual writers, which keep the search indexes in step.
func (tx *Tx) Purge(item Item) error {
	if item.Thing == ATranslation {
		return tx.purgeTranslations("id = ?", item.ID)
	}
	query := tx.orm.Where("work_id = ?", item.WorkID)
	if item.Thing == AChapter {
		query = query.Where("id = ?", item.ID)
	}
	chapters, err := all[Chapter](query)
	if err != nil {
		return err
	}
	for _, chapter := range chapters {
		if err := tx.ReplaceMentions(chapter, Everywhere(), nil); err != nil {
			return err
		}
		if err := tx.purgeTranslations("chapter_id = ?", chapter.ID); err != nil {
			return err
		}
		if err := tx.purgeRow(AChapter, chapter.ID, chapter.DocumentID); err != nil {
			return err
		}
	}
	if item.Thing == AWork {
		return tx.orm.Delete(&Work{ID: item.ID}).Error
	}
	return nil
}

func (tx *Tx) purgeTranslations(condition string, id int64) error {
	translations, err := all[Translation](tx.orm.Where(condition, id))
	if err != nil {
		return err
	}
	for _, translation := range translations {
		if err := tx.purgePairings(translation); err != nil {
			return err
		}
		if err := tx.ReplaceLinks(translation.ID, Everywhere(), Everywhere(), nil); err != nil {
			return err
		}
		if err := tx.purgeRow(ATranslation, translation.ID, translation.DocumentID); err != nil {
			return err
		}
	}
	return nil
}

func (tx *Tx) purgePairings(translation Translation) error {
	chapter, err := one[Chapter](tx.orm.Where("id = ?", translation.ChapterID), "chapter")
	if err != nil {
		return err
	}
	mentions, err := tx.Mentions(chapter.ID, Everywhere())
	if err != nil {
		return err
	}
	for i := range mentions {
		mentions[i].Pairings = slices.DeleteFunc(mentions[i].Pairings, func(p Pairing) bool { return p.TranslationID == translation.ID })
	}
	return tx.ReplaceMentions(chapter, Everywhere(), mentions)
}

func (tx *Tx) purgeRow(thing Thing, id, documentID int64) error {
	if err := tx.orm.Exec("DELETE FROM "+thing.table()+" WHERE id = ?", id).Error; err != nil {
		return err
	}
	return tx.orm.Delete(&documentRow{ID: documentID}).Error
}
