package terms

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhengming/pipeline/roman"
	"zhengming/pipeline/text"
)

func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && !unicode.Is(unicode.Han, r)
}

// tokenise yields words, with their inner hyphens and apostrophes, possessive endings, and single marks.
func tokenise(s string) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		for at := 0; at < len(s); {
			r, size := utf8.DecodeRuneInString(s[at:])
			end := at + max(size, possessive(s[at:]))
			if isWordRune(r) {
				end = wordEnd(s, at)
			}
			if r != ' ' && !yield(text.Span{Start: at, End: end}) {
				return
			}
			at = end
		}
	}
}

// possessive returns the length of the "'s" that s begins with, or 0.
func possessive(s string) int {
	r, size := utf8.DecodeRuneInString(s)
	if !roman.IsApostrophe(r) || !strings.HasPrefix(s[size:], "s") {
		return 0
	}
	if next, _ := utf8.DecodeRuneInString(s[size+1:]); isWordRune(next) {
		return 0
	}
	return size + 1
}

func wordEnd(s string, at int) int {
	for last := rune(0); at < len(s); {
		r, size := utf8.DecodeRuneInString(s[at:])
		if !isWordRune(r) {
			next, _ := utf8.DecodeRuneInString(s[at+size:])
			joins := r == '-' || r == '‐' || r == '‑' || roman.IsApostrophe(r) && possessive(s[at:]) == 0 ||
				r == ',' && unicode.IsDigit(last) && unicode.IsDigit(next)
			if !joins || !isWordRune(next) {
				break
			}
		}
		at, last = at+size, r
	}
	return at
}
