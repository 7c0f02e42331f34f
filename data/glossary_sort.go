package data

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// Search returns the IDs of all the terms that a filter selects, in its order.
func (g *Glossary) Search(f Filter) ([]int64, error) {
	ids, _, err := g.SearchPage(f, 0, math.MaxInt32)
	return ids, err
}

// SearchPage is Search for part of the list, and also says how long the whole is.
func (g *Glossary) SearchPage(f Filter, offset, limit int) (ids []int64, total int, err error) {
	sel, hits := g.match(f)
	ids = sel.termIDs
	from, to := min(offset, len(ids)), min(offset+limit, len(ids))
	switch f.Sort {
	case ByReading:
		slices.SortFunc(ids, func(a, b int64) int {
			if order := strings.Compare(g.terms[a].sound, g.terms[b].sound); order != 0 {
				return order
			}
			return cmp.Or(strings.Compare(g.terms[a].key, g.terms[b].key), cmp.Compare(a, b))
		})
	case ByAppearance:
		err = sel.sortByAppearance(from, to)
	default:
		slices.SortFunc(ids, func(a, b int64) int {
			return cmp.Or(cmp.Compare(hits[b].fit, hits[a].fit), cmp.Compare(hits[b].count, hits[a].count), cmp.Compare(a, b))
		})
	}
	return ids[from:to], len(ids), err
}

// sortByAppearance sorts by chapter. Tallies hold no offsets, so it asks for the
// order within a chapter, but only for the chapters of termIDs[from:to].
func (sel *selection) sortByAppearance(from, to int) error {
	ids := sel.termIDs
	rank := func(id int64) int {
		if first := sel.terms[id].first; first != nil {
			return first.Rank
		}
		return math.MaxInt32
	}
	slices.SortFunc(ids, func(a, b int64) int { return cmp.Or(rank(a)-rank(b), cmp.Compare(a, b)) })
	for start, end := 0, 0; start < to; start = end {
		for end < len(ids) && rank(ids[end]) == rank(ids[start]) {
			end++
		}
		chapter := sel.terms[ids[start]].first
		if end <= from || end-start == 1 || chapter == nil {
			continue
		}
		sorted, err := scan(sel.tx.orm.Raw(`SELECT value FROM json_each(?)
			ORDER BY (SELECT min(start) FROM mentions INDEXED BY mentions_by_term WHERE term_id = value AND chapter_id = ?)`, jsonIDs(ids[start:end]), chapter.ID),
			func(id *int64) []any { return []any{id} })
		if err != nil {
			return err
		}
		copy(ids[start:end], sorted)
	}
	return nil
}

// EntryID names a term with one of its renderings or, where it has none, alone.
type EntryID struct{ Term, Rendering int64 }

// LeastSure returns part of the entries that a filter selects, the least sure first, and how many there are.
func (g *Glossary) LeastSure(f Filter, offset, limit int) (entries []EntryID, total int) {
	type scored struct {
		EntryID
		score float64
	}
	sel, _ := g.match(f)
	all := make([]scored, 0, len(sel.renderingIDs))
	for _, id := range sel.renderingIDs {
		all = append(all, scored{EntryID{g.renderings[id].term, id}, meanScore(sel.renderings[id].score, sel.renderings[id].count)})
	}
	for _, id := range sel.termIDs {
		if term := &sel.terms[id]; !term.listed {
			all = append(all, scored{EntryID{Term: id}, meanScore(term.score, term.count)})
		}
	}
	slices.SortFunc(all, func(a, b scored) int {
		return cmp.Or(cmp.Compare(a.score, b.score), cmp.Compare(a.Term, b.Term), cmp.Compare(a.Rendering, b.Rendering))
	})
	for _, entry := range all[min(offset, len(all)):min(offset+limit, len(all))] {
		entries = append(entries, entry.EntryID)
	}
	return entries, len(all)
}

// meanScore turns a sum of thousandths into a probability. What stands in no text is there on a user's word.
func meanScore(sum int64, count int32) float64 {
	if count == 0 {
		return 1
	}
	return math.Round(float64(sum)/float64(count)) / 1000
}
