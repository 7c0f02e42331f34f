package segment

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhengming/pipeline/text"
)

// line is a line that is not blank.
type line struct {
	// Span leaves out the white space at either end.
	text.Span
	// words is the line without its asides, and core is where they begin and end.
	// A line that is all set aside has none.
	words string
	core  text.Span
	// indent and width are in columns, two to a Chinese character.
	indent, width int
	// gap counts the blank lines above.
	gap int
	// newPage is set after a form feed.
	newPage bool
	// numbered is set on a line that opens with a section number.
	numbered bool
	// kind says why a line has no words.
	kind text.AsideKind
}

func (s *sheet) findLines() {
	at, gap, newPage := 0, 0, false
	for whole := range strings.Lines(s.text) {
		content := strings.TrimLeftFunc(whole, unicode.IsSpace)
		margin := whole[:len(whole)-len(content)]
		newPage = newPage || strings.Contains(margin, "\f")
		if content = strings.TrimRightFunc(content, unicode.IsSpace); content == "" {
			gap++
		} else {
			start := at + len(margin)
			l := line{Span: text.Span{Start: start, End: start + len(content)}, indent: columns(margin), gap: gap, newPage: newPage}
			l.width = l.indent + columns(content)
			s.readWords(&l)
			s.lines = append(s.lines, l)
			gap, newPage = 0, strings.Contains(whole[len(margin)+len(content):], "\f")
		}
		at += len(whole)
	}
	s.kindLines()
}

// kindLines gives each line without words the kind of the aside that it begins with.
func (s *sheet) kindLines() {
	asides := s.tidyAsides()
	for i := range s.lines {
		l := &s.lines[i]
		for len(asides) > 0 && asides[0].End <= l.Start {
			asides = asides[1:]
		}
		if l.words == "" && len(asides) > 0 {
			l.kind = asides[0].Kind
		}
	}
}

func (s *sheet) readWords(l *line) {
	unseen := func(r rune) bool { return r == hidden || unicode.IsSpace(r) }
	rest := bytes.TrimLeftFunc(s.seen[l.Start:l.End], unseen)
	l.core.Start = l.End - len(rest)
	rest = bytes.TrimRightFunc(rest, unseen)
	l.core.End = l.core.Start + len(rest)
	if l.words = l.core.Of(s.text); bytes.IndexByte(rest, hidden) >= 0 {
		l.words = strings.ReplaceAll(string(rest), string(hidden), "")
	}
}

func (s *sheet) setLineAside(l *line, kind text.AsideKind, label string) {
	s.setAside(l.Span, kind, label)
	l.words, l.kind = "", kind
}

// body returns the lines that still have words.
func (s *sheet) body() []*line {
	body := make([]*line, 0, len(s.lines))
	for i := range s.lines {
		if s.lines[i].words != "" {
			body = append(body, &s.lines[i])
		}
	}
	return body
}

func columns(str string) (n int) {
	for _, r := range str {
		switch {
		case r == '\t':
			n += 4
		case r >= 0x2E80:
			n += 2
		case r >= ' ':
			n++
		}
	}
	return n
}

// EndsSentence reports whether a line ends with a stop, before any closing marks.
func EndsSentence(line string) bool {
	return strings.ContainsRune(englishStops+chineseStops, lastMark(line))
}

// pauses reports whether a line ends with a mark that expects more.
func pauses(line string) bool {
	return strings.ContainsRune(",;:-—，、；：︰曰云", lastMark(line))
}

// lastMark is the last character of a line before any closing marks.
func lastMark(line string) rune {
	last, _ := utf8.DecodeLastRuneInString(strings.TrimRightFunc(line, func(r rune) bool { return strings.ContainsRune(englishClosers+chineseClosers+" ", r) }))
	return last
}

func startsLower(line string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimLeft(line, englishOpeners))
	return unicode.IsLower(first)
}

// measure finds whether the text is punctuated, and whether it is hard-wrapped: its
// longer lines are much of a length, and many of them break off in mid-sentence.
func (s *sheet) measure() {
	body := s.body()
	var widths []int
	stopped, all := 0, 0
	for _, l := range body {
		if all += len(l.words); strings.ContainsAny(l.words, englishStops+chineseStops+",，") {
			stopped += len(l.words)
		}
		widths = append(widths, l.width)
	}
	if s.punctuated = 3*stopped > all; len(body) < 2 {
		return
	}
	slices.Sort(widths)
	const narrowest, widest = 20, 220
	s.width = widths[len(widths)*9/10]
	full, broken := 0, 0
	for _, l := range body[:len(body)-1] {
		if s.full(l) && l.width <= s.width*5/4 {
			if full++; !EndsSentence(l.words) {
				broken++
			}
		}
	}
	uniform := s.punctuated || full > 4 && widths[len(widths)/2] == s.width
	if s.width < narrowest || s.width > widest || 5*broken < 2*full || 5*full < len(body) || !uniform {
		s.width = 0
	}
}

// full reports whether a line of a hard-wrapped text reaches near the margin.
func (s *sheet) full(l *line) bool { return s.width > 0 && 4*l.width >= 3*s.width }

// runsOn reports whether a sentence plainly goes on from one line to another.
func (s *sheet) runsOn(above, below *line) bool {
	return above != nil && below != nil && !EndsSentence(above.words) && (s.full(above) || startsLower(below.words))
}
