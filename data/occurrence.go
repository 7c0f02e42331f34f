package data

import (
	"net/url"
	"slices"
	"strconv"

	"gorm.io/gorm"

	"zhengming/pipeline/text"
)

// OccurrenceFilter selects among a term's mentions, by the places and state of a Filter and more.
type OccurrenceFilter struct {
	Filter
	// RenderingID keeps those that have it in one of the filter's translations.
	RenderingID int64
	// Omitted keeps those that one of the filter's English translations leaves out.
	Omitted    bool
	ReferentID int64
}

// Values is the filter as the query of a term's page.
func (f OccurrenceFilter) Values() url.Values {
	values := f.Filter.Values()
	for name, id := range map[string]int64{"rendering": f.RenderingID, "referent": f.ReferentID} {
		if id != 0 {
			values.Set(name, strconv.FormatInt(id, 10))
		}
	}
	if f.Omitted {
		values.Set("omitted", "1")
	}
	return values
}

// Occurrence is a mention with the sentences around it.
type Occurrence struct {
	Chapter *ShelvedChapter
	Span    text.Span
	// ReferentID is 0 unless a user has said what it stands for.
	ReferentID int64
	// Translations are those that the filter takes and that have the passage.
	Translations []TranslatedAt
}

// TranslatedAt is a mention's place in one translation.
type TranslatedAt struct {
	In   *Shelved
	Link text.Link
	// Pairing has an empty span where the term has no rendering.
	Pairing text.Pairing
}

// ChapterCount is how many of something a chapter has.
type ChapterCount struct {
	Chapter *ShelvedChapter
	Count   int
}

// byPairing reports whether the filter selects pairings. A mention is then listed once for each.
func (f OccurrenceFilter) byPairing() bool {
	return f.RenderingID != 0 || f.Omitted || f.TranslationID != 0 || f.Translator != ""
}

// Spread returns, in the library's order, the chapters that have occurrences of a term.
func (g *Glossary) Spread(termID int64, f OccurrenceFilter) (spread []ChapterCount) {
	byPairing := f.byPairing()
	g.sightings(f.Filter, g.only(termID), func(s *sighting) {
		switch {
		case byPairing != (s.in != nil),
			f.RenderingID != 0 && s.rendering != f.RenderingID,
			f.Omitted && (s.spelling != 0 || s.in.Lang != text.English),
			f.ReferentID != 0 && g.referentOf(termID, s.chapter.ID, int64(s.assignment)) != f.ReferentID:
		case len(spread) > 0 && spread[len(spread)-1].Chapter == s.chapter:
			spread[len(spread)-1].Count += int(s.count)
		default:
			spread = append(spread, ChapterCount{s.chapter, int(s.count)})
		}
	})
	return spread
}

// Occurrences returns part of a term's occurrences, in the library's order, and how many there are.
// The tallies say which chapters to read.
func (g *Glossary) Occurrences(termID int64, f OccurrenceFilter, offset, limit int) (found []Occurrence, total int, err error) {
	for _, c := range g.Spread(termID, f) {
		if skip := max(0, offset-total); skip < c.Count && len(found) < limit {
			here, err := g.occurrencesIn(c.Chapter, termID, f)
			if err != nil {
				return nil, 0, err
			}
			found = append(found, here[min(skip, len(here)):min(skip+limit-len(found), len(here))]...)
		}
		total += c.Count
	}
	for i := range found {
		if err := g.addLinks(&found[i]); err != nil {
			return nil, 0, err
		}
	}
	return found, total, nil
}

func (g *Glossary) occurrencesIn(chapter *ShelvedChapter, termID int64, f OccurrenceFilter) (found []Occurrence, err error) {
	query := g.tx.orm.Table("(SELECT * FROM mentions INDEXED BY mentions_by_term WHERE term_id = ? AND chapter_id = ?) AS m", termID, chapter.ID).Session(&gorm.Session{})
	mentions, err := g.tx.readMentions(query)
	translations := f.translationsOf(chapter, nil)
	for _, m := range mentions {
		hidden := g.terms[termID].rejected && !m.Decided()
		o := Occurrence{Chapter: chapter, Span: m.Span, ReferentID: g.referentOf(termID, chapter.ID, m.AssignmentID)}
		if hidden && f.State != Rejected || f.ReferentID != 0 && o.ReferentID != f.ReferentID {
			continue
		}
		for _, p := range m.rows {
			at := TranslatedAt{In: translationByID(translations, int32(p.TranslationID)), Pairing: p.Pairing.Pairing}
			if at.In == nil || p.skipped {
				continue
			}
			rendering := g.spellings[p.spellingID].rendering
			if overruled := hidden || g.renderings[rendering].state == Rejected && !p.Confirmed; overruled != (f.State == Rejected) {
				if rendering = 0; overruled {
					at.Pairing = text.Pairing{}
				}
			}
			if !f.byPairing() {
				o.Translations = append(o.Translations, at)
			} else if (f.RenderingID == 0 || rendering == f.RenderingID) && (!f.Omitted || p.spellingID == 0 && at.In.Lang == text.English) {
				found = append(found, Occurrence{chapter, o.Span, o.ReferentID, []TranslatedAt{at}})
			}
		}
		if !f.byPairing() {
			found = append(found, o)
		}
	}
	return found, err
}

// linkAt is the SQL for the link of the translation p.translation_id that holds the offset m.start.
const linkAt = `SELECT id FROM links WHERE translation_id = p.translation_id AND source_start <= m.start AND source_end > source_start
	ORDER BY source_start DESC, target_start DESC LIMIT 1`

func (g *Glossary) addLinks(o *Occurrence) error {
	for i := range o.Translations {
		link := &o.Translations[i].Link
		_, err := g.queries.find(`SELECT source_start, source_end, target_start, target_end, score FROM links,
			(SELECT ? AS translation_id) p, (SELECT ? AS start) m WHERE links.id = (`+linkAt+`)`, []any{o.Translations[i].In.ID, o.Span.Start},
			&link.Source.Start, &link.Source.End, &link.Target.Start, &link.Target.End, &link.Score)
		if err != nil {
			return err
		}
	}
	o.Translations = slices.DeleteFunc(o.Translations, func(at TranslatedAt) bool { return !at.Link.Paired() })
	return nil
}

// Example returns a place of a use, a sure one in a short sentence if there is one.
func (g *Glossary) Example(termID int64, use Use) (o Occurrence, found bool, err error) {
	o.Chapter = use.Translation.Chapter
	at := TranslatedAt{In: use.Translation, Pairing: text.Pairing{Rendering: use.Wording}}
	found, err = g.queries.find(`SELECT m.start, m."end", m.rendering_start, m.rendering_end, l.source_start, l.source_end, l.target_start, l.target_end
		FROM (SELECT m.start, m."end", p.start AS rendering_start, p."end" AS rendering_end, p.score, (`+linkAt+`) AS link
			FROM mentions m INDEXED BY mentions_by_term `+joinPairings+`
			WHERE m.term_id = ? AND m.chapter_id = ? AND p.translation_id = ? AND p.spelling_id = ? LIMIT 8) m
		JOIN links l ON l.id = m.link ORDER BY m.score < 0.8, l.target_end - l.target_start, m.start LIMIT 1`,
		[]any{termID, o.Chapter.ID, use.Translation.ID, use.SpellingID}, &o.Span.Start, &o.Span.End, &at.Pairing.Start, &at.Pairing.End,
		&at.Link.Source.Start, &at.Link.Source.End, &at.Link.Target.Start, &at.Link.Target.End)
	o.Translations = []TranslatedAt{at}
	return o, found, err
}

// FirstMentions returns the first occurrence, without translations, of each of the terms in a filter's places.
func (g *Glossary) FirstMentions(termIDs []int64, f Filter) (map[int64]Occurrence, error) {
	firsts := map[int64]Occurrence{}
	if len(termIDs) == 0 {
		return firsts, nil
	}
	sel := g.selectFrom(f, g.only(termIDs...), func(*sighting) {})
	for _, id := range sel.termIDs {
		o := Occurrence{Chapter: sel.terms[id].first}
		if o.Chapter == nil {
			continue
		}
		found, err := g.queries.find(`SELECT start, "end" FROM mentions INDEXED BY mentions_by_term WHERE term_id = ? AND chapter_id = ? ORDER BY start LIMIT 1`,
			[]any{id, o.Chapter.ID}, &o.Span.Start, &o.Span.End)
		if err != nil {
			return nil, err
		}
		if found {
			firsts[id] = o
		}
	}
	return firsts, nil
}
