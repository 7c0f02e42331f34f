package tagger

import (
	"context"
	"maps"
	"slices"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/tagger/torch"
	"zhengming/problem"
)

// Labels is a project's own labelled text: rows as 'zhengming tag' writes them, in the
// order of the text.
type Labels struct {
	// Name is what messages call them.
	Name string
	Rows []corpus.Labelled
}

// FineTune returns the tagger trained further on labels. It also returns the scores
// before and after on a fifth of them, which it held back until then. Of opts it
// heeds HoldBack, Effort and Progress.
func (t *Tagger) FineTune(ctx context.Context, labels Labels, opts TrainOptions) (tuned *Tagger, before, after Score, err error) {
	if t.model.Network.Directions == 0 {
		return nil, before, after, problem.New(problem.Invalid, "Only a model with an LSTM can be fine-tuned. Start from %s.", Default)
	}
	if !torch.Linked {
		return nil, before, after, torch.ErrAbsent
	}
	lib, err := labels.library(t.model)
	if err != nil {
		return nil, before, after, err
	}
	if before, err = t.score(ctx, lib, lib.of(heldBack)); err != nil {
		return nil, before, after, err
	}
	// The rate is lower than in training, and a small set gets few steps, so that little is forgotten.
	const rate = 3e-3
	tuner := newTrainer(t.withChars(lib.chars), lib, dropout, opts)
	length := float64(totalLength(lib.passages))
	passes := max(8, 50*stepLength/length)
	if err := tuner.run(ctx, phase{stage: "Fine-tuning", passes: passes, from: rate}); err != nil {
		return nil, before, after, err
	}
	current := func() *Tagger {
		m := tuner.model()
		if m.Second.Net != nil {
			m.Second.Gazetteer = m.Second.Gazetteer.revised(lib)
		}
		return newTagger(m)
	}
	tuned = current()
	if after, err = tuned.score(ctx, lib, lib.of(heldBack)); err != nil || opts.HoldBack {
		return tuned, before, after, err
	}
	lib.release()
	err = tuner.run(ctx, phase{stage: released, passes: passes / 2, from: rate / 2})
	return current(), before, after, err
}

// library divides the rows into ten stretches, and holds two back.
func (labels Labels) library(m *model) (*library, error) {
	const parts = 10
	lib, rows := &library{scheme: m.Scheme}, labels.Rows
	for part := range parts {
		var c chapter
		for _, row := range rows[part*len(rows)/parts : (part+1)*len(rows)/parts] {
			if err := c.addLabelled(labels.Name, row.Text, row.Spans, termTypeNames(), m.Scheme.Ends); err != nil {
				return nil, err
			}
		}
		lib.add(&c, goldUnless(part%5 == 2))
	}
	if len(lib.passages) < parts || !slices.ContainsFunc(lib.of(gold), func(p passage) bool { return len(lib.spans(p)) > 0 }) {
		return nil, problem.New(problem.Invalid, `%s has too few labels. Give at least %d rows such as {"text": "項羽至垓下。", "spans": [[0, 2, "person"], [3, 5, "place"]]}.`, labels.Name, parts)
	}
	return lib, nil
}

// withChars returns the model with a row for each of chars that it lacks, a copy of the unknown one.
func (t *Tagger) withChars(chars []rune) *model {
	lacking := map[rune]bool{}
	for i, row := range t.index.charRows(chars) {
		if row == 0 {
			lacking[chars[i]] = true
		}
	}
	m := *t.model
	added := slices.Sorted(maps.Keys(lacking))
	added = added[:min(len(added), maxChars-len(m.Vocabulary.Chars))]
	m.Vocabulary.Chars = slices.Concat(m.Vocabulary.Chars, added)
	m.Network.Chars.Bytes = slices.Concat(m.Network.Chars.Bytes, slices.Repeat(m.Network.Chars.Row(0), len(added)))
	return &m
}
