package data

import (
	"context"
	"maps"
	"slices"
	"sync"

	"zhengming/data/concordance"
)

// Concordance is the texts that a transaction's user may search, as that transaction sees them.
type Concordance struct {
	*Glossary
	*searchable
}

// searchable is a shelf's chapters as they stood at one stamp. It never changes.
type searchable struct {
	of         *shelf
	at         int64
	vocabulary *concordance.Vocabulary
	// indexed runs parallel to the shelf's chapters.
	indexed []*concordance.Chapter
	shelved map[int64]*ShelvedChapter
}

// concordanceCache holds the index. Every use checks the stamps, so another process's
// writes are never missed, and only the chapters that have changed are read again.
type concordanceCache struct {
	mu         sync.Mutex
	reader     concordance.Reader
	chapters   map[int64]*indexedChapter
	byAudience map[string]*searchable
}

type indexedChapter struct {
	*concordance.Chapter
	stamp int64
	texts map[revision]*concordance.Text
}

// Concordance returns the index, first reading whatever it lacks. What it has read is
// kept even if ctx ends. It is for db.View only, since a writer's changes may be rolled back.
func (tx *Tx) Concordance(ctx context.Context) (Concordance, error) {
	g, err := tx.Glossary()
	if err != nil {
		return Concordance{}, err
	}
	var stamp int64
	if err := tx.orm.Raw("SELECT coalesce(max(stamp), 0) FROM chapter_stamps").Row().Scan(&stamp); err != nil {
		return Concordance{}, err
	}
	cache, audience := &tx.db.concordance, tx.visible("works")
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if cache.chapters == nil {
		cache.chapters, cache.byAudience = map[int64]*indexedChapter{}, map[string]*searchable{}
	}
	s := cache.byAudience[audience]
	if s == nil || s.of != g.shelf || s.at != stamp {
		if s, err = cache.refresh(ctx, g, stamp); err != nil {
			return Concordance{}, err
		}
		cache.byAudience[audience] = s
	}
	return Concordance{g, s}, nil
}

func (cache *concordanceCache) refresh(ctx context.Context, g *Glossary, stamp int64) (*searchable, error) {
	rows, err := scan(g.tx.orm.Raw("SELECT chapter_id, stamp FROM chapter_stamps"), func(row *[2]int64) []any { return []any{&row[0], &row[1]} })
	if err != nil {
		return nil, err
	}
	stamps := make(map[int64]int64, len(rows))
	for _, row := range rows {
		stamps[row[0]] = row[1]
	}
	s := &searchable{of: g.shelf, at: stamp, shelved: make(map[int64]*ShelvedChapter, len(g.chapters))}
	for _, chapter := range g.chapters {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		indexed := cache.chapters[chapter.ID]
		if indexed == nil || indexed.stamp != stamps[chapter.ID] || !slices.EqualFunc(indexed.Translations, chapter.Translations, sameTranslation) {
			if indexed, err = cache.read(g.queries, chapter, stamps[chapter.ID]); err != nil {
				return nil, err
			}
			cache.chapters[chapter.ID] = indexed
		}
		s.indexed, s.shelved[chapter.ID] = append(s.indexed, indexed.Chapter), chapter
	}
	if g.insider { // whose shelf has every chapter that is not in the bin
		maps.DeleteFunc(cache.chapters, func(id int64, _ *indexedChapter) bool { return s.shelved[id] == nil })
	}
	s.vocabulary = cache.reader.Vocabulary()
	return s, nil
}

func sameTranslation(indexed *concordance.Translation, t *Shelved) bool {
	return indexed.ID == t.ID && indexed.Translator == t.By
}

func (cache *concordanceCache) read(queries statements, chapter *ShelvedChapter, stamp int64) (c *indexedChapter, err error) {
	c = &indexedChapter{&concordance.Chapter{ID: chapter.ID, WorkID: chapter.WorkID}, stamp, map[revision]*concordance.Text{}}
	if c.Source, err = cache.text(queries, c, chapter.DocumentID); err != nil {
		return nil, err
	}
	for _, shelved := range chapter.Translations {
		t := &concordance.Translation{ID: shelved.ID, Lang: shelved.Lang, Translator: shelved.By}
		if t.Text, err = cache.text(queries, c, shelved.DocumentID); err != nil {
			return nil, err
		}
		starts, err := queries.linkStarts(t.ID)
		if err != nil {
			return nil, err
		}
		t.Link(c.Source, starts)
		c.Translations = append(c.Translations, t)
	}
	return c, nil
}

// text returns the words of one of a chapter's documents, which it reads only if they are of a new revision.
// It goes round tx.Document, so as not to fill that cache with texts that nobody has asked to see.
func (cache *concordanceCache) text(queries statements, c *indexedChapter, documentID int64) (*concordance.Text, error) {
	var row documentRow
	_, err := queries.find("SELECT lang, revision, sentences, asides FROM documents WHERE id = ?", []any{documentID},
		(*string)(&row.Lang), &row.Revision, &row.Sentences, &row.Asides)
	if err != nil {
		return nil, err
	}
	key := revision{documentID, row.Revision}
	if before := cache.chapters[c.ID]; before != nil && before.texts[key] != nil {
		c.texts[key] = before.texts[key]
		return c.texts[key], nil
	}
	doc, err := row.decode()
	if err != nil {
		return nil, err
	}
	if _, err := queries.find("SELECT text FROM texts WHERE document_id = ?", []any{documentID}, &doc.Text); err != nil {
		return nil, err
	}
	c.texts[key] = cache.reader.Read(doc)
	return c.texts[key], nil
}

// Scope returns the part of the index in one work and by one translator, where those are given.
func (c Concordance) Scope(workID int64, translator string) concordance.Scope {
	scope := concordance.Scope{Vocabulary: c.vocabulary, Chapters: c.indexed, Translator: translator}
	if workID != 0 {
		scope.Chapters = slices.DeleteFunc(slices.Clone(c.indexed), func(chapter *concordance.Chapter) bool { return chapter.WorkID != workID })
	}
	return scope
}

// ChapterOf returns the chapter that a hit stands in. Its translations run parallel to the index's.
func (c Concordance) ChapterOf(hit concordance.Hit) *ShelvedChapter { return c.shelved[hit.Chapter.ID] }
