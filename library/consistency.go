package library

import (
	"context"
	"io"
	"math"
	"slices"
	"strconv"

	"zhengming/data"
	"zhengming/pipeline/export"
	"zhengming/pipeline/text"
)

const (
	// placesShown is how many of a wording's places a page quotes.
	placesShown = 2
	// placeBytes is about how much of the translation a place quotes.
	placeBytes = 64
)

// Consistency is a page of the terms that a translation, or a translator, does not always put in one way.
type Consistency struct {
	Filter data.Filter
	Paging
	FilterChoices
	// Translations are those that the filter's work and translator leave to choose from.
	Translations []*data.Shelved
	Terms        []InconsistentTerm
}

// Chosen reports whether the filter names anything to check.
func (c Consistency) Chosen() bool { return c.Filter.TranslationID != 0 || c.Filter.Translator != "" }

// InconsistentTerm is a term with the ways in which it is put.
type InconsistentTerm struct {
	data.TermSummary
	Finding data.Inconsistent
	// Ways are the commonest first.
	Ways []Way
}

// Way is a wording, in any case or number, with its places.
type Way struct {
	Wording     string
	RenderingID int64
	Count       int
	Preferred   bool
	// Places are the first of them.
	Places []WayPlace
	uses   []data.Use
}

// WayPlace is a rendering in its sentence.
type WayPlace struct {
	ChapterID int64
	// Offset is the mention's.
	Offset         int
	Citation       string
	Source, Target Excerpt
}

// Consistency returns a page of the inconsistent terms of the filter's translation or translator.
func (l *Library) Consistency(ctx context.Context, f data.Filter, paging Paging) (Consistency, error) {
	return inGlossary(ctx, l, func(tx *data.Tx, g *data.Glossary) (Consistency, error) {
		c, found, err := inconsistencies(g, f)
		if err != nil {
			return c, err
		}
		c.Paging, c.Total = paging, len(found)
		c.Terms, err = newAttester(tx).inconsistentTerms(g, c.Filter, pageOf(found, paging), placesShown)
		for _, term := range c.Terms {
			for _, way := range term.Ways {
				for i, place := range way.Places {
					way.Places[i].Target = place.Target.Shortened(placeBytes)
				}
			}
		}
		return c, err
	})
}

func inconsistencies(g *data.Glossary, f data.Filter) (c Consistency, found []data.Inconsistent, err error) {
	f.State, f.Sort = "", ""
	var all []*data.Shelved
	for _, chapter := range g.Chapters() {
		all = append(all, chapter.Translations...)
	}
	// A translation implies its work and translator. Where the form names others, they have been changed since it was chosen.
	if i := slices.IndexFunc(all, func(t *data.Shelved) bool { return t.ID == f.TranslationID }); i >= 0 {
		if t := all[i]; (f.WorkID == 0 || f.WorkID == t.WorkID) && (f.Translator == "" || f.Translator == t.By) {
			f.WorkID, f.Translator = t.WorkID, t.By
		} else {
			f.TranslationID = 0
		}
	}
	c = Consistency{Filter: f, FilterChoices: filterChoices(g, f)}
	c.Translations = slices.DeleteFunc(all, func(t *data.Shelved) bool {
		return t.Lang != text.English || t.By != f.Translator || f.WorkID != 0 && t.WorkID != f.WorkID
	})
	if c.Chosen() {
		found, err = g.Inconsistencies(f)
	}
	return c, found, err
}

// inconsistentTerms quotes up to limit places of each wording.
func (a attester) inconsistentTerms(g *data.Glossary, f data.Filter, found []data.Inconsistent, limit int) (terms []InconsistentTerm, err error) {
	ids, findings := make([]int64, len(found)), map[int64]data.Inconsistent{}
	for i, finding := range found {
		ids[i], findings[finding.TermID] = finding.TermID, finding
	}
	for _, summary := range g.Terms(ids, f) {
		term := InconsistentTerm{summary, findings[summary.ID], waysOf(summary, findings[summary.ID].Preferred)}
		for i := range term.Ways {
			if term.Ways[i].Places, err = a.places(g, term.ID, term.Ways[i].uses, limit); err != nil {
				return nil, err
			}
		}
		terms = append(terms, term)
	}
	return terms, nil
}

func waysOf(term data.TermSummary, preferred string) (ways []Way) {
	byKey := map[string]int{}
	for _, r := range term.Renderings {
		if r.Kind == text.Holder {
			continue
		}
		for _, use := range r.Uses {
			key := data.Way(use.Wording)
			if _, seen := byKey[key]; !seen {
				byKey[key], ways = len(ways), append(ways, Way{RenderingID: r.ID, Preferred: key == data.Way(preferred)})
			}
			ways[byKey[key]].uses = append(ways[byKey[key]].uses, use)
		}
	}
	for i, way := range ways {
		ways[i].Wording, ways[i].Count = data.SpellingsOf(way.uses)[0].Wording, data.CountOf(way.uses)
	}
	slices.SortStableFunc(ways, func(a, b Way) int { return b.Count - a.Count })
	return ways
}

func (a attester) places(g *data.Glossary, termID int64, uses []data.Use, limit int) (places []WayPlace, err error) {
	seen := map[[2]int64]bool{}
	for _, use := range uses {
		key := [2]int64{use.Translation.ID, use.SpellingID}
		if len(places) == limit || seen[key] {
			continue
		}
		seen[key] = true
		chapter := use.Translation.Chapter
		source, err := a.document(chapter.DocumentID)
		if err != nil {
			return nil, err
		}
		target, err := a.document(use.Translation.DocumentID)
		if err != nil {
			return nil, err
		}
		spans, err := g.Places(termID, use, limit-len(places))
		if err != nil {
			return nil, err
		}
		for _, at := range spans {
			citation := citeLink(*chapter.Work, chapter.Chapter, source, use.Translation.Translation, target, text.Link{Source: at.Source, Target: at.Target})
			places = append(places, WayPlace{chapter.ID, at.Source.Start, citation, inSentence(source, at.Source), inSentence(target, at.Target)})
		}
	}
	return places, nil
}

// inSentence returns the sentence that holds a span, with the span highlighted.
func inSentence(doc *text.Document, span text.Span) Excerpt {
	return excerptOf(doc, doc.Run(doc.SentenceAt(span.Start), doc.SentenceAt(span.End-1)+1), span)
}

// ExportConsistency writes every place of every inconsistent term, in one of export.TableFormats.
func (l *Library) ExportConsistency(ctx context.Context, w io.Writer, format export.Format, f data.Filter) (export.Report, error) {
	columns := append(termColumns(), []export.Column{{Heading: "preferred", Width: 24}, {Heading: "rendering", Width: 30}, {Heading: "count", Width: 7, Numeric: true},
		{Heading: "source", Width: 50}, {Heading: "translation", Width: 80}, {Heading: "citation", Width: 36}}...)
	return inGlossary(ctx, l, func(tx *data.Tx, g *data.Glossary) (export.Report, error) {
		c, found, err := inconsistencies(g, f)
		if err != nil {
			return export.Report{}, err
		}
		return export.Table(w, format, "Consistency", columns, func(yield func([]string, error) bool) {
			for batch := range slices.Chunk(found, 100) {
				terms, err := newAttester(tx).inconsistentTerms(g, c.Filter, batch, math.MaxInt32)
				if err != nil {
					yield(nil, err)
					return
				}
				for _, row := range placeRows(terms) {
					if !yield(row, nil) {
						return
					}
				}
			}
		})
	})
}

func placeRows(terms []InconsistentTerm) (rows [][]string) {
	for _, term := range terms {
		for _, way := range term.Ways {
			for _, p := range way.Places {
				rows = append(rows, append(termCells(term.TermSummary), term.Finding.Preferred, way.Wording, strconv.Itoa(way.Count), p.Source.Text, p.Target.Text, p.Citation))
			}
		}
	}
	return rows
}
