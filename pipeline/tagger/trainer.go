package tagger

import (
	"context"

	"zhengming/pipeline/text"
)

// learner is a model in training.
type learner interface {
	// learn takes one step on shards*shardRows examples.
	learn(ctx context.Context, examples []example, rate float64) error
	// model returns the model as it stands, which later steps do not change.
	model() *model
}

// phase is a stretch of training.
type phase struct {
	stage string
	// passes is its length, as a multiple of that of the passages that have labels for it.
	passes float64
	// The learning rate goes in a straight line from one to the other.
	from, to float64
	// named and raw are the shares of examples from such passages. The rest are gold.
	named, raw float64
	// guided is the share of the gold examples that are guided.
	guided float64
	// renaming is the share of names that are changed.
	renaming float64
}

// trainer takes a learner through its phases.
type trainer struct {
	learner
	sampler  *sampler
	effort   float64
	progress text.Progress
}

func (t *trainer) run(ctx context.Context, phases ...phase) error {
	t.sampler.refresh()
	for _, ph := range phases {
		length := totalLength(t.sampler.of(gold))
		if ph.named > 0 {
			length += totalLength(t.sampler.of(named))
		}
		steps := int(t.effort*ph.passes*float64(length))/stepLength + 1
		examples := make([]example, shards*shardRows)
		for step := range steps {
			t.progress.Report(ph.stage, step, steps)
			for i := range examples {
				examples[i] = t.sampler.draw(ph)
			}
			if err := t.learn(ctx, examples, ph.from+(ph.to-ph.from)*float64(step)/float64(steps)); err != nil {
				return err
			}
		}
	}
	return nil
}

func newTrainer(m *model, lib *library, dropout float64, opts TrainOptions) *trainer {
	t := &trainer{sampler: newSampler(lib, m.Vocabulary.index()), effort: opts.Effort, progress: opts.Progress}
	if m.Network.Directions == 0 {
		t.learner = newTemplateLearner(m)
	} else {
		t.learner = newLSTMLearner(m, lib, dropout)
	}
	return t
}

// blind returns the tagger as it stands, to which the held-back text is new. If it is
// given any kinds of passage, it has a second pass fitted on those.
func (t *trainer) blind(ctx context.Context, fitOn ...passageKind) (blind *Tagger, err error) {
	lib := t.sampler.library
	blind = newBuiltIn(withoutHeldBack(t.model(), lib))
	if len(fitOn) > 0 {
		blind.model.Second.Gazetteer = newGazetteer(lib)
		blind.model.Second.Net, err = blind.fitEchoes(ctx, lib, lib.of(fitOn...))
	}
	return blind, err
}

// measure returns the blind tagger with its score on the held-back text.
func (t *trainer) measure(ctx context.Context, fitOn ...passageKind) (*Tagger, Score, error) {
	t.progress.Report("Measuring on the held-back text", 0, 1)
	blind, err := t.blind(ctx, fitOn...)
	if err != nil {
		return nil, Score{}, err
	}
	score, err := blind.score(ctx, t.sampler.library, t.sampler.of(heldBack))
	return blind, score, err
}

// relabel is that of an LSTM's learner.
func (t *trainer) relabel(ctx context.Context, second secondPass) error {
	defer func() { t.sampler.relabelled = true }()
	return t.learner.(*lstmLearner).relabel(ctx, t.sampler.of(tuning, named, raw), second, t.progress)
}
