// Package tagger finds the names, places, offices and titles in Chinese text.
//
// An encoder scores each character's labels, a CRF turns the scores into candidate
// spans, and a second pass weighs each candidate by the rest of the document.
// docs/tagger.md describes the method and its training.
package tagger

import (
	"context"
	"sync/atomic"

	"zhengming/pipeline/crf"
	"zhengming/pipeline/parallel"
	"zhengming/pipeline/tagger/lstm"
	"zhengming/pipeline/tagger/torch"
	"zhengming/pipeline/text"
)

const (
	// The text is encoded in windows of one length, which batch without padding.
	// Each scores core characters, and reads margin more on either side.
	core   = 160
	margin = 16
	// Floor is the probability under which a span is no candidate.
	Floor = 1e-4
)

// encoder gives the characters of some windows their label scores.
type encoder interface {
	Encode([]lstm.Window) error
}

// Tagger is a trained recogniser. It is safe for concurrent use.
type Tagger struct {
	model   *model
	index   *index
	encoder encoder
}

// Options are those of Tag and Read.
type Options struct {
	Progress text.Progress
}

func newTagger(m *model) *Tagger {
	if torch.Linked && m.Network.Directions > 0 {
		return &Tagger{m, m.Vocabulary.index(), torch.Encoder{Network: &m.Network}}
	}
	return newBuiltIn(m)
}

// newBuiltIn returns a tagger that does without libtorch in any build.
func newBuiltIn(m *model) *Tagger {
	if m.Network.Directions == 0 {
		return &Tagger{m, m.Vocabulary.index(), templates{&m.Network}}
	}
	return &Tagger{m, m.Vocabulary.index(), lstm.NewEncoder(&m.Network)}
}

// Lang is the language that the tagger was trained on.
func (t *Tagger) Lang() text.Lang { return t.model.Lang }

// Tag returns the mentions in a document, in order.
func (t *Tagger) Tag(ctx context.Context, doc *text.Document, opts Options) ([]text.Mention, error) {
	reading, err := t.Read(ctx, doc, opts)
	if err != nil {
		return nil, err
	}
	return reading.Mentions(), nil
}

// Read does all the costly work of Tag, and leaves the choice of mentions open.
func (t *Tagger) Read(ctx context.Context, doc *text.Document, opts Options) (*Reading, error) {
	s := sequenceOf(doc)
	l, err := t.bothPasses(ctx, s.chars, opts.Progress)
	if err != nil {
		return nil, err
	}
	return &Reading{doc: doc, source: s, lattice: l}, nil
}

func (t *Tagger) bothPasses(ctx context.Context, chars []rune, progress text.Progress) (*lattice, error) {
	l, err := t.firstPass(ctx, chars, t.index.charRows(chars), progress)
	if err != nil {
		return nil, err
	}
	return l, l.echo(ctx)
}

// firstPass encodes chars, whose rows in the character table are inputs.
func (t *Tagger) firstPass(ctx context.Context, chars []rune, inputs []int32, progress text.Progress) (*lattice, error) {
	n, labels := len(chars), t.model.Scheme.Labels()
	l := &lattice{model: t.model, shared: crf.New(t.model.Scheme, t.model.Transitions), chars: chars, scores: make([]float32, n*labels), starts: sentenceStarts(chars)}
	const batch = lstm.Batch * core
	length := min(n, core+2*margin)
	var done atomic.Int64
	err := inParallel(ctx, n, batch, func(from, to int) error {
		var windows []lstm.Window
		for at := from; at < to; at += core {
			start := min(max(0, at-margin), n-length)
			windows = append(windows, lstm.Window{
				Chars: inputs[start:][:length], Bigrams: t.index.bigramRows(t.index.charRows(chars[start:][:length])),
				Scores: l.scores[at*labels : min(at+core, to)*labels], Skip: at - start,
			})
		}
		err := t.encoder.Encode(windows)
		barMarks(l.scores[from*labels:to*labels], chars[from:to])
		progress.Report("Finding terms", int(done.Add(int64(to-from))), n)
		return err
	})
	if err != nil {
		return nil, err
	}
	l.arcs = make([][]crf.Arc, len(l.starts)-1)
	return l, l.eachSentence(ctx, func(chain *crf.Chain, s int) {
		l.arcs[s] = chain.Arcs(nil, l.scoresOf(s), Floor)
	})
}

// inParallel does the jobs [0, n) on every core, size at a time.
func inParallel(ctx context.Context, n, size int, do func(from, to int) error) error {
	return parallel.For(ctx, (n+size-1)/size, func(_, i int) error { return do(i*size, min((i+1)*size, n)) })
}
