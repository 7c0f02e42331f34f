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

// answer is what the labels allow as one mention's rendering.
type answer struct {
	spans []run
	none  bool
}

// allows is given the mention's window: a rendering that the aligner has put out of reach counts as none.
func (a answer) allows(r, window run) bool {
	if r.len() == 0 {
		return a.none || !slices.ContainsFunc(a.spans, window.contains)
	}
	return slices.Contains(a.spans, r)
}

// gold returns the labelled mentions with their answers. The labels give only a term's first rendering
// in a row, and not where it stands, so there may be several answers.
func (l *lesson) gold(b *bitext) (mentions []candidate, answers []answer) {
	for i, row := range l.rows {
		offsets := make([]int, 0, len(row.Chinese))
		for offset := range row.Chinese + "." {
			offsets = append(offsets, l.places[i].Source.Start+offset)
		}
		found := b.locate(row.Terms, b.runOf(l.places[i].Target))
		written := make([]string, len(row.Spans))
		times := map[string]int{}
		for j, label := range row.Spans {
			written[j] = l.Source.Text[offsets[label.Start]:offsets[label.End]]
			times[written[j]]++
		}
		nth := map[string]int{}
		for j, label := range row.Spans {
			r, term := b.source.runOf(text.Span{Start: offsets[label.Start], End: offsets[label.End]}), written[j]
			a := answer{spans: found[term]}
			switch n := nth[term]; {
			case len(a.spans) == times[term]:
				a.spans = a.spans[n : n+1]
			case n > 0 && len(a.spans) > 0:
				a.spans, a.none = a.spans[1:], len(a.spans) < times[term]
			}
			if nth[term]++; r.len() > 0 {
				mentions, answers = append(mentions, given(b.source, r, text.TermType(label.Type))), append(answers, a)
			}
		}
	}
	return mentions, answers
}

// locate finds each term's rendering among a row's tokens; where it can, not inside another term's longer one.
func (b *bitext) locate(terms []corpus.Term, tokens run) map[string][]run {
	found := map[string][]run{}
	var all []run
	for _, term := range terms {
		if e, r := readRendering(term.Rendering, b.table); r.len() > 0 {
			found[term.Term] = ruling{english: e, run: r}.find(b.english, tokens)
			all = append(all, found[term.Term]...)
		}
	}
	for term, runs := range found {
		free := slices.DeleteFunc(slices.Clone(runs), func(r run) bool {
			return slices.ContainsFunc(all, func(o run) bool { return o != r && o.contains(r) })
		})
		if len(free) > 0 {
			found[term] = free
		}
	}
	return found
}
