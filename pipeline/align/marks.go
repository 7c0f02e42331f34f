package align

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// marks is what a sentence's punctuation shows.
type marks struct {
	ending ending
	// closesQuote and opensQuote are set by a quotation mark after the last word, and
	// before any word.
	closesQuote, opensQuote bool
	// bracketed is set if the sentence begins or ends with a bracket.
	bracketed bool
	// ragged is set if an English stop is followed by a slash, or a stop is spaced as few others are.
	// Editors often take such a stop for no end.
	ragged bool
}

type ending uint8

const (
	statement ending = iota
	question
	exclamation
	unfinished
)

func readMarks(plain string, wordsEnd int) marks {
	body, tail := plain[:wordsEnd], plain[wordsEnd:]
	m := marks{
		closesQuote: strings.ContainsAny(tail, `」』”’"'`),
		opensQuote:  strings.ContainsAny(body, `「『“‘"`) || strings.HasPrefix(body, "'") || strings.Contains(body, " '"),
		bracketed:   body[0] == '(' || body[0] == '[' || strings.HasPrefix(body, "（") || strings.HasSuffix(tail, ".)") || strings.HasSuffix(tail, ".]"),
	}
	m.ragged = strings.Contains(tail, "/") && body[len(body)-1] < utf8.RuneSelf
	switch {
	case strings.ContainsAny(tail, "？?"):
		m.ending = question
	case strings.ContainsAny(tail, "！!"):
		m.ending = exclamation
	case !strings.ContainsAny(tail, "。.｡．…"):
		m.ending = unfinished
	}
	return m
}

// markOddSpacing marks the few stops that are spaced unlike the rest: in English those
// with no space after them, and in Chinese those with a space where the text has lost its
// quotation marks. A line break is never odd, so that wrapping a text changes nothing.
func (s *side) markOddSpacing() {
	chinese := s.doc.Lang.Chinese()
	if chinese && strings.ContainsAny(s.doc.Text, `「“"`) {
		return
	}
	var odd []int
	for i := 1; i < s.len(); i++ {
		before := s.doc.Text[s.units[i-1].span.Start:s.units[i].span.Start]
		space := before[len(strings.TrimRightFunc(before, unicode.IsSpace)):]
		if !s.units[i].opens && (chinese && space == " " || !chinese && space == "") {
			odd = append(odd, i-1)
		}
	}
	if 20*len(odd) < s.len() {
		for _, i := range odd {
			s.units[i].marks.ragged = true
		}
	}
}
