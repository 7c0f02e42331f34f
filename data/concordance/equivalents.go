package concordance

import "math"

const (
	// weighedHits is how many hits the equivalents are chosen from, and countedHits how many they are counted in.
	weighedHits = 500
	countedHits = 12_000
)

// Equivalents are the wordings that most often stand for a query in the other language.
type Equivalents struct {
	// Likeliest counts, for each wording, the hits that have it in their translation or source.
	Likeliest []Tally
	// ChosenFrom is the number of hits that were read to choose the wordings.
	ChosenFrom int
	// CountedIn is the number that they were counted in. If that is not all, the counts are scaled up.
	CountedIn int

	matcher *matcher
}

// Marks returns the places of the wordings within a run of a text.
func (e Equivalents) Marks(t *Text, within Run) []Run {
	if e.matcher == nil {
		return nil
	}
	return e.matcher.find(nil, t, within)
}

// Equivalents returns the likeliest English for a Chinese query, or Chinese for an
// English one. For a query of both it has only the English to mark.
func (r *Result) Equivalents() Equivalents {
	if r.Count == 0 || r.chinese != nil && r.english != nil {
		return Equivalents{matcher: r.english}
	}
	v, weighed := r.scope.Vocabulary, r.sample(weighedHits)
	passages, controls := r.evidence(weighed)
	model := newAttribution(v, weighed[0].Text().in(weighed[0].Run), r.chinese != nil)
	wordings := v.commonest(model.wordings(passages, controls), passages)
	if len(wordings) == 0 {
		return Equivalents{ChosenFrom: len(weighed)}
	}

	counted := r.sample(countedHits)
	e := Equivalents{ChosenFrom: len(weighed), CountedIn: len(counted), matcher: v.matcherOf(wordings)}
	var counts [mostPatterns]int
	for _, h := range counted {
		present := uint8(0)
		for side := range r.sides(h) {
			_, other := across(side.from, side.to, h.Run)
			present |= e.matcher.present(side.other.in(other))
		}
		for i := range setBits(present) {
			counts[i]++
		}
	}
	scaled := map[string]int{}
	for i, wording := range wordings {
		if counts[i] > 0 {
			scaled[wording] = int(math.Round(float64(counts[i]) * float64(r.Count) / float64(len(counted))))
		}
	}
	e.Likeliest = ranked(scaled)
	return e
}
