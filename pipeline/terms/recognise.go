package terms

import (
	"context"

	"zhengming/pipeline/terms/network"
)

// standing sums up a term's candidates over the whole source.
type standing struct {
	count float32
	types [typeCount]float32
	// spelt counts those that the English spells in full, and paired sums the chances that it renders them.
	spelt, paired float32
}

// survey is what recognition knows of the document as a whole.
type survey struct {
	*round
	standings map[key]*standing
	// endings sums the probability of longer persons' names by their last one or two characters, and
	// beginnings that of all longer terms by their first.
	endings, beginnings map[key]float32
}

func (r *round) survey() *survey {
	s := &survey{round: r, standings: map[key]*standing{}, endings: map[key]float32{}, beginnings: map[key]float32{}}
	for i, c := range r.candidates {
		if s.standings[c.term] == nil {
			s.standings[c.term] = &standing{}
		}
		s.standings[c.term].add(r.standing(i), 1)
		for n := 1; n < min(c.len(), 4); n++ {
			s.endings[hashChars(r.source.chars[c.to-n:c.to])] += c.types[person]
			s.beginnings[hashChars(r.source.chars[c.from:c.from+n])] += c.prob
		}
	}
	return s
}

func (r *round) standing(i int) standing {
	c, list := r.candidates[i], r.lists[i]
	s := standing{count: 1, types: c.types}
	if best := list.best(); best > 0 {
		s.paired = 1 - list.options[0].prob
		s.spelt = float32(bit(list.options[best].spells(c)))
	}
	return s
}

func (o option) spells(c candidate) bool {
	return o.spelt == uint16(1<<min(c.len(), longestMask)-1) && o.voices&(1<<crosses|1<<holds) == 0
}

func (s *standing) add(o standing, sign float32) {
	s.count, s.spelt, s.paired = s.count+sign*o.count, s.spelt+sign*o.spelt, s.paired+sign*o.paired
	for k, p := range o.types {
		s.types[k] += sign * p
	}
}

// translated reports whether candidate i has English beside it.
func (r *round) translated(i int) bool { return len(r.lists[i].options) > 1 }

// describe gives recognition's features for candidate i.
func (s *survey) describe(f *features, i int, claims []claim) {
	s.describeChinese(f, s.candidates[i])
	s.describeStanding(f, i)
	s.describeEnglish(f, i, claims)
	if s.forms != nil {
		s.forms[i].describe(f, s.source, s.candidates[i])
	}
}

func (s *survey) describeChinese(f *features, c candidate) {
	size := upTo(c.len(), 5)
	f.is("size", size, c.kind)
	f.is("prob", grade(c.prob, 1e-5, 1e-4, 1e-3, 0.01, 0.05, 0.2, 0.5, 0.8, 0.95, 0.99))
	f.measure("log", log(max(c.prob, 1e-8))/5)
	f.measure("log not", log(max(1-c.prob, leastOutside))/5)
	for k, name := range [...]string{"person", "place", "office", "title"} {
		f.measure(name, c.types[k]/max(c.prob, 1e-30))
	}
	f.is("head", key(s.source.chars[c.from]), bit(size == 1))
	f.is("tail", key(s.source.chars[c.to-1]), bit(size == 1))
	f.is("previous", key(s.source.at(c.from-1)))
	f.is("next", key(s.source.at(c.to)))
	asTerms, met := s.memory.count(asTerm, c.term, 0), s.memory.count(asString, c.term, 0)
	f.is("remembered term", grade(asTerms, 0, 1, 5), grade(asTerms/(met+0.1), 0.1, 0.4, 0.8), bit(size == 1))
	for k := range typeCount {
		if s.memory.count(asType, c.term, k) > asTerms/3 {
			f.is("remembered type", k)
		}
	}
}

func (s *survey) describeStanding(f *features, i int) {
	c := s.candidates[i]
	others := *s.standings[c.term]
	others.add(s.standing(i), -1)
	single := bit(c.len() == 1)
	f.is("others", grade(others.count, 0.5, 1.5, 5), single)
	var prob float32
	for k, name := range [...]string{"others person", "others place", "others office", "others title"} {
		prob += others.types[k]
		f.measure(name, others.types[k]/(others.count+0.5))
	}
	f.is("others prob", grade(prob, 0.1, 0.6, 1.5, 4), single)
	f.measure("others spelt", others.spelt/(others.count+0.5))
	f.measure("others paired", others.paired/(others.count+0.5))
	f.is("ends names", grade(s.endings[c.term], 0.2, 0.8, 2), single)
	f.is("begins names", grade(s.beginnings[c.term], 0.2, 0.8, 2), single)
}

func (s *survey) describeEnglish(f *features, i int, claims []claim) {
	c, list := s.candidates[i], s.lists[i]
	o, none, p := list.options[list.best()], list.options[0].prob, s.passages[list.passage]
	f.is("none", grade(none, 0.001, 0.01, 0.05, 0.2, 0.5, 0.8))
	f.measure("log none", log(max(none, 1e-5))/5)
	f.measure("best", o.prob)
	f.is("link", grade(p.score, 0.4, 0.7, sureLink), bit(p.tokens.contains(o.run)))
	f.is("nth", upTo(list.nth, 2))
	f.is("spells", bit(o.spells(c)), upTo(c.len(), 3), bit(s.tokens[o.from].opens))
	f.is("case", bit(s.tokens[o.from].capitalised()), bit(s.tokens[o.to-1].capitalised()))
	f.is("word before", s.at(o.from-1).lexical)
	f.is("word after", s.at(o.to).lexical)
	s.describeSpan(f, c, o)
	s.contest(i, o, claims).describe(f)

	ballot := s.votes.ballot(s.english, c, list)
	same, others := ballot.forWording(o.wording)
	f.is("votes", grade(same, 0.1, 0.6, 2), grade(others, 0.3, 1.5))
	if owner := s.votes.owners[o.wording]; owner.term != c.term && owner.weight > 0.3 {
		f.is("owner", owner.kind, kinship(s.source.of(c.run), s.source.of(owner.run)), bit(owner.overlaps(c.run)))
	}
	f.is("left edge", s.seam(list.passage, c.from), upTo(c.len(), 2))
	f.is("right edge", s.seam(list.passage, c.to), upTo(c.len(), 2))
	var inner key
	for at := c.from + 1; at < c.to; at++ {
		inner |= 1 << s.seam(list.passage, at)
	}
	f.is("inner edges", inner)
	s.describeNeighbour(f, "left", list.passage, c.from-1, o)
	s.describeNeighbour(f, "right", list.passage, c.to, o)
}

// seam says what the English makes of the gap before a character: nothing (0), the end of a name (1), the start of
// one (2), both (3), a space between two words of a name (4), or the inside of a word (5).
func (b *bitext) seam(passage, at int) key {
	var edge key
	window := b.passages[passage].window
	for token := window.from; token < window.to; token++ {
		for _, s := range b.soundsOf(passage, token) {
			switch {
			case s.misprinted || b.tokens[token].shape < capital:
			case s.chars.from < at && at < s.chars.to:
				return 5
			case s.chars.from == at && edge < 4:
				edge |= 2
			case s.chars.to == at && edge < 4:
				edge |= 1
				for _, next := range b.soundsOf(passage, token+1) {
					if next.chars.from == at {
						edge = 4
					}
				}
			}
		}
	}
	return edge
}

// describeNeighbour says whether the words at the ends of an option, or beside it, translate a character beside the candidate.
func (s *survey) describeNeighbour(f *features, side string, passage, char int, o option) {
	if !s.passages[passage].chars.has(char) {
		return
	}
	var within, beside float32
	for j := o.from - 2; j < o.to+2; j++ {
		if t := s.at(j); t.shape == lower || t.shape == capital {
			if entry := s.translates(s.ids[char], t.word); o.has(j) {
				within = max(within, entry.Forward)
			} else {
				beside = max(beside, entry.Forward)
			}
		}
	}
	f.is(side, grade(within, 0.02, 0.1), grade(beside, 0.02, 0.1))
}

// evidence returns what one translation adds to each candidate's score as each type.
func (r *round) evidence(ctx context.Context, net *network.Network) ([]float32, error) {
	s, scores := r.survey(), make([]float32, int(typeCount)*len(r.candidates))
	return scores, eachScored(ctx, net, len(r.candidates), func(w *worker, i int) {
		if r.translated(i) && !r.candidates[i].fixed {
			w.features, w.claims = w.features[:0], r.claims(w.claims, i)
			s.describe(&w.features, i, w.claims)
			w.Add(scores[i*int(typeCount):][:typeCount], w.features)
		}
	})
}

// recognise returns the candidates with the probabilities that they have once the translations are heard.
// Translations of one passage say much the same, so their evidence is averaged and not summed.
func recognise(ctx context.Context, net *network.Network, candidates []candidate, rounds []*round) ([]candidate, error) {
	evidence, witnesses := make([]float32, int(typeCount)*len(candidates)), make([]float32, len(candidates))
	for _, r := range rounds {
		scores, err := r.evidence(ctx, net)
		if err != nil {
			return nil, err
		}
		for j, score := range scores {
			evidence[j] += score
		}
		for i := range candidates {
			witnesses[i] += float32(bit(r.translated(i)))
		}
	}
	weighed := append([]candidate(nil), candidates...)
	for _, at := range clusters(candidates) {
		cluster := weighed[at.from:at.to]
		if cluster[0].fixed {
			continue
		}
		scores := priors(cluster)
		for j := range scores {
			scores[j] += evidence[at.from*int(typeCount)+j] / max(1, witnesses[at.from+j/int(typeCount)])
		}
		marginals(cluster, scores)
		for i := range cluster {
			cluster[i].setTypes([typeCount]float32(scores[i*int(typeCount):]))
		}
	}
	return weighed, nil
}
