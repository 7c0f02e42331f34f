package data

import "encoding/json"

// TranslationsIn returns the translations in a filter's places, in the library's order.
func (g *Glossary) TranslationsIn(f Filter) (translations []*Shelved) {
	for _, c := range g.chapters {
		if f.holds(c) {
			translations = f.translationsOf(c, translations)
		}
	}
	return translations
}

// HaveControls reports whether any of the documents has a control character other
// than a tab, a line break or a form feed.
func (tx *Tx) HaveControls(documentIDs []int64) (have bool, err error) {
	ids, err := json.Marshal(documentIDs)
	if err != nil {
		return false, err
	}
	err = tx.orm.Raw("SELECT EXISTS (SELECT 1 FROM texts WHERE document_id IN (SELECT value FROM json_each(?)) AND text GLOB ?)",
		string(ids), "*[\x01-\x08\x0B\x0E-\x1F]*").Row().Scan(&have)
	return have, err
}
