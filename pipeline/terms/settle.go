package terms

import "zhengming/pipeline/text"

// leastPair is the probability that a term and a rendering must reach together, at one mention at least,
// to be reported. F1 is greatest when this is about half of it, and F1 is lower for offices.
func leastPair(kind key) float32 {
	if kind == office {
		return 0.38
	}
	return 0.5
}

// settle picks each mention's rendering from the probabilities of its options.
func (r *round) settle(probs [][]float32) []text.Pairing {
	picks, scores := make([]int, len(probs)), make([]float32, len(probs))
	surest := map[uint64]float32{}
	for i, list := range r.lists {
		if picks[i], scores[i] = list.pick(probs[i]); picks[i] > 0 {
			both := pair(r.candidates[i].term, list.options[picks[i]].wording)
			surest[both] = max(surest[both], scores[i]*r.candidates[i].prob)
		}
	}
	pairings := make([]text.Pairing, len(probs))
	for i, list := range r.lists {
		if picks[i] == 0 {
			pairings[i].Score = float64(scores[i])
		} else if o := list.options[picks[i]]; surest[pair(r.candidates[i].term, o.wording)] < leastPair(r.candidates[i].kind) {
			pairings[i].Score = float64(probs[i][0])
		} else {
			pairings[i] = r.pairing(o.run, r.kindOf(r.candidates[i], o, r.votes.owners[o.wording]), scores[i])
		}
	}
	return pairings
}

// pick returns the likeliest option with the likeliest wording, and the probability of that wording.
func (l shortlist) pick(probs []float32) (best int, prob float32) {
	if len(probs) == 0 {
		return 0, 1
	}
	prob = probs[0]
	for k := 1; k < len(probs); k++ {
		var total float32
		for j := 1; j < len(probs); j++ {
			if l.options[j].wording == l.options[k].wording {
				total += probs[j]
			}
		}
		if total > prob || total == prob && probs[k] > probs[best] {
			best, prob = k, total
		}
	}
	return best, min(prob, 1)
}
