package align

import (
	"slices"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/lexicon"
)

// folds is the number of parts into which training data is divided. The network learns
// from each part through tables that have not seen it, as they will not have seen a
// user's text.
const folds = 4

// chapter is a chapter of training data.
type chapter struct {
	fold int
	rows []Row
}

// englishFold leaves whole books out, so that their translators are new to the tables.
// A book with more than a ninth of all rows is instead left out by chapters: users will
// also bring new chapters of the great histories.
func englishFold(books []corpus.Book[corpus.Pair]) func(book string, chapter int) int {
	books = slices.Clone(books)
	slices.SortStableFunc(books, func(a, b corpus.Book[corpus.Pair]) int { return len(b.Rows) - len(a.Rows) })
	total := 0
	for _, book := range books {
		total += len(book.Rows)
	}
	whole, sizes := map[string]int{}, make([]int, folds)
	for _, book := range books {
		if 9*len(book.Rows) <= total {
			fold := slices.Index(sizes, slices.Min(sizes))
			whole[book.Name], sizes[fold] = fold, sizes[fold]+len(book.Rows)
		}
	}
	return func(book string, chapter int) int {
		if fold, ok := whole[book]; ok {
			return fold
		}
		return max(chapter, -chapter) % folds
	}
}

// Chapters returns the rows of a book, chapter by chapter, with the chapters' numbers.
func Chapters(book corpus.Book[corpus.Pair]) (numbers []int, chapters [][]Row) {
	for k, row := range book.Rows {
		first := k == 0 || row.Chapter != book.Rows[k-1].Chapter
		if first {
			numbers, chapters = append(numbers, row.Chapter), append(chapters, nil)
		}
		opens := first || row.Paragraph != book.Rows[k-1].Paragraph
		chapters[len(chapters)-1] = append(chapters[len(chapters)-1], Row{row.Chinese, row.English, opens, opens})
	}
	return numbers, chapters
}

func englishChapters(books []corpus.Book[corpus.Pair]) (all []chapter) {
	foldOf := englishFold(books)
	for _, book := range books {
		numbers, chapters := Chapters(book)
		for k, rows := range chapters {
			all = append(all, chapter{foldOf(book.Name, numbers[k]), rows})
		}
	}
	return all
}

// modernChapters deals the chapters out in turn. Their rows have no paragraphs, so every
// seventh is given a break.
func modernChapters(books []corpus.Book[corpus.ModernPair]) (all []chapter) {
	for _, book := range books {
		for k, row := range book.Rows {
			if k == 0 || row.Chapter != book.Rows[k-1].Chapter {
				all = append(all, chapter{fold: len(all) % folds})
			}
			last := &all[len(all)-1]
			opens := len(last.rows)%7 == 0
			last.rows = append(last.rows, Row{row.Classical, row.Modern, opens, opens})
		}
	}
	return all
}

// pairsOutside returns the rows of all chapters but those of one fold.
func pairsOutside(chapters []chapter, fold int) (pairs []lexicon.Pair) {
	for _, c := range chapters {
		if c.fold != fold {
			for _, row := range c.rows {
				pairs = append(pairs, lexicon.Pair{Source: row.Source, Target: row.Target})
			}
		}
	}
	return pairs
}
