package segment

import (
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"zhengming/pipeline/text"
)

const (
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹"
	digits       = "0123456789"
	wideDigits   = "０１２３４５６７８９"
	hanNumerals  = "〇一二三四五六七八九十百○"
)

// markFinder sets aside what interrupts a line: note marks, page numbers and invisible characters.
type markFinder struct {
	*sheet
	// last is the number of the latest mark.
	last int
}

func (s *sheet) findMarks() {
	f := markFinder{sheet: s}
	for at := 0; at < len(s.seen); {
		c := s.seen[at]
		if 'A' <= c && c <= 'Z' || 'a' <= c && c <= 'z' || c == ' ' || c == hidden && s.text[at] != hidden || 0xE4 <= c && c <= 0xE9 || !utf8.RuneStart(c) {
			at++
			continue
		}
		at = f.markAt(at)
	}
}

// markAt sets aside whatever starts at an offset, and returns where to go on.
func (f *markFinder) markAt(at int) int {
	r, size := utf8.DecodeRuneInString(f.text[at:])
	end := at + size
	switch {
	case r < ' ' && !unicode.IsSpace(r), r == 0x7F, r == '\u00AD' && !strings.HasPrefix(f.text[end:], "\n"),
		'\u200B' <= r && r <= '\u200F', '\u202A' <= r && r <= '\u202E', r == '\u2060', r == '\uFEFF', r == '\uFFFC', r == '¶':
		f.setAside(text.Span{Start: at, End: end}, text.Debris, "")
	case r == '_' && (!isWordRune(f.before(at)) || !isWordRune(f.after(end))): // the italics of plain text
		f.setAside(text.Span{Start: at, End: end}, text.Debris, "")
	case strings.ContainsRune("[〔［【(（{<", r):
		return max(end, f.bracketAt(at, r))
	case '0' <= r && r <= '9':
		if end = skip(f.text, at, digits); f.digitsMark(at, end) && f.inLine(at, end) {
			f.mark(at, end)
		}
	case strings.ContainsRune(superscripts, r), r == '*', r == '†', r == '‡', isCircled(r):
		if end = max(end, skip(f.text, at, superscripts)); f.inLine(at, end) {
			f.mark(at, end)
		}
	}
	return end
}

func isCircled(r rune) bool {
	return '①' <= r && r <= '⒇' || '❶' <= r && r <= '➓' || '㉑' <= r && r <= '㉟' || '㊱' <= r && r <= '㊿'
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }

func (s *sheet) before(at int) rune {
	if at == 0 {
		return '\n'
	}
	r, _ := utf8.DecodeLastRuneInString(s.text[:at])
	return r
}

func (s *sheet) after(at int) rune {
	if at == len(s.text) {
		return '\n'
	}
	r, _ := utf8.DecodeRuneInString(s.text[at:])
	return r
}

// inLine is false for a number that opens a line, which may be a section's or a note's,
// unless it is the next mark and has been wrapped off the line above.
func (f *markFinder) inLine(start, end int) bool {
	above := strings.TrimRight(f.text[:start], " \t\f\u3000\u00A0")
	if f.before(len(above)) != '\n' {
		return true
	}
	above = strings.TrimSuffix(above, "\n")
	long := !strings.Contains(above[max(0, len(above)-40):], "\n") && len(above) >= 40
	number, _ := numberOf(markKey(f.text[start:end]))
	return f.before(len(above)) != '\n' && number == f.last+1 && (f.last > 0 || long && !EndsSentence(above))
}

func (f *markFinder) mark(start, end int) {
	span := text.Span{Start: start, End: end}
	f.marks = append(f.marks, span)
	if number, ok := numberOf(markKey(span.Of(f.text))); ok {
		f.last = number
	}
	if next := f.after(end); f.before(start) == ' ' && !isWordRune(next) && f.text[start] != '*' {
		span.Start-- // "word [1], more" reads "word, more"
	}
	f.setAside(span, text.NoteMark, "")
}

// digitsMark reports whether a number is a superscript that copying has lowered to the line.
func (f *markFinder) digitsMark(start, end int) bool {
	before, after := f.before(start), f.after(end)
	if end-start > 4 || strings.ContainsRune(".,:-–/", after) && unicode.IsDigit(f.after(end+utf8.RuneLen(after))) {
		return false
	}
	inTurn := f.text[start:end] == strconv.Itoa(f.last+1)
	switch f.lang {
	case text.Classical:
		if before == '\n' {
			return after > 0x3001
		}
		return before > 0x3000 && !strings.ContainsRune("前元第卷（〔【［．", before) && (inTurn || !strings.ContainsRune("年月日）〕】］、．", after))
	case text.Modern:
		return false
	}
	const punctuation = `.,;:!?"'”’)]`
	stem := strings.TrimRight(f.text[max(0, start-40):start], punctuation)
	marks := f.text[max(0, start-40)+len(stem) : start]
	word := stem[len(strings.TrimRightFunc(stem, unicode.IsLetter)):]
	last, _ := utf8.DecodeLastRuneInString(stem)
	switch {
	case unicode.IsLetter(after) && after < utf8.RuneSelf, after == '%':
		return false
	case word == "":
		return unicode.IsDigit(last) && len(marks) > 1 && strings.Contains(marks, ")") // a date: (209 BC), or (209),154
	case marks == "":
		return len(word) > 1 && unicode.IsLower(last)
	case marks == ".":
		return len(word) > 1 && !isRoman(word) && !precedesNumber(word) && !precedesName(word) && !isAbbreviation(word)
	default: // "horses,300 oxen" only lacks a space
		return marks != "," || inTurn || !strings.HasSuffix(f.text[start:end], "00")
	}
}

func isRoman(word string) bool {
	return word != "" && (strings.Trim(word, "IVXLC") == "" || strings.Trim(word, "ivx") == "")
}

var inlinePage = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[\[{](?i:p\.?|pg\.?|page) ?(\d{1,4}[ab]?|[ivxlc]+)[\]}]|\(P\.(\d{1,4})\)|<pb:[\w]+-(\w+)>)`)
})

// bracketAt returns the end of the brackets that open at an offset, or 0 if they are part of the text.
func (f *markFinder) bracketAt(at int, opener rune) int {
	near := f.text[at:min(len(f.text), at+48)]
	n := strings.IndexAny(near, "]〕］】)）}>\n")
	if n < 0 || near[n] == '\n' {
		return 0
	}
	span := text.Span{Start: at, End: at + n + utf8.RuneLen(f.after(at+n))}
	inside := near[utf8.RuneLen(opener):n]
	switch inside {
	case "edit", "citation needed", "編輯", "编辑", "查看正文":
		f.setAside(span, text.Debris, "")
		return span.End
	}
	if strings.HasPrefix(inside, "p") || strings.HasPrefix(inside, "P") {
		if match := inlinePage().FindStringSubmatch(near); match != nil {
			f.setAside(span, text.PageNumber, strings.Join(match[1:], ""))
			return span.End
		}
	}
	numeral := strings.TrimLeft(strings.TrimPrefix(inside, "note"), "注註校^ ")
	number, ok := numberOf(numeral)
	switch {
	case !ok:
		return 0
	case f.inLine(span.Start, span.End) && (numeral != inside || f.bracketsMark(span, number, numeral)):
		f.mark(span.Start, span.End)
	}
	return span.End
}

// bracketsMark tells a note's number from a year, an item of a list, or a numeral that an editor supplied.
func (f *markFinder) bracketsMark(span text.Span, number int, numeral string) bool {
	round := strings.ContainsRune("(（", f.after(span.Start))
	before := f.before(span.Start)
	afterPause := unicode.IsPunct(f.before(len(strings.TrimRight(f.text[:span.Start], " "))))
	inTurn := number == f.last+1 || number == 1
	switch {
	case strings.ContainsAny(numeral, hanNumerals):
		return !round && (afterPause || number == f.last+1 && f.last > 0 || number == 1 && (f.below(span, span.Of(f.text)) || f.below(span, strings.Replace(span.Of(f.text), "一", "二", 1))))
	case f.lang.Chinese():
		return !round || f.lang == text.Classical && (inTurn || afterPause)
	case round:
		return !unicode.IsSpace(before) && !unicode.IsDigit(before) && number < 1000
	default:
		return !unicode.IsSpace(before) || inTurn || afterPause && f.below(span, span.Of(f.text))
	}
}

// below reports whether str, such as the number of its note, stands not far below a mark.
func (f *markFinder) below(mark text.Span, str string) bool {
	return strings.Contains(f.text[mark.End:min(len(f.text), mark.End+6000)], str)
}

// numberOf reads a number of up to four places in any of the ways that marks are printed.
func numberOf(numeral string) (n int, ok bool) {
	if numeral == "" || utf8.RuneCountInString(numeral) > 4 {
		return 0, false
	}
	if n, err := strconv.ParseUint(numeral, 10, 16); err == nil {
		return int(n), true
	}
	whole := 0
	for _, r := range numeral {
		switch {
		case r == '十':
			whole, n = whole+10*max(n, 1), 0
		case r == '百':
			whole, n = whole+100*max(n, 1), 0
		case '①' <= r && r <= '⑳':
			n = int(r-'①') + 1
		case r == '○':
			n *= 10
		default:
			digit := -1
			for _, set := range [...]string{wideDigits, superscripts, hanNumerals} {
				if i := strings.IndexRune(set, r); i >= 0 {
					digit = utf8.RuneCountInString(set[:i])
				}
			}
			if digit < 0 {
				return 0, false
			}
			n = 10*n + digit
		}
	}
	return whole + n, true
}
