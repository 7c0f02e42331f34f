package concordance

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/roman"
	"zhengming/pipeline/text"
)

// word is what a search counts as one: a Chinese character, a run of letters and
// digits, or a possessive ending.
type word struct {
	text.Span
	// character is the Chinese character that the word is, or 0.
	character rune
	// after is what stands between the word and the one before.
	after gap
}

// gap is what parts two words. Where there are several, the greatest counts.
type gap uint8

const (
	nothing gap = iota
	hyphen
	space
	pause
)

const possessive = "'s"

// words yields the words of s, whose beginning counts as a pause.
func words(s string) iter.Seq[word] {
	return func(yield func(word) bool) {
		after := pause
		for at := 0; at < len(s); {
			r, size := utf8.DecodeRuneInString(s[at:])
			w := word{Span: text.Span{Start: at, End: at + size}, after: after}
			switch {
			case r == ' ':
				after, at = max(after, space), w.End
				continue
			case isCharacter(r):
				w.character = r
			case isLetter(r):
				w.End = endOfLetters(s, w.End)
			case after == nothing && roman.IsApostrophe(r) && isPossessive(s[w.End:]):
				w.End++
			default:
				after, at = widen(after, r), w.End
				continue
			}
			if !yield(w) {
				return
			}
			after, at = nothing, w.End
		}
	}
}

// isCharacter takes in the squares and circles that editions print for lost characters.
func isCharacter(r rune) bool { return r >= '■' && (hanzi.IsHan(r) || r <= '◯') }

func isLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
	}
	return (unicode.IsLetter(r) || unicode.IsDigit(r)) && !isCharacter(r) && !roman.IsApostrophe(r)
}

// isSilent is true of accents, variation selectors, soft hyphens and the like.
func isSilent(r rune) bool { return r >= utf8.RuneSelf && unicode.In(r, unicode.Mn, unicode.Cf) }

func startsWithLetter(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return isLetter(r)
}

// isPossessive looks at what follows an apostrophe.
func isPossessive(s string) bool { return s != "" && s[0]|0x20 == 's' && !startsWithLetter(s[1:]) }

// endOfLetters finds the end of a word, which may have apostrophes inside it (Ch'ing).
func endOfLetters(s string, at int) int {
	for at < len(s) {
		if c := s[at] | 0x20; 'a' <= c && c <= 'z' {
			at++
			continue
		}
		r, size := utf8.DecodeRuneInString(s[at:])
		rest := s[at+size:]
		if !isLetter(r) && !isSilent(r) && (!roman.IsApostrophe(r) || !startsWithLetter(rest) || isPossessive(rest)) {
			break
		}
		at += size
	}
	return at
}

// widen adds r to a gap. Brackets and quotation marks do not break a phrase.
func widen(g gap, r rune) gap {
	switch r {
	case '-', '‐', '‑', '－':
		if g == nothing {
			return hyphen
		}
		return pause // a dash, as it is typed
	case ',', '.', ';', ':', '!', '?', '—', '―', '–', '…', '，', '。', '；', '：', '！', '？', '、', '．', '｡', '､', '﹐', '﹑', '﹒', '﹔', '﹕', '﹖', '﹗':
		return pause
	}
	if isSilent(r) {
		return g
	}
	return max(g, space)
}

// keyOf returns what a word matches under. Keys sort as a dictionary does: words
// alphabetically, then characters by their usual reading.
func keyOf(form string) string {
	first, _ := utf8.DecodeRuneInString(form)
	switch {
	case isCharacter(first):
		folded := hanzi.Fold(first)
		reading := append(hanzi.Readings(folded), "~")[0]
		return string(unicode.MaxRune) + reading + " " + string(folded)
	case roman.IsApostrophe(first):
		return possessive
	}
	var key strings.Builder
	for _, r := range norm.NFKD.String(form) {
		switch r = unicode.ToLower(r); {
		case r == 'æ':
			key.WriteString("ae")
		case r == 'œ':
			key.WriteString("oe")
		case isLetter(r):
			key.WriteRune(r)
		}
	}
	return key.String()
}
