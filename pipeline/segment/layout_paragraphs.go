package segment

import (
	"slices"
	"strings"

	"zhengming/pipeline/text"
)

// joint is what lies between two lines of words.
type joint struct {
	above, below *line
	// gap counts blank lines, but not those round a page's furniture.
	gap int
	// turned is set where a page's furniture stands between, and titled where a heading or a section number does.
	turned, titled bool
	// start is where a paragraph would start: headings go with what follows them, notes with what precedes.
	start int
}

func (s *sheet) joints() (joints []joint) {
	var j joint
	for i := range s.lines {
		l := &s.lines[i]
		j.gap = max(j.gap, l.gap)
		j.turned = j.turned || l.newPage
		switch {
		case l.words != "":
			if j.below, j.titled = l, j.titled || l.numbered; j.start == 0 {
				j.start = l.Start
			}
			if j.above != nil {
				joints = append(joints, j)
			}
			j = joint{above: l}
		case l.kind == text.Note, l.kind == text.NoteMark:
			j.start = 0
		default:
			j.turned = j.turned || l.kind == text.PageNumber
			j.titled = j.titled || l.kind == text.SectionNumber || l.kind == text.Heading
			if j.start == 0 {
				j.start = l.Start
			}
		}
	}
	return joints
}

// direct reports whether nothing but white space lies at the joint.
func (s *sheet) direct(j joint) bool {
	return !j.turned && strings.TrimSpace(s.text[j.above.End:j.below.Start]) == ""
}

// habits are the ways in which a text marks its paragraphs.
type habits struct {
	// spacing is the number of blank lines within a paragraph, and margin its indent.
	spacing, margin int
	// tooLong is the least width at which a word was sent to the next line.
	tooLong         int
	blanks, indents bool
	// prose is set where lines hold several sentences, and so are paragraphs themselves.
	prose bool
}

func (s *sheet) habits(joints []joint) (h habits) {
	var gaps, indents, overruns []int
	several := 0
	for _, j := range joints {
		if s.direct(j) && s.full(j.above) && !EndsSentence(j.above.words) {
			gaps, indents = append(gaps, j.gap), append(indents, j.below.indent)
			overruns = append(overruns, s.unwrapped(j))
		}
		if words := j.above.words; strings.ContainsAny(words[:max(0, len(words)-12)], ".。") {
			several++
		}
	}
	h.spacing, h.margin, h.tooLong = percentile(gaps, 50), percentile(indents, 50), percentile(overruns, 2)
	h.prose = 2*several > len(joints)
	blanks, indented, short := 0, 0, 0
	for _, j := range joints {
		switch {
		case !s.direct(j):
		case j.gap > h.spacing:
			blanks++
		case h.indented(j):
			indented++
		case s.stopsShort(j, h):
			short++
		}
	}
	h.blanks, h.indents = blanks > 0 && (s.width == 0 || 2*blanks > short), indented > short
	return h
}

func (h habits) indented(j joint) bool {
	return j.below.indent > h.margin && (j.below.indent > j.above.indent || EndsSentence(j.above.words))
}

func percentile(values []int, p int) int {
	if len(values) == 0 {
		return 0
	}
	slices.Sort(values)
	return values[len(values)*p/100]
}

// unwrapped is the width of the line above with the first word of the line below.
func (s *sheet) unwrapped(j joint) int {
	if s.lang.Chinese() {
		return j.above.width + 2
	}
	word, _, _ := strings.Cut(j.below.Of(s.text), " ")
	return j.above.width + 1 + columns(word)
}

// stopsShort reports whether a wrapped line ended a sentence with room for the next word.
func (s *sheet) stopsShort(j joint, h habits) bool {
	return EndsSentence(j.above.words) && s.unwrapped(j) < h.tooLong
}

func (s *sheet) paragraphs() (starts []int) {
	joints := s.joints()
	h := s.habits(joints)
	for _, j := range joints {
		if s.opens(j, h) {
			starts = append(starts, j.start)
		}
	}
	return starts
}

// opens reports whether a paragraph starts at a joint.
func (s *sheet) opens(j joint, h habits) bool {
	ended := EndsSentence(j.above.words)
	blank := j.gap > h.spacing
	if s.formatted && !s.direct(j) {
		return j.gap > 0
	}
	if s.width == 0 {
		switch {
		case !s.punctuated:
			return true
		case !ended && (startsLower(j.below.words) || j.turned && !j.below.numbered):
			return false
		case blank || j.titled:
			return true
		case !ended:
			return !h.blanks && !pauses(j.above.words) && !s.lang.Chinese()
		}
		return !h.blanks || h.prose || j.below.indent > j.above.indent
	}
	switch {
	case strings.Trim(j.below.words, chineseClosers+chineseStops) == "":
		return false
	case j.below.numbered, h.indents && h.indented(j) && (ended || !startsLower(j.below.words)):
		return true
	case !s.punctuated:
		return j.above.width < s.width || blank && !j.turned
	case !ended && startsLower(j.below.words):
		return false
	case j.turned || !s.direct(j) && !ended:
		return !h.indents && s.stopsShort(j, h) || !ended && !s.full(j.above) && blank
	case blank:
		return ended || !s.full(j.above) || pauses(j.above.words) && !strings.HasSuffix(j.above.words, "-")
	}
	return ended && j.titled || !h.blanks && !h.indents && s.stopsShort(j, h)
}

// segmentParagraphs parts ready-made segments at blank lines or, if there are none, at every line.
func (s *sheet) segmentParagraphs() (starts []int) {
	spaced := len(s.lines) > 0 && slices.ContainsFunc(s.lines[1:], func(l line) bool { return l.gap > 0 })
	for _, l := range s.lines {
		if l.gap > 0 || !spaced {
			starts = append(starts, l.Start)
		}
	}
	return starts
}
