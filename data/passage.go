package data

import (
	"slices"
	"strings"
	"unicode/utf8"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// FindAll is Find for several written forms at once.
func (g *Glossary) FindAll(written []string) []int64 {
	keys := map[string]bool{}
	for _, form := range written {
		keys[hanzi.FoldString(form)] = true
	}
	return g.termsWhere(func(key string) bool { return keys[key] })
}

func (g *Glossary) termsWhere(wanted func(key string) bool) (ids []int64) {
	for id := 1; id < len(g.terms); id++ {
		if wanted(g.terms[id].key) {
			ids = append(ids, int64(id))
		}
	}
	return ids
}

// KnownIn returns the terms that users have confirmed or rejected and whose characters stand in a
// passage. A confirmed term of one character is only a hint. What the models found elsewhere is
// left out, since its fragments of names (公叔) would break up whole ones (公叔座).
func (g *Glossary) KnownIn(passage string) (known []text.KnownTerm) {
	folded := hanzi.FoldString(passage)
	rests := map[rune][]string{} // the passage from each place, by the character there
	for at, r := range folded {
		rests[r] = append(rests[r], folded[at:])
	}
	ids := g.termsWhere(func(key string) bool {
		first, _ := utf8.DecodeRuneInString(key)
		return slices.ContainsFunc(rests[first], func(rest string) bool { return strings.HasPrefix(rest, key) })
	})
	sel := g.selectFrom(Filter{}, g.only(ids...), func(*sighting) {})
	for _, id := range ids {
		term := text.KnownTerm{Term: g.forms[g.terms[id].firstForm].Term, Rejected: g.terms[id].rejected}
		_, shown := slices.BinarySearch(sel.termIDs, id)
		if !term.Rejected {
			term.Type, term.Hint = sel.termType(id), utf8.RuneCountInString(term.Term) == 1
		}
		if term.Rejected || shown && sel.termState(id) == Confirmed {
			known = append(known, term)
		}
	}
	return known
}
