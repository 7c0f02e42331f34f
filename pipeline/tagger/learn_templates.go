package tagger

import (
	"context"
	"slices"

	"zhengming/pipeline/crf"
	"zhengming/pipeline/tagger/lstm"
)

// templateLearner trains the crf recogniser, which needs no libtorch.
type templateLearner struct {
	base        *model
	tables      [2]*parameter
	transitions *parameter
}

func newTemplateLearner(m *model) *templateLearner {
	table := func(entries, places int) *parameter {
		width := places * m.Scheme.Labels()
		return newParameter(make([]float32, (entries+1)*width), width)
	}
	return &templateLearner{
		base:        m,
		tables:      [2]*parameter{table(len(m.Vocabulary.Chars), charTemplates), table(len(m.Vocabulary.Bigrams), bigramTemplates)},
		transitions: newParameter(slices.Clone(m.Transitions), len(m.Transitions)),
	}
}

func (n *templateLearner) model() *model {
	m := *n.base
	m.Network.Chars = lstm.NewTable(n.tables[0].values, n.tables[0].width, vectorLimit)
	m.Network.Bigrams = lstm.NewTable(n.tables[1].values, n.tables[1].width, vectorLimit)
	m.Transitions = slices.Clone(n.transitions.values)
	return &m
}

func (n *templateLearner) learn(ctx context.Context, examples []example, rate float64) error {
	chain := crf.New(n.base.Scheme, n.transitions.values)
	labels := chain.Labels()
	for _, e := range examples {
		scores, dScores := make([]float32, exampleLength*labels), make([]float32, exampleLength*labels)
		for t := range e.Chars {
			eachTemplate(e.Window, t, func(table int, row int32, place int) {
				addTo(scores[t*labels:], n.tables[table].row(row)[place*labels:][:labels])
			})
		}
		e.loss(chain, scores, dScores, n.transitions.gradientOf(0))
		for t := range e.Chars {
			eachTemplate(e.Window, t, func(table int, row int32, place int) {
				addTo(n.tables[table].gradientOf(row)[place*labels:], dScores[t*labels:][:labels])
			})
		}
	}
	for _, table := range n.tables {
		table.step(rate, 0.05)
	}
	n.transitions.step(rate, 0)
	return ctx.Err()
}
