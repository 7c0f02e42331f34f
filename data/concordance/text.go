// Package concordance searches texts held in memory as arrays of word numbers.
//
// There are no lists of places by word. A search reads the arrays through, at about a
// nanosecond a word, and so has every hit and its context at hand: counts are exact,
// sorting is over all the hits, and a changed chapter is all that needs reading again.
package concordance

import (
	"slices"
	"sort"
	"strings"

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

// Reader turns documents into texts that share a vocabulary. Its zero value is ready,
// and it is for one goroutine at a time.
type Reader struct {
	forms []string
	// The tokens of the forms, with pauseBefore set so that none is 0.
	byForm      map[string]token
	byCharacter []token // below U+10000, where nearly all are
	vocabulary  *Vocabulary
	scratch     []token
}

// Read returns a document's words, without its asides.
func (r *Reader) Read(doc *text.Document) *Text {
	if r.byForm == nil {
		r.byForm, r.byCharacter = map[string]token{}, make([]token, 1<<16)
	}
	n := len(doc.Sentences)
	t := &Text{offsets: make([]int32, n+1), starts: make([]int32, n+1)}
	tokens := r.scratch[:0]
	for i, sentence := range doc.Sentences {
		s := sentence.Of(doc.Text)
		if len(doc.AsidesIn(sentence.Span)) > 0 {
			s = doc.Plain(sentence.Span).Text
		}
		for w := range words(s) {
			next := r.token(w.Of(s), w.character)
			if w.after == hyphen {
				tokens[len(tokens)-1] |= hyphenAfter
			}
			if w.after != pause {
				next &^= pauseBefore
			}
			tokens = append(tokens, next)
		}
		t.offsets[i+1], t.starts[i+1] = int32(sentence.End), int32(len(tokens))
	}
	r.scratch, t.tokens = tokens, slices.Clone(tokens)
	return t
}

func (r *Reader) token(form string, character rune) token {
	common := character != 0 && int(character) < len(r.byCharacter)
	if common && r.byCharacter[character] != 0 {
		return r.byCharacter[character]
	}
	t := r.byForm[form]
	if t == 0 {
		form = strings.Clone(form) // or it would keep its whole document in memory
		t = token(len(r.forms))<<flagBits | pauseBefore
		r.forms, r.byForm[form] = append(r.forms, form), t
	}
	if common {
		r.byCharacter[character] = t
	}
	return t
}

// Vocabulary returns the words of all the texts read so far.
func (r *Reader) Vocabulary() *Vocabulary {
	if r.vocabulary == nil {
		r.vocabulary = new(Vocabulary)
	}
	if len(r.vocabulary.forms) < len(r.forms) {
		r.vocabulary = r.vocabulary.grown(r.forms)
	}
	return r.vocabulary
}
