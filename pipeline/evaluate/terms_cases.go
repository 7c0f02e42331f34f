package evaluate

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"zhengming/pipeline"
	"zhengming/pipeline/corpus"
	"zhengming/pipeline/ingest"
	"zhengming/pipeline/segment"
	"zhengming/pipeline/terms"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// termCase is a case of dev/glossary that has both translations.
type termCase struct {
	name            string
	source          *text.Document
	english, modern pipeline.Translation
	gold            []corpus.Gold
}

func readTermCases(ctx context.Context, dir corpus.Dir) ([]*termCase, error) {
	root := filepath.Join(string(dir), "dev", "glossary")
	sets, _ := os.ReadDir(root) // a missing folder gets the message for an empty one
	var cases []*termCase
	for _, set := range sets {
		name, withModern := strings.CutSuffix(set.Name(), ".modern")
		folders, _ := os.ReadDir(filepath.Join(root, set.Name()))
		for i := 0; withModern && i < len(folders); i++ {
			c := &termCase{name: name}
			if len(folders) > 1 {
				c.name += "/" + folders[i].Name()
			}
			if err := c.read(ctx, filepath.Join(root, set.Name(), folders[i].Name())); err != nil {
				return nil, err
			}
			cases = append(cases, c)
		}
	}
	if len(cases) == 0 {
		return nil, problem.New(problem.NotFound, "%s holds no set whose name ends in .modern. Give --corpus the folder that holds dev/.", root)
	}
	return cases, nil
}

// read loads and aligns a case.
func (c *termCase) read(ctx context.Context, folder string) (err error) {
	docs := map[text.Lang]*text.Document{}
	for lang, name := range map[text.Lang]string{text.Classical: "source.txt", text.English: "translation.txt", text.Modern: "modern.txt"} {
		file := ingest.File{Name: filepath.Join(folder, name)}
		if file.Bytes, err = os.ReadFile(file.Name); err != nil {
			return err
		}
		read, err := ingest.Read(ctx, file, ingest.Options{Lang: lang})
		if err != nil {
			return err
		}
		docs[lang] = read.Document
	}
	c.source, c.english.Document, c.modern.Document = docs[text.Classical], docs[text.English], docs[text.Modern]
	if c.gold, err = corpus.ReadRows[corpus.Gold](filepath.Join(folder, "gold.jsonl")); err != nil {
		return err
	}
	result, err := c.run(ctx, true, terms.Paper, "")
	if err != nil {
		return err
	}
	c.english.Links, c.modern.Links = result.Links[0], result.Links[1]
	return nil
}

func (c *termCase) run(ctx context.Context, withModern bool, method terms.Method, model string) (*pipeline.Result, error) {
	in := pipeline.Input{Source: c.source, Translations: []pipeline.Translation{c.english}}
	if withModern {
		in.Translations = append(in.Translations, c.modern)
	}
	return pipeline.Run(ctx, in, pipeline.Options{Terms: method, Model: model})
}

// excerpt makes a case of its own, without a modern translation, from some rows of gold.
func excerpt(gold []corpus.Gold) *termCase {
	var source, target strings.Builder
	for _, row := range gold {
		source.WriteString(row.Source)
		target.WriteString(row.Target + " ")
	}
	return &termCase{
		source: segment.Split(source.String(), text.Classical, segment.Options{}), gold: gold,
		english: pipeline.Translation{Document: segment.Split(target.String(), text.English, segment.Options{})},
	}
}

// rowSpans finds each row of gold in the source, by counting letters.
func (c *termCase) rowSpans() []text.Span {
	var offsets []int
	for offset, r := range c.source.Text {
		if unicode.IsLetter(r) {
			offsets = append(offsets, offset)
		}
	}
	offsets = append(offsets, len(c.source.Text))
	spans, letters := make([]text.Span, len(c.gold)), 0
	for i, row := range c.gold {
		spans[i].Start = offsets[letters]
		for _, r := range row.Source {
			if unicode.IsLetter(r) {
				letters = min(letters+1, len(offsets)-1)
			}
		}
		spans[i].End = offsets[letters]
	}
	return spans
}
