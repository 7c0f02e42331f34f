package data

import (
	"encoding/binary"
	"errors"
	"slices"
	"sort"

	"zhengming/pipeline/text"
)

// tally counts a chapter's mentions that are alike or, if it has a translation, their
// pairings that are. The glossary is worked out from tallies, which hold no offsets.
type tally struct {
	// spelling is 0 where the translator left the term out.
	term, translation, spelling, form, assignment int32
	marks                                         tallyMarks
	count                                         int32
	// score is the sum of the scores, in thousandths.
	score int32
}

// tallyMarks has the type in bits 0 and 1, the kind in bits 2 and 3, and then flags.
type tallyMarks int32

const (
	mentionConfirmed tallyMarks = 16 << iota
	mentionDecided
	pairingConfirmed
)

func (m tallyMarks) termType() int            { return int(m & 3) }
func (m tallyMarks) kind() int                { return int(m >> 2 & 3) }
func (m tallyMarks) has(flag tallyMarks) bool { return m&flag != 0 }

func renderingKinds() [4]text.RenderingKind {
	return [...]text.RenderingKind{text.Translated, text.Romanised, text.Mixed, text.Holder}
}

const (
	mentionMarks = `CASE m.type WHEN 'place' THEN 1 WHEN 'office' THEN 2 WHEN 'title' THEN 3 ELSE 0 END + 16 * m.confirmed + 32 * m.decided`
	pairingMarks = mentionMarks + ` + CASE p.kind WHEN 'romanisation' THEN 4 WHEN 'mix' THEN 8 WHEN 'holder' THEN 12 ELSE 0 END + 64 * p.confirmed`
)

const tallyFields = 8

func (t *tally) fields() [tallyFields]*int32 {
	return [...]*int32{&t.term, &t.translation, &t.spelling, &t.form, &t.assignment, (*int32)(&t.marks), &t.count, &t.score}
}

func compareTallies(a, b tally) int {
	if a.term != b.term {
		return int(a.term - b.term)
	}
	return slices.Compare([]int32{a.translation, a.spelling, a.form, a.assignment, int32(a.marks)},
		[]int32{b.translation, b.spelling, b.form, b.assignment, int32(b.marks)})
}

// tallying runs a change to the mentions that start in a span, and keeps the chapter's tallies in step.
func (tx *Tx) tallying(chapterID int64, in text.Span, change func() error) (err error) {
	var removed, kept []tally
	whole := in == Everywhere()
	if !whole {
		if removed, err = tx.countMentions(chapterID, in); err != nil {
			return err
		}
	}
	if err := change(); err != nil {
		return err
	}
	difference, err := tx.countMentions(chapterID, in)
	if err != nil {
		return err
	}
	for _, t := range removed {
		t.count, t.score = -t.count, -t.score
		difference = append(difference, t)
	}
	slices.SortFunc(difference, compareTallies)
	if difference = addTallies(nil, difference); !whole {
		if len(difference) == 0 {
			return nil
		}
		if kept, err = tx.storedTallies(chapterID); err != nil {
			return err
		}
	}
	stamp, err := tx.tick()
	if err == nil {
		_, err = tx.statements().add("INSERT OR REPLACE INTO tallies VALUES (?, ?, ?)", chapterID, stamp, packTallies(addTallies(kept, difference)))
	}
	return err
}

func (tx *Tx) storedTallies(chapterID int64) ([]tally, error) {
	var packed []byte
	if _, err := tx.statements().find("SELECT packed FROM tallies WHERE chapter_id = ?", []any{chapterID}, &packed); err != nil {
		return nil, err
	}
	return unpackTallies(packed)
}

// countMentions tallies the rows of a span. A pairing is as sure as it and its mention are together.
func (tx *Tx) countMentions(chapterID int64, in text.Span) ([]tally, error) {
	const within = " WHERE m.chapter_id = ?1 AND m.start >= ?2 AND m.start < ?3 "
	return scan(tx.orm.Raw(`
		SELECT m.term_id, 0, 0, m.form_id, m.assignment_id, `+mentionMarks+`, count(*), sum(CAST(1000 * m.score + 0.5 AS INTEGER))
		FROM mentions m`+within+`GROUP BY 4, 1, 5, 6
		UNION ALL
		SELECT m.term_id, p.translation_id, p.spelling_id, m.form_id, m.assignment_id, `+pairingMarks+`, count(*), sum(CAST(1000 * m.score * p.score + 0.5 AS INTEGER))
		FROM mentions m `+joinPairings+within+`AND NOT p.skipped GROUP BY 4, 3, 1, 2, 5, 6`, chapterID, in.Start, in.End),
		func(t *tally) (into []any) {
			for _, field := range t.fields() {
				into = append(into, field)
			}
			return into
		})
}

// addTallies merges two sorted lists, adding up the tallies that are alike and dropping those that come to nothing.
func addTallies(a, b []tally) []tally {
	sum := make([]tally, 0, len(a)+len(b))
	for _, t := range b {
		n := sort.Search(len(a), func(i int) bool { return compareTallies(a[i], t) > 0 })
		sum, a = append(sum, a[:n]...), a[n:]
		if last := len(sum) - 1; last < 0 || compareTallies(sum[last], t) != 0 {
			sum = append(sum, t)
		} else if sum[last].count, sum[last].score = sum[last].count+t.count, sum[last].score+t.score; sum[last].count == 0 && sum[last].score == 0 {
			sum = sum[:last]
		}
	}
	return append(sum, a...)
}

// packTallies writes how many there are, then the fields of each, all as unsigned varints.
func packTallies(tallies []tally) []byte {
	packed := binary.AppendUvarint(make([]byte, 0, 14*len(tallies)+1), uint64(len(tallies)))
	for i := range tallies {
		for _, field := range tallies[i].fields() {
			packed = binary.AppendUvarint(packed, uint64(*field))
		}
	}
	return packed
}

func unpackTallies(packed []byte) ([]tally, error) {
	n, at := binary.Uvarint(packed)
	if at < 0 || n > uint64(len(packed)) {
		return nil, errors.New("a chapter's tallies are damaged")
	}
	tallies := make([]tally, n)
	for i := range tallies {
		for _, field := range tallies[i].fields() {
			value, width := binary.Uvarint(packed[at:])
			if width <= 0 {
				return nil, errors.New("a chapter's tallies are cut short")
			}
			*field, at = int32(value), at+width
		}
	}
	return tallies, nil
}
