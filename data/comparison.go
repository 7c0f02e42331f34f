package data

import (
	"cmp"
	"slices"
	"strings"

	"zhengming/pipeline/text"
)

// Agreement is how the translators of a term stand to each other.
type Agreement int

// The agreements, in the order that a comparison lists them. They go by each
// translator's commonest rendering, leaving aside holders' names.
const (
	Differ Agreement = iota
	// Agree allows for different spellings, such as Gaozu and Kao-tsu.
	Agree
	Alone
)

func (a Agreement) String() string { return [...]string{"differ", "agree", "only one"}[a] }

// Compared is a row of a comparison.
type Compared struct {
	TermID    int64
	Agreement Agreement
	// shared is the number of places outside the translator who has the most: the evidence for the agreement.
	shared, count int32
}

// wording visits the sightings of the filter's English renderings, but for those that are mostly holders' names.
func (g *Glossary) wording(f Filter, visit func(*sighting)) error {
	ids, err := g.Search(f)
	wanted, byKind := g.only(ids...), make([][4]int32, len(g.renderings))
	g.sightings(f, wanted, func(s *sighting) { byKind[s.rendering][s.marks.kind()] += s.count })
	g.sightings(f, wanted, func(s *sighting) {
		if s.english() && renderingKinds()[commonestOf(byKind[s.rendering])] != text.Holder {
			visit(s)
		}
	})
	return err
}

// Compare returns the filter's terms that any of the translators rendered, disagreements first.
func (g *Glossary) Compare(f Filter, translators []string) (rows []Compared, err error) {
	n := len(translators)
	if n == 0 {
		return nil, nil
	}
	counts := make([]int32, len(g.renderings)*n)
	err = g.wording(f, func(s *sighting) {
		if column := slices.Index(translators, s.in.By); column >= 0 {
			counts[int(s.rendering)*n+column] += s.count
		}
	})
	// most and totals are by term and translator.
	most, totals := make([]int32, len(g.terms)*n), make([]int32, len(g.terms)*n)
	for i, count := range counts {
		cell := int(g.renderings[i/n].term)*n + i%n
		most[cell], totals[cell] = max(most[cell], count), totals[cell]+count
	}
	// Translators agree if one rendering is the commonest, or as common as any, with all who have the term.
	agreed := make([]bool, len(g.terms))
	for id := range g.renderings {
		term := int(g.renderings[id].term)
		agreed[term] = agreed[term] || slices.Equal(counts[id*n:][:n], most[term*n:][:n])
	}
	for term := range g.terms {
		row, greatest := Compared{TermID: int64(term)}, int32(0)
		for _, total := range totals[term*n:][:n] {
			row.count, greatest = row.count+total, max(greatest, total)
		}
		switch row.shared = row.count - greatest; {
		case row.count == 0:
			continue
		case row.shared == 0:
			row.Agreement = Alone
		case agreed[term]:
			row.Agreement = Agree
		}
		rows = append(rows, row)
	}
	slices.SortStableFunc(rows, func(a, b Compared) int {
		return cmp.Or(cmp.Compare(a.Agreement, b.Agreement), cmp.Compare(b.shared, a.shared), cmp.Compare(b.count, a.count))
	})
	return rows, err
}

// Inconsistent is a term that a translation does not always put in one way, or not in the preferred one.
type Inconsistent struct {
	TermID int64
	// Preferred is the preferred wording, if the term has one and the user may see it.
	Preferred string
	// Against counts the places that do not have the preferred wording.
	Against int
	// Ways counts the wordings, and Renderings the same with all spellings of one taken together.
	Ways, Renderings int
	// strays counts the places that do not have the commonest wording.
	strays int
}

// Way is the key under which wordings count as the same within one translation: they
// may differ in case, in number and in the shape of an apostrophe.
func Way(wording string) string { return singular(strings.ReplaceAll(wording, "’", "'")) }

// Inconsistencies returns the inconsistent terms of the filter's translations: first those
// against a preferred wording, and last those that differ only in spelling.
func (g *Glossary) Inconsistencies(f Filter) (found []Inconsistent, err error) {
	counts, byTerm := make([]int, len(g.spellings)), make([][]int32, len(g.terms))
	err = g.wording(f, func(s *sighting) {
		if counts[s.spelling] == 0 {
			byTerm[s.term] = append(byTerm[s.term], s.spelling)
		}
		counts[s.spelling] += int(s.count)
	})
	for term, spellings := range byTerm {
		row := Inconsistent{TermID: int64(term)}
		if preferred := g.spellings[g.terms[term].preferred]; g.insider && g.renderings[preferred.rendering].state != Rejected {
			row.Preferred = preferred.wording
		}
		if len(spellings) == 0 || len(spellings) == 1 && row.Preferred == "" {
			continue
		}
		ways, renderings, total, most := map[string]int{}, map[int64]bool{}, 0, 0
		for _, id := range spellings {
			way := Way(g.spellings[id].wording)
			ways[way] += counts[id]
			renderings[g.spellings[id].rendering], total, most = true, total+counts[id], max(most, ways[way])
		}
		if row.Preferred != "" {
			row.Against = total - ways[Way(row.Preferred)]
		}
		if row.Ways, row.Renderings, row.strays = len(ways), min(len(renderings), len(ways)), total-most; row.Ways > 1 || row.Against > 0 {
			found = append(found, row)
		}
	}
	slices.SortStableFunc(found, func(a, b Inconsistent) int {
		return cmp.Or(b.Against-a.Against, trueFirst(a.Renderings > 1, b.Renderings > 1), b.strays-a.strays)
	})
	return found, err
}

// Place is where a mention and its rendering stand.
type Place struct{ Source, Target text.Span }

// Places returns the first places of a use of a term, up to limit.
func (g *Glossary) Places(termID int64, use Use, limit int) ([]Place, error) {
	return scan(g.tx.orm.Raw(`SELECT m.start, m."end", p.start, p."end" FROM mentions m INDEXED BY mentions_by_term `+joinPairings+`
		WHERE m.term_id = ? AND m.chapter_id = ? AND p.translation_id = ? AND p.spelling_id = ? ORDER BY m.start LIMIT ?`,
		termID, use.Translation.ChapterID, use.Translation.ID, use.SpellingID, limit),
		func(p *Place) []any { return []any{&p.Source.Start, &p.Source.End, &p.Target.Start, &p.Target.End} })
}
