package align

import "strings"

// marks is what a sentence's punctuation shows.
type marks struct {
	ending ending
	// closesQuote and opensQuote are set by a quotation mark after the last word, and
	// before any word.
	closesQuote, opensQuote bool
	// bracketed is set if the sentence begins or ends with a bracket.
	bracketed bool
	// ragged is set if its stop is followed by something odd, or spaced as few others are.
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
	m.ragged = strings.Contains(tail, "/")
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

func (s *side) markOddSpacing() {
	var bySpace [2][]int
	for i := 1; i < s.len(); i++ {
		if !s.units[i].opens {
			spaced := int(flag(s.doc.Text[s.units[i].span.Start-1] <= ' '))
			bySpace[spaced] = append(bySpace[spaced], i-1)
		}
	}
	for spaced, units := range bySpace {
		if 20*len(units) < len(bySpace[1-spaced]) {
			for _, i := range units {
				s.units[i].marks.ragged = true
			}
		}
	}
}
