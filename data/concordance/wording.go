package concordance

import (
	"slices"
	"strings"
)

// credit is what one word of a passage owes to the hit.
type credit struct {
	// rate is the word's, or 0 if this occurrence is better explained otherwise.
	rate float64
	// firm is unset for a word that counts only beside a firm one, as "Heaven" does in "under Heaven".
	firm bool
}

// bestPhrase returns the phrase around the firm word with the greatest rate. It reaches
// as far as words with a fair part of that rate do, over the little words that join them.
func (a *attribution) bestPhrase(tokens []token, credits []credit) []token {
	key := func(i int) string { return a.vocabulary.keys[a.vocabulary.rank(tokens[i])] }
	little := func(i int) bool {
		return slices.Contains([]string{"of", "the", "a", "an", "to", "and", possessive}, key(i))
	}
	head := -1
	for i, c := range credits {
		if c.firm && (head < 0 || c.rate > credits[head].rate) && !little(i) {
			head = i
		}
	}
	if head < 0 {
		return nil
	}
	reach := func(step int) int {
		last := head
		for i := head + step; 0 <= i && i < len(tokens) && tokens[max(i, i-step)]&pauseBefore == 0; i += step {
			// "And" joins the renderings of two characters (陰陽), and not two renderings of one.
			if little(i) && (key(i) != "and" || len(a.query) > 1) {
				continue
			}
			if little(i) || 7*credits[i].rate < credits[head].rate {
				break
			}
			last = i
		}
		return last
	}
	return tokens[reach(-1) : reach(1)+1]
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
