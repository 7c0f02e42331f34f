package segment

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"zhengming/pipeline/text"
)

// opener is the number that a line opens with.
type opener struct {
	// length takes in its punctuation and the space after it.
	length int
	label  string
	// bare says that only a space follows, as in a sentence that starts with a figure.
	bare bool
}

var lineNumber = sync.OnceValue(func() *regexp.Regexp {
	const number = `[0-9０-９]{1,4}(?:[.:/．AB]\d{1,3})*`
	const han = `[` + hanNumerals + `]{1,4}`
	return regexp.MustCompile(`^(?:§ ?(` + number + `)\.?|[\[(（〔［【](?:注|註|\^)?(` + number + `|` + han + `)[\])）〕］】]:?|(` + number +
		`)(?:[.)）、．]+|\t)?|([` + superscripts + `]+|[①-⑳])|(` + han + `)、|([IVXL]{1,6})\. |([*†‡]))[ \t\x{A0}\x{3000}]*`)
})

func (s *sheet) openerOf(l *line) (o opener) {
	line := l.core.Of(s.text)
	if first := s.after(l.core.Start); unicode.IsLetter(first) && !strings.ContainsRune("IVXL"+hanNumerals, first) {
		return o
	}
	match := lineNumber().FindStringSubmatch(line[:min(len(line), 48)])
	if match == nil {
		return o
	}
	o = opener{length: len(match[0]), label: strings.Join(match[1:], "")}
	next := s.after(l.core.Start + o.length)
	plain := strings.TrimRight(match[0], " \u00A0") == match[3] && !strings.ContainsAny(o.label, ".:/AB")
	switch {
	case match[3] != "" && (unicode.IsDigit(next) && o.length < len(o.label)+2 || strings.ContainsRune(",%年月日", next)):
		return opener{}
	case match[0] == match[3] && next < 0x2E80 && next != '\n': // 3rd, 12-year
		return opener{}
	}
	o.bare = plain && s.lang != text.Classical || match[5] != "" || match[6] != ""
	return o
}

// numbering follows the numbers that open lines down a text.
type numbering struct {
	*sheet
	// awaited has the marks that have been passed, and whose notes have not.
	awaited           map[string]bool
	section, lastNote int
	// underNotes is set below a heading such as "Notes", until the next chapter.
	underNotes bool
}

// findNumbered sets aside section numbers, and the notes that answer to marks above them.
func (s *sheet) findNumbered() {
	n := numbering{sheet: s, awaited: map[string]bool{}}
	body, marks := s.body(), s.marks
	openers := make([]opener, len(body))
	for i, l := range body {
		openers[i] = s.openerOf(l)
	}
	var above *line
	for i := 0; i < len(body); i++ {
		l, o := body[i], openers[i]
		for ; len(marks) > 0 && marks[0].Start < l.Start; marks = marks[1:] {
			n.awaited[markKey(marks[0].Of(s.text))] = true
		}
		switch {
		case above != nil && isNotesHeading(l.words) && i+1 < len(body) && (openers[i+1].length > 0 || strings.HasPrefix(body[i+1].words, "↑")):
			n.underNotes = true
			s.setLineAside(l, text.Note, "")
			continue
		case strings.HasPrefix(l.words, "↑"), strings.HasPrefix(l.words, "^ "), o.length > 0 && n.isNote(o, l, above):
			i += n.takeNote(body[i:], openers[i:]) - 1
			continue
		case o.length > 0 && (above == nil || l.gap > 0 && (!s.runsOn(above, l) || n.section > 0 && ordinal(o.label) == n.section+1) || EndsSentence(above.words) || s.width == 0 || !s.full(above)):
			if !o.bare || n.inSequence(openers, i) {
				n.takeSection(l, o)
			}
		}
		n.takeInlineSections(l)
		if n.underNotes = false; l.words != "" {
			above = l
		}
	}
}

// markKey is the same for a mark and for the number of its note.
func markKey(mark string) string {
	mark = strings.Trim(mark, "[]()（）〔〕［］【】注註校^note ")
	if n, ok := numberOf(mark); ok {
		return strconv.Itoa(n)
	}
	return mark
}

func isNotesHeading(line string) bool {
	switch strings.ToLower(strings.Trim(line, "[]【】〔〕:：.# ")) {
	case "notes", "footnotes", "endnotes", "note", "footnote", "注", "註", "注釋", "註釋", "注释", "校勘記", "校勘记", "校記", "腳註", "脚注":
		return true
	}
	return false
}

// isNote is wary, since a section taken for a note would drop out of the alignment.
func (n *numbering) isNote(o opener, l, above *line) bool {
	number, numeric := numberOf(o.label)
	switch {
	case n.underNotes:
		return true
	case !n.awaited[markKey(o.label)], l.gap == 0 && n.width > 0 && n.full(above) && !EndsSentence(above.words) && startsLower(l.words[min(o.length, len(l.words)):]):
		return false
	case !numeric || !unicode.IsDigit(n.after(l.core.Start)) && !strings.ContainsRune("[(（", n.after(l.core.Start)):
		return true
	case n.section > 0 && number == n.section+1:
		return false
	}
	return number == 1 || n.lastNote < number && number <= n.lastNote+3 || n.lastNote == 0 && !n.awaited[strconv.Itoa(number-1)]
}

// takeNote sets aside the note that starts with the first line, and returns how many lines it has.
func (n *numbering) takeNote(lines []*line, openers []opener) (taken int) {
	delete(n.awaited, markKey(openers[0].label))
	n.lastNote, _ = numberOf(openers[0].label)
	for taken = 1; taken < len(lines) && n.width > 0; taken++ {
		above, l := lines[taken-1], lines[taken]
		parted := l.gap > 0 || l.newPage || strings.TrimSpace(n.text[above.End:l.Start]) != ""
		if parted || !n.full(above) || EndsSentence(above.words) && (openers[taken].length > 0 || l.indent > above.indent) {
			break
		}
	}
	for _, l := range lines[:taken] {
		n.setLineAside(l, text.Note, "")
	}
	return taken
}

// inSequence reports whether a bare number follows the last section's, or the next one follows it.
func (n *numbering) inSequence(openers []opener, i int) bool {
	number := ordinal(openers[i].label)
	if n.section > 0 && number == n.section+1 {
		return true
	}
	for _, o := range openers[i+1 : min(len(openers), i+400)] {
		if o.length > 0 && ordinal(o.label) == number+1 {
			return true
		}
	}
	return false
}

// ordinal is the value of a label's last part.
func ordinal(label string) int {
	if isRoman(label) {
		n, largest := 0, 0
		for i := len(label) - 1; i >= 0; i-- {
			value := map[byte]int{'I': 1, 'V': 5, 'X': 10, 'L': 50}[label[i]]
			if largest = max(largest, value); value < largest {
				value = -value
			}
			n += value
		}
		return n
	}
	n, _ := numberOf(label[strings.LastIndexAny(label, ".:/AB")+1:])
	return n
}

func (n *numbering) takeSection(l *line, o opener) {
	number := text.Span{Start: l.core.Start, End: l.core.Start + len(strings.TrimSpace(l.core.Of(n.text)[:o.length]))}
	if strings.ContainsAny(o.label, "*†‡") {
		n.setAside(number, text.Debris, "")
	} else {
		n.section, l.numbered = ordinal(o.label), true
		n.setAside(number, text.SectionNumber, o.label)
	}
	if n.readWords(l); l.words == "" {
		l.kind = text.SectionNumber
	}
}

// takeInlineSections finds the next numbers of a sequence that goes on between sentences: "… went home. 2. The Master".
func (n *numbering) takeInlineSections(l *line) {
	if n.section == 0 || n.lang.Chinese() {
		return
	}
	for at := l.core.Start; ; n.section++ {
		label := strconv.Itoa(n.section + 1)
		i := strings.Index(n.text[at:l.core.End], " "+label+".")
		if i < 0 {
			break
		}
		number := text.Span{Start: at + i + 1, End: at + i + len(label) + 2}
		before := strings.TrimRight(string(n.seen[max(at, number.Start-40):number.Start]), " \x01")
		word := strings.TrimRight(before[strings.LastIndexAny(before, " (")+1:], ".")
		if !EndsSentence(before) || isRoman(word) || precedesNumber(word) || isAbbreviation(word) || !unicode.IsSpace(n.after(number.End)) {
			break
		}
		n.setAside(number, text.SectionNumber, label)
		at = number.End
	}
	n.readWords(l)
}

// findSegmentNumbers sets aside the numbers of ready-made segments.
func (s *sheet) findSegmentNumbers() {
	n := numbering{sheet: s}
	for _, l := range s.body() {
		if o := s.openerOf(l); o.length > 0 && !o.bare && o.length < l.core.Len() {
			n.takeSection(l, o)
		}
	}
}
