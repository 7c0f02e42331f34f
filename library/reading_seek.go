package library

import (
	"slices"
	"sort"
	"strconv"
	"strings"
	"unicode"

	"zhengming/data"
	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// Seek is a direction in which to look for a link to check.
type Seek string

// The directions.
const (
	SeekNext     Seek = "next"
	SeekPrevious Seek = "previous"
)

// seek moves the place to the next link to check: in its own column, then from that
// column's other end, then in the other columns.
func (r *Reading) seek(tx *data.Tx) error {
	backwards := r.Seek == SeekPrevious
	end := Place{Source: -1}
	if backwards {
		end.Source = r.Size + 1
	}
	var starts []Place
	for _, translation := range r.chosen() {
		if end.TranslationID = translation.ID; r.At != nil && r.At.TranslationID == translation.ID {
			starts = slices.Insert(starts, 0, *r.At, end)
		} else {
			starts = append(starts, end)
		}
	}
	for i, from := range starts {
		link, found, err := tx.NextDoubtful(from.TranslationID, from.Source, from.Target, backwards)
		if err != nil {
			return err
		}
		if !found {
			continue
		}
		if r.At != nil && r.At.TranslationID != from.TranslationID {
			r.Message = "Now in another translation."
		} else if i == 1 {
			r.Message = "Going on from the other end of the chapter."
		}
		r.At = &Place{Source: link.Source.Start, Revision: Now, TranslationID: from.TranslationID, Target: link.Target.Start}
		return nil
	}
	r.Message = "No links are left to check."
	return nil
}

// find moves the place to the section of that number, or else to the phrase's next
// occurrence in the source or a translation that is shown.
func (r *Reading) find(tx *data.Tx, source *text.Document) error {
	if start, found := sectionStart(source, strings.TrimPrefix(r.Find, r.Chapter.Number+"."), r.Find); found {
		r.At = &Place{Source: start, Revision: Now}
		return nil
	}
	var hits []Place
	for _, at := range phraseStarts(source, r.Find) {
		hits = append(hits, Place{Source: at, Revision: Now})
	}
	for _, translation := range r.chosen() {
		target, err := tx.Document(translation.DocumentID)
		if err != nil {
			return err
		}
		starts := phraseStarts(target, r.Find)
		if len(starts) == 0 {
			continue
		}
		links, err := tx.Links(translation.ID, data.Everywhere())
		if err != nil {
			return err
		}
		for _, link := range links {
			if i, _ := slices.BinarySearch(starts, link.Target.Start); i < len(starts) && starts[i] < link.Target.End {
				hits = append(hits, Place{link.Source.Start, Now, translation.ID, link.Target.Start})
			}
		}
	}
	if len(hits) == 0 {
		r.Message = "“" + r.Find + "” is not in this chapter."
		return nil
	}
	slices.SortStableFunc(hits, func(a, b Place) int { return a.Source - b.Source })
	r.At = &hits[max(0, slices.IndexFunc(hits, func(hit Place) bool { return r.At == nil || hit.Source > r.At.Source }))]
	return nil
}

// sectionStart returns the first offset that is cited by one of the numbers.
func sectionStart(source *text.Document, numbers ...string) (int, bool) {
	numbered := false
	for _, aside := range source.Asides {
		if aside.Kind == text.SectionNumber && slices.Contains(numbers, aside.Label) {
			return aside.Start, true
		}
		numbered = numbered || aside.Kind == text.SectionNumber
	}
	n, err := strconv.Atoi(numbers[0])
	i := sort.Search(len(source.Sentences), func(i int) bool { return source.ParagraphAt(source.Sentences[i].Start) >= n })
	if numbered || err != nil || n < 1 || i == len(source.Sentences) {
		return 0, false
	}
	return source.Sentences[i].Start, true
}

// phraseStarts returns the offsets at which a phrase begins, in any case or script.
func phraseStarts(doc *text.Document, phrase string) (starts []int) {
	fold := func(r rune) rune { return unicode.ToLower(hanzi.Fold(r)) }
	wanted := []rune(strings.Map(fold, strings.Join(strings.Fields(phrase), " ")))
	plain := doc.Plain(doc.Whole())
	for at, first := range plain.Text {
		if fold(first) != wanted[0] {
			continue
		}
		n := 0
		for _, r := range plain.Text[at:] {
			if n == len(wanted) || fold(r) != wanted[n] {
				break
			}
			n++
		}
		if n == len(wanted) {
			starts = append(starts, plain.Stored(text.Span{Start: at, End: at}).Start)
		}
	}
	return starts
}
