package library

import (
	"slices"

	"zhengming/data"
	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// suggestions returns the places in the shown text that match a term which a user has
// vouched for elsewhere, and that are neither mentions nor rejected.
func (l *layout) suggestions(tx *data.Tx) ([]Mark, error) {
	known, err := tx.KnownTerms(l.Chapter)
	if err != nil {
		return nil, err
	}
	known = slices.DeleteFunc(known, func(k text.KnownTerm) bool { return k.Rejected || k.Rendering != "" || !k.Type.Valid() })
	if len(known) == 0 {
		return nil, nil
	}
	rejections, err := tx.Rejections(l.Chapter.ID, l.shown)
	var marks []Mark
	for _, m := range occurrences(l.source, l.shown, known) {
		if len(mentionsIn(l.terms, m.Span)) == 0 && !slices.ContainsFunc(rejections, m.Overlaps) {
			marks = append(marks, Mark{Span: m.Span, Mention: m.Span, Type: m.Type, Suggested: true})
		}
	}
	return marks, err
}

// occurrences finds terms in a span of a Chinese document, in either script, the longest first.
func occurrences(doc *text.Document, span text.Span, terms []text.KnownTerm) []text.Mention {
	byFirst := map[rune][]text.KnownTerm{}
	for _, term := range slices.SortedStableFunc(slices.Values(terms), func(a, b text.KnownTerm) int { return len(b.Term) - len(a.Term) }) {
		first := hanzi.Fold([]rune(term.Term)[0])
		byFirst[first] = append(byFirst[first], term)
	}
	plain := doc.Plain(span)
	var found []text.Mention
	end := 0
	for at, r := range plain.Text {
		for _, term := range byFirst[hanzi.Fold(r)] {
			if written, ok := beginsWith(plain.Text[at:], term.Term); ok && at >= end {
				end = at + len(written)
				m := text.Mention{Span: plain.Stored(text.Span{Start: at, End: end}), Term: written, Type: term.Type}
				if m.Len() <= maxTermBytes && len(sentencesIn(doc, m.Span)) == 1 {
					found = append(found, m)
				}
			}
		}
	}
	return found
}

// beginsWith returns the start of s, if that is a spelling of the term.
func beginsWith(s, term string) (written string, found bool) {
	rest := []rune(term)
	for at, r := range s {
		if hanzi.Fold(r) != hanzi.Fold(rest[0]) {
			break
		}
		if rest = rest[1:]; len(rest) == 0 {
			written = s[:at+len(string(r))]
			return written, hanzi.TermKey(written) == hanzi.TermKey(term)
		}
	}
	return "", false
}
