package tagger

import (
	"context"
	"slices"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/crf"
	"zhengming/pipeline/text"
)

// Modern Chinese has no labelled text. The classical tagger labels the source of each
// row of train/modern, and its terms are looked for in the translation.

// term is a mention found in a source.
type term struct {
	chars []rune
	typ   int
}

// tally is how often a string was found as each type, and how often it occurs.
type tally struct {
	types  [termTypes]int
	occurs int
}

func (t *tally) found() int { return t.types[0] + t.types[1] + t.types[2] + t.types[3] }

func (t *tally) typ() int { return slices.Index(t.types[:], slices.Max(t.types[:])) }

// glossary is the terms of some sources, by hash.
type glossary map[uint64]*tally

func (g glossary) add(t term) {
	key := hash(t.chars)
	if g[key] == nil {
		g[key] = new(tally)
	}
	g[key].types[t.typ]++
}

// taggedChapter is a chapter of train/modern with the terms of each row's source.
type taggedChapter struct {
	rows   []corpus.ModernPair
	source []rune
	terms  [][]term
}

func (t *Tagger) tagSources(ctx context.Context, rows []corpus.ModernPair) (taggedChapter, error) {
	var c chapter
	for _, row := range rows {
		c.addRow(row.Classical, nil, t.model.Scheme)
	}
	l, err := t.bothPasses(ctx, c.chars, nil)
	if err != nil {
		return taggedChapter{}, err
	}
	tagged := taggedChapter{rows, c.chars, make([][]term, len(rows))}
	for _, found := range l.best() {
		row, _ := slices.BinarySearch(c.rows, found.end)
		tagged.terms[row] = append(tagged.terms[row], term{c.chars[found.start:found.end], found.likeliest()})
	}
	return tagged, nil
}

// addProjected adds the translations of train/modern, and holds back the chapters that
// are in a fold of train/terms.
// A row whose terms cannot all be placed is added as raw text.
func (l *library) addProjected(ctx context.Context, dir corpus.Dir, fold int, progress text.Progress) error {
	terms := &library{scheme: l.scheme, shingles: map[uint64]int32{}}
	if err := terms.addTerms(dir, fold); err != nil {
		return err
	}
	books, err := dir.Modern()
	if err != nil {
		return err
	}
	classical, err := Open(Default, text.Classical)
	if err != nil {
		return err
	}
	classical = newBuiltIn(classical.model)
	var all []taggedChapter
	for i, book := range books {
		progress.Report("Labelling the classical sources", i, len(books))
		for _, rows := range chapters(book.Rows, modernChapter) {
			tagged, err := classical.tagSources(ctx, rows)
			if err != nil {
				return err
			}
			all = append(all, tagged)
		}
	}
	everywhere := glossaryOf(all...)
	for _, tagged := range all {
		p := projector{everywhere, glossaryOf(tagged), l.scheme, map[rune]bool{}}
		for _, t := range slices.Concat(tagged.terms...) {
			if t.typ == person && len(t.chars) > 1 {
				p.surnames[t.chars[0]] = true
			}
		}
		var placed, unplaced chapter
		for r, row := range tagged.rows {
			var one chapter
			one.addRow(row.Modern, nil, l.scheme)
			into := &unplaced
			if p.project(one.labels, one.chars, tagged.terms[r]) {
				into = &placed
			}
			into.chars, into.labels = append(into.chars, one.chars...), append(into.labels, one.labels...)
		}
		held := terms.holdsBack(tagged.source)
		if l.add(&placed, goldUnless(held)); !held {
			l.add(&unplaced, raw)
		}
	}
	return ctx.Err()
}

// holdsBack reports whether a fair part of chars is among the held-back passages.
func (l *library) holdsBack(chars []rune) bool {
	held, shared := l.of(heldBack), 0
	for _, twin := range l.twins(chars) {
		shared += count(twin >= 0 && slices.ContainsFunc(held, func(p passage) bool { return p.start <= int(twin) && int(twin) < p.end }))
	}
	return 5*shared > len(chars)
}

func glossaryOf(chapters ...taggedChapter) glossary {
	g := glossary{}
	for _, c := range chapters {
		for _, t := range slices.Concat(c.terms...) {
			g.add(t)
		}
	}
	for _, c := range chapters {
		for start := range c.source {
			for end := start + 1; end <= min(start+longestTerm, len(c.source)) && isHan(c.source[end-1]); end++ {
				if t := g[hash(c.source[start:end])]; t != nil {
					t.occurs++
				}
			}
		}
	}
	return g
}

// projector labels the translations of one chapter.
type projector struct {
	everywhere, chapter glossary
	scheme              crf.Scheme
	// surnames begin the chapter's longer names.
	surnames map[rune]bool
}

// project labels a translation, and reports whether it could place every term of the source.
func (p projector) project(labels []uint8, chars []rune, terms []term) bool {
	free := func(start, end int) bool {
		return start >= 0 && end <= len(chars) && slices.Max(labels[start:end]) == crf.Outside && allHan(chars[start:end])
	}
	// The source's own terms and their fuller forms come first, then those that the translator supplies.
	for _, typeOf := range []func([]rune, []term) (int, bool){p.ownType, p.suppliedType} {
		for length := longestTerm; length >= 2; length-- {
			for start := range chars {
				if !free(start, start+length) {
					continue
				}
				if typ, ok := typeOf(chars[start:start+length], terms); ok {
					p.scheme.Write(labels, crf.Span{Start: start, End: start + length, Type: typ})
				}
			}
		}
	}
	for _, t := range terms {
		if find(chars, t.chars) < 0 && !slices.ContainsFunc(p.scheme.Spans(labels), func(s crf.Span) bool { return within(t.chars, chars[s.Start:s.End]) }) {
			return false
		}
	}
	// What is left of a one-character term must be there no more often than in the source.
	left := map[rune]int{}
	for _, t := range terms {
		left[t.chars[0]] += count(len(t.chars) == 1)
	}
	for at, r := range chars {
		i := slices.IndexFunc(terms, func(t term) bool { return len(t.chars) == 1 && t.chars[0] == r })
		if i < 0 || !free(at, at+1) {
			continue
		}
		if left[r]--; left[r] < 0 {
			return false
		}
		p.scheme.Write(labels, crf.Span{Start: at, End: at + 1, Type: terms[i].typ})
	}
	return true
}

// ownType gives the type of a string that is a term of the source or a fuller form of
// one: 项羽 for 羽, 宋襄公 for 宋公, 魏国 for 魏.
func (p projector) ownType(str []rune, terms []term) (int, bool) {
	if i := slices.IndexFunc(terms, func(t term) bool { return slices.Equal(t.chars, str) }); i >= 0 {
		return terms[i].typ, true
	}
	for _, t := range terms {
		if !within(t.chars, str) {
			continue
		}
		if t.typ == place && len(str) == 2 && str[0] == t.chars[0] && slices.Contains([]rune("国朝郡县"), str[1]) {
			return place, true
		}
		if known := p.everywhere[hash(str)]; known != nil && 2*known.found() >= known.occurs && (known.found() > 1 || p.chapter[hash(str)] != nil) {
			return known.typ(), true
		}
	}
	return 0, false
}

// suppliedType gives the type of a string that is nearly always a term, as where a
// translator names a subject that the source leaves out.
func (p projector) suppliedType(str []rune, terms []term) (int, bool) {
	if known := p.everywhere[hash(str)]; known != nil && 4*known.found() >= 3*known.occurs && (known.found() > 2 || p.chapter[hash(str)] != nil) {
		return known.typ(), true
	}
	if state := p.chapter[hash(str[:1])]; len(str) == 2 && str[1] == '国' && state != nil && state.typ() == place && state.found() > 1 {
		return place, true
	}
	// A given name with a surname of this chapter before it.
	if slices.ContainsFunc(terms, func(t term) bool { return t.typ == person && slices.Equal(t.chars, str[1:]) }) && p.surnames[str[0]] {
		return person, true
	}
	return 0, false
}

// within reports whether the characters of part occur in whole in their order.
func within(part, whole []rune) bool {
	for _, r := range whole {
		if len(part) > 0 && r == part[0] {
			part = part[1:]
		}
	}
	return len(part) == 0
}
