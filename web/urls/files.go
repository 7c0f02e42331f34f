package urls

import (
	"net/url"
	"strconv"
)

// The addresses for files in and out.
const (
	Import = "/import"
	Export = "/export"
)

// ExportOf is the export page for one "work", "chapter" or "translation".
func ExportOf(thing string, id int64) string {
	return withQuery(Export, url.Values{thing: {strconv.FormatInt(id, 10)}})
}
