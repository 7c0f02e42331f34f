package terms

// describe gives recognition the modern text's evidence about a candidate.
func (f modernForm) describe(out *features, source *chinese, c candidate) {
	if f.fate == unheard {
		return
	}
	out.is("modern fate", f.fate, upTo(c.len(), 3))
	if f.whole.len() > 0 && f.mentionAt[f.whole.from] >= 0 {
		mention := f.mentions[f.mentionAt[f.whole.from]]
		out.is("modern type", mention.kind, bit(mention.run == f.whole))
		out.measure("modern sure", mention.prob)
	}
	if f.fate != kept {
		return
	}
	side := func(grown bool, classical, modern rune) key { return bit(grown) + 2*bit(classical == modern) }
	left := side(f.whole.from < f.core.from, source.at(c.from-1), f.at(f.core.from-1))
	right := side(f.whole.to > f.core.to, source.at(c.to), f.at(f.core.to))
	out.is("modern sides", left, right, bit(f.mentionAt[f.core.from] >= 0), bit(f.mentionAt[f.core.to-1] >= 0))
	out.is("modern previous", key(f.at(f.core.from-1)))
	out.is("modern next", key(f.at(f.core.to)))
	prob := float32(f.reading.Candidate(f.spanOf(f.core)).Prob())
	out.is("modern prob", grade(prob, 1e-3, 0.02, 0.2, 0.7, 0.95), bit(f.whole == f.core))
	out.measure("modern log", log(max(prob, 1e-5))/5)
}

// describeModernOption says whether the words in and beside an option spell the characters that the modern form adds.
func (r *round) describeModernOption(out *features, f modernForm, o option) {
	if f.fate == unheard {
		return
	}
	out.is("modern fate", f.fate, bit(f.whole.len() > f.core.len()), upTo(o.strangers, 1))
	if f.whole == f.core {
		return
	}
	spells := func(tokens run) key {
		for j := tokens.from; j < tokens.to; j++ {
			if t := r.at(j); t.shape >= capital {
				for _, m := range t.roman.Matches(nil, r.modernSpellings[f.whole.from:f.whole.to]) {
					if !m.Misprinted && !f.core.contains(run{f.whole.from + m.From, f.whole.from + m.To}) {
						return 1
					}
				}
			}
		}
		return 0
	}
	out.is("modern spelt", spells(o.run), spells(run{o.from - 2, o.from}), spells(run{o.to, o.to + 2}))
}
