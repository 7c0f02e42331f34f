package tagger

import (
	"context"
	"slices"
	"strings"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/crf"
	"zhengming/pipeline/tagger/torch"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// TrainOptions say what to train.
type TrainOptions struct {
	// Model is one of Models.
	Model string
	Lang  text.Lang
	// Fold is the fold of train/terms that a classical model is measured on.
	Fold int
	// HoldBack returns the tagger that was measured, which has learned from no copy of
	// the held-back text. Without it, training ends by learning from that text too.
	HoldBack bool
	// Effort scales the length of training. The embedded models had 1.
	Effort   float64
	Progress text.Progress
}

// Train makes a recogniser from a corpus, and returns it with its score on held-back
// text. On one machine, the same corpus and options give the same weights.
func Train(ctx context.Context, dir corpus.Dir, opts TrainOptions) (*Tagger, Score, error) {
	if !slices.Contains(Models(), opts.Model) {
		return nil, Score{}, problem.New(problem.Invalid, "There is no model called %q. The models are %s.", opts.Model, strings.Join(Models(), ", "))
	}
	if opts.Model != CRF && !torch.Linked {
		return nil, Score{}, torch.ErrAbsent
	}
	opts.Progress.Report("Reading the corpus", 0, 1)
	lib, err := readLibrary(ctx, dir, opts)
	if err != nil {
		return nil, Score{}, err
	}
	if len(lib.of(gold)) == 0 {
		return nil, Score{}, problem.New(problem.Invalid, "%s has no labelled text beside what is held back. Give it more chapters.", dir)
	}
	train := trainPlain
	if opts.Model == Default {
		train = trainDefault
	}
	t, last, err := train(ctx, lib, opts)
	if err != nil {
		return nil, Score{}, err
	}
	return t.finish(ctx, last, opts.Model == Default, opts.HoldBack)
}

func readLibrary(ctx context.Context, dir corpus.Dir, opts TrainOptions) (*library, error) {
	lib := &library{scheme: crf.Scheme{Types: termTypes, Ends: opts.Model == Default}}
	if opts.Lang == text.Modern {
		return lib, lib.addProjected(ctx, dir, opts.Progress)
	}
	if opts.Model != Default {
		return lib, lib.addTerms(dir, opts.Fold)
	}
	lib.shingles = map[uint64]int32{}
	defer func() { lib.shingles = nil }()
	if err := lib.addTerms(dir, opts.Fold); err != nil {
		return nil, err
	}
	if err := lib.addNames(ctx, dir); err != nil {
		return nil, err
	}
	return lib, lib.addRaw(ctx, dir)
}

// trainPlain trains one of the paper's recognisers. It returns the phase that is to
// follow once the held-back text is released.
func trainPlain(ctx context.Context, lib *library, opts TrainOptions) (*trainer, phase, error) {
	// They get as much labelled text in modern Chinese as there is in classical.
	lib.keepGold(150_000)
	var chars []rune
	for _, p := range lib.of(gold, heldBack) {
		chars = append(chars, lib.chars[p.start:p.end]...)
	}
	d, rate := design{directions: 2, hidden: 64, charWidth: 64}, 8e-3
	switch opts.Model {
	case LSTMCRF:
		d.directions = 1
	case CRF:
		d, rate = design{bigrams: 20_000}, 0.05
	}
	t := newTrainer(d.untrained(opts.Lang, lib, chars), lib, opts)
	last := phase{stage: "Learning from the held-back text too", passes: 6, from: rate / 2}
	return t, last, t.run(ctx, phase{stage: "Learning", passes: 20, from: rate})
}

func trainDefault(ctx context.Context, lib *library, opts TrainOptions) (*trainer, phase, error) {
	d := design{directions: 2, hidden: 96, charWidth: 64, bigramWidth: 48, bigrams: 170_000}
	if opts.Lang == text.Modern {
		d.hidden, d.bigramWidth, d.bigrams = 64, 32, 110_000
	}
	opts.Progress.Report("Learning character and bigram vectors", 0, 1)
	m := d.untrained(opts.Lang, lib, lib.chars)
	if err := d.learnVectors(ctx, m, lib.chars); err != nil {
		return nil, phase{}, err
	}
	t := newTrainer(m, lib, opts)
	const rate = 5e-3
	if opts.Lang == text.Modern {
		last := phase{stage: "Learning from the held-back text too", passes: 0.1, from: rate / 20}
		return t, last, t.run(ctx, phase{stage: "Learning", passes: 2, from: rate})
	}
	last := phase{stage: "Learning from the held-back text too", passes: 4, from: rate / 4}
	if err := t.run(ctx, phase{stage: "Learning from every set", passes: 3, from: rate, to: rate / 10, named: 0.6, raw: 0.15, guided: 0.5}); err != nil {
		return nil, last, err
	}
	if err := t.relabel(ctx); err != nil {
		return nil, last, err
	}
	return t, last, t.run(ctx, phase{stage: "Learning from the new labels", passes: 4, from: rate, named: 0.45, raw: 0.4, guided: 0.3, relabelled: true})
}
