package roman

import (
	"cmp"
	"maps"
	"slices"
)

// Passage is some Chinese with the words of its translation that may be names.
type Passage struct {
	Chinese []rune
	Names   []Word
}

// Adapt works out how a translation spells, from the translation alone: which systems it
// uses, which of their spellings it prefers, and any spellings of its own.
func Adapt(passages []Passage) *Speller {
	s := AnySystem()
	found, unexplained := s.survey(passages)
	shares := s.fitShares(found)
	return newSpeller(shares, s.corpus, s.count(found, unexplained, passages, shares))
}

// sighting is a word with the passages in which it was seen.
type sighting struct {
	word     Word
	passages []int
}

// surveyed is how often a word is looked at; more sightings would say nothing new.
const surveyed = 12

// name is a word that spells a run of characters.
type name struct {
	word Word
	path
}

// survey finds the characters that each distinct word usually spells. It also returns
// the syllables that usually spell nothing.
func (s *Speller) survey(passages []Passage) (found []name, unexplained []sighting) {
	chars := make([][]*Char, len(passages))
	match := func(seen sighting) (name, bool) {
		votes, paths := map[*spelling]float32{}, map[*spelling]path{}
		var best *spelling
		matched := 0
		for _, p := range seen.passages[:min(surveyed, len(seen.passages))] {
			if chars[p] == nil {
				chars[p] = s.Chars(passages[p].Chinese)
			}
			if path := seen.word.bestPath(chars[p]); path.weight > 0 {
				first := path.spellings[0]
				votes[first], paths[first], matched = votes[first]+path.weight, path, matched+1
				if votes[first] > votes[best] {
					best = first
				}
			}
		}
		return name{seen.word, paths[best]}, 2*matched > min(surveyed, len(seen.passages))
	}
	var failed sightings
	var words sightings
	for p, passage := range passages {
		for _, word := range passage.Names {
			words.add(word, p)
		}
	}
	for _, seen := range words.list {
		if n, ok := match(seen); ok {
			found = append(found, n)
			continue
		}
		for _, part := range seen.word.Parts() {
			failed.add(part, seen.passages...)
		}
	}
	for _, seen := range failed.list {
		slices.Sort(seen.passages)
		if seen.passages = slices.Compact(seen.passages); len(seen.passages) < 3 || !shapes().syllable.MatchString(seen.word.Letters) {
			continue
		}
		if _, ok := match(seen); !ok {
			unexplained = append(unexplained, seen)
		}
	}
	return found, unexplained
}

// sightings collects distinct words in the order in which they come.
type sightings struct {
	list  []sighting
	index map[Word]int
}

func (s *sightings) add(word Word, passages ...int) {
	if word.Letters == "" || len(word.Letters) > longestWord {
		return
	}
	if s.index == nil {
		s.index = map[Word]int{}
	}
	i, ok := s.index[word]
	if !ok {
		i, s.index[word] = len(s.list), len(s.list)
		s.list = append(s.list, sighting{word: word})
	}
	s.list[i].passages = append(s.list[i].passages, passages...)
}

// bestPath is the likeliest way for w to spell any run of the characters without a misprint.
func (w Word) bestPath(chars []*Char) path {
	s := search{word: w}
	for from, c := range chars {
		if c.opens(w.Letters[0]) {
			s.chars = chars[from:]
			s.extend(0, 0, 1, false)
		}
	}
	return s.best
}

// leastShare keeps every system open, as a translation may mix them.
const leastShare = 0.01

// fitShares estimates the mixture of systems by EM.
func (s *Speller) fitShares(found []name) [systemCount]float32 {
	found = found[:min(len(found), 1000)]
	likelihoods := make([][systemCount]float32, len(found))
	for i, n := range found {
		for system := range systemCount {
			likelihoods[i][system] = s.likelihood(n, system)
		}
	}
	shares := s.shares
	for range 10 {
		next := s.shares // the prior is worth one name
		for _, l := range likelihoods {
			var total float32
			for system, share := range shares {
				total += share * l[system]
			}
			for system, share := range shares {
				next[system] += share * l[system] / total
			}
		}
		for system := range shares {
			shares[system] = max(leastShare, next[system]/float32(len(found)+1))
		}
	}
	return shares
}

func (s *Speller) likelihood(n name, system System) float32 {
	likelihood := float32(1)
	for _, used := range n.spellings[:n.length] {
		weight := float32(1e-4)
		for _, sp := range s.inSystem(system, used.reading) {
			if sp.letters == used.letters {
				weight += sp.weight
			}
		}
		likelihood *= weight
	}
	return likelihood
}

// count tallies the spellings of the names found, and those guessed for unexplained syllables.
// A one-syllable name in a system that the translation hardly uses is taken for chance.
func (s *Speller) count(found []name, unexplained []sighting, passages []Passage, shares [systemCount]float32) counts {
	own := counts{}
	for _, n := range found {
		var likelihood float32
		for system, share := range shares {
			likelihood += share * s.likelihood(n, System(system))
		}
		if n.length == 1 && likelihood < 0.03 {
			continue
		}
		for _, used := range n.spellings[:n.length] {
			sp := *used
			sp.weight = 1
			own[sp.reading] = merge(own[sp.reading], sp)
		}
	}
	if len(unexplained) == 0 {
		return own
	}
	spread := map[rune]int{}
	for _, p := range passages {
		tally(spread, p.Chinese)
	}
	for _, seen := range unexplained {
		if reading, ok := s.guess(seen, passages, spread); ok {
			own[reading] = merge(own[reading], spelling{seen.word.Letters, reading, seen.word.apostrophes != 0, 1})
		}
	}
	return own
}

// tally adds one for each distinct character.
func tally(counts map[rune]int, text []rune) {
	for _, r := range slices.Compact(slices.Sorted(slices.Values(text))) {
		counts[r]++
	}
}

// guess names the reading of a character that keeps company with the syllable
// and has some spelling like it.
func (s *Speller) guess(seen sighting, passages []Passage, spread map[rune]int) (reading string, ok bool) {
	together := map[rune]int{}
	for _, p := range seen.passages {
		tally(together, passages[p].Chinese)
	}
	var best float32
	for _, r := range slices.Sorted(maps.Keys(together)) {
		share := float32(together[r]) / float32(len(seen.passages))
		if share < 0.6 || share < 5*float32(spread[r])/float32(len(passages)) {
			continue
		}
		c := s.Chars([]rune{r})[0]
		if c == nil {
			continue
		}
		nearest := slices.MaxFunc(c.spellings, func(a, b spelling) int {
			return cmp.Compare(likeness(a.letters, seen.word.Letters), likeness(b.letters, seen.word.Letters))
		})
		if like := likeness(nearest.letters, seen.word.Letters); like >= 0.5 && share*like > best {
			reading, best = nearest.reading, share*like
		}
	}
	return reading, best > 0
}

// likeness is the share of the two strings' letters that they have in common, in order:
//
//	common[i][j] = common[i-1][j-1] + 1 if a[i] = b[j], else max(common[i-1][j], common[i][j-1])
func likeness(a, b string) float32 {
	var common [longestWord + 1]int
	for i := range len(a) {
		diagonal := 0
		for j := range len(b) {
			next := max(common[j], common[j+1])
			if a[i] == b[j] {
				next = diagonal + 1
			}
			diagonal, common[j+1] = common[j+1], next
		}
	}
	return 2 * float32(common[len(b)]) / float32(len(a)+len(b))
}
