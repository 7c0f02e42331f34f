package evaluate

import (
	"fmt"
	"strings"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/roman"
	"zhengming/pipeline/terms"
	"zhengming/pipeline/text"
)

// termScore counts what was found, what the gold has, and what is in both.
type termScore struct{ right, found, gold int }

func (s termScore) plus(o termScore) termScore {
	return termScore{s.right + o.right, s.found + o.found, s.gold + o.gold}
}

func (s termScore) f1() float64 { return 200 * float64(s.right) / float64(max(1, s.found+s.gold)) }

// String gives precision, recall and F1 as cells of a table.
func (s termScore) String() string {
	return fmt.Sprintf("%.1f | %.1f | %.1f", 100*float64(s.right)/float64(max(1, s.found)), 100*float64(s.right)/float64(max(1, s.gold)), s.f1())
}

func compareSets[T comparable](found, gold map[T]bool) termScore {
	s := termScore{found: len(found), gold: len(gold)}
	for item := range found {
		if gold[item] {
			s.right++
		}
	}
	return s
}

// termPair is a written term with the key of a rendering.
type termPair struct{ term, english string }

// newTermPair ignores the rendering's case, spacing, accents and leading article.
func newTermPair(term, rendering string) termPair {
	for _, article := range []string{"the ", "The ", "a ", "an "} {
		rendering = strings.TrimPrefix(rendering, article)
	}
	return termPair{term, roman.Key(rendering)}
}

func goldPairs(gold []corpus.Gold) map[termPair]bool {
	pairs := map[termPair]bool{}
	for _, row := range gold {
		for _, t := range row.Terms {
			if t.Rendering != "" {
				pairs[newTermPair(t.Term, t.Rendering)] = true
			}
		}
	}
	return pairs
}

// scorePairs compares the distinct pairs.
func scorePairs(mentions []text.Mention, pairings []text.Pairing, gold []corpus.Gold) termScore {
	found := map[termPair]bool{}
	for i, m := range mentions {
		if pairings[i].Rendering != "" {
			found[newTermPair(m.Term, pairings[i].Rendering)] = true
		}
	}
	return compareSets(found, goldPairs(gold))
}

// scoreEnglishTerms is Wu, Zhao and Che's measure: each English term gets one Chinese term, its most frequent.
func scoreEnglishTerms(result *terms.Result, gold []corpus.Gold) termScore {
	uses, best := map[termPair]float64{}, map[string]termPair{}
	for _, e := range terms.Glossary(result.Mentions, result.Pairings[0]) {
		if p := newTermPair(e.Term, e.Rendering); e.Rendering != "" {
			if uses[p] += float64(e.Count) + e.Score/1000; uses[p] > uses[best[p.english]] { // the score breaks ties
				best[p.english] = p
			}
		}
	}
	found, wanted, english := map[termPair]bool{}, goldPairs(gold), map[string]bool{}
	for _, p := range best {
		found[p] = true
	}
	for p := range wanted {
		english[p.english] = true
	}
	s := compareSets(found, wanted)
	s.gold = len(english)
	return s
}

// scoreRecognition compares the terms of each row.
func (c *termCase) scoreRecognition(mentions []text.Mention) termScore {
	var s termScore
	for i, within := range mentionsByRow(mentions, c.rowSpans()) {
		found, gold := map[string]bool{}, map[string]bool{}
		for _, m := range mentions[within.Start:within.End] {
			found[m.Term] = true
		}
		for _, t := range c.gold[i].Terms {
			gold[t.Term] = true
		}
		s = s.plus(compareSets(found, gold))
	}
	return s
}

// mentionsByRow returns, for each row, the range of the indices of its mentions.
func mentionsByRow(mentions []text.Mention, rows []text.Span) []text.Span {
	ranges, next := make([]text.Span, len(rows)), 0
	for i, row := range rows {
		ranges[i].Start = next
		for next < len(mentions) && mentions[next].Start < row.End {
			next++
		}
		ranges[i].End = next
	}
	return ranges
}
