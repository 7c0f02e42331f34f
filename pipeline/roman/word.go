package roman

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// longestWord is the most letters that a romanised word may have; the bit sets below hold as many.
const longestWord = 31

// Word is an English word made ready for matching.
type Word struct {
	// Letters are its letters alone, in lower case and without marks.
	Letters string
	// Bit i is set where an apostrophe, or a hyphen or space, comes before letter i.
	apostrophes, hyphens uint32
}

// Parse reads a word, whatever its tone marks, apostrophes, hyphens and stray digits.
func Parse(word string) Word {
	var w Word
	letters := make([]byte, 0, len(word))
	word = norm.NFKD.String(word)
	for i, r := range word {
		switch r = unicode.ToLower(r); {
		case 'a' <= r && r <= 'z':
			letters = append(letters, byte(r))
		case r == 'ȝ' || r == 'ʒ' || r == '3' && i == 0: // the Sacred Books' letter for ts, and how scanners read it
			letters = append(letters, 'z')
		case (r == '1' || r == '0') && len(letters) > 0 && i+1 < len(word) && unicode.IsLower(rune(word[i+1])):
			letters = append(letters, "ol"[r-'0'])
		case IsApostrophe(r):
			w.apostrophes |= 1 << len(letters)
		case unicode.Is(unicode.Pd, r) || r == ' ':
			w.hyphens |= 1 << len(letters)
		}
	}
	w.Letters = string(letters)
	return w
}

// IsApostrophe reports whether r is one of the marks that printers use for aspiration.
func IsApostrophe(r rune) bool {
	return r == '\'' || r == '`' || r >= utf8.RuneSelf && strings.ContainsRune("’‘ʻʼʽʿ´′", r)
}

// between returns the bits for the gaps inside the letters [from, to).
func between(from, to int) uint32 { return 1<<to - 1<<(from+1) }

// Parts returns the word's hyphenated parts.
func (w Word) Parts() []Word {
	var parts []Word
	from := 0
	for to := 1; to <= len(w.Letters); to++ {
		if to == len(w.Letters) || w.hyphens&(1<<to) != 0 {
			parts = append(parts, Word{Letters: w.Letters[from:to], apostrophes: w.apostrophes & between(from, to) >> from})
			from = to
		}
	}
	return parts
}

const (
	initialShape = `(?:[bpmfdtnlgkhjqxrzcsyw]|[zcskpt]h|ts|tz|hs|ss|sz|tsz|tch|ng)?`
	finalShape   = `[wy]?[aeiou]{1,4}(?:ng|n|h|w|y|rh|r)?`
)

var shapes = sync.OnceValue(func() (s struct{ syllable, plain *regexp.Regexp }) {
	s.syllable = regexp.MustCompile(`^` + initialShape + finalShape + `$`)
	s.plain = regexp.MustCompile(`^(?:` + initialShape + `(?:[iuwe]?(?:ai|ao|ei|ou|[aeiou](?:ng|n|h)?)|e?aou|oo|[oe]w|ae|[au]y|[eu]rh?|een|euen))+$`)
	return s
})

// Plausible reports whether the word could be a run of Chinese syllables in any system.
func (w Word) Plausible() bool { return shapes().plain.MatchString(w.Letters) }
