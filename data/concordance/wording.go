package concordance

import (
	"slices"
	"strings"
)

// bestPhrase returns the unbroken phrase with the greatest sum of shares. Its words are
// more probably owed to the hit than not, but for the little words that join them.
func (a *attribution) bestPhrase(tokens []token, shares []float64) (best []token) {
	bestSum := 0.0
	for start := range tokens {
		sum := 0.0
		for end := start; shares[start] > 0.5 && end < len(tokens) && (end == start || tokens[end]&pauseBefore == 0); end++ {
			key := a.vocabulary.keys[a.vocabulary.rank(tokens[end])]
			little := slices.Contains([]string{"of", "the", "a", "an", "to", "and", possessive}, key)
			// "And" joins the renderings of two characters (陰陽), and not two renderings of one.
			if little && end > start && (key != "and" || len(a.query) > 1) {
				continue
			}
			if little || shares[end] <= 0.5 {
				break
			}
			if sum += shares[end]; sum > bestSum {
				best, bestSum = tokens[start:end+1], sum
			}
		}
	}
	return best
}

// commonest returns the wordings that were picked most often, each in its commonest spelling.
// It leaves out one whose count would mislead: one that mostly occurs in the passages
// without being picked, or as part of a longer one ("Heaven" for 天下, 祖 for Gaozu).
func (v *Vocabulary) commonest(picked [][]token, passages []passage) (wordings []string) {
	const leastPicked, mostlyPart = 0.3, 0.8
	spellings, picks := map[string]map[string]int{}, map[string]int{}
	for _, tokens := range picked {
		key := "|"
		for _, t := range tokens {
			key += v.keys[v.rank(t)] + "|"
		}
		if picks[key]++; spellings[key] == nil {
			spellings[key] = map[string]int{}
		}
		spellings[key][v.spell(tokens)]++
	}
	keys := ranked(picks)
	keys = slices.DeleteFunc(keys[:min(len(keys), 2*mostPatterns)], func(key Tally) bool {
		return 80*key.Count < len(picked) || key.Count == 1 && len(passages) > 2
	})
	var spelled []string
	for _, key := range keys {
		spelled = append(spelled, ranked(spellings[key.Text])[0].Text)
	}
	var present []float64
	for batch := range slices.Chunk(spelled, mostPatterns) {
		m, counts := v.matcherOf(batch), make([]float64, len(batch))
		for _, p := range passages {
			for i := range setBits(m.present(p.other)) {
				counts[i]++
			}
		}
		present = append(present, counts...)
	}
	for i, key := range keys {
		kept := float64(key.Count) >= leastPicked*present[i]
		for j, longer := range keys {
			kept = kept && (j == i || !strings.Contains(longer.Text, key.Text) || present[j] < mostlyPart*present[i])
		}
		if kept && len(wordings) < mostPatterns {
			wordings = append(wordings, spelled[i])
		}
	}
	return wordings
}

// matcherOf looks for wordings that spell wrote.
func (v *Vocabulary) matcherOf(wordings []string) *matcher {
	patterns := make([]pattern, len(wordings))
	for i, wording := range wordings {
		patterns[i] = v.compile(partsOf(wording))
	}
	return v.matcher(patterns...)
}
