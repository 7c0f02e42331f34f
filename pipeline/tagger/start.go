package tagger

import (
	"context"
	"math/rand/v2"

	"zhengming/pipeline/tagger/lstm"
	"zhengming/pipeline/tagger/vectors"
	"zhengming/pipeline/text"
)

// design is the sizes of a recogniser.
type design struct {
	directions, hidden, charWidth, bigramWidth int
	// bigrams is the most that the vocabulary may have.
	bigrams int
}

// untrained returns a model for the library's text, with random character vectors and no weights.
func (d design) untrained(lang text.Lang, l *library, chars []rune) *model {
	m := &model{Lang: lang, Scheme: l.scheme, Vocabulary: newVocabulary(chars, d.bigrams), Transitions: make([]float32, l.scheme.Transitions())}
	m.Network.Shape = lstm.Shape{Inputs: d.charWidth + 2*d.bigramWidth, Hidden: d.hidden, Directions: d.directions, Outputs: l.scheme.Labels()}
	random := uniform(make([]float32, (len(m.Vocabulary.Chars)+1)*d.charWidth), 0.5, rand.New(rand.NewPCG(5, 6)))
	m.Network.Chars = lstm.NewTable(random, d.charWidth, vectorLimit)
	return m
}

// learnVectors fills the model's tables from raw text.
func (d design) learnVectors(ctx context.Context, m *model, chars []rune) error {
	x := m.Vocabulary.index()
	rows := x.charRows(chars)
	tables := []*lstm.Table{&m.Network.Chars, &m.Network.Bigrams}
	widths := []int{d.charWidth, d.bigramWidth}
	texts := []vectors.Text{
		{Items: rows, ItemCount: len(x.Chars) + 1, Offsets: []int{-2, -1, 1, 2}},
		// A bigram is counted at its second character.
		{Items: x.bigramRows(rows)[:len(rows)], ItemCount: len(x.Bigrams) + 1, Offsets: []int{-3, -2, 1, 2}},
	}
	return inParallel(ctx, len(tables), 1, func(i, _ int) error {
		texts[i].Chars, texts[i].CharCount = rows, len(x.Chars)+1
		learned, err := vectors.Learn(ctx, texts[i], widths[i])
		*tables[i] = lstm.NewTable(learned, widths[i], vectorLimit)
		return err
	})
}

// withoutHeldBack returns the model without the bigrams that it would lack if the
// held-back passages were a new text.
func withoutHeldBack(m *model, l *library) *model {
	x, blind := m.Vocabulary.index(), *m
	counts := make([]int32, len(x.Bigrams)+1)
	for _, p := range l.of(gold, named, raw) {
		for _, row := range x.bigramRows(x.charRows(l.chars[p.start:p.end])) {
			counts[row]++
		}
	}
	table := m.Network.Bigrams
	blind.Vocabulary.Bigrams, blind.Network.Bigrams.Bytes = nil, append([]byte(nil), table.Row(0)...)
	for i, bigram := range x.Bigrams {
		if counts[i+1] >= 2 {
			blind.Vocabulary.Bigrams = append(blind.Vocabulary.Bigrams, bigram)
			blind.Network.Bigrams.Bytes = append(blind.Network.Bigrams.Bytes, table.Row(int32(i+1))...)
		}
	}
	return &blind
}
