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
