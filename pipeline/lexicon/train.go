package lexicon

import (
	"context"
	"slices"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/text"
)

// Pair is a passage of Classical Chinese with its translation.
type Pair struct{ Source, Target string }

// EnglishPairs returns the rows of books, less the chapters for which leaveOut, which may
// be nil, is true. A model that reads a table must be trained on chapters that the table
// has not seen, or it will trust the table too much.
func EnglishPairs(books []corpus.Book[corpus.Pair], leaveOut func(book string, chapter int) bool) (pairs []Pair) {
	for _, book := range books {
		for _, row := range book.Rows {
			if leaveOut == nil || !leaveOut(book.Name, row.Chapter) {
				pairs = append(pairs, Pair{row.Chinese, row.English})
			}
		}
	}
	return pairs
}

// mostCells bounds the product of a pair's lengths: longer pairs cost much and say little.
const mostCells = 6000

// Train fits a table from Classical Chinese to the target language, on one core.
// The same pairs give the same table.
func Train(ctx context.Context, pairs []Pair, target text.Lang) (*Table, error) {
	sources, targets := make([]string, len(pairs)), make([]string, len(pairs))
	for i, pair := range pairs {
		sources[i], targets[i] = pair.Source, pair.Target
	}
	t := &Table{}
	if target.Chinese() {
		t.Source = collectVocabulary(append(sources, targets...), true)
		t.Target = newVocabulary(true, t.Source.tokens, make([]float32, t.Source.Len()))
	} else {
		t.Source, t.Target = collectVocabulary(sources, true), collectVocabulary(targets, false)
	}
	var encoded []encodedPair
	for _, pair := range pairs {
		p := encodedPair{source: t.Source.encode(pair.Source), target: t.Target.encode(pair.Target)}
		if cells := len(p.source) * len(p.target); cells > 0 && cells <= mostCells {
			encoded = append(encoded, p)
			t.Source.count(p.source)
			t.Target.count(p.target)
		}
	}
	rows, err := expectedCounts(ctx, encoded, t.Source.Len(), t.Target.Len())
	if err != nil {
		return nil, err
	}
	if target.Chinese() {
		t.addIdentity(rows)
	} else {
		t.addSpellings(rows, nameShares(pairs, t.Target))
	}
	t.keep(rows)
	return t, nil
}

func (v *Vocabulary) encode(s string) (ids []ID) {
	for _, id := range v.Tokens(s) {
		ids = append(ids, id)
	}
	return ids
}

func (v *Vocabulary) count(ids []ID) {
	for _, id := range ids {
		v.counts[id]++
	}
	v.total += float32(len(ids))
}

// keep stores the pairs that are worth their room: those seen well above chance.
func (t *Table) keep(rows []map[ID]float32) {
	t.starts = []int32{0}
	for f, row := range rows {
		var targets []ID
		for e, count := range row {
			chance := t.Source.counts[f] * t.Target.Frequency(e)
			share := count / (1 + min(t.Source.counts[f], t.Target.counts[e]))
			if ID(f) != Unknown && e != Unknown && count >= lowestCount && count > 1.5*chance && share > 0.001 {
				targets = append(targets, e)
			}
		}
		slices.Sort(targets)
		for _, e := range targets {
			t.entries = append(t.entries, Entry{Target: e})
			t.levels = append(t.levels, levelOf(row[e]))
		}
		t.starts = append(t.starts, int32(len(t.entries)))
	}
	t.setProbabilities()
}
