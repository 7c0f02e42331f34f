package terms

import (
	"math"

	"zhengming/pipeline/corpus"
	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/lexicon"
)

func (m memory) note(what, a, b key) {
	if k := fact(what, a, b); m[k] < math.MaxUint16 {
		m[k]++
	}
}

// remember counts what the rows do with their terms.
func remember(rows []corpus.Pair, table *lexicon.Table) memory {
	m := memory{}
	for _, row := range rows {
		for _, term := range row.Terms {
			m.noteTerm(term, table)
		}
	}
	const longestTerm = 6
	for _, row := range rows {
		e, _ := readRendering(row.English, table)
		for _, t := range e.tokens {
			if t.shape == lower || t.shape == capital {
				m.note(asStem, t.stem, 0)
			}
		}
		chars, met := []rune(hanzi.FoldString(row.Chinese)), map[key]bool{}
		for from := range chars {
			for to := from + 1; to <= min(len(chars), from+longestTerm); to++ {
				if term := hashChars(chars[from:to]); !met[term] && m.count(asTerm, term, 0) > 0 {
					met[term] = true
					m.note(asString, term, 0)
				}
			}
		}
	}
	return m
}

func (m memory) noteTerm(labelled corpus.Term, table *lexicon.Table) {
	chars := []rune(hanzi.FoldString(labelled.Term))
	term, kind := hashChars(chars), typeKey(labelled.Type)
	m.note(asTerm, term, 0)
	m.note(asType, term, kind)
	e, r := readRendering(labelled.Rendering, table)
	if r.len() == 0 {
		return
	}
	m.note(asRendered, term, 0)
	m.note(withWording, term, e.wording(r))
	m.note(asWording, e.wording(r), 0)
	m.note(wordingType, e.wording(r), kind)
	// Characters learn from distinct pairs, or a frequent term would speak for all that share its characters.
	fresh := m.count(withWording, term, e.wording(r)) == 1
	for _, t := range e.tokens[r.from:r.to] {
		if t.shape >= number {
			m.note(withStem, term, t.stem)
			m.note(stemType, t.stem, kind)
		}
	}
	for i := 0; fresh && i < len(chars); i++ {
		m.note(asChar, key(chars[i]), 0)
		for _, t := range e.tokens[r.from:r.to] {
			if t.shape >= number && t.shape != foreign {
				m.note(charStem, key(chars[i]), t.stem)
			}
		}
	}
}
