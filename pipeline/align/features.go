package align

import "math"

// survey is what the rough pass found, from which the network's features are drawn.
type survey struct {
	*bitext
	// steps are the candidates, in order.
	steps   []scoredStep
	matches *matches
	habits  [2][]*habits
	// gapSizes is, for each side and unit, the length of the run of skips that the rough
	// path has it in, or 0.
	gapSizes [2][]int32
}

// featurer draws features on one core.
type featurer struct {
	*survey
	scores [2][]tokenScore
}

// linkFeatures appends the features of a link.
func (f *featurer) linkFeatures(x []float32, s step) []float32 {
	i, iEnd, j, jEnd := s.ranges()
	h := f.habits[0][i]
	x = h.features(x)
	x = append(x, flag(s.m == 1 && s.n == 1), flag(s.m > 1 && s.n > 1), flag(s.m > 1), flag(s.m > 2), flag(s.n > 1), flag(s.n > 2), float32(s.m), float32(s.n))

	size := f.source.size(i, iEnd)
	excess := log(f.target.size(j, jEnd) / h.ratio / size)
	z := excess / h.spread * float32(math.Sqrt(float64(size/(size+20))))
	x = append(x, excess, z, abs(z), soft(z*z))

	x = f.crossingFeatures(f.wordFeatures(x, s), s)

	// A break that the other side lacks tells against the link as far as breaks are usually echoed.
	surprise := [2]float32{-log(1.01 - h.echoes[0]), -log(1.01 - h.echoes[1])}
	for _, p := range [2]point{s.point, s.end()} {
		source, target := f.source.opensAt(int(p.i)), f.target.opensAt(int(p.j))
		x = append(x, flag(source && target), flag(source && !target)*surprise[0], flag(target && !source)*surprise[1])
	}
	inSource, inTarget := f.source.breaks(i+1, iEnd), f.target.breaks(j+1, jEnd)
	x = append(x, inSource, inTarget, inSource*surprise[0], inTarget*surprise[1])

	source, target := f.source.markCounts(i, iEnd), f.target.markCounts(j, jEnd)
	for k := range source {
		x = append(x, source[k], target[k], abs(source[k]-target[k]))
	}
	return x
}

// opensAt reports whether a paragraph or the text ends before unit i.
func (s *side) opensAt(i int) bool { return i == s.len() || s.units[i].opens }

// markCounts says whether the units end in a question and in a closing quotation mark,
// and how many of them open a quotation, and before the last ask, close one or are ragged.
func (s *side) markCounts(from, to int) (counts [6]float32) {
	for i := from; i < to; i++ {
		m := s.units[i].marks
		counts[3], counts[4] = counts[3]+counts[0], counts[4]+counts[1]
		counts[0], counts[1] = flag(m.ending == question), flag(m.closesQuote)
		counts[2] += flag(m.opensQuote)
		counts[5] += flag(m.ragged && i+1 < to)
	}
	return counts
}

// skipFeatures appends the features of leaving out unit i of one side.
func (f *featurer) skipFeatures(x []float32, n, i int, opensGap bool) []float32 {
	s := f.sides()[n]
	var taken, expected float32
	for k := s.starts[i]; k < s.starts[i+1]; k++ {
		taken += f.matches.taken[n][k]
		expected += 1 - s.kinds[s.tokens[k].kind].alone
	}
	size, u := float32(len(s.run(i, i+1))), &s.units[i]
	before := s.units[max(0, i-1)].marks
	x = f.habits[n][i].features(x)
	return append(x, float32(n), flag(opensGap), size, float32(n)*size, log(size), expected, taken, taken/(size+3),
		flag(f.gapSizes[n][i] > 0), soft(float32(f.gapSizes[n][i])),
		flag(i == 0), flag(i == s.len()-1), flag(u.opens), flag(s.opensAt(i+1)), flag(opensGap && u.opens),
		flag(u.marks.bracketed), flag(u.marks.ending == unfinished), flag(u.marks.closesQuote), flag(u.marks.opensQuote), flag(before.closesQuote))
}

// cueSlots is the size of the table of cues' weights.
const cueSlots = 1 << 16

// cues appends the slots of the words and marks at a link's ends, and at the sentence
// boundaries that it joins over: "But" seldom starts a link, and 曰 seldom ends one.
func (f *featurer) cues(slots []uint16, s step) []uint16 {
	i, iEnd, j, jEnd := s.ranges()
	add := func(sort, a, b uint32) {
		slots = append(slots, uint16((((sort*0x9E3779B1^a)*0x85EBCA6B^b)*0xC2B2AE35)>>16))
	}
	for n, run := range [2][2]int{{i, iEnd}, {j, jEnd}} {
		side, sort := f.sides()[n], uint32(10+10*n)
		for k := run[0] + 1; k < run[1]; k++ {
			before, after := side.run(k-1, k), side.run(k, k+1)
			add(sort, side.hash(after, 0), 0)
			add(sort+1, side.hash(after, 0), side.hash(after, 1))
			add(sort+2, side.hash(before, len(before)-1), side.units[k-1].marks.code())
			add(sort+3, side.units[k-1].marks.code(), side.units[k].marks.code())
			add(sort+4, side.hash(before, 0), 0)
		}
	}
	source, target := f.source.run(i, iEnd), f.target.run(j, jEnd)
	add(1, f.source.hash(source, 0), f.target.hash(target, 0))
	add(2, f.source.units[iEnd-1].marks.code(), f.target.units[jEnd-1].marks.code())
	add(3, f.source.hash(source, len(source)-1), f.target.units[jEnd-1].marks.code())
	add(4, uint32(s.m), uint32(s.n))
	return slots
}

// hash stands for tokens[k] in any table.
func (s *side) hash(tokens []token, k int) uint32 {
	if k >= len(tokens) {
		return 0
	}
	return s.kinds[tokens[k].kind].hash
}

func (m marks) code() uint32 {
	return uint32(m.ending) + uint32(4*flag(m.closesQuote)+8*flag(m.opensQuote)+16*flag(m.bracketed)+32*flag(m.ragged))
}
