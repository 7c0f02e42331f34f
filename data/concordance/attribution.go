package concordance

import (
	"cmp"
	"math"
	"slices"

	"zhengming/pipeline/lexicon"
	"zhengming/pipeline/text"
)

const (
	mostCandidates = 48
	// attested is the probability from which the lexicon alone vouches for a word.
	attested = 0.03
	// priorPassages is how many passages the lexicon's opinion is worth.
	priorPassages = 2
	// caution favours the rest of the sentence: a wrong equivalent does more harm than a missed one.
	caution = 2.5
)

// attribution decides which words on the other side of a link are owed to a hit. It is
// IBM Model 1 with one row to fit, the query's, while the embedded lexicon accounts
// for the rest of each sentence. So 禮 is not credited with "music", though 樂 is often beside it.
type attribution struct {
	vocabulary *Vocabulary
	table      *lexicon.Table
	// own and other are the lexicon's vocabularies for the query's language and the other.
	own, other *lexicon.Vocabulary
	chinese    bool
	query      []token
	// ids[known[2*word]] is a word in the lexicon's own side, and ids[known[2*word+1]] in the
	// other, since a Latin word may stand in a Chinese text. 0 is for one not yet looked up.
	known []int32
	ids   [][]lexicon.ID
}

// candidate is a word that the query may account for.
type candidate struct {
	word     rank
	ids      []lexicon.ID
	passages int
	// prior is P(word | query) by the lexicon, and rate the same as fitted to the passages.
	prior, rate float64
	// chance is the probability that a word of a passage is this one, whatever the passage translates.
	chance float64
	// rivals has, for each occurrence, how well the rest of its link accounts for it.
	rivals []float64
	score  float64
}

func newAttribution(v *Vocabulary, query []token, chinese bool) *attribution {
	table := lexicon.For(text.English)
	a := &attribution{v, table, table.Source, table.Target, chinese, query, make([]int32, 2*len(v.keys)), make([][]lexicon.ID, 1)}
	if !chinese {
		a.own, a.other = a.other, a.own
	}
	return a
}

// idsOf returns a word in the lexicon: one ID, or one for each syllable of a name.
func (a *attribution) idsOf(t token, side *lexicon.Vocabulary) []lexicon.ID {
	word := 2 * a.vocabulary.rank(t)
	if side == a.other {
		word++
	}
	if a.known[word] == 0 {
		var ids []lexicon.ID
		for _, id := range side.Tokens(a.vocabulary.forms[t.form()]) {
			ids = append(ids, id)
		}
		a.known[word], a.ids = int32(len(a.ids)), append(a.ids, ids)
	}
	return a.ids[a.known[word]]
}

// weight sums P(other | own) over words of the two sides.
func (a *attribution) weight(own, other []lexicon.ID) (sum float64) {
	for _, from := range own {
		for _, to := range other {
			if a.chinese {
				sum += float64(a.table.Lookup(from, to).Forward)
			} else {
				sum += float64(a.table.Lookup(to, from).Backward)
			}
		}
	}
	return sum
}

// candidates returns the words that the lexicon vouches for, or that are much commoner
// in the passages than elsewhere.
func (a *attribution) candidates(passages []passage, controls [][]token) []*candidate {
	var query []lexicon.ID
	for _, t := range a.query {
		query = append(query, a.idsOf(t, a.own)...)
	}
	seen := make([]struct{ last, passages, times, nearby int32 }, len(a.vocabulary.keys))
	var distinct []token
	total := 0
	for i, p := range passages {
		total += len(p.other)
		for _, t := range p.other {
			s := &seen[a.vocabulary.rank(t)]
			if s.times++; s.last != int32(i+1) {
				if s.last, s.passages = int32(i+1), s.passages+1; s.passages == int32(1+len(passages)/200) {
					distinct = append(distinct, t)
				}
			}
		}
	}
	nearby := 200 // so that a word or two in a few controls count for little
	for _, control := range controls {
		nearby += len(control)
		for _, t := range control {
			seen[a.vocabulary.rank(t)].nearby++
		}
	}
	var all []*candidate
	for _, t := range distinct {
		c := &candidate{word: a.vocabulary.rank(t), ids: a.idsOf(t, a.other)}
		c.passages, c.prior = int(seen[c.word].passages), a.weight(query, c.ids)
		usual, local := float64(a.other.Frequency(lexicon.Unknown)), float64(seen[c.word].nearby)/float64(nearby)
		if len(c.ids) == 1 {
			usual = float64(a.other.Frequency(c.ids[0]))
		}
		c.chance = max(usual/3, local) // the lexicon accounts for about two words in three
		lift := float64(seen[c.word].times) / (max(usual, local) * float64(total))
		if c.score = float64(c.passages) * (max(math.Log(lift), 0) + 10*c.prior); c.prior >= attested && lift > 1.1 || c.passages >= 3 && lift > 2 && len(c.ids) > 0 {
			all = append(all, c)
		}
	}
	slices.SortStableFunc(all, func(x, y *candidate) int { return cmp.Compare(y.score, x.score) })
	return all[:min(len(all), mostCandidates)]
}

// weigher returns a function that gives, for a word of the query's language, P(candidate | word)
// for all the candidates. It reads each row of the lexicon once, where weight would search it many times.
func (a *attribution) weigher(candidates []*candidate) func(lexicon.ID) *[mostCandidates]float32 {
	weights, none := make([]*[mostCandidates]float32, a.own.Len()), new([mostCandidates]float32)
	if !a.chinese {
		for i, c := range candidates {
			for _, id := range c.ids {
				for _, entry := range a.table.Row(id) {
					if weights[entry.Target] == nil {
						weights[entry.Target] = new([mostCandidates]float32)
					}
					weights[entry.Target][i] += entry.Backward
				}
			}
		}
		return func(id lexicon.ID) *[mostCandidates]float32 { return cmp.Or(weights[id], none) }
	}
	having := make([]uint64, a.other.Len()) // a bit for each candidate that has the ID
	for i, c := range candidates {
		for _, id := range c.ids {
			having[id] |= 1 << i
		}
	}
	return func(id lexicon.ID) *[mostCandidates]float32 {
		if weights[id] == nil {
			weights[id] = new([mostCandidates]float32)
			for _, entry := range a.table.Row(id) {
				for i := range setBits(having[entry.Target]) {
					weights[id][i] += entry.Forward
				}
			}
		}
		return weights[id]
	}
}

// fit finds a word's rate by EM:
//
//	rate = (sum over occurrences of rate / (rate + rival) + priorPassages * prior) / (passages + priorPassages)
func (c *candidate) fit(passages int) {
	c.rate = float64(c.passages) / float64(passages)
	owed := 0.0
	for range 8 {
		owed = 0
		for _, rival := range c.rivals {
			owed += c.rate / (c.rate + rival)
		}
		c.rate = (owed + priorPassages*c.prior) / float64(passages+priorPassages)
	}
	if c.prior < attested && (owed < 2.5 || c.rate < attested) {
		c.rate = 0
	}
}

// wordings returns, for each passage that has one, the phrase most probably owed to its hit.
func (a *attribution) wordings(passages []passage, controls [][]token) (picked [][]token) {
	v, candidates := a.vocabulary, a.candidates(passages, controls)
	weigh, numbers := a.weigher(candidates), make([]uint8, len(v.keys)) // from 1, by word
	for i, c := range candidates {
		numbers[c.word] = uint8(i + 1)
	}
	var rest []*[mostCandidates]float32
	for _, p := range passages {
		rest = rest[:0]
		for _, t := range p.own {
			if !slices.ContainsFunc(a.query, func(q token) bool { return v.rank(q) == v.rank(t) }) {
				for _, id := range a.idsOf(t, a.own) {
					rest = append(rest, weigh(id))
				}
			}
		}
		for _, t := range p.other {
			if n := numbers[v.rank(t)]; n > 0 {
				c := candidates[n-1]
				rival := c.chance * float64(len(p.other))
				for _, weights := range rest {
					rival += caution * float64(weights[n-1])
				}
				c.rivals = append(c.rivals, rival)
			}
		}
	}
	for _, c := range candidates {
		c.fit(len(passages))
	}
	var credits []credit
	for _, p := range passages {
		credits = credits[:0]
		for _, t := range p.other {
			var word credit
			if n := numbers[v.rank(t)]; n > 0 {
				c := candidates[n-1]
				word.firm = c.rate > c.rivals[0]
				if word.firm || len(a.query) > 1 && c.prior >= attested && caution*c.rate > c.rivals[0] {
					word.rate = c.rate
				}
				c.rivals = c.rivals[1:]
			}
			credits = append(credits, word)
		}
		if phrase := a.bestPhrase(p.other, credits); len(phrase) > 0 {
			picked = append(picked, phrase)
		}
	}
	return picked
}
