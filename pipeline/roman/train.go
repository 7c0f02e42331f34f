package roman

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// Train learns Legge's syllables from translations, each given as its passages, and
// returns the contents of syllables.tsv: system, reading, spelling and count of names.
// It starts from the rules alone, and works out for itself which translations are in his spellings.
func Train(translations [][]Passage) []byte {
	var bySystem [systemCount][]Passage
	for _, passages := range translations {
		s := newSpeller(AnySystem().shares, [systemCount]counts{}, nil)
		found, _ := s.survey(passages)
		s.shares = s.fitShares(found)
		bySystem[s.System()] = append(bySystem[s.System()], passages...)
	}
	var out []byte
	for _, system := range []System{LeggeClassics, LeggeSacredBooks} {
		shares := Only(system).shares
		var own counts
		for range 3 {
			s := newSpeller(shares, [systemCount]counts{}, own)
			found, unexplained := s.survey(bySystem[system])
			own = s.count(found, unexplained, bySystem[system], shares)
		}
		for _, reading := range slices.Sorted(maps.Keys(own)) {
			for _, s := range own[reading] {
				out = fmt.Appendf(out, "%d\t%s\t%s\t%.0f\n", system, reading, s.written(), s.weight)
			}
		}
	}
	return out
}

// written puts the apostrophe back after the initial.
func (s spelling) written() string {
	if !s.aspirated {
		return s.letters
	}
	at := max(1, strings.IndexAny(s.letters, "aeiouwy"))
	return s.letters[:at] + "'" + s.letters[at:]
}
