package terms

import "zhengming/pipeline/lexicon"

// usage gives, by the hash of its letters, a class to each English word that the corpus uses often enough.
// The class stands in for a part of speech, so that a word which no labelled rendering has can still be told
// to be a noun, or to end a phrase.
type usage = memory

// classify gives the translation's words their classes.
func (e *english) classify(m *model) {
	for _, w := range e.words {
		if w.class = w.lexical; w.shape >= lower {
			class := key(m.usage[hashString(w.roman.Letters)])
			w.class, w.common = mix(class, w.shape), class > 0
		}
		if w.habit = w.shape; w.shape == lower || w.shape == capital {
			w.habit = m.memory.habit(w.stem)
		}
	}
}

// learnUsage classes words by the company that they keep in running English.
func learnUsage(lessons []*lesson) usage {
	type tally struct{ all, capital, determined, closing, conjugated float32 }
	tallies := map[key]*tally{}
	for _, l := range lessons {
		e := readEnglish(l.Translations[0].Document, lexicon.For(l.Translations[0].Lang))
		for i, t := range e.tokens {
			if t.shape < lower || t.opens {
				continue
			}
			k := hashString(t.roman.Letters)
			if tallies[k] == nil {
				tallies[k] = &tally{}
			}
			n, next := tallies[k], e.at(i+1).shape
			n.all++
			n.capital += float32(bit(t.capitalised()))
			n.closing += float32(bit(next == mark || next == of))
			switch e.at(i - 1).text {
			case "the", "The", "a", "an", "his", "their", "my", "your", "of":
				n.determined++
			case "he", "He", "they", "They", "I", "you", "we", "who", "to", "not", "will", "would", "had", "have", "has", "was", "be":
				n.conjugated++
			}
		}
	}
	u := usage{}
	for k, n := range tallies {
		if n.all >= 4 && n.capital < 0.9*n.all {
			u[k] = uint16(1 + grade(n.determined/n.all, 0.08, 0.3, 0.55) + 4*grade(n.closing/n.all, 0.12, 0.35) + 12*grade(n.conjugated/n.all, 0.08, 0.3))
		}
	}
	return u
}
