package tagger

import (
	"context"
	"fmt"
)

// Score counts how a tagger did on labelled text.
type Score struct {
	// Of the Found spans, Right are among the Given, and Typed have their type too.
	Found, Given, Right, Typed int
	// Unseen of the given spans are terms that the training labels lack, and UnseenRight of those were found.
	Unseen, UnseenRight int
}

// F1 is that of the spans, whatever their types, in percent.
func (s Score) F1() float64 { return percent(2*s.Right, s.Found+s.Given) }

func (s Score) String() string {
	return fmt.Sprintf("spans F1 %.1f (precision %.1f, recall %.1f), typed F1 %.1f, on %d mentions; recall %.1f on the %d of unseen terms",
		s.F1(), percent(s.Right, s.Found), percent(s.Right, s.Given), percent(2*s.Typed, s.Found+s.Given), s.Given,
		percent(s.UnseenRight, s.Unseen), s.Unseen)
}

func percent(part, whole int) float64 { return 100 * float64(part) / float64(max(1, whole)) }

// score measures the tagger on some passages of a library.
func (t *Tagger) score(ctx context.Context, lib *library, passages []passage) (Score, error) {
	seen := map[uint64]bool{}
	for _, p := range lib.of(gold) {
		for _, span := range lib.spans(p) {
			seen[hash(lib.chars[p.start:][span.Start:span.End])] = true
		}
	}
	var score Score
	for _, p := range passages {
		l, err := t.bothPasses(ctx, lib.chars[p.start:p.end], nil)
		if err != nil {
			return score, err
		}
		found := map[[2]int]int{}
		for _, c := range l.best() {
			found[[2]int{c.start, c.end}] = c.likeliest()
		}
		score.Found += len(found)
		for _, span := range lib.spans(p) {
			typ, right := found[[2]int{span.Start, span.End}]
			unseen := !seen[hash(l.chars[span.Start:span.End])]
			score.Given++
			score.Right += count(right)
			score.Typed += count(right && typ == span.Type)
			score.Unseen += count(unseen)
			score.UnseenRight += count(unseen && right)
		}
	}
	return score, nil
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
