// Package text holds the types that every stage of the pipeline shares.
//
// All offsets count bytes of a document's decoded UTF-8 text.
package text

// Span is the half-open range of bytes [Start, End).
type Span struct {
	Start, End int
}

// Len is the span's length in bytes.
func (s Span) Len() int { return s.End - s.Start }

// Empty reports whether the span holds nothing.
func (s Span) Empty() bool { return s.End <= s.Start }

// Of returns the part of str that the span covers.
func (s Span) Of(str string) string { return str[s.Start:s.End] }

// Contains reports whether o lies wholly inside s.
func (s Span) Contains(o Span) bool { return s.Start <= o.Start && o.End <= s.End }

// Overlaps reports whether the two spans share a byte.
func (s Span) Overlaps(o Span) bool { return max(s.Start, o.Start) < min(s.End, o.End) }

// Clip returns the part of s inside bounds: an empty span at the nearer bound if there is none.
func (s Span) Clip(bounds Span) Span {
	return Span{min(max(s.Start, bounds.Start), bounds.End), min(max(s.End, bounds.Start), bounds.End)}
}

// Shift returns the span moved by n bytes.
func (s Span) Shift(n int) Span { return Span{s.Start + n, s.End + n} }
