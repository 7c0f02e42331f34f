package urls

import (
	"net/url"
	"strconv"
)

// The reader's patterns.
const (
	ChapterPattern        = "/chapters/:id"
	ChapterPartPattern    = "/chapters/:id/part"
	ChapterEditPattern    = "/chapters/:id/edits"
	ChapterUndoPattern    = "/chapters/:id/undo"
	ChapterRedoPattern    = "/chapters/:id/redo"
	ChapterHistoryPattern = "/chapters/:id/history"
	TermCardPattern       = "/terms/:id/card"
)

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

// ChapterPart is where the reader's script asks for a part of a chapter.
func ChapterPart(id int64) string { return fill(ChapterPartPattern, id) }

// ChapterEdit takes a correction.
func ChapterEdit(id int64) string { return fill(ChapterEditPattern, id) }

// ChapterUndo takes back a decision.
func ChapterUndo(id int64) string { return fill(ChapterUndoPattern, id) }

// ChapterRedo makes a decision again.
func ChapterRedo(id int64) string { return fill(ChapterRedoPattern, id) }

// ChapterHistory lists a chapter's decisions: those before the given one, unless that is 0.
func ChapterHistory(id, before int64) string {
	if before == 0 {
		return fill(ChapterHistoryPattern, id)
	}
	return fill(ChapterHistoryPattern, id) + "?before=" + strconv.FormatInt(before, 10)
}

// TermCard is the card that opens beside a term.
func TermCard(id int64) string { return fill(TermCardPattern, id) }
