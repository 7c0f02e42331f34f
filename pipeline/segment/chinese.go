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
			if end = skipClosers(s, dots, chineseClosers); end > dots && worded && opensChinese(s[end:]) {
				starts, worded = append(starts, end), false
			}
		case strings.ContainsRune(chineseStops, r) && !isPoint(s, at, end):
			end = skipNoteMark(s, skipClosers(s, end, chineseStops+chineseClosers+"…"))
			end = skipClosers(s, end, chineseClosers)
			if worded && opensChinese(s[end:]) {
				starts, worded = append(starts, end), false
			}
		default:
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

// skipClosers passes the runes of set and the straight quotes that close a quotation.
func skipClosers(s string, at int, set string) int {
	for at = skip(s, at, set); at < len(s) && (s[at] == '"' || s[at] == '\'') && closes(s, at); {
		at = skip(s, at+1, set)
	}
	return at
}

// closes reports whether the straight quote after a stop closes a quotation. Counting
// quotes would not tell, as a speech may run over paragraphs; so it opens one only if the
// next of its kind plainly closes, and the last did not plainly open.
func closes(s string, at int) bool {
	const reach = 3000 // bytes
	opening := func(k int) bool {
		before, _ := utf8.DecodeLastRuneInString(s[:k])
		return k == 0 || strings.ContainsRune("：:，,曰云謂谓說说", before)
	}
	next := strings.IndexByte(s[at+1:min(len(s), at+reach)], s[at])
	if next < 0 || opening(at+1+next) {
		return true
	}
	// Quotes alternate from the last that plainly opened.
	open := false
	for k := at - 1; k >= max(0, at-reach); k-- {
		if s[k] == s[at] {
			if open = !open; opening(k) {
				break
			}
		}
	}
	return open
}
