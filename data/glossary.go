package data

import (
	"slices"
	"sync"

	"zhengming/pipeline/hanzi"
	"zhengming/web/auth"
)

// Glossary is the terms as the transaction's user may see them. It is worked out from
// the tallies, in memory, and lasts as long as its transaction.
type Glossary struct {
	tx      *Tx
	queries statements
	*catalog
	*shelf
	// insider is set for those who also see notes, and the entries that users added or
	// confirmed but that stand in no text. A visitor sees only what published works hold.
	insider bool
}

// glossaryCache keeps the latest catalog and shelves that any reader has seen. Every
// use checks the database's clock, so another process's writes are never missed.
type glossaryCache struct {
	mu      sync.Mutex
	catalog *catalog
	// live is for those who have signed in, and public for visitors.
	live, public *shelf
}

// Glossary returns the glossary. It may be a little newer than the transaction.
func (tx *Tx) Glossary() (*Glossary, error) {
	var stamp, shelfStamp int64
	err := tx.orm.Raw("SELECT stamp, shelf FROM glossary_clock").Row().Scan(&stamp, &shelfStamp)
	if err != nil {
		return nil, err
	}
	g := &Glossary{tx: tx, queries: tx.statements(), insider: tx.user.Can(auth.Reader)}
	if g.catalog, err = tx.catalogSince(stamp); err != nil {
		return nil, err
	}
	g.shelf, err = tx.shelfAt(shelfStamp)
	return g, err
}

// catalogSince returns a catalog that has all that was written up to a stamp.
func (tx *Tx) catalogSince(stamp int64) (*catalog, error) {
	cache := &tx.db.glossary
	cache.mu.Lock()
	defer cache.mu.Unlock()
	if cache.catalog == nil {
		cache.catalog = emptyCatalog()
	}
	if cache.catalog.stamp >= stamp {
		return cache.catalog, nil
	}
	c, err := cache.catalog.advanced(tx)
	if err == nil && !tx.writable { // what a writer sees may yet be rolled back
		cache.catalog = c
	}
	return c, err
}

func (tx *Tx) shelfAt(stamp int64) (*shelf, error) {
	cache := &tx.db.glossary
	cache.mu.Lock()
	defer cache.mu.Unlock()
	cached := &cache.public
	if tx.user.Can(auth.Reader) {
		cached = &cache.live
	}
	if *cached != nil && (*cached).stamp == stamp {
		return *cached, nil
	}
	s, err := tx.readShelf(stamp)
	if err == nil && !tx.writable && (*cached == nil || (*cached).stamp < stamp) {
		*cached = s
	}
	return s, err
}

// Works returns the works in order of title. The slice is shared.
func (g *Glossary) Works() []Work { return g.works }

// Chapters returns all chapters in the library's order. The slice is shared.
func (g *Glossary) Chapters() []*ShelvedChapter { return g.chapters }

// Translators returns those who have English translations, in order. The slice is shared.
func (g *Glossary) Translators() []string { return g.translators }

// CreditedTranslators is Translators with those whom only users' own entries name.
func (g *Glossary) CreditedTranslators() []string {
	names := slices.Clip(g.translators)
	for i := 0; g.insider && i < len(g.renderings); i++ {
		for _, credit := range g.renderings[i].credits {
			if credit.Translator != "" && !slices.Contains(names, credit.Translator) {
				names = append(names, credit.Translator)
			}
		}
	}
	return names
}

// Find returns the terms written so, in either script, whether or not the user may see
// them: Terms leaves out those that they may not.
func (g *Glossary) Find(written string) (ids []int64) {
	key := hanzi.FoldString(written)
	for id := 1; id < len(g.terms); id++ {
		if g.terms[id].key == key {
			ids = append(ids, int64(id))
		}
	}
	return ids
}

// TermRejected reports whether a term that exists is rejected, whatever mentions of it still stand.
func (g *Glossary) TermRejected(id int64) bool { return g.terms[id].rejected }

// HasRejections reports whether a term that exists, or any rendering of it, is rejected.
func (g *Glossary) HasRejections(id int64) bool {
	for i := range g.renderings {
		if g.renderings[i].term == id && g.renderings[i].state == Rejected {
			return true
		}
	}
	return g.terms[id].rejected
}
