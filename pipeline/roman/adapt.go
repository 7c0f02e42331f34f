package roman

import (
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
const surveyed = 30

// name is a word that spells a run of characters.
type name struct {
	word Word
	path
}

// survey finds the characters that each distinct word usually spells. It also returns
// the syllables that spell nothing in three passages or more, with those passages.
func (s *Speller) survey(passages []Passage) (found []name, unexplained []sighting) {
	var words, failed sightings
	chars := make([][]*Char, len(passages))
	for p, passage := range passages {
		chars[p] = s.Chars(passage.Chinese)
		for _, word := range passage.Names {
			words.add(word, p)
		}
	}
	for _, seen := range words.list {
		best, missed := seen.match(chars)
		if 2*len(missed) < min(surveyed, len(seen.passages)) {
			found = append(found, name{seen.word, best})
		}
		for _, part := range seen.word.Parts() {
			if len(missed) > 0 && shapes().syllable.MatchString(part.Letters) {
				failed.add(part, missed...)
			}
		}
	}
	for _, seen := range failed.list {
		slices.Sort(seen.passages)
		seen.passages = slices.Compact(seen.passages)
		if _, seen.passages = seen.match(chars); len(seen.passages) >= 3 {
			unexplained = append(unexplained, seen)
		}
	}
	return found, unexplained
}

// match returns the word's usual way of spelling, and the passages in which it spells nothing.
func (seen sighting) match(chars [][]*Char) (usual path, missed []int) {
	votes := map[*spelling]float32{}
	for _, p := range seen.passages[:min(surveyed, len(seen.passages))] {
		path := seen.word.bestPath(chars[p])
		if path.weight == 0 {
			missed = append(missed, p)
		} else if votes[path.spellings[0]] += path.weight; votes[path.spellings[0]] > votes[usual.spellings[0]] {
			usual = path
		}
	}
	return usual, missed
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
		if together[r] < 3 || share < 0.3 || share < 5*float32(spread[r])/float32(len(passages)) {
			continue
		}
		c := s.Chars([]rune{r})[0]
		if c == nil {
			continue
		}
		for _, sp := range c.spellings {
			if like := likeness(sp.letters, seen.word.Letters); sp.weight > 0.05 && like >= 0.65 && share*like > best {
				reading, best = sp.reading, share*like
			}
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
