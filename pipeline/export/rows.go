package export

import (
	"iter"
	"slices"
	"sort"

	"zhengming/pipeline/text"
)

// Entry is one rendering of a term. All but Term may be empty.
type Entry struct {
	Term       string
	Reading    string
	Type       text.TermType
	Rendering  string
	Translator string
	Count      int
	Score      float64
	// State is Confirmed, Rejected or Unchecked.
	State string
	// Example is a source sentence that has the term.
	Example            string
	ExampleTranslation string
	Citation           string
	// Note is the user's own.
	Note string
}

// The states of an entry.
const (
	Confirmed = "confirmed"
	Rejected  = "rejected"
	// Unchecked is the state of what the models found and no one has reviewed.
	Unchecked = "unchecked"
)

// Row is one link with its text.
type Row struct {
	Source, Target Side
	// Lang is the language of Target.
	Lang      text.Lang
	Score     float64
	Confirmed bool
	// Paragraph counts the source's paragraphs from 1.
	Paragraph int
	Origin
	Citation string
}

// Origin says which translation a row is from. Any part may be empty.
type Origin struct {
	Work, Chapter, Translator string
}

// Side is one language's half of a row.
type Side struct {
	// Text is the side as it reads.
	Text string
	// Stored is the side as the file has it, with its asides and line breaks.
	Stored string
	// Marks are in order and do not overlap.
	Marks []Mark
}

// Mark is a term, or its rendering, in a side's Text.
type Mark struct {
	text.Span
	Type text.TermType
	// Term is the Chinese term, on either side.
	Term string
}

// Aligned is a source with one translation, from which rows are made.
type Aligned struct {
	Source      *text.Document
	Translation text.Translation
	// Mentions may be nil. Pairings is nil, or has one for each mention.
	Mentions []text.Mention
	Pairings []text.Pairing
	Origin
}

// Rows is Each in the form that the writers take.
func (a Aligned) Rows() iter.Seq2[Row, error] { return infallible(a.Each()) }

// Each returns one row for each link, in order.
func (a Aligned) Each() iter.Seq[Row] {
	return func(yield func(Row) bool) {
		paragraph, sentence := 0, 0
		for _, link := range a.Translation.Links {
			for ; sentence < len(a.Source.Sentences) && a.Source.Sentences[sentence].Start < min(link.Source.Start+1, link.Source.End); sentence++ {
				if a.Source.Sentences[sentence].Opens {
					paragraph++
				}
			}
			row := a.row(link)
			row.Paragraph = max(paragraph, 1)
			if !yield(row) {
				return
			}
		}
	}
}

func (a Aligned) row(link text.Link) Row {
	source, target := a.Source.Plain(link.Source), a.Translation.Plain(link.Target)
	row := Row{
		Source: Side{Text: source.Text, Stored: link.Source.Of(a.Source.Text)},
		Target: Side{Text: target.Text, Stored: link.Target.Of(a.Translation.Text)},
		Lang:   a.Translation.Lang,
		Score:  link.Score,
		Origin: a.Origin,
	}
	first := sort.Search(len(a.Mentions), func(i int) bool { return a.Mentions[i].Start >= link.Source.Start })
	for i := first; i < len(a.Mentions) && a.Mentions[i].End <= link.Source.End; i++ {
		mention := a.Mentions[i]
		row.Source.mark(Mark{source.Find(mention.Span), mention.Type, mention.Term})
		if a.Pairings != nil && link.Target.Contains(a.Pairings[i].Span) {
			row.Target.mark(Mark{target.Find(a.Pairings[i].Span), mention.Type, mention.Term})
		}
	}
	return row
}

// mark adds m in its place, unless it is empty or overlaps a mark already there.
func (s *Side) mark(m Mark) {
	i := sort.Search(len(s.Marks), func(i int) bool { return s.Marks[i].End > m.Start })
	if m.Empty() || i < len(s.Marks) && s.Marks[i].Overlaps(m.Span) {
		return
	}
	s.Marks = slices.Insert(s.Marks, i, m)
}

// All returns the items of a slice in the form that the writers take.
func All[T Entry | Row](items []T) iter.Seq2[T, error] { return infallible(slices.Values(items)) }

func infallible[T any](items iter.Seq[T]) iter.Seq2[T, error] {
	return func(yield func(T, error) bool) {
		for item := range items {
			if !yield(item, nil) {
				return
			}
		}
	}
}
