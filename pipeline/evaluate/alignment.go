package evaluate

import (
	"cmp"
	"context"
	"slices"

	"zhengming/pipeline/align"
	"zhengming/pipeline/align/classifier"
	"zhengming/pipeline/corpus"
	"zhengming/pipeline/parallel"
	"zhengming/pipeline/text"
)

// AlignmentRow is a row of Liang, Wang and Yang's Table 2: how well a classifier picks
// the aligned pairs out of the candidates.
type AlignmentRow struct {
	Data string
	// Narrow is set for the patterns 1-1 and 1-2 alone.
	Narrow bool
	Method align.Method
	// Candidates were offered, of which Aligned were right. The classifier chose Chosen,
	// of which Right were.
	Candidates, Aligned, Chosen, Right int
}

// Figures returns precision, recall and F, in per cent.
func (r AlignmentRow) Figures() (precision, recall, f float64) {
	right := 100 * float64(r.Right)
	return right / float64(max(1, r.Chosen)), right / float64(max(1, r.Aligned)), 2 * right / float64(max(1, r.Chosen+r.Aligned))
}

const alignmentFolds = 5

// Alignment cross-validates both classifiers on the Analects and the Zuozhuan, under the
// narrow and the full set of patterns.
func Alignment(ctx context.Context, dir corpus.Dir, progress text.Progress) ([]AlignmentRow, error) {
	sets, err := alignmentSets(dir)
	if err != nil {
		return nil, err
	}
	var table []AlignmentRow
	for _, set := range sets {
		for _, narrow := range []bool{true, false} {
			progress.Report("Cross-validating the sentence classifiers", len(table)/2, 2*len(sets))
			rows, err := crossValidate(ctx, set.examples, narrow)
			if err != nil {
				return nil, err
			}
			for _, row := range rows {
				row.Data = set.name
				table = append(table, row)
			}
		}
	}
	return table, nil
}

func crossValidate(ctx context.Context, examples []align.PaperExample, narrow bool) ([2]AlignmentRow, error) {
	trainers := [2]func([]classifier.Sample) *classifier.Model{classifier.TrainMaxEnt, classifier.TrainSVM}
	var byFold [alignmentFolds][2]AlignmentRow
	err := parallel.For(ctx, alignmentFolds, func(_, fold int) error {
		var fitted, held []align.PaperExample
		for n, example := range examples {
			if n%alignmentFolds == fold {
				held = append(held, example)
			} else {
				fitted = append(fitted, example)
			}
		}
		samples, err := align.Candidates(ctx, slices.Concat(fitted, held), len(fitted), narrow)
		if err != nil {
			return err
		}
		train, test := slices.Concat(samples[:len(fitted)]...), slices.Concat(samples[len(fitted):]...)
		for n, trainer := range trainers {
			model := trainer(train)
			byFold[fold][n] = classify(model, bestThreshold(model, train), test)
		}
		return nil
	})
	rows := [2]AlignmentRow{{Narrow: narrow, Method: align.MaxEnt}, {Narrow: narrow, Method: align.SVM}}
	for _, fold := range byFold {
		for n, part := range fold {
			rows[n].Candidates += part.Candidates
			rows[n].Aligned += part.Aligned
			rows[n].Chosen += part.Chosen
			rows[n].Right += part.Right
		}
	}
	return rows, err
}

func classify(model *classifier.Model, threshold float64, samples []classifier.Sample) AlignmentRow {
	row := AlignmentRow{Candidates: len(samples)}
	for _, s := range samples {
		if s.Aligned {
			row.Aligned++
		}
		if model.LogOdds(s.Features) >= threshold {
			row.Chosen++
			if s.Aligned {
				row.Right++
			}
		}
	}
	return row
}

// bestThreshold returns the log-odds from which accepting gives the best F on samples.
func bestThreshold(model *classifier.Model, samples []classifier.Sample) (threshold float64) {
	type ranked struct {
		odds    float64
		aligned bool
	}
	ranking, aligned := make([]ranked, len(samples)), 0
	for n, s := range samples {
		if ranking[n] = (ranked{model.LogOdds(s.Features), s.Aligned}); s.Aligned {
			aligned++
		}
	}
	slices.SortFunc(ranking, func(a, b ranked) int { return cmp.Compare(b.odds, a.odds) })
	right, best := 0, 0.0
	for n, r := range ranking {
		if r.aligned {
			right++
		}
		if f := float64(right) / float64(n+1+aligned); f > best {
			best, threshold = f, r.odds
		}
	}
	return threshold
}
