// Package pipeline composes the stages: a source and its translations in; links, mentions and renderings out.
package pipeline

import (
	"context"

	"zhengming/pipeline/align"
	"zhengming/pipeline/terms"
	"zhengming/pipeline/text"
)

// Translation is a document to be aligned with the source.
type Translation struct {
	*text.Document
	// Links, if there are any, are kept as they are, and the translation is not aligned.
	Links []text.Link
	// Fixed are links that the alignment must have.
	Fixed []text.Link
}

// Input is a source with its translations and the user's decisions, as in terms.Input.
type Input struct {
	Source       *text.Document
	Translations []Translation
	Known        []text.KnownTerm
	Fixed        []text.Mention
	Barred       []text.Span
}

// Options choose the methods. The zero value gives the defaults.
type Options struct {
	Align    align.Method
	Terms    terms.Method
	Model    string
	Progress text.Progress
}

// Result is what a run found.
type Result struct {
	// Links are by translation.
	Links [][]text.Link
	*terms.Result
}

// Run aligns each translation with the source, then finds the source's terms and their renderings.
func Run(ctx context.Context, in Input, opts Options) (*Result, error) {
	result := &Result{}
	aligned := terms.Input{Source: in.Source, Known: in.Known, Fixed: in.Fixed, Barred: in.Barred}
	for i, t := range in.Translations {
		links := t.Links
		if len(links) == 0 {
			const steps = 1000
			progress := func(stage string, done, total int) {
				opts.Progress.Report(stage, i*steps+done*steps/max(total, 1), len(in.Translations)*steps)
			}
			var err error
			links, err = align.Align(ctx, in.Source, t.Document, align.Options{Method: opts.Align, Fixed: t.Fixed, Progress: progress})
			if err != nil {
				return nil, err
			}
		}
		result.Links = append(result.Links, links)
		aligned.Translations = append(aligned.Translations, text.Translation{Document: t.Document, Links: links})
	}
	var err error
	result.Result, err = terms.Extract(ctx, aligned, terms.Options{Method: opts.Terms, Model: opts.Model, Progress: opts.Progress})
	if err != nil {
		return nil, err
	}
	return result, nil
}
