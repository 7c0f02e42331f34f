// Package segment divides a text into paragraphs and sentences.
package segment

import (
	"strings"
	"unicode"

	"zhengming/pipeline/text"
)

// Options say what is already known of a text's divisions.
type Options struct {
	// Segmented makes each line one sentence, whatever its punctuation.
	Segmented bool
	// Asides are those that the file's format marks, in order.
	Asides []text.Aside
}

// Split returns str as a document. A text of white space alone has no sentences.
func Split(str string, lang text.Lang, opts Options) *text.Document {
	starts, asides := layout(str, lang, opts)
	doc := &text.Document{Lang: lang, Text: str, Asides: asides}
	at := 0
	for _, end := range starts {
		if end > at {
			addParagraph(doc, text.Span{Start: at, End: end}, opts)
			at = end
		}
	}
	addParagraph(doc, text.Span{Start: at, End: len(str)}, opts)
	if n := len(doc.Sentences); n > 0 {
		// Each sentence reaches to the next, which gives it the white space between them.
		doc.Sentences[0].Start = 0
		for i := range doc.Sentences {
			doc.Sentences[i].End = doc.Run(i, i+1).End
		}
	}
	return doc
}

// addParagraph appends the paragraph's sentences, with only their starts set.
func addParagraph(doc *text.Document, paragraph text.Span, opts Options) {
	opens := true
	add := func(s text.Span) {
		if rest := strings.TrimLeftFunc(s.Of(doc.Text), unicode.IsSpace); rest != "" {
			doc.Sentences = append(doc.Sentences, text.Sentence{Span: text.Span{Start: s.End - len(rest)}, Opens: opens})
			opens = false
		}
	}
	at := paragraph.Start
	if opts.Segmented {
		for line := range strings.Lines(paragraph.Of(doc.Text)) {
			add(text.Span{Start: at, End: at + len(line)})
			at += len(line)
		}
		return
	}
	plain := doc.Plain(paragraph)
	sentenceStarts := englishStarts
	if doc.Lang.Chinese() {
		sentenceStarts = chineseStarts
	}
	for _, start := range sentenceStarts(plain.Text) {
		between := text.Span{
			Start: plain.Stored(text.Span{Start: start - 1, End: start}).Start,
			End:   plain.Stored(text.Span{Start: start, End: start}).Start,
		}
		if plain.Text[start-1] == ' ' {
			between.Start = plain.Stored(text.Span{Start: start - 2, End: start - 1}).Start
		}
		for _, aside := range doc.AsidesIn(between) {
			if labelsNext(doc, aside) {
				between.End = min(between.End, aside.Start)
			}
		}
		add(text.Span{Start: at, End: between.End})
		at = between.End
	}
	add(text.Span{Start: at, End: paragraph.End})
}

// labelsNext reports whether an aside between two sentences belongs to the later one: a
// section or page number does, and so does a number in brackets that stands clear of the stop.
func labelsNext(doc *text.Document, aside text.Aside) bool {
	if aside.Kind == text.NoteMark {
		return strings.HasPrefix(aside.Of(doc.Text), " [") && !doc.Lang.Chinese()
	}
	return aside.Kind == text.SectionNumber || aside.Kind == text.PageNumber
}

// skip returns the offset of the first rune of s, from at on, that is not in set.
func skip(s string, at int, set string) int {
	return len(s) - len(strings.TrimLeft(s[at:], set))
}

// skipNoteMark passes a note mark that is printed right after a stop: 12, [12], ¹² or *.
func skipNoteMark(s string, at int) int {
	if end := skip(s, at, "*†‡⁰¹²³⁴⁵⁶⁷⁸⁹①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"); end > at {
		return end
	}
	for _, pair := range [][2]string{{"[", "]"}, {"<", ">"}, {"〔", "〕"}, {"［", "］"}} {
		if strings.HasPrefix(s[at:], pair[0]) {
			first := at + len(pair[0])
			if end := skip(s, first, "0123456789０１２３４５６７８９"); end > first && strings.HasPrefix(s[end:], pair[1]) {
				return end + len(pair[1])
			}
		}
	}
	return at
}
