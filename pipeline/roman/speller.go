package roman

import (
	"cmp"
	_ "embed"
	"slices"
	"strconv"
	"strings"
	"sync"

	"zhengming/pipeline/hanzi"
)

// counts holds, for each reading, how many names were seen to use each of its spellings.
type counts map[string][]spelling

//go:embed syllables.tsv
var syllablesFile string

// learnt holds the counts that Train found for each system.
var learnt = sync.OnceValue(func() (all [systemCount]counts) {
	for system := range all {
		all[system] = counts{}
	}
	for line := range strings.Lines(syllablesFile) {
		fields := strings.Fields(line)
		system, _ := strconv.Atoi(fields[0]) // Train wrote both numbers
		count, _ := strconv.Atoi(fields[3])
		all[system][fields[1]] = append(all[system][fields[1]], newSpelling(fields[2], fields[1], float32(count)))
	}
	return all
})

// priorNames is how many names the earlier belief about a reading is worth, against those counted.
const priorNames = 3

// update returns the spellings' probabilities once the counts have been seen.
func update(prior, seen []spelling) []spelling {
	total := float32(priorNames)
	for _, s := range seen {
		total += s.weight
	}
	var after []spelling
	for _, s := range prior {
		s.weight *= priorNames / total
		after = merge(after, s)
	}
	for _, s := range seen {
		s.weight /= total
		after = merge(after, s)
	}
	return after
}

// Speller knows how one translation spells. It is not safe for concurrent use,
// but the Chars that it returns are.
type Speller struct {
	// shares are the parts of the translation's names that are in each system.
	shares [systemCount]float32
	corpus [systemCount]counts
	own    counts

	readings map[string][]spelling
	chars    map[rune]*Char
	// shared, if not nil, holds readings for all the Spellers that are like this one.
	shared *sync.Map
}

func newSpeller(shares [systemCount]float32, corpus [systemCount]counts, own counts) *Speller {
	return &Speller{shares: shares, corpus: corpus, own: own, readings: map[string][]spelling{}, chars: map[rune]*Char{}}
}

// AnySystem returns a Speller for a translation of which nothing is known.
func AnySystem() *Speller {
	s := newSpeller([systemCount]float32{0.4, 0.3, 0.2, 0.1}, learnt(), nil)
	s.shared = anySystemReadings()
	return s
}

// anySystemReadings remembers the spellings that AnySystem has worked out, which are the same each time.
var anySystemReadings = sync.OnceValue(func() *sync.Map { return new(sync.Map) })

// Only returns a Speller that knows the one system.
func Only(system System) *Speller {
	var shares [systemCount]float32
	shares[system] = 1
	return newSpeller(shares, learnt(), nil)
}

// System is the system of most of the translation's names.
func (s *Speller) System() System {
	return System(slices.Index(s.shares[:], slices.Max(s.shares[:])))
}

// Chars returns the spellings of each character, and nil where there are none.
func (s *Speller) Chars(text []rune) []*Char {
	chars := make([]*Char, len(text))
	for i, r := range text {
		c, ok := s.chars[r]
		if !ok {
			c = s.spellChar(r)
			s.chars[r] = c
		}
		chars[i] = c
	}
	return chars
}

// rareReading is the likelihood of any reading but a character's usual one.
const rareReading = 0.3

func (s *Speller) spellChar(r rune) *Char {
	var c Char
	for i, reading := range hanzi.Readings(r) {
		for _, sp := range s.spellReading(reading) {
			if i > 0 {
				sp.weight *= rareReading
			}
			c.spellings = append(c.spellings, sp)
			c.openers |= 1 << (sp.letters[0] - 'a')
		}
	}
	if c.spellings == nil {
		return nil
	}
	return &c
}

func (s *Speller) spellReading(reading string) []spelling {
	spellings, ok := s.readings[reading]
	if ok || strings.Trim(reading, "abcdefghijklmnopqrstuvwxyzü") != "" {
		return spellings
	}
	if s.shared == nil {
		spellings = s.mixSystems(reading)
	} else if known, ok := s.shared.Load(reading); ok {
		spellings = known.([]spelling)
	} else {
		spellings = s.mixSystems(reading)
		s.shared.Store(reading, spellings)
	}
	s.readings[reading] = spellings
	return spellings
}

func (s *Speller) mixSystems(reading string) []spelling {
	var spellings []spelling
	for system, share := range s.shares {
		for _, sp := range s.inSystem(System(system), reading) {
			if sp.weight *= share; sp.weight > 0 {
				spellings = merge(spellings, sp)
			}
		}
	}
	spellings = slices.DeleteFunc(update(spellings, s.own[reading]), func(sp spelling) bool { return sp.weight < 2e-4 })
	slices.SortStableFunc(spellings, func(a, b spelling) int { return cmp.Compare(b.weight, a.weight) })
	return spellings
}

func (s *Speller) inSystem(system System, reading string) []spelling {
	return update(system.spell(reading), s.corpus[system][reading])
}
