package terms

import (
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/text"
)

// officeWords lists the English words of the rows' offices and, if titles is set, titles, in lower case.
func officeWords(rows []corpus.Pair, titles bool) []string {
	var words []string
	for _, row := range rows {
		for _, term := range row.Terms {
			if term.Type != text.Office && (!titles || term.Type != text.Title) {
				continue
			}
			e, _ := readRendering(term.Rendering, lexicon.For(text.English))
			for _, t := range e.tokens {
				if (t.shape == lower || t.shape == capital) && t.parts[0] != lexicon.Unknown {
					words = append(words, strings.ToLower(t.text))
				}
			}
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

// reword imitates a translator with other words for offices and titles: half of those words are replaced
// throughout the rows by others from the list. The labelled corpus has few translators, and from them alone
// the model would learn that 將軍 is either "general" or left out.
func reword(rows []corpus.Pair, list []string, random *rand.Rand) []corpus.Pair {
	swaps := map[string]string{}
	for _, word := range officeWords(rows, true) {
		if random.IntN(2) == 0 {
			swaps[word] = list[random.IntN(len(list))]
		}
	}
	swap := func(s string) string {
		var out strings.Builder
		at := 0
		for span := range tokenise(s) {
			if other, ok := swaps[strings.ToLower(span.Of(s))]; ok {
				if unicode.IsUpper(rune(s[span.Start])) {
					other = strings.ToUpper(other[:1]) + other[1:]
				}
				out.WriteString(s[at:span.Start] + other)
				at = span.End
			}
		}
		return out.String() + s[at:]
	}
	rows = slices.Clone(rows)
	for i, row := range rows {
		rows[i].English, rows[i].Terms = swap(row.English), slices.Clone(row.Terms)
		for j, term := range row.Terms {
			rows[i].Terms[j].Rendering = swap(term.Rendering)
		}
	}
	return rows
}
