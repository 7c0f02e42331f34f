package align

import (
	"cmp"
	"strings"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// Check returns the problem for which Align would refuse the documents, if there is one.
func Check(source, target *text.Document) error {
	for _, pair := range [][2]*text.Document{{source, target}, {target, source}} {
		if doc := pair[0]; doc.Lang.Chinese() && unpunctuated(doc, len(pair[1].Sentences)) {
			return problem.New(problem.Invalid,
				"%s needs punctuation: its sentences do not end in 。, ！ or ？. Use a punctuated edition, or put each sentence on a line of its own and mark the text as already segmented.",
				cmp.Or(doc.Name, "The "+doc.Lang.Name()+" text"))
		}
	}
	return nil
}

// unpunctuated reports whether doc has next to no stops, and no lines that could stand in
// for them against the other text's sentences.
func unpunctuated(doc *text.Document, others int) bool {
	chars, stops, lines := 0, 0, 0
	widths, commonest := map[int]int{}, 0
	for _, sentence := range doc.Sentences {
		plain, width := doc.Plain(sentence.Span).Text, 0
		for _, r := range plain {
			if hanzi.IsHan(r) {
				width++
			}
		}
		if width == 0 {
			continue
		}
		chars, lines = chars+width, lines+1
		if strings.ContainsAny(plain, "。！？｡.!?．") {
			stops++
		}
		if 200*stops > len(doc.Text)/3 && 4*stops > len(doc.Sentences) {
			return false
		}
		if widths[width]++; widths[width] > widths[commonest] {
			commonest = width
		}
	}
	if chars < 16 || 200*stops > chars && 4*stops > lines {
		return false
	}
	wrapped := lines >= 4 && commonest >= 12 && 2*widths[commonest] > lines
	return wrapped || others >= 2*lines || chars > 60*lines && 10*others > 13*lines
}

// Unrelated reports whether links, as Align gave them, say that the texts are not
// translations of each other: little even of the shorter text has a likely counterpart.
func Unrelated(links []text.Link) bool {
	var all, sure [2]float64
	for _, link := range links {
		for side, span := range [2]text.Span{link.Source, link.Target} {
			all[side] += float64(span.Len())
			if link.Paired() {
				sure[side] += link.Score * float64(span.Len())
			}
		}
	}
	const share = 0.15
	return sure[0] < share*all[0] && sure[1] < share*all[1]
}
