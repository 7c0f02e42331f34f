package align

import (
	"sort"
	"strings"

	"zhengming/pipeline/segment"
	"zhengming/pipeline/text"
)

// Row is a passage with its translation, as an editor linked them. Either may be empty.
type Row struct {
	Source, Target string
	// SourceOpens and TargetOpens are set where the row starts a paragraph.
	SourceOpens, TargetOpens bool
}

// Example is a pair of texts with their right links.
type Example struct {
	Source, Target *text.Document
	Gold           []text.Link
}

// NewExample joins rows into two texts, and divides those as a user's would be.
func NewExample(rows []Row, target text.Lang) Example {
	var texts [2]strings.Builder
	add := func(side int, passage string, opens bool) text.Span {
		out := &texts[side]
		switch {
		case passage == "" || out.Len() == 0:
		case opens:
			out.WriteString("\n\n")
		case side == 1 && !target.Chinese():
			out.WriteByte(' ')
		}
		out.WriteString(passage)
		return text.Span{Start: out.Len() - len(passage), End: out.Len()}
	}
	var example Example
	for _, row := range rows {
		example.Gold = append(example.Gold, text.Link{Source: add(0, row.Source, row.SourceOpens), Target: add(1, row.Target, row.TargetOpens)})
	}
	example.Source = segment.Split(texts[0].String(), text.Classical, segment.Options{})
	example.Target = segment.Split(texts[1].String(), target, segment.Options{})
	return example
}

// goldSteps returns the path of the gold links, joined until both sides end a unit.
func (b *bitext) goldSteps(gold []text.Link) (steps []step) {
	var from point
	for _, link := range gold {
		i, sourceEnds := b.source.unitsBefore(link.Source.End)
		j, targetEnds := b.target.unitsBefore(link.Target.End)
		if !sourceEnds || !targetEnds {
			continue
		}
		if i > from.i && j > from.j {
			steps = append(steps, step{from, i - from.i, j - from.j})
		} else {
			steps = append(steps, skipsBetween(from, point{i, j})...)
		}
		from = point{max(i, from.i), max(j, from.j)}
	}
	return steps
}

// unitsBefore counts the units that start before offset, and reports whether the last of
// them has no words after it.
func (s *side) unitsBefore(offset int) (n int32, whole bool) {
	count := sort.Search(s.len(), func(i int) bool { return s.units[i].span.Start >= offset })
	worded := func(from, to int) bool {
		for range s.vocabulary.Tokens(s.doc.Plain(text.Span{Start: from, End: max(from, to)}).Text) {
			return true
		}
		return false
	}
	// A unit may begin with a mark that the editor left on the row before.
	if count > 0 && offset-s.units[count-1].span.Start < 8 && !worded(s.units[count-1].span.Start, offset) {
		count--
	}
	return int32(count), count == 0 || !worded(offset, s.units[count-1].span.End)
}
