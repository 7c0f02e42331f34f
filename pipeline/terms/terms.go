// Package terms finds a source's terms with the help of its translations, and pairs
// each mention with its rendering in each of them. docs/terms.md describes the methods.
package terms

import (
	"context"
	"slices"

	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/tagger"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// Method is a way of pairing.
type Method string

// The methods. The zero value means Joint.
const (
	// Joint chooses a rendering for each mention, and lets the translations correct the recogniser.
	Joint Method = "joint"
	// Paper is Wu, Zhao and Che's: one Chinese term for each capitalised English term, by F + H.
	Paper Method = "paper"
)

// ParseMethod finds a method by its name; "" is the default.
func ParseMethod(name string) (Method, error) {
	switch Method(name) {
	case "", Joint:
		return Joint, nil
	case Paper:
		return Paper, nil
	}
	return "", problem.New(problem.Invalid, "There is no pairing method called %q. Choose %s or %s.", name, Joint, Paper)
}

// Input is a source with all that bears on its terms.
type Input struct {
	Source *text.Document
	// Translations are in English or modern Chinese. There may be any number, or none.
	Translations []text.Translation
	Known        []text.KnownTerm
	// Fixed are the spans that the user made terms, and Barred the exact spans that they rejected.
	Fixed  []text.Mention
	Barred []text.Span
}

// Options change how terms are extracted.
type Options struct {
	Method Method
	// Model is the recogniser's name or weights file; "" is the default.
	Model    string
	Progress text.Progress
}

// Result is a source's mentions with their renderings.
type Result struct {
	// Mentions are in order and do not overlap.
	Mentions []text.Mention
	// Pairings are by translation, then by mention. In a modern translation the span is the modern form.
	Pairings [][]text.Pairing
	// Spellings names, for each English translation, the romanisation of most of its names.
	Spellings []string
}

// Extract recognises the source's terms and pairs them.
func Extract(ctx context.Context, in Input, opts Options) (*Result, error) {
	method, err := ParseMethod(string(opts.Method))
	if err != nil {
		return nil, err
	}
	x := extractor{table: lexicon.For(text.English), progress: opts.Progress}
	if x.classical, err = tagger.Open(opts.Model, text.Classical); err != nil {
		return nil, err
	}
	if slices.ContainsFunc(in.Translations, isModern) {
		name := "" // the joint method was fitted to the default
		if method == Paper {
			name = opts.Model
		}
		if x.modern, err = tagger.Open(name, text.Modern); err != nil {
			return nil, err
		}
	}
	if method == Paper {
		return x.paper(ctx, in)
	}
	if x.model, err = embedded(); err != nil {
		return nil, err
	}
	return x.joint(ctx, in)
}

func isModern(t text.Translation) bool { return t.Lang.Chinese() }

// Pair finds the rendering of each of the given mentions, which must be in order, in one translation.
func Pair(ctx context.Context, source *text.Document, mentions []text.Mention, translation text.Translation, known []text.KnownTerm) ([]text.Pairing, error) {
	x := extractor{table: lexicon.For(text.English)}
	var err error
	if x.model, err = embedded(); err != nil {
		return nil, err
	}
	if isModern(translation) {
		if x.modern, err = tagger.Open("", text.Modern); err != nil {
			return nil, err
		}
	}
	return x.pairGiven(ctx, Input{Source: source, Translations: []text.Translation{translation}, Known: known, Fixed: mentions})
}
