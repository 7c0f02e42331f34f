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
	// relabelled says that every passage has our labels.
	relabelled bool
}

// trainer takes a learner through its phases.
type trainer struct {
	learner
	sampler  *sampler
	effort   float64
	progress text.Progress
}

func (t *trainer) run(ctx context.Context, phases ...phase) error {
	t.sampler.fillPools()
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

func newTrainer(m *model, lib *library, opts TrainOptions) *trainer {
	t := &trainer{sampler: newSampler(lib, m.Vocabulary.index()), effort: opts.Effort, progress: opts.Progress}
	if m.Network.Directions == 0 {
		t.learner = newTemplateLearner(m)
	} else {
		t.learner = newLSTMLearner(m, lib, tune("DROP", 0.25))
	}
	return t
}

// blind returns the tagger as it stands, to which the held-back text is new.
// With echoes it has a second pass, fitted on that text.
func (t *trainer) blind(ctx context.Context, echoes bool) (blind *Tagger, err error) {
	lib := t.sampler.library
	blind = newBuiltIn(withoutHeldBack(t.model(), lib))
	if echoes {
		blind.model.Echoes, err = blind.fitEchoes(ctx, lib, lib.of(heldBack))
	}
	return blind, err
}

// finish measures the model on the held-back text and then, unless that is to stay
// held back, runs a last phase with it.
func (t *trainer) finish(ctx context.Context, last phase, echoes, holdBack bool) (*Tagger, Score, error) {
	t.progress.Report("Measuring on the held-back text", 0, 1)
	lib := t.sampler.library
	blind, err := t.blind(ctx, echoes)
	if err != nil {
		return nil, Score{}, err
	}
	score, err := blind.score(ctx, lib, lib.of(heldBack))
	if err != nil || holdBack {
		return blind, score, err
	}
	lib.release()
	if err := t.run(ctx, last); err != nil {
		return nil, Score{}, err
	}
	m := t.model()
	m.Echoes = blind.model.Echoes
	return newTagger(m), score, nil
}

func (t *trainer) relabel(ctx context.Context) error {
	blind, err := t.blind(ctx, true)
	if err != nil {
		return err
	}
	return t.learner.(*lstmLearner).relabel(ctx, t.sampler.of(named, raw), blind.model.Echoes, t.progress)
}
