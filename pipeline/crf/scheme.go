// Package crf is a linear-chain conditional random field over span labels.
//
// A sentence is given as its label scores, one row of Scheme.Labels() numbers for
// each character. With emit for those and trans for the transitions, a labelling y scores
//
//	trans[edge][y0] + sum of (emit[t][yt] + trans[yt][yt+1]) + ... + trans[ylast][edge]
//
// and its probability is proportional to the exponential of that.
package crf

// Outside is the label of a character that is in no span.
const Outside = 0

// Scheme says how spans are written as labels.
type Scheme struct {
	// Types is the number of types of span.
	Types int
	// Ends chooses BIOES, which has labels for the last character of a span and for
	// a span of one character. Without it the scheme is BIO.
	Ends bool
}

// The roles of a character in a span, in the order of a type's labels.
const (
	begin = iota
	inside
	end
	single
)

// Span is the characters [Start, End) with a type, counted from 0.
type Span struct {
	Start, End, Type int
}

func (s Scheme) roles() int {
	if s.Ends {
		return 4
	}
	return 2
}

// Labels is the number of labels.
func (s Scheme) Labels() int { return 1 + s.Types*s.roles() }

// Transitions is the size of the transition matrix, which has one more row and
// column than there are labels, for the start and the end of the sentence.
func (s Scheme) Transitions() int { return (s.Labels() + 1) * (s.Labels() + 1) }

// Label returns the label that character t of the sentence has as part of span.
func (s Scheme) Label(span Span, t int) int {
	role := inside
	switch {
	case s.Ends && span.End-span.Start == 1:
		role = single
	case t == span.Start:
		role = begin
	case s.Ends && t == span.End-1:
		role = end
	}
	return s.label(span.Type, role)
}

func (s Scheme) label(typ, role int) int { return 1 + typ*s.roles() + role }

// Write sets the labels of the span's characters.
func (s Scheme) Write(labels []uint8, span Span) {
	for t := span.Start; t < span.End; t++ {
		labels[t] = uint8(s.Label(span, t))
	}
}

// Continues reports whether label goes on with the span of the character before.
func (s Scheme) Continues(label int) bool {
	role := (label - 1) % s.roles()
	return label != Outside && (role == inside || role == end)
}

// Spans reads the spans out of a sequence of labels.
func (s Scheme) Spans(labels []uint8) []Span {
	var spans []Span
	for t, label := range labels {
		switch {
		case label == Outside:
		case s.Continues(int(label)) && len(spans) > 0 && spans[len(spans)-1].End == t:
			spans[len(spans)-1].End++
		default:
			spans = append(spans, Span{t, t + 1, (int(label) - 1) / s.roles()})
		}
	}
	return spans
}

// allowed reports whether one label may follow another. Labels() stands for the
// edge of the sentence.
func (s Scheme) allowed(from, to int) bool {
	inSpan := from != Outside && from != s.Labels()
	open := inSpan && (from-1)%s.roles() <= inside
	if to != s.Labels() && s.Continues(to) {
		return open && (from-1)/s.roles() == (to-1)/s.roles()
	}
	return !open || !s.Ends
}
