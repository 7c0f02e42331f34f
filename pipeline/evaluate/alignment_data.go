package evaluate

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"zhengming/pipeline/align"
	"zhengming/pipeline/corpus"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

type alignmentSet struct {
	name     string
	examples []align.PaperExample
}

// zuozhuanPairs is how many aligned pairs the paper had of the Zuozhuan.
const zuozhuanPairs = 2296

func alignmentSets(dir corpus.Dir) ([]alignmentSet, error) {
	terms, err := dir.Terms()
	if err != nil {
		return nil, err
	}
	analects, err := analectsRows(dir)
	if err != nil {
		return nil, err
	}
	books, err := dir.English()
	if err != nil {
		return nil, err
	}
	n := slices.IndexFunc(books, func(b corpus.Book[corpus.Pair]) bool { return b.Name == "zuozhuan" })
	if n < 0 {
		return nil, problem.New(problem.NotFound, "%s has no train/english/zuozhuan.jsonl.gz, which this experiment needs.", dir)
	}
	books[n].Rows = books[n].Rows[:min(zuozhuanPairs, len(books[n].Rows))]
	zuozhuan := alignmentSet{name: "Zuozhuan"}
	numbers, chapters := align.Chapters(books[n])
	for k, rows := range chapters {
		others := align.CollectKeywords(terms, func(book string, chapter int) bool { return book == "zuozhuan" && chapter == numbers[k] })
		zuozhuan.examples = append(zuozhuan.examples, passages(rows, others)...)
	}
	return []alignmentSet{{"Analects", passages(analects, align.CollectKeywords(terms, nil))}, zuozhuan}, nil
}

// analectsRows reads the gold links, and finds the paragraphs in the source file.
func analectsRows(dir corpus.Dir) ([]align.Row, error) {
	folder := filepath.Join(string(dir), "dev", "align", "analects.paragraphs", "1")
	gold, err := corpus.ReadRows[corpus.Gold](filepath.Join(folder, "gold.jsonl"))
	if err != nil {
		return nil, err
	}
	source, err := os.ReadFile(filepath.Join(folder, "source.txt"))
	if err != nil {
		return nil, problem.New(problem.NotFound, "%s has no source.txt that can be read.", folder)
	}
	var rows []align.Row
	rest := string(source)
	for _, link := range gold {
		opens := strings.HasPrefix(rest, "\n")
		if _, after, found := strings.Cut(rest, link.Source); found {
			rest = after
		}
		rows = append(rows, align.Row{Source: link.Source, Target: link.Target, SourceOpens: opens, TargetOpens: opens})
	}
	return rows, nil
}

// passages cuts rows, between paragraphs, into examples that can be dealt out to folds.
func passages(rows []align.Row, keywords align.Keywords) (examples []align.PaperExample) {
	const least = 60
	for len(rows) > 0 {
		n := min(least, len(rows))
		for n < len(rows) && !rows[n].SourceOpens {
			n++
		}
		examples = append(examples, align.PaperExample{Example: inParagraphs(rows[:n]), Keywords: keywords})
		rows = rows[n:]
	}
	return examples
}

// inParagraphs returns rows as texts with as many paragraphs each: a break of the corpus
// counts only where a sentence starts on both sides.
func inParagraphs(rows []align.Row) align.Example {
	example := align.NewExample(rows, text.English)
	source, target := example.Source, example.Target
	for _, doc := range []*text.Document{source, target} {
		for k := range doc.Sentences {
			doc.Sentences[k].Opens = k == 0
		}
	}
	for k, link := range example.Gold {
		if !rows[k].SourceOpens || !link.Paired() {
			continue
		}
		s, t := &source.Sentences[source.SentenceAt(link.Source.Start)], &target.Sentences[target.SentenceAt(link.Target.Start)]
		if s.Start == link.Source.Start && t.Start == link.Target.Start {
			s.Opens, t.Opens = true, true
		}
	}
	return example
}
