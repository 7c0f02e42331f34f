package urls

import (
	"net/url"
	"strconv"
)

// The addresses for files in and out.
const (
	Preview         = "/preview"
	Import          = "/import"
	ImportGlossary  = "/import/glossary"
	Export          = "/export"
	ExportGlossary  = "/export/glossary"
	ExportSentences = "/export/sentences"
)

// ExportOf is the export page for one "work", "chapter" or "translation".
func ExportOf(thing string, id int64) string {
	return withQuery(Export, url.Values{thing: {strconv.FormatInt(id, 10)}})
}
