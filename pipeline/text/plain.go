package text

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Plain is part of a document as it reads: without asides, and with white space
// closed up to one space between English words and to none in Chinese.
// It remembers where each byte came from.
type Plain struct {
	Text   string
	pieces []piece
}

// piece is a stretch copied unchanged from the document; it begins at Text[at].
type piece struct {
	Span
	at int
}

// Plain returns the span s as it reads.
func (d *Document) Plain(s Span) Plain {
	b := plainBuilder{doc: d}
	at := s.Start
	for _, aside := range d.AsidesIn(s) {
		b.add(Span{at, max(at, aside.Start)})
		at = min(aside.End, s.End)
	}
	b.add(Span{at, s.End})
	return b.finish(s)
}

// Stored maps a span of p.Text to the document.
func (p Plain) Stored(s Span) Span {
	first := p.pieces[max(0, sort.Search(len(p.pieces), func(i int) bool { return p.pieces[i].at > s.Start })-1)]
	start := min(first.Start+s.Start-first.at, first.End)
	if s.Empty() {
		return Span{start, start}
	}
	last := p.pieces[sort.Search(len(p.pieces), func(i int) bool { return p.pieces[i].at >= s.End })-1]
	return Span{start, min(last.Start+s.End-last.at, last.End)}
}

// Find maps a span of the document to p.Text. What was left out maps to an empty span.
func (p Plain) Find(stored Span) Span {
	start, end := len(p.Text), 0
	if i := sort.Search(len(p.pieces), func(i int) bool { return p.pieces[i].End > stored.Start }); i < len(p.pieces) {
		start = p.pieces[i].at + max(0, stored.Start-p.pieces[i].Start)
	}
	if i := sort.Search(len(p.pieces), func(i int) bool { return p.pieces[i].Start >= stored.End }) - 1; i >= 0 {
		end = p.pieces[i].at + min(stored.End, p.pieces[i].End) - p.pieces[i].Start
	}
	return Span{start, max(start, end)}
}

type plainBuilder struct {
	doc    *Document
	pieces []piece
	spaced bool // white space has passed since the last word
}

func (b *plainBuilder) add(s Span) {
	start := s.Start
	for i, r := range s.Of(b.doc.Text) {
		if (r > ' ' && r < utf8.RuneSelf) || r > '\u3000' || !unicode.IsSpace(r) {
			continue
		}
		b.word(Span{start, s.Start + i})
		start, b.spaced = s.Start+i+utf8.RuneLen(r), true
	}
	b.word(Span{start, s.End})
}

func (b *plainBuilder) word(w Span) {
	if w.Empty() {
		return
	}
	spaced := b.spaced
	b.spaced = false
	if len(b.pieces) == 0 {
		b.pieces = append(b.pieces, piece{Span: w})
		return
	}
	last := &b.pieces[len(b.pieces)-1]
	at := last.at + last.Len()
	if spaced && b.needsSpace(last.End, w.Start) {
		if b.doc.Text[last.End:w.Start] == " " {
			last.End = w.End
			return
		}
		at++
	}
	b.pieces = append(b.pieces, piece{Span: w, at: at})
}

// needsSpace is true in English, and in Chinese only between two Latin words or numbers.
func (b *plainBuilder) needsSpace(end, start int) bool {
	if !b.doc.Lang.Chinese() {
		return true
	}
	before, _ := utf8.DecodeLastRuneInString(b.doc.Text[:end])
	after, _ := utf8.DecodeRuneInString(b.doc.Text[start:])
	return unicode.In(before, unicode.Latin, unicode.Digit) && unicode.In(after, unicode.Latin, unicode.Digit)
}

func (b *plainBuilder) finish(s Span) Plain {
	switch len(b.pieces) {
	case 0:
		return Plain{pieces: []piece{{Span: Span{s.Start, s.Start}}}}
	case 1:
		return Plain{Text: b.pieces[0].Of(b.doc.Text), pieces: b.pieces}
	}
	var out strings.Builder
	out.Grow(s.Len())
	for _, p := range b.pieces {
		if out.Len() < p.at {
			out.WriteByte(' ')
		}
		out.WriteString(p.Of(b.doc.Text))
	}
	return Plain{Text: out.String(), pieces: b.pieces}
}
