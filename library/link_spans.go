package library

import (
	"slices"

	"zhengming/data"
	"zhengming/pipeline/text"
)

func sameSpans(a, b text.Link) bool { return a.Source == b.Source && a.Target == b.Target }

func indexOfLink(links []data.Link, link text.Link) int {
	return slices.IndexFunc(links, func(l data.Link) bool { return sameSpans(l.Link, link) })
}

// hull is the one link that holds all the given ones.
func hull(links ...data.Link) text.Link {
	all := text.Link{Source: links[0].Source, Target: links[0].Target}
	for _, link := range links[1:] {
		all.Source = text.Span{Start: min(all.Source.Start, link.Source.Start), End: max(all.Source.End, link.Source.End)}
		all.Target = text.Span{Start: min(all.Target.Start, link.Target.Start), End: max(all.Target.End, link.Target.End)}
	}
	return all
}

func firstSentence(doc *text.Document, span text.Span) text.Span {
	if span.Empty() {
		return span
	}
	return doc.Sentences[doc.SentenceAt(span.Start)].Clip(span)
}

// sentencesFrom returns the n sentences from an offset on, if there are so many.
func sentencesFrom(doc *text.Document, start, n int) (span text.Span, enough bool) {
	first := doc.SentenceAt(start)
	if n <= 0 || n > len(doc.Sentences)-first {
		return text.Span{Start: start, End: start}, n == 0
	}
	return text.Span{Start: start, End: doc.Sentences[first+n-1].End}, true
}
