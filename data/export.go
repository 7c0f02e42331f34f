package data

import (
	"database/sql"
	"encoding/json"
	"slices"

	"zhengming/pipeline/export"
)

// TranslationsIn returns the translations in a filter's places, in the library's order.
func (g *Glossary) TranslationsIn(f Filter) (translations []*Shelved) {
	for _, c := range g.chapters {
		if f.holds(c) {
			translations = f.translationsOf(c, translations)
		}
	}
	return translations
}

// HaveControls reports whether any of the documents has a control character that exports leave out.
func (tx *Tx) HaveControls(documentIDs []int64) (have bool, err error) {
	ids, err := json.Marshal(documentIDs)
	if err != nil {
		return false, err
	}
	rows, err := tx.orm.Raw("SELECT CAST(text AS BLOB) FROM texts WHERE document_id IN (SELECT value FROM json_each(?))", string(ids)).Rows()
	if err != nil {
		return false, err
	}
	defer rows.Close()
	for !have && rows.Next() {
		var content sql.RawBytes
		if err := rows.Scan(&content); err != nil {
			return false, err
		}
		have = slices.ContainsFunc(content, export.IsControl)
	}
	return have, rows.Err()
}
