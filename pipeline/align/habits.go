package align

import "slices"

// habits is how the translator works around some place, as the rough path shows it.
// Each figure starts from what is usual, and so holds for a few sentences too.
type habits struct {
	// ratio is the target's letters for each character, and spread how far links stray from it.
	ratio, spread float32
	// fit is the evidence for each token: low where the tables know little of the text.
	fit float32
	// gaps is the share of steps that open a gap; nearGaps the share of the nearest that are skips.
	gaps, nearGaps float32
	// splits and joins are the shares of links with several target, and several source, sentences.
	splits, joins float32
	// echoes is, for each side, the share of its paragraph breaks that the other side has too.
	echoes [2]float32
	// quotes is the share of closing quotation marks that both sides have.
	quotes float32
	// known is how many links the figures rest on.
	known float32
}

// The sums that habits are made of.
const (
	sumLinks = iota
	sumSource
	sumTarget
	sumGap
	sumWords
	sumTokens
	sumOpenings
	sumSkips
	sumSplits
	sumJoins
	sumSourceBreaks
	sumTargetBreaks
	sumBothBreaks
	sumQuotes
	sumBothQuotes
	sums
)

type tally [sums]float32

// habitsAlong returns the habits around each unit of each side.
func (r *rough) habitsAlong(path []scoredStep) (around [2][]*habits) {
	tallies := make([]tally, len(path))
	for k, s := range path {
		tallies[k] = r.tally(s.step, k > 0 && path[k-1].skip())
	}
	echo := r.usualEchoes()
	var wide habits
	for k, s := range path {
		if k%8 == 0 {
			wide = r.habitsOf(tallies[max(0, k-100):min(len(path), k+108)], echo)
		}
		h := wide
		for _, t := range tallies[max(0, k-4):min(len(path), k+5)] {
			h.nearGaps += t[sumSkips] / 9
		}
		around[0] = append(around[0], slices.Repeat([]*habits{&h}, int(s.m))...)
		around[1] = append(around[1], slices.Repeat([]*habits{&h}, int(s.n))...)
	}
	return around
}

func (r *rough) tally(s step, afterSkip bool) (t tally) {
	if s.skip() {
		t[sumSkips], t[sumOpenings] = 1, flag(!afterSkip)
		return t
	}
	i, iEnd, j, jEnd := s.ranges()
	t[sumLinks], t[sumSource], t[sumTarget] = 1, r.source.size(i, iEnd), r.target.size(j, jEnd)
	t[sumGap] = abs(log(t[sumTarget] / t[sumSource] / r.ratio))
	t[sumWords], t[sumTokens] = r.words(s), float32(len(r.source.run(i, iEnd))+len(r.target.run(j, jEnd)))
	t[sumSplits], t[sumJoins] = flag(s.n > 1), flag(s.m > 1)
	if i > 0 && j > 0 {
		t[sumSourceBreaks], t[sumTargetBreaks] = r.source.breaks(i, iEnd), r.target.breaks(j, jEnd)
		t[sumBothBreaks] = flag(r.source.units[i].opens && r.target.units[j].opens)
	}
	source, target := r.source.units[iEnd-1].marks.closesQuote, r.target.units[jEnd-1].marks.closesQuote
	t[sumQuotes], t[sumBothQuotes] = flag(source || target), flag(source && target)
	return t
}

// usualEchoes guesses the echoes from the numbers of paragraphs alone.
func (r *rough) usualEchoes() [2]float32 {
	source, target := r.source.breaks(1, r.source.len()), r.target.breaks(1, r.target.len())
	if source == target {
		return [2]float32{0.95, 0.95}
	}
	both := 0.7 * min(source, target)
	return [2]float32{both / max(1, source), both / max(1, target)}
}

func (r *rough) habitsOf(tallies []tally, echo [2]float32) habits {
	var t tally
	for k := range tallies {
		for n, x := range &tallies[k] {
			t[n] += x
		}
	}
	share := func(part, whole int, usual, weight float32) float32 {
		return (t[part] + usual*weight) / (t[whole] + weight)
	}
	return habits{
		ratio:  share(sumTarget, sumSource, r.usualRatio(), 60),
		spread: share(sumGap, sumLinks, 0.2, 10),
		fit:    share(sumWords, sumTokens, 0.3, 200),
		gaps:   share(sumOpenings, sumLinks, 0.015, 20),
		splits: share(sumSplits, sumLinks, 0.2, 15),
		joins:  share(sumJoins, sumLinks, 0.1, 15),
		echoes: [2]float32{share(sumBothBreaks, sumSourceBreaks, echo[0], 2), share(sumBothBreaks, sumTargetBreaks, echo[1], 2)},
		quotes: share(sumBothQuotes, sumQuotes, 0.5, 2),
		known:  t[sumLinks],
	}
}

// breaks counts the units of [from, to) that open a paragraph.
func (s *side) breaks(from, to int) (n float32) {
	for i := from; i < to; i++ {
		n += flag(s.units[i].opens)
	}
	return n
}

func (h *habits) features(x []float32) []float32 {
	return append(x, h.spread, h.fit, log(h.gaps), h.nearGaps, h.splits, h.joins, h.echoes[0], h.echoes[1], h.quotes, log(1+h.known))
}
