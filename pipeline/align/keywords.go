package align

import (
	"context"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/parallel"
)

// Keywords is Liang, Wang and Yang's bilingual list: for each folded term, the keys of its
// English renderings.
type Keywords map[string][]string

// longestKeyword counts characters or words.
const longestKeyword = 6

// CollectKeywords lists the terms of books, less the chapters for which leaveOut, which
// may be nil, is true.
func CollectKeywords(books []corpus.Book[corpus.Pair], leaveOut func(book string, chapter int) bool) Keywords {
	list := Keywords{}
	for _, book := range books {
		for _, row := range book.Rows {
			if leaveOut != nil && leaveOut(book.Name, row.Chapter) {
				continue
			}
			for _, term := range row.Terms {
				chinese, words := hanzi.FoldString(term.Term), keywordPieces(term.Rendering, false)
				english := strings.Join(words, "")
				fits := english != "" && max(len(words), utf8.RuneCountInString(chinese)) <= longestKeyword
				if fits && !slices.Contains(list[chinese], english) {
					list[chinese] = append(list[chinese], english)
				}
			}
		}
	}
	return list
}

// keywordPieces returns the folded characters of s, or its stems with their capitals, so
// that the state of Song is not a song.
func keywordPieces(s string, chinese bool) (pieces []string) {
	if chinese {
		return strings.Split(hanzi.FoldString(s), "")
	}
	for span := range lexicon.Words(s) {
		stem := lexicon.Stem(span.Of(s))
		if r, _ := utf8.DecodeRuneInString(span.Of(s)); unicode.IsUpper(r) {
			stem = strings.ToUpper(stem)
		}
		pieces = append(pieces, stem)
	}
	return pieces
}

// keywordIndex knows the keywords of each unit of a bitext.
type keywordIndex struct {
	// source holds, for each keyword of a unit, the numbers of the renderings it may have.
	source [][][]int
	// target holds the numbers of a unit's renderings.
	target [][]int
}

func (list Keywords) index(ctx context.Context, b *bitext) (*keywordIndex, error) {
	chinese := b.target.doc.Lang.Chinese()
	numbers := map[string]int{}
	renderings := make(map[string][]int, len(list))
	for term, keys := range list {
		if chinese {
			keys = []string{term}
		}
		for _, key := range keys {
			if _, known := numbers[key]; !known {
				numbers[key] = len(numbers)
			}
			renderings[term] = append(renderings[term], numbers[key])
		}
	}
	x := &keywordIndex{source: make([][][]int, b.source.len()), target: make([][]int, b.target.len())}
	return x, parallel.For(ctx, len(x.source)+len(x.target), func(_, i int) error {
		if j := i - len(x.source); j < 0 {
			x.source[i] = longestMatches(keywordPieces(b.source.units[i].plain, true), renderings)
		} else {
			x.target[j] = longestMatches(keywordPieces(b.target.units[j].plain, chinese), numbers)
		}
		return nil
	})
}

func longestMatches[V any](pieces []string, known map[string]V) (found []V) {
	rest := strings.Join(pieces, "")
	for len(pieces) > 0 {
		var match V
		taken, size, end := 0, len(pieces[0]), 0
		for n, piece := range pieces[:min(longestKeyword, len(pieces))] {
			end += len(piece)
			if value, ok := known[rest[:end]]; ok {
				match, taken, size = value, n+1, end
			}
		}
		if taken > 0 {
			found = append(found, match)
		}
		pieces, rest = pieces[max(1, taken):], rest[size:]
	}
	return found
}

// ratio is the share of a link's keywords that are matched on its other side, drawn
// towards a half where there are few.
func (x *keywordIndex) ratio(s step) float64 {
	i, iEnd, j, jEnd := s.ranges()
	var room [32]int
	unmatched := room[:0]
	for _, keywords := range x.target[j:jEnd] {
		unmatched = append(unmatched, keywords...)
	}
	all, matched := len(unmatched), 0
	for _, keywords := range x.source[i:iEnd] {
		all += len(keywords)
		for _, renderings := range keywords {
			if k := slices.IndexFunc(unmatched, func(n int) bool { return slices.Contains(renderings, n) }); k >= 0 {
				unmatched[k], matched = -1, matched+2
			}
		}
	}
	return (float64(matched) + 0.5) / float64(all+1)
}
