package data

import (
	"slices"

	"zhengming/pipeline/text"
)

// chapterTallies are a chapter's tallies, in order of term. A search runs through terms,
// which is a small part of their size, and reads only the tallies that it wants.
type chapterTallies struct {
	tallies []tally
	terms   []termTallies
}

// termTallies says where a term's tallies end, and so where the next term's start.
type termTallies struct{ term, end int32 }

func indexTallies(tallies []tally) chapterTallies {
	var terms []termTallies
	for i, t := range tallies {
		if i+1 == len(tallies) || tallies[i+1].term != t.term {
			terms = append(terms, termTallies{t.term, int32(i + 1)})
		}
	}
	return chapterTallies{tallies, slices.Clone(terms)}
}

// sighting is a tally as a filter and the verdicts leave it.
type sighting struct {
	*tally
	chapter *ShelvedChapter
	// in is nil for a tally of mentions.
	in *Shelved
	// counted is set if it adds to its term's count: if it tallies mentions or, under a
	// filter on translations, pairings.
	counted bool
	// rendering is the ID of the rendering that it adds to, or 0.
	rendering int64
	typeIndex int
}

// sightings visits, in the library's order, the tallies of the wanted terms that lie in the filter's places.
func (g *Glossary) sightings(f Filter, wanted []bool, visit func(*sighting)) {
	var s sighting
	var translations []*Shelved
	byTranslation, rejected := f.TranslationID != 0 || f.Translator != "", f.State == Rejected
	for _, s.chapter = range g.chapters {
		if translations = f.translationsOf(s.chapter, translations[:0]); !f.holds(s.chapter) || byTranslation && len(translations) == 0 {
			continue
		}
		chapter, start := g.tallies[s.chapter.ID], int32(0)
		for _, run := range chapter.terms {
			for i := start; wanted[run.term] && i < run.end; i++ {
				if s.tally = &chapter.tallies[i]; g.sight(&s, translations, byTranslation, rejected) {
					visit(&s)
				}
			}
			start = run.end
		}
	}
}

// sight fills in a sighting from its tally, and reports whether it is in view. With
// rejected set, the renderings that are counted are those that users rejected.
func (g *Glossary) sight(s *sighting, translations []*Shelved, byTranslation, rejected bool) bool {
	term := &g.terms[s.term]
	hidden := term.rejected && !s.marks.has(mentionDecided)
	if s.in = translationByID(translations, s.translation); hidden && !rejected || s.in == nil && (byTranslation || s.translation != 0) {
		return false
	}
	s.counted, s.rendering, s.typeIndex = byTranslation || s.in == nil, 0, s.marks.termType()
	if term.typeIndex >= 0 && !s.marks.has(mentionConfirmed) {
		s.typeIndex = int(term.typeIndex)
	}
	if s.spelling != 0 {
		id := g.spellings[s.spelling].rendering
		if (hidden || g.renderings[id].state == Rejected && !s.marks.has(pairingConfirmed)) == rejected {
			s.rendering = id
		}
	}
	return true
}

func translationByID(translations []*Shelved, id int32) *Shelved {
	for _, t := range translations {
		if t.ID == int64(id) {
			return t
		}
	}
	return nil
}

// english reports whether the sighting is of an English rendering.
func (s *sighting) english() bool { return s.rendering != 0 && s.in.Lang == text.English }

// only returns the set of terms for sightings.
func (g *Glossary) only(ids ...int64) []bool {
	wanted := make([]bool, len(g.terms))
	for _, id := range ids {
		if id > 0 && id < int64(len(wanted)) {
			wanted[id] = true
		}
	}
	return wanted
}
