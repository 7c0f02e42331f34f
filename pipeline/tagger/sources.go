package tagger

import (
	"context"
	"slices"
	"strings"
	"unicode/utf8"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/crf"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// Folds is the number of parts that train/terms is divided into, by chapter.
const Folds = 3

// FoldOf returns the fold that a chapter of a book of train/terms is in.
func FoldOf(_ string, chapter int) int { return chapter % Folds }

// chapters divides rows wherever their key changes.
func chapters[Row any, Key comparable](rows []Row, key func(Row) Key) (all [][]Row) {
	for start, end := 0, 1; start < len(rows); end++ {
		if end == len(rows) || key(rows[end]) != key(rows[start]) {
			all, start = append(all, rows[start:end]), end
		}
	}
	return all
}

func pairChapter(row corpus.Pair) int            { return row.Chapter }
func labelledChapter(row corpus.Labelled) string { return row.Chapter }
func modernChapter(row corpus.ModernPair) string { return row.Chapter }

func termTypeNames() (names []string) {
	for _, typ := range text.TermTypes() {
		names = append(names, string(typ))
	}
	return names
}

// addLabelled reads a row whose spans have the named types. The error names the row by its text.
func (c *chapter) addLabelled(file, str string, labels []corpus.Label, types []string, ends bool) error {
	spans, length := make([]crf.Span, len(labels)), utf8.RuneCountInString(str)
	for i, label := range labels {
		spans[i] = crf.Span{Start: label.Start, End: label.End, Type: slices.Index(types, label.Type)}
		if spans[i].Type < 0 {
			return problem.New(problem.Invalid, "%s: the row %.20q has a span of type %q. The types are %s.", file, str, label.Type, strings.Join(types, ", "))
		}
		if label.Start < 0 || label.End <= label.Start || label.End > length {
			return problem.New(problem.Invalid, "%s: the row %.20q has %d characters and a span from %d to %d. Count offsets in characters, from 0.", file, str, length, label.Start, label.End)
		}
	}
	c.addRow(str, spans, crf.Scheme{Types: len(types), Ends: ends})
	return nil
}

// addTerms adds train/terms, with one fold held back.
func (l *library) addTerms(dir corpus.Dir, fold int) error {
	books, err := dir.Terms()
	if err != nil {
		return err
	}
	for _, book := range books {
		for _, rows := range chapters(book.Rows, pairChapter) {
			var c chapter
			for _, row := range rows {
				if err := c.addLabelled(book.Name, row.Chinese, row.Spans, termTypeNames(), l.scheme.Ends); err != nil {
					return err
				}
			}
			l.add(&c, goldUnless(FoldOf(book.Name, rows[0].Chapter) == fold))
		}
	}
	return nil
}

func goldUnless(held bool) passageKind {
	if held {
		return heldBack
	}
	return gold
}

// addNames adds train/names. Sets whose names agree up to a hyphen share a view.
func (l *library) addNames(ctx context.Context, dir corpus.Dir) error {
	books, err := dir.Names()
	if err != nil {
		return err
	}
	typesOf := map[string][]string{}
	for _, book := range books {
		family, _, _ := strings.Cut(book.Name, "-")
		types := typesOf[family]
		for _, row := range book.Rows {
			for _, label := range row.Spans {
				if !slices.Contains(types, label.Type) {
					types = append(types, label.Type)
				}
			}
		}
		const most = 60 // a view's labels are bytes
		if typesOf[family] = types; len(types) > most {
			return problem.New(problem.Invalid, "%s has %d types of span. A set may have %d.", book.Name, len(types), most)
		}
		into := l.view(family, crf.Scheme{Types: len(types), Ends: true}.Labels())
		for _, rows := range chapters(book.Rows, labelledChapter) {
			var c chapter
			for _, row := range rows {
				if err := c.addLabelled(book.Name, row.Text, row.Spans, types, true); err != nil {
					return err
				}
			}
			l.merge(&c, named, into)
		}
	}
	return ctx.Err()
}

// addRaw adds the classical side of train/modern and train/english.
func (l *library) addRaw(ctx context.Context, dir corpus.Dir) error {
	modern, err := dir.Modern()
	if err != nil {
		return err
	}
	into := l.view("kept", keptLabels)
	for _, book := range modern {
		for _, rows := range chapters(book.Rows, modernChapter) {
			var c chapter
			for _, row := range rows {
				first := len(c.chars)
				c.addRow(row.Classical, nil, l.scheme)
				markKept(c.labels[first:], c.chars[first:], row.Modern)
			}
			if l.merge(&c, raw, into); ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
	english, err := dir.English()
	if err != nil {
		return err
	}
	into = l.view("spelt", speltScheme.Labels())
	for _, book := range english {
		for _, rows := range chapters(book.Rows, pairChapter) {
			if l.merge(speltChapter(rows), raw, into); ctx.Err() != nil {
				return ctx.Err()
			}
		}
	}
	return nil
}
