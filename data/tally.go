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

func (m tallyMarks) with(flag tallyMarks, set bool) tallyMarks {
	if set {
		return m | flag
	}
	return m
}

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

// appendTallies counts a mention and its pairings in or, with a sign of -1, out.
// A pairing is as sure as it and its mention are together.
func appendTallies(tallies []tally, m *storedMention, sign int32) []tally {
	thousandths := func(score float64) int32 { return sign * int32(1000*score+0.5) }
	marks := tallyMarks(max(0, slices.Index(text.TermTypes(), m.Type))).with(mentionConfirmed, m.Confirmed).with(mentionDecided, m.Decided())
	t := tally{term: int32(m.TermID), form: int32(m.formID), assignment: int32(m.AssignmentID), marks: marks, count: sign, score: thousandths(m.Score)}
	tallies = append(tallies, t)
	kinds := renderingKinds()
	for _, p := range m.rows {
		if !p.skipped {
			t.translation, t.spelling, t.score = int32(p.TranslationID), int32(p.spellingID), thousandths(m.Score*p.Score)
			t.marks = (marks | tallyMarks(max(0, slices.Index(kinds[:], p.Kind))<<2)).with(pairingConfirmed, p.Confirmed)
			tallies = append(tallies, t)
		}
	}
	return tallies
}

// tallyChange returns, in order, what must be added to the tallies when some mentions replace others.
func tallyChange(removed, added []storedMention) (change []tally) {
	for i := range removed {
		change = appendTallies(change, &removed[i], -1)
	}
	for i := range added {
		change = appendTallies(change, &added[i], 1)
	}
	slices.SortFunc(change, compareTallies)
	return addTallies(nil, change)
}

func (tx *Tx) changeTallies(chapterID int64, change []tally) error {
	if len(change) == 0 {
		return nil
	}
	tallies, err := tx.storedTallies(chapterID)
	if err != nil {
		return err
	}
	return tx.storeTallies(chapterID, addTallies(tallies, change))
}

func (tx *Tx) storeTallies(chapterID int64, tallies []tally) error {
	stamp, err := tx.tick()
	if err == nil {
		_, err = tx.statements().add("INSERT OR REPLACE INTO tallies VALUES (?, ?, ?)", chapterID, stamp, packTallies(tallies))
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
