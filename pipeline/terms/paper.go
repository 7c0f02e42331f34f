package terms

import (
	"context"
	"slices"

	"zhengming/pipeline/roman"
	"zhengming/pipeline/tagger"
	"zhengming/pipeline/text"
)

// paper is Wu, Zhao and Che's method. Given a modern translation it recognises the terms there, as they do,
// and takes each back to its classical form.
func (x extractor) paper(ctx context.Context, in Input) (*Result, error) {
	t, err := x.read(ctx, in)
	if err != nil {
		return nil, err
	}
	reading, err := x.classical.Read(ctx, in.Source, tagger.Options{Progress: x.progress})
	if err != nil {
		return nil, err
	}
	var mentions []candidate
	if guide := t.guide(); guide != nil {
		mentions = guide.classicalMentions()
	} else {
		mentions = recognised(t.source, reading)
	}
	mentions = t.known.decide(reading, in.Fixed, in.Barred).impose(mentions)
	pairings, rulings := t.modernPairings(mentions), t.known.rulings(mentions, x.table)
	for i, b := range t.bitexts {
		x.progress.Report(pairingStage, i, len(t.bitexts))
		if b != nil {
			pairings[i] = b.pairByPaper(mentions, rulings)
		}
	}
	return t.result(mentions, pairings), ctx.Err()
}

func recognised(in *chinese, reading *tagger.Reading) []candidate {
	mentions := reading.Mentions()
	candidates := givenAll(in, mentions)
	for i, m := range mentions {
		candidates[i].prob = float32(m.Score)
	}
	return candidates
}

// classicalMentions returns, in order, the classical forms of the modern text's mentions.
func (m *modern) classicalMentions() []candidate {
	var all []candidate
	for _, mention := range m.mentions {
		if r := m.classical(mention.run); r.len() > 0 {
			c := newCandidate(m.source, r, mention.types)
			c.prob = mention.prob
			all = append(all, c)
		}
	}
	slices.SortFunc(all, byPlace)
	return slices.CompactFunc(all, func(a, b candidate) bool { return a.overlaps(b.run) })
}

// capitalised returns the English terms among some tokens: runs of capitalised words, with any "of" or "of the"
// between them. A function word that is capitalised only because it opens a sentence is none.
func (e *english) capitalised(tokens run) []run {
	counts := func(i int) bool {
		t := e.at(i)
		return tokens.has(i) && t.shape != mark && t.capitalised() && t.text != "I" && (t.shape > function || !t.opens)
	}
	var terms []run
	for i := tokens.from; i < tokens.to; i++ {
		if !counts(i) {
			continue
		}
		term := run{i, i + 1}
		for next := term.to; ; next = term.to {
			if e.at(next).shape == of {
				next++
			}
			if e.at(next).text == "the" {
				next++
			}
			if !counts(next) {
				break
			}
			term.to = next + 1
		}
		terms, i = append(terms, term), term.to-1
	}
	return terms
}

// meeting is an English term and a mention in one passage.
type meeting struct {
	english run
	mention int
}

// pairByPaper gives each English term e the Chinese term c with the greatest F + H, where
//
//	F(c|e) = N(c, e) / Σ over c' of N(c', e)
//
// and N counts meetings. Wherever the two meet, the mention is paired with the English.
func (b *bitext) pairByPaper(mentions []candidate, rulings [][]ruling) []text.Pairing {
	var wordings []key
	meetings := map[key][]meeting{}
	next := 0
	for _, p := range b.passages {
		english := b.capitalised(p.tokens)
		for ; next < len(mentions) && mentions[next].from < p.chars.to; next++ {
			for _, e := range english {
				wording := b.wording(e)
				if slices.ContainsFunc(rulings[next], func(u ruling) bool { return u.wording == wording && u.rejected && !u.hint }) {
					continue
				}
				if meetings[wording] == nil {
					wordings = append(wordings, wording)
				}
				meetings[wording] = append(meetings[wording], meeting{e, next})
			}
		}
	}
	pinyin, pairings := roman.Only(roman.Pinyin), make([]text.Pairing, len(mentions))
	for _, wording := range wordings {
		term, score, kind := b.bestTerm(meetings[wording], mentions, pinyin)
		taken := map[run]bool{}
		for _, m := range meetings[wording] {
			// F + H is at most 2.
			if mentions[m.mention].term == term && !taken[m.english] && float64(score/2) > pairings[m.mention].Score {
				taken[m.english], pairings[m.mention] = true, b.pairing(m.english, kind, score/2)
			}
		}
	}
	return pairings
}

func (b *bitext) bestTerm(meetings []meeting, mentions []candidate, pinyin *roman.Speller) (term key, best float32, kind text.RenderingKind) {
	counts := map[key]float32{}
	for _, m := range meetings {
		counts[mentions[m.mention].term]++
	}
	for _, m := range meetings {
		c := mentions[m.mention]
		if counts[c.term] == 0 {
			continue
		}
		h, k := b.transliteration(m.english, b.source.of(c.run), pinyin)
		if score := counts[c.term]/float32(len(meetings)) + h; score > best {
			term, best, kind = c.term, score, k
		}
		counts[c.term] = 0
	}
	return term, best, kind
}

// transliteration is the paper's
//
//	H(c|e) = (words of e that are c's pinyin + characters of c's fixed title) / words of e
//
// where a hyphen parts words, and "the" and "of" are not counted. A title counts only if e has its English.
func (b *bitext) transliteration(e run, term []rune, pinyin *roman.Speller) (float32, text.RenderingKind) {
	chars := pinyin.Chars(term)
	var words, spelt, titled int
	for _, t := range b.tokens[e.from:e.to] {
		if t.shape <= of {
			continue
		}
		titled = max(titled, fixedTitles().lengthIn(term, t.word))
		for _, part := range t.roman.Parts() {
			words++
			spelt += int(bit(slices.ContainsFunc(part.Matches(nil, chars), func(m roman.Match) bool { return !m.Misprinted })))
		}
	}
	kind := text.Mixed
	switch spelt {
	case 0:
		kind = text.Translated
	case words:
		kind = text.Romanised
	}
	return min(1, float32(spelt+titled)/float32(max(1, words))), kind
}
