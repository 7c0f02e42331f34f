package terms

import (
	"math/bits"
)

const (
	tokenFeatures = 22
	noneFeatures  = 7
)

// question is a candidate with the features of its window.
type question struct {
	kind   key
	length int
	window run
	tokens []tokenView
	none   [noneFeatures]key
}

type tokenView struct {
	rows          [tokenFeatures]key
	spelt, meant  uint16
	opens, closes bool // whether a rendering may begin or end here
}

// ask describes a candidate's window. nth is the number of earlier occurrences of its term in the passage,
// and times the number of all of them.
func (a *affinities) ask(q *question, ties []tie, c candidate, at, nth, times int) []tie {
	p := a.bitext.passages[at]
	q.kind, q.length, q.window, q.tokens, ties = c.kind, c.len(), p.window, q.tokens[:0], ties[:0]
	for j := p.window.from; j < p.window.to; j++ {
		ties = append(ties, a.tie(c, at, j))
	}
	role := func(i int) key {
		if i < 0 || i >= len(ties) {
			return mark
		}
		return ties[i].role(a.tokens[p.window.from+i].word)
	}
	head, tail, named := key(a.source.chars[c.from]), key(a.source.chars[c.to-1]), bit(c.kind <= place)
	seen, size := grade(a.seen, 0, 2, 8), upTo(c.len(), 4)
	place := (float32(c.from+c.to)/2 - float32(p.chars.from)) / float32(p.chars.len())
	doubt := grade(p.score, 0.4, 0.7, sureLink)
	for i := range ties {
		t, j := &ties[i], p.window.from+i
		w, r := &a.tokens[j], role(i)
		drift := (float32(j-p.tokens.from)+0.5)/float32(max(1, p.tokens.len())) - place
		var order key
		if t.voice >= holds || t.related() {
			order = a.order(p, j, nth, times)
		}
		v := tokenView{
			spelt: t.spelt, meant: t.meant, closes: w.shape >= function || w.shape == article && t.voice > elsewhere,
			rows: [tokenFeatures]key{
				mix(r, c.kind),
				mix(w.lexical, bit(w.capitalised())),
				mix(w.lexical, c.kind),
				mix(w.lexical, tail),
				mix(w.lexical, head),
				mix(mix(grade(t.byTerm, 0, 0.05, 0.15, 0.4, 0.7), seen), mix(w.shape, named)),
				mix(grade(t.byChar, 0, 0.02, 0.08, 0.2, 0.5), mix(w.shape, c.kind)),
				mix(mix(grade(t.forward, 0, 0.005, 0.02, 0.08, 0.25), grade(t.backward, 0.02, 0.1, 0.3)), w.shape),
				mix(grade(t.share, 0, 0.05, 0.2, 0.5, 0.8), mix(w.shape, c.kind)),
				mix(a.company(t, w.word), mix(w.shape, bit(t.voice > holds))),
				mix(grade(drift, -0.6, -0.4, -0.25, -0.12, -0.04, 0.04, 0.12, 0.25, 0.4, 0.6), grade(float32(p.tokens.len()), 15, 40)),
				mix(mix(bit(p.tokens.has(j)), doubt), bit(t.voice > holds)),
				mix(mix(bit(w.bracketed), bit(w.opens)), r),
				mix(mix(role(i-1), r), c.kind),
				mix(mix(r, role(i+1)), c.kind),
				mix(mix(role(i-1), r), mix(role(i+1), named)),
				order,
				mix(w.habit, c.kind),
				mix(w.class, named),
				mix(mix(a.at(j-1).class, bit(r >= 8)), w.shape),
				mix(w.ending, c.kind),
				mix(mix(t.voice, grade(t.likelihood, -12, -8, -5, -3, -1.5)), mix(upTo(bits.OnesCount16(t.spelt), 3), bit(t.rivalled))),
			},
		}
		v.opens = v.closes && (w.shape != function || w.capitalised() || t.related())
		for k := range v.rows {
			v.rows[k] = mix(v.rows[k], key(k)) % weightRows
		}
		q.tokens = append(q.tokens, v)
	}
	unrendered := (a.memory.count(asTerm, c.term, 0) - a.seen + 0.1) / (a.seen + 2)
	q.none = [noneFeatures]key{
		mix(c.kind, size), mix(upTo(nth, 2), named), doubt, tail, mix(seen, c.kind), grade(unrendered, 0.03, 0.1, 0.3),
		grade(float32(p.tokens.len())/float32(p.chars.len()), 0, 0.5, 0.9, 1.3, 2),
	}
	for k := range q.none {
		q.none[k] = mix(q.none[k], key(100+k)) % weightRows
	}
	return ties
}

// order compares the token's rank among its word's occurrences in the passage with the candidate's among its term's.
func (a *affinities) order(p passage, token, nth, times int) key {
	rank, count := 0, 0
	for j := p.tokens.from; j < p.tokens.to; j++ {
		if a.tokens[j].word == a.tokens[token].word {
			count, rank = count+1, rank+int(bit(j < token))
		}
	}
	return 1 + bit(rank == nth) + 2*bit(count == times) + 4*bit(count > 1) + 8*bit(times > 1) + 16*bit(rank > nth)
}

// choice is a span of a question's tokens with the rows for it as a whole; the empty span is "none".
type choice struct {
	run
	rows [2]key
}

// choices lists "none" and every span that could be a rendering.
func (q *question) choices(all []choice) []choice {
	all = append(all[:0], choice{})
	for i := range q.tokens {
		if !q.tokens[i].opens {
			continue
		}
		var spelt, covered uint16
		twice := false
		for j := i; j < min(len(q.tokens), i+longestRendering); j++ {
			t := &q.tokens[j]
			twice = twice || spelt&t.spelt != 0
			if spelt, covered = spelt|t.spelt, covered|t.spelt|t.meant; t.closes {
				all = append(all, choice{run{i, j + 1}, [2]key{
					mix(mix(key(j-i), q.kind), 200+upTo(q.length, 4)) % weightRows,
					mix(mix(coverage(covered, q.length), q.kind), 300+bit(twice)+2*bit(spelt == covered)) % weightRows,
				}})
			}
		}
	}
	return all
}

// coverage sums up which of a term's characters are in the set: the first, the last, and how many are not.
func coverage(set uint16, length int) key {
	length = min(length, longestMask)
	return key(set&1) + 2*key(set>>(length-1)&1) + 4*upTo(length-bits.OnesCount16(set), 2) + 16*upTo(length, 4)
}
