package text

import "slices"

// TermType is the sort of thing that a term names.
type TermType string

// The four types of Wu, Zhao and Che.
const (
	Person TermType = "person"
	Place  TermType = "place"
	Office TermType = "office"
	Title  TermType = "title"
)

// TermTypes lists the types in the order that pages and models use.
func TermTypes() []TermType { return []TermType{Person, Place, Office, Title} }

// Valid reports whether t is one of the four types.
func (t TermType) Valid() bool { return slices.Contains(TermTypes(), t) }

// Mention is one occurrence of a term in a Chinese document.
type Mention struct {
	Span
	// Term is the span as it reads, without asides or line breaks.
	Term string
	Type TermType
	// Score is the probability that the span is a term.
	Score float64
}

// Pairing is what stands for a mention in one translation.
type Pairing struct {
	// Span lies in the translation. It is empty where the translator used a
	// pronoun or left the term out.
	Span
	// Rendering is the span as it reads, without a leading article.
	Rendering string
	Kind      RenderingKind
	// Score is the probability that the span, or its absence, is right.
	Score float64
}

// RenderingKind says how a rendering relates to its term.
type RenderingKind string

// The kinds of rendering.
const (
	Romanised  RenderingKind = "romanisation"
	Translated RenderingKind = "translation"
	Mixed      RenderingKind = "mix"
	// Holder is the name of the person who held a title or office, put in its place.
	Holder RenderingKind = "holder"
)

// KnownTerm is what a user has said about a term: in a glossary of their own, or
// by confirming or rejecting it.
type KnownTerm struct {
	Term string
	// Type is empty if the user gave none.
	Type TermType
	// Rendering is empty if what was said is about the term alone.
	Rendering string
	// Rejected says that this is not a term or, with a Rendering, not a rendering of it.
	Rejected bool
	// Hint makes it evidence for the models to weigh, where it would otherwise
	// hold at every occurrence.
	Hint bool
}
