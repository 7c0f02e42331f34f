package text

import "sort"

// Document is a decoded text with its divisions. The text is never altered:
// whatever should not take part in matching is marked as an aside.
type Document struct {
	// Name is what messages call the document, usually its file name.
	Name string
	Lang Lang
	Text string
	// Sentences tile Text: the first starts at 0, each starts where the one before
	// ends, and the last ends at len(Text). White space between two sentences
	// belongs to the earlier one.
	Sentences []Sentence
	// Asides are in order and do not overlap.
	Asides []Aside
}

// Sentence is a unit of alignment.
type Sentence struct {
	Span
	// Opens is set on the first sentence of a paragraph.
	Opens bool
}

// Aside is a range that stays in the text but is left out of matching and exports.
type Aside struct {
	Span
	Kind AsideKind
	// Label is the number that a page or section aside gives to the text after it.
	// The span is empty if the file's format holds that number outside its text.
	Label string
}

// AsideKind says why a range is set aside.
type AsideKind string

// The kinds of aside.
const (
	NoteMark AsideKind = "mark"
	Note     AsideKind = "note"
	// Heading is a title or a running head.
	Heading       AsideKind = "heading"
	PageNumber    AsideKind = "page"
	SectionNumber AsideKind = "section"
	// Wrap is a line break, with its hyphen if that is not the word's own, inside a word.
	Wrap   AsideKind = "wrap"
	Debris AsideKind = "debris"
)

// Whole is the span of all the text.
func (d *Document) Whole() Span { return Span{0, len(d.Text)} }

// SentenceAt returns the index of the sentence that holds the byte at offset,
// or len(d.Sentences) at the end of the text.
func (d *Document) SentenceAt(offset int) int {
	return sort.Search(len(d.Sentences), func(i int) bool { return d.Sentences[i].End > offset })
}

// Run returns the span of the sentences [from, to).
func (d *Document) Run(from, to int) Span {
	return Span{d.sentenceStart(from), d.sentenceStart(to)}
}

func (d *Document) sentenceStart(i int) int {
	if i == len(d.Sentences) {
		return len(d.Text)
	}
	return d.Sentences[i].Start
}

// AsidesIn returns the asides that overlap s.
func (d *Document) AsidesIn(s Span) []Aside {
	from := sort.Search(len(d.Asides), func(i int) bool { return d.Asides[i].End > s.Start })
	to := from
	for to < len(d.Asides) && d.Asides[to].Start < s.End {
		to++
	}
	return d.Asides[from:to]
}

// Slice returns the part s as a document of its own, with offsets counted from s.Start.
func (d *Document) Slice(s Span) *Document {
	part := &Document{Name: d.Name, Lang: d.Lang, Text: s.Of(d.Text)}
	for _, sentence := range d.Sentences[d.SentenceAt(s.Start):] {
		if !sentence.Overlaps(s) {
			break
		}
		sentence.Span = sentence.Clip(s).Shift(-s.Start)
		part.Sentences = append(part.Sentences, sentence)
	}
	for _, aside := range d.AsidesIn(s) {
		if aside.Span = aside.Clip(s).Shift(-s.Start); !aside.Empty() {
			part.Asides = append(part.Asides, aside)
		}
	}
	return part
}
