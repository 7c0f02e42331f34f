package terms

import (
	"math"
)

// round is the state of one translation's pairing: every candidate's shortlist, and what they add up to.
type round struct {
	*bitext
	memory     memory
	candidates []candidate
	lists      []shortlist
	votes      *votes
	// forms are the candidates' modern forms, or nil.
	forms []modernForm
}

// neighbours returns the run of candidates in the passage of candidate i and those beside it.
func (r *round) neighbours(i int) run {
	const most = 40
	at, n := r.lists[i].passage, run{i, i + 1}
	for n.from > max(0, i-most) && r.lists[n.from-1].passage >= at-1 {
		n.from--
	}
	for n.to < min(len(r.lists), i+most) && r.lists[n.to].passage <= at+1 {
		n.to++
	}
	return n
}

// claim is another candidate's option that might take the same tokens.
type claim struct {
	run
	weight float32
	// by is the index of the candidate.
	by int
}

// claims lists the options, inside candidate i's window, of the candidates that could be terms along with it.
func (r *round) claims(all []claim, i int) []claim {
	all = all[:0]
	n, window := r.neighbours(i), r.passages[r.lists[i].passage].window
	for k := n.from; k < n.to; k++ {
		if r.candidates[k].overlaps(r.candidates[i].run) {
			continue
		}
		for _, o := range r.lists[k].options {
			if weight := weightOf(r.candidates[k], o); weight > 0 && o.overlaps(window) {
				all = append(all, claim{o.run, weight, k})
			}
		}
	}
	return all
}

// contest is how an option stands among the claims of other candidates.
type contest struct {
	// The weight of other terms' claims to the same tokens, to more, to fewer, and to some of them;
	// of the same term's to any; and of all claims to the tokens on either side.
	same, around, inside, across, twin, before, after float32
	// crossed is the weight of the claims that lie on the other side than in the Chinese, and kept that of the rest.
	crossed, kept float32
	// gaps grade the distance in tokens to the rendering of a candidate that touches this one in the Chinese.
	gaps [2]key
}

func (r *round) contest(i int, o option, claims []claim) contest {
	var c contest
	var nearest [2]float32
	own := r.candidates[i]
	for _, claim := range claims {
		other := r.candidates[claim.by]
		switch {
		case !claim.overlaps(o.run):
			c.before += claim.weight * float32(bit(claim.to == o.from))
			c.after += claim.weight * float32(bit(claim.by == o.to))
			if (claim.by < i) == (claim.from < o.from) {
				c.kept += claim.weight
			} else {
				c.crossed += claim.weight
			}
		case other.term == own.term:
			c.twin += claim.weight
		case claim.run == o.run:
			c.same += claim.weight
		case claim.contains(o.run):
			c.around += claim.weight
		case o.contains(claim.run):
			c.inside += claim.weight
		default:
			c.across += claim.weight
		}
		side := bit(claim.by > i)
		if apart := max(own.from-other.to, other.from-own.to); apart <= 1 && claim.weight > max(0.3, nearest[side]) {
			gap := float32(claim.from-o.to+1) * float32(bit(claim.from >= o.to))
			gap -= float32(o.from-claim.to+1) * float32(bit(claim.to <= o.from))
			nearest[side], c.gaps[side] = claim.weight, mix(1+grade(gap, -9, -4, -3, -2, -1, 0, 1, 2, 3, 8), mix(key(apart), other.kind))
		}
	}
	return c
}

// best returns the index of the likeliest span in a shortlist, or 0 if it has none.
func (l shortlist) best() int {
	best, prob := 0, float32(math.Inf(-1))
	for k, o := range l.options {
		if k > 0 && o.prob > prob {
			best, prob = k, o.prob
		}
	}
	return best
}

// keep returns the round for some of its candidates, as recognition has left them.
func (r *round) keep(indices []int, mentions []candidate) *round {
	next := &round{bitext: r.bitext, memory: r.memory, candidates: mentions, lists: pick(r.lists, indices), votes: newVotes()}
	if r.forms != nil {
		next.forms = pick(r.forms, indices)
	}
	next.votes.add(r.english, mentions, next.lists, 1)
	return next
}
