package align

import (
	"cmp"
	"slices"

	"zhengming/pipeline/text"
)

// links turns a path into links, with the fixed ones in place of their steps, and puts
// back the sentences without words.
func (b *bitext) links(path []scoredStep) []text.Link {
	// A skip on one side may have run ahead of the other side into the next part.
	slices.SortStableFunc(path, func(x, y scoredStep) int { return cmp.Compare(b.partOf(x.step), b.partOf(y.step)) })
	out := linkList{source: b.source.doc, target: b.target.doc, links: make([]text.Link, 0, len(path)+len(b.fixed))}
	part := 0
	enter := func(next int) {
		for ; part < next; part++ {
			out.add(text.Link{Source: b.fixed[part].Source, Target: b.fixed[part].Target, Score: 1})
		}
	}
	for _, s := range path {
		if b.partOf(s.step)%2 == 1 {
			continue
		}
		enter(int(b.partOf(s.step)) / 2)
		link := text.Link{Source: at(out.end.source), Target: at(out.end.target), Score: float64(s.score)}
		if s.m > 0 {
			link.Source = text.Span{Start: b.source.units[s.i].span.Start, End: b.source.units[s.i+s.m-1].span.End}
		}
		if s.n > 0 {
			link.Target = text.Span{Start: b.target.units[s.j].span.Start, End: b.target.units[s.j+s.n-1].span.End}
		}
		out.add(link)
	}
	enter(len(b.fixed))
	out.reach(len(out.source.Text), len(out.target.Text))
	return out.links
}

func (b *bitext) partOf(s step) int32 {
	if s.m > 0 {
		return b.source.units[s.i].part
	}
	return b.target.units[s.j].part
}

func at(offset int) text.Span { return text.Span{Start: offset, End: offset} }

// linkList tiles two documents from the start.
type linkList struct {
	source, target *text.Document
	links          []text.Link
	end            struct{ source, target int }
}

func (l *linkList) add(link text.Link) {
	l.reach(link.Source.Start, link.Target.Start)
	l.links = append(l.links, link)
	l.end.source, l.end.target = link.Source.End, link.Target.End
}

// reach adds the sentences before the two offsets as links with an empty side.
func (l *linkList) reach(source, target int) {
	for l.end.source < source {
		span := sentenceFrom(l.source, l.end.source, source)
		l.links, l.end.source = append(l.links, text.Link{Source: span, Target: at(l.end.target), Score: 1}), span.End
	}
	for l.end.target < target {
		span := sentenceFrom(l.target, l.end.target, target)
		l.links, l.end.target = append(l.links, text.Link{Source: at(l.end.source), Target: span, Score: 1}), span.End
	}
}

func sentenceFrom(doc *text.Document, start, limit int) text.Span {
	if n := doc.SentenceAt(start); n < len(doc.Sentences) {
		limit = min(limit, doc.Sentences[n].End)
	}
	return text.Span{Start: start, End: limit}
}
