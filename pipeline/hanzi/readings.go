package hanzi

import (
	_ "embed"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Unknown stands for the reading of a character that has none.
const Unknown = "?"

//go:embed special.txt
var specialFile string

// longestSpecial is the most characters in a word of special.txt.
const longestSpecial = 4

type specials struct {
	// words is keyed by the folded word, after "^" if it must open the term.
	words map[string][]string
	// toneless holds the readings that the words give to each folded character.
	toneless map[rune][]string
}

var special = sync.OnceValue(func() specials {
	s := specials{words: map[string][]string{}, toneless: map[rune][]string{}}
	for line := range strings.Lines(specialFile) {
		fields := strings.Fields(line)
		if len(fields) == 0 || fields[0] == "#" {
			continue
		}
		word := FoldString(fields[0])
		s.words[word] = fields[1:]
		for i, r := range []rune(strings.TrimPrefix(word, "^")) {
			s.toneless[r] = append(s.toneless[r], Toneless(fields[1+i]))
		}
	}
	return s
})

// Toneless returns pinyin without its tone marks. It keeps the dots of ü.
func Toneless(pinyin string) string {
	return norm.NFC.String(strings.Map(func(r rune) rune {
		if r == '\u0304' || r == '\u0301' || r == '\u030C' || r == '\u0300' {
			return -1
		}
		return r
	}, norm.NFD.String(pinyin)))
}

// Readings returns every toneless pinyin reading of r and of the characters that
// fold with it, the usual one in names first: "shi", "si", "yi" for 食, and "lü" for 呂.
func Readings(r rune) []string {
	_, toneless := lookUp(r).readings()
	readings := strings.Fields(toneless)
	for _, reading := range special().toneless[Fold(r)] {
		if !slices.Contains(readings, reading) {
			readings = append(readings, reading)
		}
	}
	if inNames, ok := special().words[string(Fold(r))]; ok {
		at := slices.Index(readings, Toneless(inNames[0]))
		readings[0], readings[at] = readings[at], readings[0]
	}
	return readings
}

// WithTone gives its tone to one of r's Readings.
func WithTone(r rune, reading string) string {
	toned, toneless := lookUp(r).readings()
	if i := slices.Index(strings.Fields(toneless), reading); i >= 0 {
		return strings.Fields(toned)[i]
	}
	return reading
}

// Syllables returns the likeliest reading, with its tone, of each character of a term.
func Syllables(term string) []string { return slices.Concat(readWords(term)...) }

// Pinyin returns the likeliest reading of a term, with tones: a syllable for each
// character, joined where they make a word with a special reading ("mòdú chányú").
func Pinyin(term string) string {
	var words []string
	for _, syllables := range readWords(term) {
		word := syllables[0]
		for _, syllable := range syllables[1:] {
			if strings.ContainsAny(Toneless(syllable)[:1], "aeo") {
				word += "'"
			}
			word += syllable
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// readWords cuts a term into the longest special words and single characters.
func readWords(term string) [][]string {
	var words [][]string
	chars, folded := []rune(term), []rune(FoldString(term))
	for at := 0; at < len(chars); at += len(words[len(words)-1]) {
		word := specialAt(folded, at)
		if word == nil {
			word = []string{usualReading(chars[at])}
		}
		words = append(words, word)
	}
	return words
}

func specialAt(folded []rune, at int) []string {
	for end := min(len(folded), at+longestSpecial); end > at; end-- {
		word := string(folded[at:end])
		if syllables, ok := special().words["^"+word]; ok && at == 0 {
			return syllables
		}
		if syllables, ok := special().words[word]; ok {
			return syllables
		}
	}
	return nil
}

func usualReading(r rune) string {
	if toned, _ := lookUp(r).readings(); toned != "" {
		usual, _, _ := strings.Cut(toned, " ")
		return usual
	}
	if r < utf8.RuneSelf {
		return string(r)
	}
	return Unknown
}
