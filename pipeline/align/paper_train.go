package align

import (
	"context"
	"math"
	"slices"

	"zhengming/pipeline/align/classifier"
	"zhengming/pipeline/corpus"
	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/text"
)

// PaperExample is a text with its right links, and the keywords to read it with.
type PaperExample struct {
	Example
	Keywords Keywords
}

// Candidates returns the candidate pairs of each example with their features and labels.
// Narrow keeps to the patterns 1-1 and 1-2. The first fitted examples supply the pattern
// priors and the variance of lengths.
func Candidates(ctx context.Context, examples []PaperExample, fitted int, narrow bool) ([][]classifier.Sample, error) {
	_, samples, err := paperSamples(ctx, examples, fitted, narrow)
	return samples, err
}

func paperSamples(ctx context.Context, examples []PaperExample, fitted int, narrow bool) (*paperModel, [][]classifier.Sample, error) {
	model := &paperModel{}
	papers, golds := make([]*paper, len(examples)), make([][]step, len(examples))
	for n, example := range examples {
		b, err := readBitext(ctx, example.Source, example.Target, nil, lexicon.For(example.Target.Lang))
		if err != nil {
			return nil, nil, err
		}
		papers[n], golds[n] = newPaper(b, model), b.goldSteps(example.Gold)
		if papers[n].keywords, err = example.Keywords.index(ctx, b); err != nil {
			return nil, nil, err
		}
	}
	model.fitLengths(papers[:fitted], golds)
	patterns := fullPatterns()
	if narrow {
		patterns = patterns[:2]
	}
	samples := make([][]classifier.Sample, len(examples))
	for n, p := range papers {
		if len(golds[n]) > 0 {
			samples[n] = p.candidates(patterns, golds[n])
		}
	}
	return model, samples, ctx.Err()
}

// fitLengths counts the patterns, and takes the variance from the median gap, which the
// few wrong links of a corpus cannot inflate.
func (m *paperModel) fitLengths(papers []*paper, golds [][]step) {
	var counts [len(m.Priors)][len(m.Priors)]float64
	gaps := []float64{1}
	for n, p := range papers {
		for _, s := range golds[n] {
			if !s.skip() && int(max(s.m, s.n)) < len(counts) {
				counts[s.m][s.n]++
				gaps = append(gaps, p.squaredGap(s))
			}
		}
	}
	for i := range counts {
		for j, count := range counts[i] {
			m.Priors[i][j] = math.Log((count + 0.5) / float64(len(gaps)))
		}
	}
	slices.Sort(gaps)
	const medianOfChiSquared = 0.455
	m.Variance = max(0.01, gaps[len(gaps)/2]/medianOfChiSquared)
}

func (p *paper) candidates(patterns []pattern, gold []step) (samples []classifier.Sample) {
	b := p.band()
	for i := range b.corner().i {
		for j := b.lo[i]; j <= b.hi[i]; j++ {
			for _, pattern := range patterns {
				if s := (step{point{i, j}, pattern.m, pattern.n}); b.holds(s.end()) && p.withinParagraph(s) {
					_, aligned := slices.BinarySearchFunc(gold, s, step.compare)
					samples = append(samples, classifier.Sample{Features: p.features(s), Aligned: aligned})
				}
			}
		}
	}
	return samples
}

func trainPaperModel(ctx context.Context, examples []PaperExample) (*paperModel, error) {
	model, byExample, err := paperSamples(ctx, examples, len(examples), false)
	if err != nil {
		return nil, err
	}
	// Three features need no more than this many samples.
	const enough = 150_000
	all := slices.Concat(byExample...)
	var samples []classifier.Sample
	aligned := 0
	for n := range min(enough, len(all)) {
		if samples = append(samples, all[n*len(all)/min(enough, len(all))]); samples[n].Aligned {
			aligned++
		}
	}
	model.Rarity = math.Log(float64(len(samples)-aligned+1) / float64(aligned+1))
	model.SVM, model.MaxEnt = classifier.TrainSVM(samples), classifier.TrainMaxEnt(samples)
	return model, ctx.Err()
}

// trainPaperModels reads each chapter with the keywords of the other folds.
func trainPaperModels(ctx context.Context, english, modern []chapter, terms []corpus.Book[corpus.Pair], foldOf func(string, int) int) (*paperModels, error) {
	models := &paperModels{Keywords: CollectKeywords(terms, nil)}
	var heldOut [folds]Keywords
	for fold := range heldOut {
		heldOut[fold] = CollectKeywords(terms, func(book string, chapter int) bool { return foldOf(book, chapter) == fold })
	}
	train := func(chapters []chapter, target text.Lang) (*paperModel, error) {
		var examples []PaperExample
		for k := 0; k < len(chapters); k += 1 + len(chapters)/200 {
			c := chapters[k]
			examples = append(examples, PaperExample{NewExample(c.rows[:min(len(c.rows), 300)], target), heldOut[c.fold]})
		}
		return trainPaperModel(ctx, examples)
	}
	var err error
	if models.English, err = train(english, text.English); err != nil {
		return nil, err
	}
	models.Modern, err = train(modern, text.Modern)
	return models, err
}
