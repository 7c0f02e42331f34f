package terms

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/text"
)

//go:embed titles.tsv
var titlesFile string

// titles is the paper's list of fixed titles: endings of terms, each with a word that renders it.
type titles map[[2]string]bool

// longestTitle is the most characters in a fixed title.
const longestTitle = 2

var fixedTitles = sync.OnceValue(func() titles {
	all := titles{}
	for line := range strings.Lines(titlesFile) {
		ending, word, _ := strings.Cut(strings.TrimSpace(line), "\t")
		all[[2]string{ending, word}] = true
	}
	return all
})

// lengthIn returns the length of the term's fixed title if the word renders it, and otherwise 0.
func (all titles) lengthIn(term []rune, w *word) int {
	for n := min(len(term), longestTitle); n > 0; n-- {
		if all[[2]string{string(term[len(term)-n:]), w.roman.Letters}] {
			return n
		}
	}
	return 0
}

// ends reports whether the term ends in a fixed title.
func (all titles) ends(term []rune) bool {
	for entry := range all {
		if strings.HasSuffix(string(term), entry[0]) {
			return true
		}
	}
	return false
}

// deriveTitles returns the contents of titles.tsv. An ending is a fixed title if one English word
// renders it in at least three distinct pairs, and in a fifth of all those that have it. Two characters
// are listed only where the last alone does not account for the word.
func deriveTitles(books []corpus.Book[corpus.Pair], table *lexicon.Table) []byte {
	seen, endings, together := map[corpus.Term]bool{}, map[string]int{}, map[[2]string]int{}
	for _, book := range books {
		for _, row := range book.Rows {
			for _, term := range row.Terms {
				if seen[term] || term.Rendering == "" || term.Type == text.Person {
					continue
				}
				seen[term] = true
				chars := []rune(hanzi.FoldString(term.Term))
				e, _ := readRendering(term.Rendering, table)
				for n := 1; n <= min(len(chars), longestTitle); n++ {
					ending := string(chars[len(chars)-n:])
					endings[ending]++
					for _, t := range e.tokens {
						if t.shape == lower || t.shape == capital && t.parts[0] != lexicon.Unknown {
							together[[2]string{ending, t.roman.Letters}]++
						}
					}
				}
			}
		}
	}
	fixed := func(entry [2]string) bool { return together[entry] >= 3 && 5*together[entry] >= endings[entry[0]] }
	var out []byte
	for _, entry := range slices.SortedFunc(maps.Keys(together), func(a, b [2]string) int { return slices.Compare(a[:], b[:]) }) {
		if fixed(entry) && !fixed([2]string{string([]rune(entry[0])[1:]), entry[1]}) {
			out = fmt.Appendf(out, "%s\t%s\n", entry[0], entry[1])
		}
	}
	return out
}
