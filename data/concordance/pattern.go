package concordance

import (
	"iter"
	"math/bits"
)

// quotation is the number of words from which a phrase is found however it is
// punctuated. A shorter one would too often be the end of a clause and the start of the next.
const quotation = 4

// pattern is a phrase as the paths through its letters, for a text may hyphenate a
// name where the query does not (Xiang-ru, Xiangru), or the other way round.
// The words of a match lead from the first stop to the one past the last.
type pattern []stop

type stop struct {
	steps []step
	// mayPause lets punctuation stand before the next word.
	mayPause bool
}

type step struct {
	word rank
	to   int32
	// inside is set if the step ends within a word of the query, where the text must have a hyphen.
	inside bool
}

// part is a word of a query.
type part struct {
	key string
	word
}

func partsOf(phrase string) (parts []part) {
	for w := range words(phrase) {
		if key := keyOf(w.Of(phrase)); key != "" {
			parts = append(parts, part{key, w})
		}
	}
	return parts
}

// parse returns the Chinese characters of a query, and its other words.
func parse(query string) (chinese, english []part) {
	for _, p := range partsOf(query) {
		if p.character != 0 {
			chinese = append(chinese, p)
		} else {
			english = append(english, p)
		}
	}
	return chinese, english
}

func (v *Vocabulary) compile(parts []part) (p pattern) {
	for first := 0; first < len(parts); {
		lead := parts[first]
		letters, ends := lead.key, map[int]bool{len(lead.key): true}
		for first++; lead.character == 0 && first < len(parts) && parts[first].after == hyphen && parts[first].character == 0; first++ {
			letters += parts[first].key
			ends[len(letters)] = true
		}
		base := len(p)
		if lead.character != 0 {
			p = append(p, stop{})
			if r, found, _ := v.find(letters); found {
				p[base].steps = []step{{word: r, to: int32(base + 1)}}
			}
		} else {
			for from := range len(letters) {
				p = append(p, stop{steps: v.steps(letters, from, base, ends)})
			}
		}
		// A space typed between characters stands for any punctuation.
		p[base].mayPause = base == 0 || len(parts) >= quotation || lead.after == pause || lead.character != 0 && lead.after != nothing
	}
	return p
}

// steps returns the words that letters[from:] begins with.
func (v *Vocabulary) steps(letters string, from, base int, ends map[int]bool) (steps []step) {
	for to := from + 1; to <= len(letters); to++ {
		r, found, begun := v.find(letters[from:to])
		if !begun {
			break
		}
		if found {
			steps = append(steps, step{word: r, to: int32(base + to), inside: !ends[to]})
		}
	}
	return steps
}

// match returns how many of the first tokens match, or 0.
func (p pattern) match(v *Vocabulary, tokens []token) int32 {
	at := int32(0)
next:
	for n, t := range tokens {
		if t&pauseBefore != 0 && !p[at].mayPause {
			return 0
		}
		for _, s := range p[at].steps {
			if s.word == v.rank(t) && (!s.inside || t&hyphenAfter != 0) {
				if at = s.to; int(at) == len(p) {
					return int32(n + 1)
				}
				continue next
			}
		}
		return 0
	}
	return 0
}

// matcher looks for up to eight patterns at once.
type matcher struct {
	vocabulary *Vocabulary
	patterns   []pattern
	// openers has, for each token without its pauseBefore, a bit for each pattern that may begin with it.
	openers []uint8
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
	m := &matcher{v, patterns, make([]uint8, 2*len(v.forms))}
	for form, r := range v.ranks {
		m.openers[2*form], m.openers[2*form+1] = byRank[r][0], byRank[r][1]
	}
	return m
}

// opener returns the index of the first token that a pattern may begin with, or len(tokens).
// It is where a search spends its time, and is kept apart so that its loop has the registers.
//
//go:noinline
func (m *matcher) opener(tokens []token) int {
	openers, i := m.openers, 0
	for ; i+4 <= len(tokens); i += 4 {
		if t := tokens[i : i+4]; openers[t[0]>>1]|openers[t[1]>>1]|openers[t[2]>>1]|openers[t[3]>>1] != 0 {
			break
		}
	}
	for i < len(tokens) && openers[tokens[i]>>1] == 0 {
		i++
	}
	return i
}

// find appends the matches within a run, in order and apart: at each place, the longest.
func (m *matcher) find(found []Run, t *Text, within Run) []Run {
	tokens := t.tokens[:within.End]
	for at := within.Start; ; {
		if at += int32(m.opener(tokens[at:])); at == within.End {
			return found
		}
		longest := int32(0)
		for i := range setBits(m.openers[tokens[at]>>1]) {
			longest = max(longest, m.patterns[i].match(m.vocabulary, tokens[at:]))
		}
		if longest > 0 {
			found = append(found, Run{at, at + longest})
		}
		at += max(longest, 1)
	}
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
