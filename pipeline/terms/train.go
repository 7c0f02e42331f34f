package terms

import (
	"context"
	"slices"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/parallel"
	"zhengming/pipeline/roman"
	"zhengming/pipeline/tagger"
	"zhengming/pipeline/terms/network"
	"zhengming/pipeline/text"
)

// HeldBack is a pair of recognisers that saw no chapter of one fold.
type HeldBack struct{ Classical, Modern *tagger.Tagger }

// Train fits the joint method, and returns the contents of pairing.model. Every model whose output is a
// feature (recognisers, lexicon, memory, first round) is run only on chapters that it has not seen, so that
// it is trusted as far as it deserves on a new text.
func Train(ctx context.Context, dir corpus.Dir, taggers [tagger.Folds]HeldBack, progress text.Progress) ([]byte, error) {
	progress.Report("Training lexicons", 0, 1)
	english, err := dir.English()
	if err != nil {
		return nil, err
	}
	var folds [tagger.Folds]extractor
	err = parallel.For(ctx, tagger.Folds, func(_, k int) (err error) {
		pairs := lexicon.EnglishPairs(english, func(book string, chapter int) bool { return tagger.FoldOf(book, chapter) == k })
		folds[k] = extractor{classical: taggers[k].Classical, modern: taggers[k].Modern}
		folds[k].table, err = lexicon.Train(ctx, pairs, text.English)
		return err
	})
	if err != nil {
		return nil, err
	}
	progress.Report("Aligning the labelled chapters", 0, 1)
	books, err := dir.Terms()
	if err != nil {
		return nil, err
	}
	dropBackReferences(books)
	moderns, err := dir.Modern()
	if err != nil {
		return nil, err
	}
	lessons, err := cutLessons(ctx, books, moderns)
	if err != nil {
		return nil, err
	}
	progress.Report("Training the first round", 0, 1)
	m, studies, err := fitFirstRound(ctx, books, learnUsage(stretches(english)), lessons, folds)
	if err != nil {
		return nil, err
	}
	progress.Report("Training recognition and the second round", 0, 1)
	if err := m.fitNetworks(ctx, studies); err != nil {
		return nil, err
	}
	return m.encode()
}

// study is a lesson as the models of its fold read it.
type study struct {
	*lesson
	extractor
	*texts
	candidates, mentions []candidate
	answers              []answer
}

// rowsOutside returns the rows that are not in a fold; all of them, for tagger.Folds.
func rowsOutside(books []corpus.Book[corpus.Pair], fold int) []corpus.Pair {
	var rows []corpus.Pair
	for _, book := range books {
		for _, row := range book.Rows {
			if tagger.FoldOf(book.Name, row.Chapter) != fold {
				rows = append(rows, row)
			}
		}
	}
	return rows
}

// fitFirstRound returns a model with its memory and first round, and studies whose own were fitted without them.
func fitFirstRound(ctx context.Context, books []corpus.Book[corpus.Pair], u usage, lessons []*lesson, folds [tagger.Folds]extractor) (*model, []*study, error) {
	var models [tagger.Folds + 1]*model
	for k := range models {
		models[k] = &model{memory: remember(rowsOutside(books, k), lexicon.For(text.English)), usage: u}
	}
	var studies []*study
	var exercises []*exercise
	for _, l := range lessons {
		s := &study{lesson: l, extractor: folds[l.fold]}
		s.model = models[l.fold]
		var err error
		if s.texts, s.candidates, err = s.extractor.candidates(ctx, l.Input); err != nil {
			return nil, nil, err
		}
		s.mentions, s.answers = l.gold(s.bitexts[0])
		more, err := s.exercises(ctx)
		if err != nil {
			return nil, nil, err
		}
		studies, exercises = append(studies, s), append(exercises, more...)
	}
	return models[tagger.Folds], studies, parallel.For(ctx, len(models), func(_, k int) (err error) {
		models[k].shortlister, err = fitShortlister(ctx, slices.DeleteFunc(slices.Clone(exercises), func(e *exercise) bool { return e.fold == k }))
		return err
	})
}

// examples returns what a study teaches each network.
func (s *study) examples(ctx context.Context) (recognition, reranking []network.Example, err error) {
	proposed, err := s.firstRounds(ctx, s.texts, s.candidates)
	if err != nil {
		return nil, nil, err
	}
	labelled, err := s.firstRounds(ctx, s.texts, s.mentions)
	if err != nil {
		return nil, nil, err
	}
	return proposed[0].recognitionExamples(s.mentions), labelled[0].rerankingExamples(s.answers), nil
}

func (m *model) fitNetworks(ctx context.Context, studies []*study) (err error) {
	var recognition, reranking []network.Example
	for _, s := range studies {
		a, b, err := s.examples(ctx)
		if err != nil {
			return err
		}
		recognition, reranking = append(recognition, a...), append(reranking, b...)
	}
	settings := network.Settings{Members: 4, Width: 16, Outputs: int(typeCount), Epochs: 3, Rate: 0.1, Dropout: 0.2, Least: 12}
	if m.recogniser, err = network.Train(ctx, recognition, settings); err != nil {
		return err
	}
	settings.Outputs = 1
	m.reranker, err = network.Train(ctx, reranking, settings)
	return err
}

// TrainLists returns the contents of titles.tsv, the paper's fixed titles, and of roman's syllables.tsv.
func TrainLists(dir corpus.Dir) (titles, syllables []byte, err error) {
	labelled, err := dir.Terms()
	if err != nil {
		return nil, nil, err
	}
	books, err := dir.English()
	if err != nil {
		return nil, nil, err
	}
	table := lexicon.For(text.English)
	var translations [][]roman.Passage
	for _, l := range stretches(books) {
		translations = append(translations, newBitext(readChinese(l.Source), l.Translations[0], table).names())
	}
	return deriveTitles(labelled, table), roman.Train(translations), nil
}

// stretches cuts books into pieces short enough to have one translator each.
func stretches(books []corpus.Book[corpus.Pair]) []*lesson {
	var all []*lesson
	for _, book := range books {
		for rows := range slices.Chunk(book.Rows, 300) {
			all = append(all, newLesson(rows))
		}
	}
	return all
}
