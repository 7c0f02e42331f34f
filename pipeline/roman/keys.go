package roman

import (
	"slices"
	"strings"
	"unicode"

	"zhengming/pipeline/hanzi"
)

// Key reduces a query or a spelling to the form of Keys: "Lin Hsiang-ju" to "linhsiangju".
func Key(spelling string) string { return Parse(spelling).Letters }

// mostKeys bounds the combinations of readings that are listed for each system.
const mostKeys = 24

// Keys returns a term's spellings in pinyin and Wade-Giles, as search keys, the likeliest first.
// A character with no reading is passed over.
func Keys(term string) []string {
	likeliest := hanzi.Syllables(term)
	var all []string
	for _, system := range []System{Pinyin, WadeGiles} {
		keys := []string{""}
		for i, r := range []rune(term) {
			if readings := hanzi.Readings(r); len(readings) > 0 {
				keys = extendKeys(keys, system, append([]string{hanzi.Toneless(likeliest[i])}, readings...))
			}
		}
		for _, key := range keys {
			if key != "" && !slices.Contains(all, key) {
				all = append(all, key)
			}
		}
	}
	return all
}

func extendKeys(keys []string, system System, readings []string) []string {
	var endings []string
	for _, reading := range readings {
		spellings := system.spell(reading)
		endings = append(endings, spellings[0].letters)
		switch {
		case system == Pinyin && strings.Contains(reading, "ü"):
			endings = append(endings, strings.ReplaceAll(reading, "ü", "v"))
		case system == WadeGiles && (reading == "yi" || reading == "si"):
			endings = append(endings, spellings[1].letters)
		}
	}
	var longer []string
	for _, ending := range endings {
		for _, key := range keys {
			if len(longer) < mostKeys && !slices.Contains(longer, key+ending) {
				longer = append(longer, key+ending)
			}
		}
	}
	return longer
}

// RenderingKey is the same for all spellings of one rendering of a term: for 高祖 as
// "Gaozu", "Gao-zu" and "Kao-tsu", and for 趙王 as "king of Zhao" and "King of Chao".
func RenderingKey(term, rendering string) string {
	chars := []rune(hanzi.FoldString(term))
	var key strings.Builder
	for _, w := range spellOut(chars, rendering) {
		if w.length > 0 {
			key.WriteString(string(chars[w.from : w.from+w.length]))
		} else {
			key.WriteString(w.plain)
		}
	}
	return key.String()
}

// Reading returns the term's reading, a syllable for each character, as a translator's
// spelling shows it: "lì yì jī" for 酈食其 as "Li I-chi". Characters that the rendering does not
// spell keep their likeliest reading. If it spells none, ok is false.
func Reading(term, rendering string) (reading string, ok bool) {
	chars, syllables := []rune(term), hanzi.Syllables(term)
	changed := false
	for _, w := range spellOut(chars, rendering) {
		for i, used := range w.spellings[:w.length] {
			ok = true
			likeliest := hanzi.Toneless(syllables[w.from+i])
			if !slices.ContainsFunc(w.chars[w.from+i].spellings, func(s spelling) bool {
				return s.reading == likeliest && s.letters == used.letters && s.weight >= rareReading*used.weight
			}) {
				syllables[w.from+i], changed = hanzi.WithTone(chars[w.from+i], used.reading), true
			}
		}
	}
	if !changed {
		return hanzi.Pinyin(term), ok
	}
	return strings.Join(syllables, " "), ok
}

// spelt is a word of a rendering, with the characters that it spells from the one at from, if any.
type spelt struct {
	path
	plain string
	chars []*Char
	from  int
}

// spellOut gives each word of a rendering the likeliest run of the characters that no earlier word has.
func spellOut(term []rune, rendering string) []spelt {
	chars := AnySystem().Chars(term)
	free := slices.Clone(chars)
	var words []spelt
	for field := range strings.FieldsSeq(rendering) {
		w, word := spelt{chars: chars}, Parse(field)
		w.plain = word.Letters + strings.Map(func(r rune) rune {
			if unicode.IsDigit(r) || unicode.IsLetter(r) && !unicode.Is(unicode.Latin, r) && !IsApostrophe(r) {
				return hanzi.Fold(r)
			}
			return -1
		}, field)
		for from := 0; from < len(free) && word.Letters != "" && len(word.Letters) <= longestWord; from++ {
			s := search{word: word, chars: free[from:]}
			if s.extend(0, 0, 1, false); s.best.weight > w.weight {
				w.path, w.from = s.best, from
			}
		}
		clear(free[w.from : w.from+w.length])
		words = append(words, w)
	}
	return words
}
