package segment

import (
	"cmp"
	"slices"

	"zhengming/pipeline/text"
)

// layout returns where the paragraphs start, in order, and what is set aside.
//
// It goes from the surest signs to the least sure, and each step sees the text
// without what the steps before it set aside.
func layout(str string, lang text.Lang, opts Options) (paragraphStarts []int, asides []text.Aside) {
	s := newSheet(str, lang, opts.Asides)
	s.findMarks()
	s.findLines()
	if opts.Segmented {
		s.findSegmentNumbers()
		return s.segmentParagraphs(), s.tidyAsides()
	}
	s.findDebris()
	s.measure()
	s.findPages()
	s.findNumbered()
	s.findHeadings()
	paragraphStarts = s.paragraphs()
	s.findWraps()
	return paragraphStarts, s.tidyAsides()
}

// SplitParts is Split for a text whose paragraphs are known, and which is already
// cut into parts that tile it. No sentence crosses from one part into the next.
func SplitParts(str string, lang text.Lang, parts []text.Sentence) *text.Document {
	doc := &text.Document{Lang: lang, Text: str}
	for _, part := range parts {
		first := len(doc.Sentences)
		addParagraph(doc, part.Span, Options{})
		if first == len(doc.Sentences) {
			doc.Sentences = append(doc.Sentences, part)
		}
		doc.Sentences[first].Start, doc.Sentences[first].Opens = part.Start, part.Opens
	}
	for i := range doc.Sentences {
		doc.Sentences[i].End = doc.Run(i, i+1).End
	}
	return doc
}

// hidden stands in sheet.seen for each byte that is set aside.
const hidden = '\x01'

// sheet is a text as it lies on the page.
type sheet struct {
	text string
	lang text.Lang
	// seen is text with the asides hidden, all but their line breaks.
	seen   []byte
	asides []text.Aside
	// marks are the note marks among the asides, in order.
	marks []text.Span
	// lines leaves out the blank ones.
	lines []line
	// width is that of a full line if the text is hard-wrapped, and otherwise 0.
	width int
	// punctuated is false for a text with next to no stops, whose lines alone divide it.
	punctuated bool
	// formatted is set for a text whose format marks its asides, and so knows where its paragraphs start among them.
	formatted bool
}

func newSheet(str string, lang text.Lang, given []text.Aside) *sheet {
	s := &sheet{text: str, lang: lang, seen: []byte(str), formatted: len(given) > 0}
	for _, aside := range given {
		s.setAside(aside.Span, aside.Kind, aside.Label)
	}
	return s
}

func (s *sheet) setAside(span text.Span, kind text.AsideKind, label string) {
	s.asides = append(s.asides, text.Aside{Span: span, Kind: kind, Label: label})
	for i := span.Start; i < span.End; i++ {
		if s.seen[i] != '\n' {
			s.seen[i] = hidden
		}
	}
}

// tidyAsides orders the asides. One that holds another takes it in, but makes room
// for it if the inner one has a label or the outer is only a wrap.
func (s *sheet) tidyAsides() (tidy []text.Aside) {
	slices.SortStableFunc(s.asides, func(a, b text.Aside) int {
		return cmp.Or(a.Start-b.Start, min(a.Len(), 1)-min(b.Len(), 1), b.End-a.End)
	})
	for _, aside := range s.asides {
		n := len(tidy)
		if n == 0 || tidy[n-1].End <= aside.Start {
			tidy = append(tidy, aside)
			continue
		}
		outer := tidy[n-1]
		if aside.Start < outer.Start || aside.Label == "" && outer.Kind != text.Wrap {
			tidy[n-1].End = max(outer.End, aside.End)
			continue
		}
		if tidy[n-1].End = aside.Start; tidy[n-1].Empty() && outer.Label == "" {
			tidy = tidy[:n-1]
		}
		if tidy = append(tidy, aside); aside.End < outer.End {
			rest := text.Aside{Span: text.Span{Start: aside.End, End: outer.End}, Kind: outer.Kind}
			if outer.Label != "" {
				rest.Kind = text.Debris
			}
			tidy = append(tidy, rest)
		}
	}
	return tidy
}
