package align

import "slices"

// tokenScore is how well a link explains one of its tokens.
type tokenScore struct {
	// flat is the evidence from the whole other side, and placed from the part across from it.
	flat, placed float32
	// inside and outside are the weights of its matches within the link and beyond it.
	inside, outside float32
}

// wordFeatures appends what the link's tokens say of it, for each side.
func (f *featurer) wordFeatures(x []float32, s step) []float32 {
	i, iEnd, j, jEnd := s.ranges()
	p0, q0 := f.source.starts[i], f.target.starts[j]
	lengths := [2]int{len(f.source.run(i, iEnd)), len(f.target.run(j, jEnd))}
	for side, n := range lengths {
		f.scores[side] = slices.Grow(f.scores[side][:0], n)[:n]
		clear(f.scores[side])
	}
	source, target := f.scores[0], f.scores[1]
	// A match counts for less the further it lies from the diagonal, in units of width.
	width, pace := 2+0.08*float32(lengths[0]), float32(lengths[0])/float32(lengths[1])
	for row := i; row < iEnd; row++ {
		for _, m := range f.matches.with(row, j, jEnd) {
			astray := (float32(m.p-p0) + 0.5 - pace*(float32(m.q-q0)+0.5)) / width
			near := 1 / (1 + astray*astray)
			char, word := &source[m.p-p0], &target[m.q-q0]
			char.flat, char.placed, char.inside = char.flat+m.source, char.placed+near*m.source, char.inside+m.belief
			word.flat, word.placed, word.inside = word.flat+m.target, word.placed+near*m.target, word.inside+m.belief
		}
	}
	focus := 1 + float32(lengths[0])/(4*width) // about 1 over the mean of near
	x = sideFeatures(x, f.source, i, iEnd, source, f.matches.taken[0][p0:], 1/float32(lengths[1]), focus)
	return sideFeatures(x, f.target, j, jEnd, target, f.matches.taken[1][q0:], 1/float32(lengths[0]), focus)
}

func sideFeatures(x []float32, s *side, from, to int, scores []tokenScore, taken []float32, share, focus float32) []float32 {
	tokens := s.run(from, to)
	var flat, good, bad, lostNames, expected, commas, semicolons float32
	for k, t := range tokens {
		score, alone := &scores[k], s.kinds[t.kind].alone
		score.flat, score.placed = log(alone+share*score.flat), log(alone+share*focus*score.placed)
		score.outside = taken[k] - score.inside
		flat += score.flat
		good += (score.placed + abs(score.placed)) / 2
		bad += (score.placed - abs(score.placed)) / 2
		expected += 1 - alone
		lostNames += flag(t.name && score.inside < 0.1)
		commas += flag(t.pause == comma)
		semicolons += flag(t.pause == semicolon)
	}
	n := float32(len(tokens))
	x = append(x, flat, good, bad, flat/(n+2), expected/n, soft(lostNames), soft(commas), soft(semicolons))
	x = stretchFeatures(x, scores)

	// The ends of a link are where it can be wrong: its first and last sentences, clauses and words.
	x = stretchFeatures(x, scores[:len(s.run(from, from+1))])
	x = stretchFeatures(x, scores[len(scores)-len(s.run(to-1, to)):])
	head, tail := clauseEnds(tokens)
	x = stretchFeatures(x, scores[:head])
	x = stretchFeatures(x, scores[tail:])
	few := min(3, len(scores))
	x = append(x, total(scores[:few]).placed, total(scores[len(scores)-few:]).placed)
	worst := float32(3)
	for i, at := from, 0; i < to; i++ {
		size := len(s.run(i, i+1))
		if mean := total(scores[at:at+size]).placed / float32(size+3); mean < worst {
			worst = mean
		}
		at += size
	}
	return weakestStretches(append(x, worst), scores)
}

func total(scores []tokenScore) (sum tokenScore) {
	for _, s := range scores {
		sum.placed, sum.inside, sum.outside = sum.placed+s.placed, sum.inside+s.inside, sum.outside+s.outside
	}
	return sum
}

func stretchFeatures(x []float32, scores []tokenScore) []float32 {
	sum, n := total(scores), float32(len(scores))
	return append(x, log(n), sum.placed/(n+3), soft(sum.inside), soft(sum.outside), sum.inside/(n+3))
}

// clauseEnds returns where the first clause ends and the last begins. A clause has two
// tokens at least, and a long one is cut short.
func clauseEnds(tokens []token) (head, tail int) {
	const longest = 14
	for head = min(2, len(tokens)); head < min(longest, len(tokens)) && tokens[head].pause == noPause; {
		head++
	}
	for tail = max(0, len(tokens)-2); tail > max(0, len(tokens)-longest) && tokens[tail].pause == noPause; {
		tail--
	}
	return head, tail
}

// weakestStretches appends the worst-explained opening, close and stretch of any length,
// and the opening and close that are most drawn to other links.
func weakestStretches(x []float32, scores []tokenScore) []float32 {
	var placed, lowest, highest, drop, drawn, mostDrawn, leastDrawn float32
	for _, s := range scores {
		placed, drawn = placed+s.placed, drawn+s.outside-s.inside
		if placed < lowest {
			lowest = placed
		}
		if placed > highest {
			highest = placed
		}
		if highest-placed > drop {
			drop = highest - placed
		}
		if drawn > mostDrawn {
			mostDrawn = drawn
		}
		if drawn < leastDrawn {
			leastDrawn = drawn
		}
	}
	return append(x, soft(-lowest), soft(highest-placed), soft(drop), soft(mostDrawn), soft(drawn-leastDrawn))
}

// crossingFeatures appends the weight of the matches that the link's two ends cut through,
// and the least that a cut inside it would.
func (f *featurer) crossingFeatures(x []float32, s step) []float32 {
	i, iEnd, j, jEnd := s.ranges()
	mass := f.matches.mass
	var inner float32
	if s.m > 1 && s.n > 1 {
		inner = 100
		for a := i + 1; a < iEnd; a++ {
			for b := j + 1; b < jEnd; b++ {
				inner = min(inner, mass(a-1, b, jEnd)+mass(a, j, b))
			}
		}
	}
	return append(x, soft(inner), soft(mass(i, j, j+1)), soft(mass(iEnd-1, jEnd-1, jEnd)),
		soft(mass(i-1, j, j+1)), soft(mass(i, j-1, j)), soft(mass(iEnd, jEnd-1, jEnd)), soft(mass(iEnd-1, jEnd, jEnd+1)))
}
