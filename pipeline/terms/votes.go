package terms

// votes tallies, over a whole translation, the renderings that the last round gave to each term.
type votes struct {
	// terms and wordings sum the weight of each; pairs, that of a term with a wording, and
	// words, that of a term with one word of it.
	terms, wordings map[key]float32
	pairs, words    map[uint64]float32
	// owners names the term with the most weight for each wording.
	owners map[key]owner
}

type owner struct {
	candidate
	weight float32
}

func newVotes() *votes {
	return &votes{
		terms: map[key]float32{}, wordings: map[key]float32{}, pairs: map[uint64]float32{},
		words: map[uint64]float32{}, owners: map[key]owner{},
	}
}

// leastVote is the weight below which a vote is not worth counting.
const leastVote = 0.02

func weightOf(c candidate, o option) float32 {
	if weight := c.prob * o.prob; o.len() > 0 && weight >= leastVote {
		return weight
	}
	return 0
}

// add counts one translation's shortlists, each vote scaled by the factor.
func (v *votes) add(e *english, candidates []candidate, lists []shortlist, factor float32) {
	for i, c := range candidates {
		for _, o := range lists[i].options {
			if weight := factor * weightOf(c, o); weight > 0 {
				v.cast(c.term, e, o.run, o.wording, weight)
				if total := v.pairs[pair(c.term, o.wording)]; total > v.owners[o.wording].weight {
					v.owners[o.wording] = owner{c, total}
				}
			}
		}
	}
}

func (v *votes) cast(term key, e *english, r run, wording key, weight float32) {
	v.terms[term] += weight
	v.wordings[wording] += weight
	v.pairs[pair(term, wording)] += weight
	for _, t := range e.tokens[r.from:r.to] {
		v.words[pair(term, t.stem)] += weight
	}
}

// ballot reads the votes on behalf of one candidate, leaving out its own.
type ballot struct {
	*votes
	*english
	candidate
	own []option
	// total is the weight of the term's other mentions.
	total float32
}

func (v *votes) ballot(e *english, c candidate, list shortlist) ballot {
	b := ballot{votes: v, english: e, candidate: c, own: list.options, total: v.terms[c.term]}
	for _, o := range b.own {
		b.total -= weightOf(c, o)
	}
	b.total = max(0, b.total)
	return b
}

// forWording returns the weight that the term's other mentions, and that other terms, give to a wording.
func (b *ballot) forWording(wording key) (same, others float32) {
	same = b.pairs[pair(b.term, wording)]
	others = b.wordings[wording] - same
	for _, o := range b.own {
		if o.wording == wording {
			same -= weightOf(b.candidate, o)
		}
	}
	return max(0, same), max(0, others)
}

// forWord returns the share of the term's other renderings that have the word.
func (b *ballot) forWord(w *word) float32 {
	if b.total < leastVote {
		return 0
	}
	weight := b.votes.words[pair(b.term, w.stem)]
	for _, o := range b.own {
		for _, t := range b.tokens[o.from:o.to] {
			if t.stem == w.stem {
				weight -= weightOf(b.candidate, o)
			}
		}
	}
	return min(1, max(0, weight)/(b.total+0.5))
}
