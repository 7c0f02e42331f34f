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
	// Fold is the fold of train/terms that the model is measured on.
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
	if opts.Model == Default {
		return trainDefault(ctx, lib, opts)
	}
	return trainPlain(ctx, lib, opts)
}

func readLibrary(ctx context.Context, dir corpus.Dir, opts TrainOptions) (*library, error) {
	lib := &library{scheme: crf.Scheme{Types: termTypes, Ends: opts.Model == Default}}
	if opts.Lang == text.Modern {
		return lib, lib.addProjected(ctx, dir, opts.Fold, opts.Progress)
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

const released = "Learning from the held-back text too"

// trainPlain trains one of the paper's recognisers.
func trainPlain(ctx context.Context, lib *library, opts TrainOptions) (*Tagger, Score, error) {
	// They get about as much labelled text in modern Chinese as there is in classical.
	lib.keepGold(150_000)
	var chars []rune
	for _, p := range lib.of(gold, heldBack) {
		chars = append(chars, lib.chars[p.start:p.end]...)
	}
	d, rate := design{directions: 2, hidden: 64, charWidth: 64}, 0.01
	switch opts.Model {
	case LSTMCRF:
		d.directions = 1
	case CRF:
		d, rate = design{bigrams: 15_000}, 0.03
	}
	t := newTrainer(d.untrained(opts.Lang, lib, chars), lib, 0.5, opts)
	if err := t.run(ctx, phase{stage: "Learning", passes: 16, from: rate}); err != nil {
		return nil, Score{}, err
	}
	blind, score, err := t.measure(ctx)
	if err != nil || opts.HoldBack {
		return blind, score, err
	}
	lib.release()
	err = t.run(ctx, phase{stage: released, passes: 8, from: rate / 2})
	return newTagger(t.model()), score, err
}

// The default recogniser's learning rate, its dropout, and the share of names that it changes.
const rate, dropout, renaming = 8e-3, 0.15, 0.2

func trainDefault(ctx context.Context, lib *library, opts TrainOptions) (*Tagger, Score, error) {
	d, start, finish := design{directions: 2, hidden: 96, charWidth: 64, bigramWidth: 48, bigrams: 150_000}, startClassical, finishClassical
	if opts.Lang == text.Modern {
		d, start, finish = design{directions: 2, hidden: 64, charWidth: 48, bigramWidth: 32, bigrams: 90_000}, startModern, finishModern
	}
	opts.Progress.Report("Learning character and bigram vectors", 0, 1)
	m := d.untrained(opts.Lang, lib, lib.chars)
	if err := d.learnVectors(ctx, m, lib.chars); err != nil {
		return nil, Score{}, err
	}
	t := newTrainer(m, lib, dropout, opts)
	if err := start(ctx, t); err != nil {
		return nil, Score{}, err
	}
	blind, score, err := t.measure(ctx, tuning)
	if err != nil || opts.HoldBack {
		return blind, score, err
	}
	if blind, err = t.blind(ctx, tuning, heldBack); err != nil {
		return nil, Score{}, err
	}
	lib.release()
	if err := finish(ctx, t, blind.model.Second.Net); err != nil {
		return nil, Score{}, err
	}
	m = t.model()
	m.Second = secondPass{blind.model.Second.Net, newGazetteer(lib)}
	return newTagger(m), score, nil
}

// startClassical learns every set in its own conventions, puts our labels on them all,
// and learns from those.
func startClassical(ctx context.Context, t *trainer) error {
	t.sampler.setAside(named, 4)
	if err := t.run(ctx, phase{stage: "Learning from every set", passes: 4, from: rate, to: rate / 10, named: 0.55, raw: 0.15, guided: 0.7, renaming: renaming}); err != nil {
		return err
	}
	if err := t.relabel(ctx, secondPass{}); err != nil {
		return err
	}
	return t.run(ctx, phase{stage: "Learning from the new labels", passes: 6, from: rate, named: 0.45, raw: 0.4, guided: 0.3, renaming: renaming})
}

// finishClassical does the same again with all the text, and better labels.
func finishClassical(ctx context.Context, t *trainer, echoes *echoNet) error {
	if err := t.run(ctx, phase{stage: released, passes: 0.8, from: rate / 3, named: 0.2, guided: 0.7, renaming: renaming}); err != nil {
		return err
	}
	if err := t.relabel(ctx, secondPass{echoes, newGazetteer(t.sampler.library)}); err != nil {
		return err
	}
	return t.run(ctx,
		phase{stage: "Learning from all the text", passes: 13, from: rate, to: rate / 16, named: 0.45, raw: 0.4, renaming: renaming},
		phase{stage: "Settling on our conventions", passes: 0.7, from: rate / 16, named: 0.3, raw: 0.1, renaming: renaming / 2})
}

func startModern(ctx context.Context, t *trainer) error {
	t.sampler.setAside(gold, 25)
	t.sampler.relabelled = true // for the tuning passages, once they are released
	return t.run(ctx, phase{stage: "Learning", passes: 1.5, from: rate, renaming: renaming / 2})
}

func finishModern(ctx context.Context, t *trainer, _ *echoNet) error {
	return t.run(ctx, phase{stage: released, passes: 0.4, from: rate / 4, named: 0.1, renaming: renaming / 2})
}
