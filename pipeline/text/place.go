package text

import (
	"slices"
	"sort"
	"strings"
)

// LabelAt returns the number of the page or section that holds the first word at or
// after offset, or "" if the document gives none.
func (d *Document) LabelAt(kind AsideKind, offset int) string {
	// A sentence may begin with its own number.
	n := sort.Search(len(d.Asides), func(i int) bool { return d.Asides[i].Start >= offset })
	for ; n < len(d.Asides) && strings.TrimSpace(d.Text[offset:d.Asides[n].Start]) == ""; n++ {
		offset = d.Asides[n].End
	}
	for _, aside := range slices.Backward(d.Asides[:n]) {
		if aside.Kind == kind {
			return aside.Label
		}
	}
	return ""
}

// ParagraphAt returns the number, from 1, of the paragraph that holds offset.
// A title or a note that is set aside whole is not counted.
func (d *Document) ParagraphAt(offset int) int {
	n, asides := 0, d.Asides
	for _, sentence := range d.Sentences {
		if sentence.Start > offset {
			break
		}
		for len(asides) > 0 && asides[0].End <= sentence.Start {
			asides = asides[1:]
		}
		mayBeAside := len(asides) > 0 && asides[0].Start < sentence.End && strings.TrimSpace(Span{min(asides[0].End, sentence.End), sentence.End}.Of(d.Text)) == ""
		if sentence.Opens && (!mayBeAside || d.Plain(sentence.Span).Text != "") {
			n++
		}
	}
	return max(n, 1)
}
