package concordance

import (
	"slices"
	"strings"

	"zhengming/pipeline/text"
)

// Reader turns documents into texts that share a vocabulary. Its zero value is ready,
// and it is for one goroutine at a time.
type Reader struct {
	forms  []string
	byForm map[string]token
	// recent spares the map nine look-ups in ten. It holds forms of up to eight bytes, by a hash of them.
	recent     *[1 << recentBits]shortForm
	vocabulary *Vocabulary
	scratch    []token
}

const recentBits = 15

type shortForm struct {
	bytes uint64
	token token
}

// Read returns a document's words, without its asides.
func (r *Reader) Read(doc *text.Document) *Text {
	if r.byForm == nil {
		r.byForm, r.recent = map[string]token{}, new([1 << recentBits]shortForm)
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
			next := r.token(w.Of(s))
			if w.after == hyphen {
				tokens[len(tokens)-1] |= hyphenAfter
			}
			if w.after == pause {
				next |= pauseBefore
			}
			tokens = append(tokens, next)
		}
		t.offsets[i+1], t.starts[i+1] = int32(sentence.End), int32(len(tokens))
	}
	r.scratch, t.tokens = tokens, slices.Clone(tokens)
	return t
}

func (r *Reader) token(form string) token {
	if len(form) > 8 {
		return r.lookUp(form)
	}
	var bytes uint64
	for i := range len(form) {
		bytes = bytes<<8 | uint64(form[i])
	}
	slot := &r.recent[bytes*0x9E3779B97F4A7C15>>(64-recentBits)]
	if slot.bytes != bytes {
		*slot = shortForm{bytes, r.lookUp(form)}
	}
	return slot.token
}

func (r *Reader) lookUp(form string) token {
	t, known := r.byForm[form]
	if !known {
		form = strings.Clone(form) // or it would keep its whole document in memory
		t = token(len(r.forms)) << flagBits
		r.forms, r.byForm[form] = append(r.forms, form), t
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
