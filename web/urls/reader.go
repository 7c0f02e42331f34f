package urls

import (
	"net/url"
	"strconv"
)

// ChapterPattern is the reader's pattern.
const ChapterPattern = "/chapters/:id"

// Chapter opens the reader at a chapter's start.
func Chapter(id int64) string { return fill(ChapterPattern, id) }

// ChapterAt opens the reader at the row that holds a byte offset of the source.
func ChapterAt(id int64, offset int) string {
	return withQuery(Chapter(id), url.Values{"at": {strconv.Itoa(offset)}})
}

// Row is the address to cite. It leads to the same passage after any later correction.
func Row(id int64, offset int, revision int64) string {
	return ChapterAt(id, offset) + "&revision=" + strconv.FormatInt(revision, 10)
}

// View is a way to show a chapter.
type View struct {
	// At is a byte offset of the source.
	At int
	// With are the translations to show, or none for all.
	With []int64
	// Whole shows a long chapter on one page.
	Whole bool
}

// ChapterView opens the reader in a given way.
func ChapterView(id int64, view View) string {
	address := ChapterAt(id, view.At)
	for _, translationID := range view.With {
		address += "&with=" + strconv.FormatInt(translationID, 10)
	}
	if view.Whole {
		address += "&whole=1"
	}
	return address
}
