package library

import (
	"cmp"
	"slices"
	"strings"

	"zhengming/data"
)

// TranslatorUsage is how one translator renders a term.
type TranslatorUsage struct {
	Translator string
	// Renderings are the commonest first, each in this translator's commonest spelling, without Uses.
	Renderings []data.Rendering
	// Omitted counts the places with a pronoun or nothing, and Count all places.
	Omitted, Count int
}

// usageByTranslator returns the translators, the one with the most places first.
func usageByTranslator(term data.TermSummary) []TranslatorUsage {
	var usages []TranslatorUsage
	usageOf := func(translator string) *TranslatorUsage {
		i := slices.IndexFunc(usages, func(u TranslatorUsage) bool { return u.Translator == translator })
		if i < 0 {
			i, usages = len(usages), append(usages, TranslatorUsage{Translator: translator})
		}
		return &usages[i]
	}
	for _, r := range term.Renderings {
		for translator, uses := range r.UsesByTranslator() {
			own := r
			own.Spellings, own.Count, own.Uses = data.SpellingsOf(uses), data.CountOf(uses), nil
			own.Wording = own.Spellings[0].Wording
			usage := usageOf(translator)
			usage.Renderings, usage.Count = append(usage.Renderings, own), usage.Count+own.Count
		}
	}
	for _, use := range term.Omitted {
		usage := usageOf(use.Translation.By)
		usage.Omitted, usage.Count = usage.Omitted+use.Count, usage.Count+use.Count
	}
	for _, usage := range usages {
		slices.SortStableFunc(usage.Renderings, func(a, b data.Rendering) int { return b.Count - a.Count })
	}
	slices.SortFunc(usages, func(a, b TranslatorUsage) int {
		return cmp.Or(b.Count-a.Count, strings.Compare(a.Translator, b.Translator))
	})
	return usages
}

// WorkSpread is where a term falls in a work.
type WorkSpread struct {
	Work  *data.Work
	Count int
	// Chapters are all the work's, in order, whether they have the term or not.
	Chapters []data.ChapterCount
	// Parts counts the mentions in equal parts of a work that has one chapter, if it is among the first PlottedWorks.
	Parts []int
}

const (
	// PlottedWorks is how many works a term's plot shows.
	PlottedWorks = 10
	plottedParts = 60
)

func spreadByWork(g *data.Glossary, termID int64, f data.Filter) (works []WorkSpread, err error) {
	spread := g.Spread(termID, data.OccurrenceFilter{Filter: f})
	for _, chapter := range g.Chapters() {
		if len(works) == 0 || works[len(works)-1].Work != chapter.Work {
			works = append(works, WorkSpread{Work: chapter.Work})
		}
		work, here := &works[len(works)-1], data.ChapterCount{Chapter: chapter}
		if len(spread) > 0 && spread[0].Chapter == chapter {
			here, spread = spread[0], spread[1:]
		}
		work.Chapters, work.Count = append(work.Chapters, here), work.Count+here.Count
	}
	works = slices.DeleteFunc(works, func(w WorkSpread) bool { return w.Count == 0 })
	slices.SortStableFunc(works, func(a, b WorkSpread) int { return b.Count - a.Count })
	for i, work := range works[:min(len(works), PlottedWorks)] {
		if len(work.Chapters) == 1 {
			if works[i].Parts, err = g.SpreadWithin(termID, work.Chapters[0].Chapter, plottedParts); err != nil {
				return nil, err
			}
		}
	}
	return works, nil
}
