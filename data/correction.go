package data

import "zhengming/pipeline/text"

// Correction is a change of a document's text: at Start, Removed bytes gave way to
// Inserted ones. Neither is 0, so an offset at either end has one sure place to go.
type Correction struct {
	DocumentID               int64
	Start, Removed, Inserted int
}

// Before is the span that was replaced.
func (c Correction) Before() text.Span { return text.Span{Start: c.Start, End: c.Start + c.Removed} }

// After is the span that replaced it.
func (c Correction) After() text.Span { return text.Span{Start: c.Start, End: c.Start + c.Inserted} }

// Inverse is the correction that takes c back.
func (c Correction) Inverse() Correction {
	return Correction{c.DocumentID, c.Start, c.Inserted, c.Removed}
}

// Move returns where an offset lies after the correction. One inside the replaced
// span has no exact place, and goes to its start.
func (c Correction) Move(offset int) (moved int, exact bool) {
	switch {
	case offset <= c.Start:
		return offset, true
	case offset >= c.Start+c.Removed:
		return offset + c.Inserted - c.Removed, true
	default:
		return c.Start, false
	}
}

// Corrections are those of a chapter since some revision, oldest first.
type Corrections []Correction

// Move carries an offset of a document through the corrections.
func (cs Corrections) Move(documentID int64, offset int) (moved int, exact bool) {
	exact = true
	for _, c := range cs {
		if c.DocumentID == documentID {
			var placed bool
			offset, placed = c.Move(offset)
			exact = exact && placed
		}
	}
	return offset, exact
}

// Touch reports whether any of the corrections changed the words in a span of a document.
func (cs Corrections) Touch(documentID int64, span text.Span) bool {
	for _, c := range cs {
		if c.DocumentID != documentID {
			continue
		}
		if span.Overlaps(c.Before()) {
			return true
		}
		span.Start, _ = c.Move(span.Start)
		span.End, _ = c.Move(span.End)
	}
	return false
}

// Revision counts the corrections ever made to a chapter's texts, undoing included.
func (tx *Tx) Revision(chapterID int64) (revision int64, err error) {
	err = tx.orm.Raw("SELECT coalesce(max(revision), 0) FROM corrections WHERE chapter_id = ?", chapterID).Row().Scan(&revision)
	return revision, err
}

// CorrectionsSince returns what has been corrected in a chapter after a revision,
// leaving out each correction that the next takes back.
func (tx *Tx) CorrectionsSince(chapterID, revision int64) (Corrections, error) {
	made, err := all[Correction](tx.orm.Where("chapter_id = ? AND revision > ?", chapterID, revision).Order("revision"))
	var net Corrections
	for _, c := range made {
		if last := len(net) - 1; last >= 0 && net[last] == c.Inverse() {
			net = net[:last]
		} else {
			net = append(net, c)
		}
	}
	return net, err
}
