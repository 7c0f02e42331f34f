package terms

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"zhengming/pipeline/align"
	"zhengming/pipeline/corpus"
	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/parallel"
	"zhengming/pipeline/segment"
	"zhengming/pipeline/tagger"
	"zhengming/pipeline/text"
)

// lesson is a stretch of a labelled chapter, made into running texts and aligned as a user's would be.
type lesson struct {
	Input
	fold int
	rows []corpus.Pair
	// places are where each row lies in the source and the English.
	places []text.Link
}

// The ways in which each chapter is taught.
const (
	asItIs = iota
	withModern
	reworded
	passes
)

// cutLessons goes through each chapter once in each way, in pieces of many sizes, so that the model
// meets long and short documents.
func cutLessons(ctx context.Context, books []corpus.Book[corpus.Pair], moderns []corpus.Book[corpus.ModernPair]) ([]*lesson, error) {
	var lessons []*lesson
	random := rand.New(rand.NewPCG(1, 1))
	words := officeWords(rowsOutside(books, tagger.Folds), false)
	for _, book := range books {
		var index modernIndex
		if i := slices.IndexFunc(moderns, func(b corpus.Book[corpus.ModernPair]) bool { return b.Name == book.Name }); i >= 0 {
			index = indexModern(moderns[i].Rows)
		}
		for pass := range passes {
			for rows := book.Rows; len(rows) > 0; {
				most, n := []int{12, 40, 120, 300, 700, 700}[random.IntN(6)], 1
				for n < min(most, len(rows)) && rows[n].Chapter == rows[0].Chapter {
					n++
				}
				piece := rows[:n]
				if pass == reworded {
					piece = reword(piece, words, random)
				}
				l := newLesson(piece)
				l.fold = tagger.FoldOf(book.Name, rows[0].Chapter)
				if modern := index.translate(piece); (pass == withModern || pass == reworded && random.IntN(2) == 0) && modern != "" {
					l.Translations = append(l.Translations, text.Translation{Document: segment.Split(modern, text.Modern, segment.Options{})})
				}
				lessons, rows = append(lessons, l), rows[n:]
			}
		}
	}
	return lessons, parallel.For(ctx, len(lessons), func(_, i int) (err error) {
		for j := 0; err == nil && j < len(lessons[i].Translations); j++ {
			t := &lessons[i].Translations[j]
			t.Links, err = align.Align(ctx, lessons[i].Source, t.Document, align.Options{})
		}
		return err
	})
}

// newLesson joins rows into a source with paragraphs and an English translation with none, linked row by row.
func newLesson(rows []corpus.Pair) *lesson {
	l := &lesson{rows: rows}
	var source, target strings.Builder
	for i, row := range rows {
		from := text.Link{Source: text.Span{Start: source.Len()}, Target: text.Span{Start: target.Len()}, Score: 1}
		source.WriteString(row.Chinese)
		target.WriteString(row.English + " ")
		if i+1 < len(rows) && rows[i+1].Paragraph != row.Paragraph {
			source.WriteString("\n\n")
		}
		from.Source.End, from.Target.End = source.Len(), target.Len()
		l.places = append(l.places, from)
	}
	l.Source = segment.Split(source.String(), text.Classical, segment.Options{})
	l.Translations = []text.Translation{{Document: segment.Split(target.String(), text.English, segment.Options{}), Links: l.places}}
	return l
}

// modernIndex finds rows of train/modern by the runs of classical characters that only one of them has.
type modernIndex struct {
	rows  []corpus.ModernPair
	grams map[key]int
}

func grams(classical string) []key {
	const n = 6
	chars := slices.DeleteFunc([]rune(hanzi.FoldString(classical)), func(r rune) bool { return !hanzi.IsHan(r) })
	var all []key
	for i := 0; i+n <= len(chars); i++ {
		all = append(all, hashChars(chars[i:i+n]))
	}
	return all
}

func indexModern(rows []corpus.ModernPair) modernIndex {
	index := modernIndex{rows: rows, grams: map[key]int{}}
	for i, row := range rows {
		for _, gram := range grams(row.Classical) {
			if _, shared := index.grams[gram]; shared {
				index.grams[gram] = -1
			} else {
				index.grams[gram] = i
			}
		}
	}
	return index
}

// translate returns the modern rows that render the given ones, with any short rows between them.
func (index modernIndex) translate(rows []corpus.Pair) string {
	var out strings.Builder
	last, used := -1, map[int]bool{}
	for _, row := range rows {
		hits := map[int]int{}
		for _, gram := range grams(row.Chinese) {
			i, ok := index.grams[gram]
			if !ok || i < 0 || used[i] {
				continue
			}
			near := last >= 0 && i > last && i <= last+6
			if hits[i]++; !near && hits[i] < 4 {
				continue
			}
			if !near {
				last = i - 1
			}
			for ; last < i; last++ {
				out.WriteString(index.rows[last+1].Modern)
				used[last+1] = true
			}
		}
	}
	return out.String()
}
