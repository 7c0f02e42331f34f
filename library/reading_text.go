package library

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhengming/data"
	"zhengming/pipeline/text"
)

// Sentence is a sentence, or the part of it in one link, ready to show. Its pieces
// hold every byte of it, so that a selection on the page gives an offset.
type Sentence struct {
	text.Span
	// Continues is set if the sentence began earlier: a link ends where there is no break.
	Continues bool
	// Seen is the whole sentence's digest.
	Seen    string
	Phrases []Phrase
}

// Phrase is a stretch of a sentence under the same marks.
type Phrase struct {
	Marks  []Mark
	Pieces []Piece
}

// Piece is a stretch of text that is shown in one way.
type Piece struct {
	Text string
	// Aside is empty for the text proper. White space inside Chinese counts as text.Wrap.
	Aside text.AsideKind
}

// Mark is a mention in the source, or what stands for it in a translation.
type Mark struct {
	text.Span
	// Mention is the span in the source.
	Mention   text.Span
	TermID    int64
	Type      text.TermType
	Confirmed bool
	// Suggested marks are no mentions yet, only matches of what a user has made a term elsewhere.
	Suggested bool
}

func sourceMarks(mentions []data.Mention) []Mark {
	marks := make([]Mark, len(mentions))
	for i, m := range mentions {
		marks[i] = Mark{Span: m.Span, Mention: m.Span, TermID: m.TermID, Type: m.Type, Confirmed: m.Confirmed}
	}
	return marks
}

func renderingMarks(mentions []data.Mention, translationID int64) []Mark {
	var marks []Mark
	for _, m := range mentions {
		if p, found := pairingIn(m, translationID); found && !p.Empty() {
			marks = append(marks, Mark{Span: p.Span, Mention: m.Span, TermID: m.TermID, Type: m.Type, Confirmed: p.Confirmed})
		}
	}
	return marks
}

func pairingIn(m data.Mention, translationID int64) (data.Pairing, bool) {
	for _, p := range m.Pairings {
		if p.TranslationID == translationID {
			return p, true
		}
	}
	return data.Pairing{}, false
}

// sentencesOf divides a span of a document. For the source, mentions are those around it.
func sentencesOf(doc *text.Document, span text.Span, marks []Mark, mentions []data.Mention) []Sentence {
	var sentences []Sentence
	for _, whole := range sentencesIn(doc, span) {
		part := whole.Clip(span)
		sentences = append(sentences, Sentence{Span: part, Continues: part.Start > whole.Start,
			Seen: sentenceDigest(doc, whole.Span, mentions), Phrases: phrasesOf(doc, part, marks)})
	}
	return sentences
}

// sentencesIn returns the sentences that overlap a span.
func sentencesIn(doc *text.Document, span text.Span) []text.Sentence {
	if span.Empty() {
		return nil
	}
	return doc.Sentences[doc.SentenceAt(span.Start) : doc.SentenceAt(span.End-1)+1]
}

// mentionsIn returns those of the mentions, which are in order, that overlap a span.
func mentionsIn(mentions []data.Mention, span text.Span) []data.Mention {
	from := sort.Search(len(mentions), func(i int) bool { return mentions[i].End > span.Start })
	to := sort.Search(len(mentions), func(i int) bool { return mentions[i].Start >= span.End })
	return mentions[from:max(from, to)]
}

// phrasesOf cuts a span wherever a mark starts or ends. Renderings may overlap.
func phrasesOf(doc *text.Document, span text.Span, marks []Mark) []Phrase {
	var inside []Mark
	cuts := []int{span.Start, span.End}
	for _, mark := range marks {
		if mark.Overlaps(span) {
			inside, cuts = append(inside, mark), append(cuts, max(mark.Start, span.Start), min(mark.End, span.End))
		}
	}
	slices.Sort(cuts)
	cuts = slices.Compact(cuts)
	phrases := make([]Phrase, len(cuts)-1)
	for i := range phrases {
		part := text.Span{Start: cuts[i], End: cuts[i+1]}
		phrases[i].Pieces = piecesOf(doc, part)
		for _, mark := range inside {
			if mark.Contains(part) {
				phrases[i].Marks = append(phrases[i].Marks, mark)
			}
		}
	}
	return phrases
}

func piecesOf(doc *text.Document, span text.Span) []Piece {
	var pieces []Piece
	at := span.Start
	for _, aside := range doc.AsidesIn(span) {
		part := aside.Clip(span)
		pieces = append(appendProse(pieces, doc, text.Span{Start: at, End: part.Start}), Piece{part.Of(doc.Text), aside.Kind})
		at = part.End
	}
	return appendProse(pieces, doc, text.Span{Start: at, End: span.End})
}

// appendProse sets apart the white space in Chinese, except before a Latin word or a number.
func appendProse(pieces []Piece, doc *text.Document, span text.Span) []Piece {
	for rest := span.Of(doc.Text); rest != ""; {
		space := -1
		if doc.Lang.Chinese() {
			space = strings.IndexFunc(rest, unicode.IsSpace)
		}
		if space < 0 {
			return append(pieces, Piece{Text: rest})
		}
		after := strings.TrimLeftFunc(rest[space:], unicode.IsSpace)
		gap := Piece{rest[space : len(rest)-len(after)], text.Wrap}
		if next, _ := utf8.DecodeRuneInString(after); unicode.In(next, unicode.Latin, unicode.Digit) {
			gap.Aside = ""
		}
		pieces, rest = append(pieces, Piece{Text: rest[:space]}, gap), after
	}
	return pieces
}
