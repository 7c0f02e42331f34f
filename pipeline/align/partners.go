package align

// partner is a kind of the other side that may render a kind.
//
// A lift is how much likelier a token is beside its partner than by chance. In a true
// link, a token is likelier than in a chance one by the factor
//
//	alone + mean over the link's tokens on the other side of (its lift from that token)
//
// and nearly all the aligner's evidence is the logarithm of that.
type partner struct {
	kind uint16
	// gives is the partner's lift from this kind, and gets this kind's lift from the partner.
	gives, gets float32
}

// findPartners cuts the table down to the kinds of the two texts. Chance is as in these
// texts, so that a name on every page of them counts for little.
func (b *bitext) findPartners() {
	kindOf := make([]int32, b.table.Target.Len()) // one more than the kind
	for e, kind := range b.target.kinds {
		kindOf[kind.id] = int32(e) + 1
	}
	sourceChance, targetChance := b.source.chances(), b.target.chances()
	for f := range b.source.kinds {
		char := &b.source.kinds[f]
		for _, entry := range b.table.Row(char.id) {
			e := kindOf[entry.Target] - 1
			if e < 0 {
				continue
			}
			word := &b.target.kinds[e]
			p := partner{kind: uint16(e), gives: entry.Backward / sourceChance[f], gets: entry.Forward / targetChance[e]}
			if max(p.gives, p.gets) < 2 {
				// So weak a lift is much the same in every link.
				char.alone += entry.Forward
				word.alone += entry.Backward
				continue
			}
			char.partners = append(char.partners, p)
			word.partners = append(word.partners, partner{kind: uint16(f), gives: p.gets, gets: p.gives})
		}
	}
}

// chances returns each kind's frequency, drawn towards the corpus's in a short text.
func (s *side) chances() []float32 {
	const weight = 1500 // of the corpus, in tokens
	out := make([]float32, len(s.kinds))
	for k, kind := range s.kinds {
		out[k] = (float32(kind.count) + weight*s.vocabulary.Frequency(kind.id)) / float32(len(s.tokens)+weight)
	}
	return out
}

// lend adds the lifts that unit i gives to the other side's kinds.
func (s *side) lend(i int, lifts []float32) {
	for _, t := range s.run(i, i+1) {
		for _, p := range s.kinds[t.kind].partners {
			lifts[p.kind] += p.gives
		}
	}
}

// evidence returns the log of how much likelier unit j's tokens are, given the lifts lent
// by so many tokens, than by chance.
func (s *side) evidence(j int, lifts []float32, lenders int) float32 {
	share := 1 / float32(lenders)
	sum, product := float32(0), float32(1)
	for k, t := range s.run(j, j+1) {
		product *= s.kinds[t.kind].alone + share*lifts[t.kind]
		if k%6 == 5 { // before the product can overflow
			sum, product = sum+log(product), 1
		}
	}
	return sum + log(product)
}
