package terms

import (
	"context"
	"math"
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
