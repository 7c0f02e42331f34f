package library

import (
	"context"
	"errors"
	"iter"
	"math"
	"slices"

	"zhengming/data"
	"zhengming/pipeline/export"
	"zhengming/pipeline/text"
)

// entriesAtOnce is how many terms are summed in one pass over the tallies.
const entriesAtOnce = 1000

// Entries streams what a filter shows, in its order: an entry for each term, wording and
// translator, and one for each term that has no rendering.
func (l *Library) Entries(ctx context.Context, f data.Filter) iter.Seq2[export.Entry, error] {
	return func(yield func(export.Entry, error) bool) {
		errStopped := errors.New("the caller has enough")
		_, err := inGlossary(ctx, l, func(tx *data.Tx, g *data.Glossary) (struct{}, error) {
			return struct{}{}, eachEntry(tx, g, f, func(entry export.Entry) error {
				if !yield(entry, nil) {
					return errStopped
				}
				return nil
			})
		})
		if err != nil && !errors.Is(err, errStopped) {
			yield(export.Entry{}, err)
		}
	}
}

func eachEntry(tx *data.Tx, g *data.Glossary, f data.Filter, emit func(export.Entry) error) error {
	ids, err := g.Search(f)
	if err != nil {
		return err
	}
	for batch := range slices.Chunk(ids, entriesAtOnce) {
		terms, a := g.Terms(batch, f), newAttester(tx)
		firsts, err := a.firstMentions(g, terms, f)
		if err != nil {
			return err
		}
		for _, term := range terms {
			entries, err := a.entries(g, term, f)
			if err != nil {
				return err
			}
			if len(entries) == 0 {
				entries = append(entries, withExample(termEntry(term), firsts[term.ID]))
			}
			for _, entry := range entries {
				if err := emit(entry); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func termEntry(term data.TermSummary) export.Entry {
	return export.Entry{Term: term.Form, Reading: term.Reading, Type: term.Type, Count: term.Count, Score: term.Score, State: string(term.State), Note: term.Note}
}

func (a attester) entries(g *data.Glossary, term data.TermSummary, f data.Filter) (entries []export.Entry, err error) {
	for _, r := range term.Renderings {
		entry := termEntry(term)
		entry.State = string(r.State)
		attested := map[data.Credit]bool{}
		for _, uses := range byTranslatorAndSpelling(r.Uses) {
			example, err := a.example(g, term.ID, uses)
			if err != nil {
				return nil, err
			}
			entry.Rendering, entry.Translator = uses[0].Wording, uses[0].Translation.Translator
			entry.Count, entry.Score = totalOf(uses)
			entries, attested[data.Credit{Wording: entry.Rendering, Translator: entry.Translator}] = append(entries, withExample(entry, example)), true
		}
		credits := r.Credits
		if len(credits) == 0 && len(r.Uses) == 0 {
			credits = []data.Credit{{Wording: r.Wording, Translator: f.Translator}}
		}
		for _, credit := range credits {
			if !attested[credit] && (credit.Translator != "" || !slices.ContainsFunc(r.Spellings, func(s data.Spelling) bool { return s.Wording == credit.Wording })) {
				entry.Rendering, entry.Translator, entry.Count, entry.Score = credit.Wording, credit.Translator, 0, 1
				entries = append(entries, entry)
			}
		}
	}
	return entries, nil
}

// byTranslatorAndSpelling groups uses, the commonest group first.
func byTranslatorAndSpelling(uses []data.Use) (groups [][]data.Use) {
	for _, use := range uses {
		i := slices.IndexFunc(groups, func(group []data.Use) bool {
			return group[0].SpellingID == use.SpellingID && group[0].Translation.By == use.Translation.By
		})
		if i < 0 {
			i, groups = len(groups), append(groups, nil)
		}
		groups[i] = append(groups[i], use)
	}
	slices.SortStableFunc(groups, func(a, b []data.Use) int { return data.CountOf(b) - data.CountOf(a) })
	return groups
}

// totalOf returns how many places the uses have, and their mean score.
func totalOf(uses []data.Use) (count int, score float64) {
	for _, use := range uses {
		count, score = count+use.Count, score+use.Score*float64(use.Count)
	}
	return count, math.Round(1000*score/float64(count)) / 1000
}

func withExample(entry export.Entry, example Attestation) export.Entry {
	entry.Example, entry.Citation = example.Source.Text, example.Citation
	for _, version := range example.Versions {
		if version.Translation.Lang == text.English {
			entry.ExampleTranslation, entry.Citation = version.Text, example.Citation+"; "+version.Citation
		}
	}
	return entry
}
