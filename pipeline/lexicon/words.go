package lexicon

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"zhengming/pipeline/text"
)

const apostrophes = "'’‘ʻʼ`´"

// Words yields the English words of s: runs of letters, with any apostrophes between
// them (Ch'ing, king's). A hyphen parts words, and digits are not words.
func Words(s string) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		var word text.Span
		joined := 0 // where a letter would still belong to word
		for at, r := range s {
			switch {
			case isWordLetter(r) || at == word.End && !word.Empty() && r >= 0x300 && unicode.IsMark(r):
				if word.Empty() || at != joined {
					if !word.Empty() && !yield(word) {
						return
					}
					word.Start = at
				}
				word.End = at + utf8.RuneLen(r)
				joined = word.End
			case r != ' ' && at == word.End && strings.ContainsRune(apostrophes, r):
				joined += utf8.RuneLen(r)
			}
		}
		if !word.Empty() {
			yield(word)
		}
	}
}

func isWordLetter(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z'
	}
	return unicode.IsLetter(r) && !unicode.In(r, unicode.Han, unicode.Lm)
}

// key returns a word in lower case, without accents, apostrophes or a possessive ending.
func key(word string) string {
	if !strings.ContainsFunc(word, func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' }) {
		return strings.ToLower(word)
	}
	if rest, plural := strings.CutSuffix(word, "s"); plural {
		if owner := strings.TrimRight(rest, apostrophes); owner != rest {
			word = owner
		}
	}
	return strings.Map(func(r rune) rune {
		if !isWordLetter(r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(word))
}

// Stem returns the key under which a word's inflections and spellings match:
// "Ch'êng's" gives "cheng", and "slew" and "slaying" give "slay".
func Stem(word string) string {
	w := key(word)
	if base := irregular(w); base != "" {
		w = base
	}
	if len(w) <= 3 {
		return w
	}
	switch {
	case strings.HasSuffix(w, "ies") || strings.HasSuffix(w, "ied"):
		if len(w) > 4 {
			return w[:len(w)-3] + "y"
		}
		return w[:3]
	case w[len(w)-1] == 's' && !strings.ContainsRune("sui", rune(w[len(w)-2])):
		w = w[:len(w)-1]
	}
	for _, suffix := range [...]string{"ness", "ment", "ly", "ful", "ing", "ed", "ion", "e"} {
		rest, found := strings.CutSuffix(w, suffix)
		shortest := 4
		if suffix == "ing" || suffix == "ed" || suffix == "e" {
			shortest = 3
		}
		if found && len(rest) >= shortest && strings.ContainsAny(rest, "aeiouy") {
			w = rest
		}
	}
	switch n := len(w); {
	case n > 3 && w[n-1] == w[n-2] && !strings.ContainsRune("aeiousf", rune(w[n-1])) && (n > 4 || w[n-1] != 'l'):
		return w[:n-1]
	case n > 4 && w[n-1] == 'i':
		return w[:n-1] + "y"
	case n > 5 && strings.HasSuffix(w, "our"):
		return w[:n-2] + "r"
	}
	return w
}

// syllables divides a word in lower case into at most four pinyin syllables, or returns nil.
func syllables(word string) []string { return divide(word, 4, true) }

func divide(word string, most int, first bool) []string {
	for n := min(len(word), len("zhuang")); n > 0 && most > 0; n-- {
		if !isSyllable(word[:n], first) {
			continue
		}
		if n == len(word) {
			return []string{word}
		}
		if rest := divide(word[n:], most-1, false); rest != nil {
			return append([]string{word[:n]}, rest...)
		}
	}
	return nil
}

// isSyllable accepts an initial with a final of pinyin. Inside a word, only a few
// syllables begin with a vowel.
func isSyllable(s string, first bool) bool {
	vowel := strings.IndexAny(s, "aeiou")
	if vowel < 0 {
		return false
	}
	finals := " a ai an ang ao e ei en eng i ong ou u ua uai uan uang ui un uo "
	switch s[:vowel] {
	case "":
		if finals = " an ao er "; first {
			finals = " a ai an ang ao e en er ou "
		}
	case "b", "p", "m", "f":
		finals = " a ai an ang ao ei en eng i ian iao ie in ing o ou u "
	case "d", "t", "n", "l":
		finals += "ian iang iao ie in ing iu ue "
	case "j", "q", "x":
		finals = " i ia ian iang iao ie in ing iong iu u uan ue un "
	case "y":
		finals = " a an ang ao e i in ing ong ou u uan ue un "
	case "w":
		finals = " a ai an ang ei en eng o u "
	case "g", "k", "h", "z", "c", "s", "r", "zh", "ch", "sh":
	default:
		return false
	}
	return strings.Contains(finals, " "+s[vowel:]+" ")
}
