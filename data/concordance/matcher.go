package concordance

import (
	"iter"
	"math/bits"
	"slices"
)

// matcher looks for up to eight patterns at once.
type matcher struct {
	vocabulary *Vocabulary
	patterns   []pattern
	// openers has, for each token without its pauseBefore, a bit for each pattern that may begin with it.
	// opens has 1 where that has any.
	openers, opens []uint8
	// sole is the word that is a match by itself, if the one pattern has such, and else -1.
	sole rank
}

const mostPatterns = 8

func (v *Vocabulary) matcher(patterns ...pattern) *matcher {
	byRank := make([][2]uint8, len(v.keys))
	for i, p := range patterns {
		for _, s := range p[0].steps {
			if byRank[s.word][1] |= 1 << i; !s.inside {
				byRank[s.word][0] |= 1 << i
			}
		}
	}
	m := &matcher{v, patterns, make([]uint8, 2*len(v.forms)), make([]uint8, 2*len(v.forms)), -1}
	if len(patterns) == 1 {
		if i := slices.IndexFunc(patterns[0][0].steps, func(s step) bool { return int(s.to) == len(patterns[0]) }); i >= 0 {
			m.sole = patterns[0][0].steps[i].word
		}
	}
	for form, r := range v.ranks {
		if byRank[r][1] != 0 {
			m.openers[2*form], m.openers[2*form+1] = byRank[r][0], byRank[r][1]
			m.opens[2*form], m.opens[2*form+1] = min(byRank[r][0], 1), 1
		}
	}
	return m
}

// block is how many tokens are sifted at a time.
const block = 64

// sift returns a bit for each token, of at most a block, that a pattern may begin with. It is where a
// search spends its time, and has no branch that depends on the text, so "the" costs no more than a rare word.
func (m *matcher) sift(tokens []token) (set uint64) {
	opens, at := m.opens, uint(0)
	for ; len(tokens) >= 8; tokens, at = tokens[8:], at+8 {
		set |= uint64(opens[tokens[0]>>1]|opens[tokens[1]>>1]<<1|opens[tokens[2]>>1]<<2|opens[tokens[3]>>1]<<3|
			opens[tokens[4]>>1]<<4|opens[tokens[5]>>1]<<5|opens[tokens[6]>>1]<<6|opens[tokens[7]>>1]<<7) << (at % block)
	}
	for i, t := range tokens {
		set |= uint64(opens[t>>1]) << (at + uint(i))
	}
	return set
}

// find appends the matches within a run, in order and apart: at each place, the longest.
func (m *matcher) find(found []Run, t *Text, within Run) []Run {
	tokens, free := t.tokens[:within.End], within.Start
	for base := within.Start; base < within.End; base += block {
		for i := range setBits(m.sift(tokens[base:min(base+block, within.End)])) {
			at, longest := base+int32(i), int32(1)
			if m.vocabulary.rank(tokens[at]) != m.sole {
				longest = m.longest(tokens[at:])
			}
			if longest > 0 && at >= free {
				found, free = append(found, Run{at, at + longest}), at+longest
			}
		}
	}
	return found
}

func (m *matcher) longest(tokens []token) (longest int32) {
	for i := range setBits(m.openers[tokens[0]>>1]) {
		longest = max(longest, m.patterns[i].match(m.vocabulary, tokens))
	}
	return longest
}

// present returns a bit for each pattern that occurs among the tokens.
func (m *matcher) present(tokens []token) (present uint8) {
	for at, t := range tokens {
		for i := range setBits(m.openers[t>>1] &^ present) {
			if m.patterns[i].match(m.vocabulary, tokens[at:]) > 0 {
				present |= 1 << i
			}
		}
	}
	return present
}

func setBits[Set uint8 | uint64](set Set) iter.Seq[int] {
	return func(yield func(int) bool) {
		for set != 0 && yield(bits.TrailingZeros64(uint64(set))) {
			set &= set - 1
		}
	}
}
