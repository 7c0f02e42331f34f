package terms

import (
	"context"
	"math"
	"math/bits"
	"slices"

	"zhengming/pipeline/parallel"
)

// The first round is a softmax over every span of a passage's window, and "none":
//
//	score(i, j) = before[i-1] + first[i] + Σ within[i..j] + last[j] + after[j+1] + whole(i, j)
//
// Each of a token's features selects a row of weights, one for each of these parts.
const (
	within = iota
	first
	last
	before
	after
	parts
)

// longestRendering is the most tokens in a rendering.
const longestRendering = 10

// weightRows is the size of the table into which features are hashed.
const weightRows = 1 << 17

type shortlister [][parts]float32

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

// scratch is the working memory of one goroutine.
type scratch struct {
	choices []choice
	sums    [][parts]float32
	probs   []float32
}

// answer leaves each choice and its probability in s.
func (w shortlister) answer(q *question, s *scratch) {
	// sums[i+1] is for token i, and its within part becomes a running sum.
	s.sums = append(s.sums[:0], make([][parts]float32, len(q.tokens)+2)...)
	for i := range q.tokens {
		a, b, c, d, e := s.sums[i][within], float32(0), float32(0), float32(0), float32(0)
		for _, row := range &q.tokens[i].rows {
			r := &w[row]
			a, b, c, d, e = a+r[within], b+r[first], c+r[last], d+r[before], e+r[after]
		}
		s.sums[i+1] = [parts]float32{a, b, c, d, e}
	}
	s.choices, s.probs = q.choices(s.choices), append(s.probs[:0], 0)
	for _, row := range q.none {
		s.probs[0] += w[row][within]
	}
	for _, c := range s.choices[1:] {
		t := s.sums
		s.probs = append(s.probs, t[c.from][before]+t[c.from+1][first]+t[c.to][within]-t[c.from][within]+t[c.to][last]+t[c.to+1][after]+
			w[c.rows[0]][within]+w[c.rows[1]][within])
	}
	softmax(s.probs)
}

// option is a possible rendering of a candidate: some tokens, or none.
type option struct {
	run
	prob    float32
	wording key
	summary
}

// shortlist is a candidate's passage with its options: "none", then the likeliest spans, best first.
type shortlist struct {
	passage int
	// nth is the number of earlier occurrences of the term in the passage.
	nth int
	// since grades the distance from the last occurrence of the term.
	since   key
	options []option
}

// The most spans in a shortlist, and the least probability for any but the first.
const (
	mostOptions = 10
	leastOption = 0.002
)

// eachQuestion calls do, from several goroutines, with the question of each candidate that has a passage.
// The question and its ties are valid only during the call.
func (b *bitext) eachQuestion(ctx context.Context, m *model, candidates []candidate, do func(*asker, int, shortlist)) error {
	b.classify(m)
	groups := byTerm(candidates)
	askers := make([]*asker, parallel.Workers())
	return parallel.For(ctx, len(groups), func(worker, g int) error {
		if askers[worker] == nil {
			askers[worker] = b.newAsker(m.memory)
		}
		a, group := askers[worker], groups[g]
		a.begin(candidates, group)
		previous := math.MinInt32
		for len(group) > 0 && ctx.Err() == nil {
			at, times := passageAt(b.passages, candidates[group[0]].from), 1
			for at >= 0 && times < len(group) && b.passages[at].chars.has(candidates[group[times]].from) {
				times++
			}
			for nth, i := range group[:times] {
				if at >= 0 {
					a.ties = a.ask(&a.question, a.ties, candidates[i], at, nth, times)
					do(a, i, shortlist{passage: at, nth: nth, since: grade(float32(candidates[i].from-previous), 12, 25, 50, 150, 1e9)})
				}
				previous = candidates[i].from
			}
			group = group[times:]
		}
		return ctx.Err()
	})
}

type asker struct {
	affinities
	question question
	ties     []tie
	scratch
}

func (b *bitext) newAsker(m memory) *asker {
	return &asker{affinities: affinities{bitext: b, memory: m, byWord: make([]affinity, len(b.words))}}
}

// shortlists runs the first round. A candidate outside every passage gets no options.
func (b *bitext) shortlists(ctx context.Context, m *model, candidates []candidate) ([]shortlist, error) {
	lists := make([]shortlist, len(candidates))
	return lists, b.eachQuestion(ctx, m, candidates, func(a *asker, i int, list shortlist) {
		m.shortlister.answer(&a.question, &a.scratch)
		list.options = append(list.options, option{prob: a.probs[0]})
		for _, k := range a.likeliest() {
			r := a.choices[k].shift(a.question.window.from)
			list.options = append(list.options, option{run: r, prob: a.probs[k], wording: b.wording(r), summary: a.summarise(r)})
		}
		lists[i] = list
	})
}

// likeliest returns the indices of the spans that make the shortlist.
func (s *scratch) likeliest() []int {
	if len(s.probs) < 2 {
		return nil
	}
	least := min(leastOption, slices.Max(s.probs[1:]))
	var kept []int
	for k := 1; k < len(s.probs); k++ {
		if s.probs[k] >= least && s.probs[k] > 0 {
			kept = append(kept, k)
		}
	}
	slices.SortStableFunc(kept, func(a, b int) int { return int(bit(s.probs[a] < s.probs[b])) - int(bit(s.probs[a] > s.probs[b])) })
	return kept[:min(len(kept), mostOptions)]
}
