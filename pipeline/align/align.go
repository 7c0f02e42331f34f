// Package align links the sentences of a Classical Chinese text to those of its translation.
//
// Every method takes the same three steps. It lays a band over the grid of sentence
// boundaries, sweeps the band for the steps that lie on or near the best path, and
// weighs those steps in a lattice, which gives each link its probability.
package align

import (
	"context"
	"slices"
	"strings"

	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// Method is a way to align.
type Method string

// The methods.
const (
	// Lexical is the default: translation tables under a conditional random field.
	Lexical Method = "lexical"
	// SVM and MaxEnt are the classifiers of Liang, Wang and Yang.
	SVM    Method = "svm"
	MaxEnt Method = "maxent"
	// Length is Gale and Church's method.
	Length Method = "length"
)

// Methods lists the methods, the default first.
func Methods() []Method { return []Method{Lexical, SVM, MaxEnt, Length} }

// ParseMethod returns the method with the given name, or the default for "".
func ParseMethod(name string) (Method, error) {
	if name == "" {
		return Lexical, nil
	}
	if method := Method(strings.ToLower(name)); slices.Contains(Methods(), method) {
		return method, nil
	}
	return "", problem.New(problem.Invalid, "There is no alignment method %q. Choose lexical, svm, maxent or length.", name)
}

// Options are the choices of one alignment.
type Options struct {
	Method Method
	// Fixed links come back unchanged, with Score 1, and the rest is aligned between them.
	// They must not overlap or cross.
	Fixed    []text.Link
	Progress text.Progress
}

// Align returns links that tile both documents, in order. A sentence without a counterpart
// is a link of its own with an empty side. Score is the probability that a link is right;
// it is at most 0.1 in texts that are Unrelated.
func Align(ctx context.Context, source, target *text.Document, opts Options) ([]text.Link, error) {
	method, err := ParseMethod(string(opts.Method))
	if err != nil {
		return nil, err
	}
	// A user who has fixed a link has seen the texts, and may be mending one that is odd.
	if len(opts.Fixed) == 0 {
		if err := Check(source, target); err != nil {
			return nil, err
		}
	}
	pair, err := readBitext(ctx, source, target, opts.Fixed, lexicon.For(target.Lang))
	if err != nil {
		return nil, err
	}
	pair.progress = opts.Progress
	var path []scoredStep
	switch {
	case pair.source.len() == 0 || pair.target.len() == 0:
		for _, s := range skipsBetween(point{}, pair.corner()) {
			path = append(path, scoredStep{s, 1})
		}
	case method == Lexical:
		path, err = modelFor(target.Lang).align(ctx, pair)
	default:
		path, err = alignByPaper(ctx, pair, method)
	}
	if err != nil {
		return nil, err
	}
	links := pair.links(path)
	if len(opts.Fixed) == 0 && Unrelated(links) {
		// The few pairs are chance, and the files are more likely wrong than all untranslated.
		for k := range links {
			links[k].Score /= 10
		}
	}
	pair.report(1)
	return links, nil
}
