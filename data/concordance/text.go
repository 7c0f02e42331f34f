// Package concordance searches texts held in memory as arrays of word numbers.
//
// There are no lists of places by word. A search reads the arrays through, at about a
// nanosecond a word, and so has every hit and its context at hand: counts are exact,
// sorting is over all the hits, and a changed chapter is all that needs reading again.
package concordance

import (
	"slices"
	"sort"

	"zhengming/pipeline/text"
)

// Text is one revision of a document, as words. It never changes.
type Text struct {
	tokens []token
	// Sentence i begins at the byte offsets[i] and the token starts[i]. Each has a last entry for the end.
	offsets, starts []int32
}

// Run is the words [Start, End) of a text.
type Run struct{ Start, End int32 }

// Empty reports whether the run has no words.
func (r Run) Empty() bool { return r.End <= r.Start }

func (t *Text) whole() Run { return Run{0, int32(len(t.tokens))} }

func (t *Text) in(r Run) []token { return t.tokens[r.Start:r.End] }

// holding returns the last i with starts[i] <= at.
func holding(starts []int32, at int32) int {
	i, _ := slices.BinarySearch(starts, at+1)
	return i - 1
}

// Sentences returns the span of the sentences that a run touches or, for an empty run, its place.
func (t *Text) Sentences(r Run) text.Span {
	start := int(t.offsets[holding(t.starts, r.Start)])
	if r.Empty() {
		return text.Span{Start: start, End: start}
	}
	return text.Span{Start: start, End: int(t.offsets[holding(t.starts, r.End-1)+1])}
}

// Around returns a run with n more words on each side, as far as there are any.
func (t *Text) Around(r Run, n int32) Run { return Run{max(0, r.Start-n), min(t.whole().End, r.End+n)} }

// Locate returns the span of a run, which is not empty, in the document that the text was read from.
func (t *Text) Locate(doc *text.Document, r Run) text.Span {
	return text.Span{Start: t.locateWord(doc, r.Start).Start, End: t.locateWord(doc, r.End-1).End}
}

func (t *Text) locateWord(doc *text.Document, at int32) text.Span {
	sentence := holding(t.starts, at)
	plain := doc.Plain(doc.Sentences[sentence].Span)
	var found word
	for found = range words(plain.Text) {
		if at == t.starts[sentence] {
			break
		}
		at--
	}
	return plain.Stored(found.Span)
}

// wordAt returns the first word of the first sentence that starts at or after a byte offset.
func (t *Text) wordAt(offset int) int32 {
	return t.starts[sort.Search(len(t.offsets)-1, func(i int) bool { return int(t.offsets[i]) >= offset })]
}
