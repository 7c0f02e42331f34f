package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	chineseStops   = "。！？｡!?﹒．.﹗﹖︒︕︖"
	chineseClosers = "」』”’）)》〉〕】］]｣﹂﹄〞＂"
)

// chineseStarts returns where each sentence of a paragraph starts, but for the first.
func chineseStarts(s string) (starts []int) {
	var quotes straightQuotes
	worded := false // the sentence so far has more than numbers and punctuation
	for at := 0; at < len(s); {
		r, size := utf8.DecodeRuneInString(s[at:])
		end := at + size
		switch {
		case r >= 0x3400 && r < 0xFE00:
			worded = true
		case r == '《':
			end = skipTitle(s, end)
			worded = true
		case r == '…' || strings.HasPrefix(s[at:], ".."):
			// An ellipsis ends a sentence only where it ends a speech.
			dots := skip(s, at, "….")
			if end = quotes.skipClosers(s, dots, chineseClosers); end > dots && worded && opensChinese(s[end:]) {
				starts, worded = append(starts, end), false
			}
		case strings.ContainsRune(chineseStops, r) && !isPoint(s, at, end):
			end = skipNoteMark(s, quotes.skipClosers(s, end, chineseStops+chineseClosers+"…"))
			end = quotes.skipClosers(s, end, chineseClosers)
			if worded && opensChinese(s[end:]) {
				starts, worded = append(starts, end), false
			}
		default:
			quotes.pass(r)
			worded = worded || unicode.IsLetter(r)
		}
		at = end
	}
	return starts
}

// skipTitle passes a book title, whose own punctuation ends nothing.
func skipTitle(s string, at int) int {
	const longest = 60 // bytes
	if n := strings.Index(s[at:min(len(s), at+longest)], "》"); n >= 0 && !strings.Contains(s[at:at+n], "。") {
		return at + n
	}
	return at
}

// isPoint reports whether s[at:end] is a decimal point or the dot of a Latin abbreviation.
func isPoint(s string, at, end int) bool {
	if mark := s[at:end]; mark != "." && mark != "．" {
		return false
	}
	before, _ := utf8.DecodeLastRuneInString(s[:at])
	after, _ := utf8.DecodeRuneInString(s[end:])
	return unicode.Is(unicode.Latin, before) || unicode.IsDigit(before) && unicode.IsDigit(after)
}

func opensChinese(rest string) bool {
	r, _ := utf8.DecodeRuneInString(rest)
	return rest != "" && !strings.ContainsRune("，、；：,;:", r)
}

// straightQuotes knows which of " and ' are open, since neither shows which way it faces.
type straightQuotes struct{ double, single bool }

// pass notes r, and reports whether it closed a quotation.
func (q *straightQuotes) pass(r rune) bool {
	switch r {
	case '"':
		q.double = !q.double
		return !q.double
	case '\'':
		q.single = !q.single
		return !q.single
	}
	return false
}

// skipClosers passes the runes of set and the straight quotes that close a quotation.
func (q *straightQuotes) skipClosers(s string, at int, set string) int {
	for {
		at = skip(s, at, set)
		next := *q
		if at == len(s) || !next.pass(rune(s[at])) {
			return at
		}
		*q = next
		at++
	}
}
