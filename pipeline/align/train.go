package align

import (
	"context"
	"encoding/json"
	"math/rand/v2"
	"slices"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/parallel"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// Train fits the translation tables and every method's model to a corpus. It returns the
// files to embed, by their paths in the repository. The same corpus gives the same files.
func Train(ctx context.Context, dir corpus.Dir, progress text.Progress) (map[string][]byte, error) {
	english, err := dir.English()
	if err != nil {
		return nil, err
	}
	modern, err := dir.Modern()
	if err != nil {
		return nil, err
	}
	terms, err := dir.Terms()
	if err != nil {
		return nil, err
	}
	courses := []course{
		{name: "english", target: text.English, chapters: englishChapters(english), progress: progress},
		{name: "modern", target: text.Modern, chapters: modernChapters(modern), progress: progress},
	}
	files := map[string][]byte{}
	for _, c := range courses {
		if err := c.train(ctx, files); err != nil {
			return nil, err
		}
	}
	progress.Report("Training the papers' classifiers", 0, 1)
	models, err := trainPaperModels(ctx, courses[0].chapters, courses[1].chapters, terms, englishFold(english))
	if err != nil {
		return nil, err
	}
	files["pipeline/align/paper.json"], err = json.Marshal(models)
	return files, err
}

// course is the training for one target language.
type course struct {
	name     string
	target   text.Lang
	chapters []chapter
	progress text.Progress
}

func (c course) train(ctx context.Context, files map[string][]byte) error {
	tables, err := c.tables(ctx)
	if err != nil {
		return err
	}
	files["pipeline/lexicon/"+c.name+".table"] = tables[folds].Bytes()
	lessons, err := c.lessons(ctx, tables, c.chapters, taughtRows)
	if err != nil {
		return err
	}
	if !slices.ContainsFunc(lessons, func(l *lesson) bool { return l.has(true) && l.has(false) }) {
		return problem.New(problem.Invalid, "The corpus has too few %s rows to train on. Give --corpus one with whole chapters.", c.target.Name())
	}
	m, err := fit(ctx, lessons, func(done, total int) { c.progress.Report("Training the "+c.target.Name()+" aligner", done, total) })
	if err == nil {
		files["pipeline/align/"+c.name+".model"] = m.bytes()
	}
	return err
}

// tables returns a table without each fold, and last the table of all the chapters.
func (c course) tables(ctx context.Context) ([]*lexicon.Table, error) {
	tables := make([]*lexicon.Table, folds+1)
	// One at a time, as each takes hundreds of megabytes.
	for fold := range tables {
		c.progress.Report("Training the "+c.target.Name()+" tables", fold, len(tables))
		var err error
		if tables[fold], err = lexicon.Train(ctx, pairsOutside(c.chapters, fold), c.target); err != nil {
			return nil, err
		}
	}
	return tables, nil
}

// taughtRows is about how many rows the lessons hold. A smaller corpus is gone through
// again, in other forms.
const taughtRows = 170_000

func (c course) lessons(ctx context.Context, tables []*lexicon.Table, chapters []chapter, rows int) ([]*lesson, error) {
	type plan struct {
		rows []Row
		fold int
	}
	var plans []plan
	s := synthesis{Rand: rand.New(rand.NewPCG(2, 2)), chapters: chapters}
	for range 3 {
		for _, n := range s.Perm(len(chapters)) {
			if rows > 0 {
				rows -= len(chapters[n].rows)
				for _, piece := range s.pieces(chapters[n].rows) {
					plans = append(plans, plan{piece, chapters[n].fold})
				}
			}
		}
	}
	lessons := make([]*lesson, len(plans))
	err := parallel.For(ctx, len(plans), func(_, n int) (err error) {
		c.progress.Report("Preparing the "+c.target.Name()+" examples", n, len(plans))
		lessons[n], err = newLesson(ctx, NewExample(plans[n].rows, c.target), tables[plans[n].fold])
		return err
	})
	return slices.DeleteFunc(lessons, func(l *lesson) bool { return l == nil }), err
}
