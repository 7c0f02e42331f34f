package concordance

// quotation is the number of words from which a phrase is found however it is
// punctuated. A shorter one would too often be the end of a clause and the start of the next.
const quotation = 4

// pattern is a phrase as the paths through its letters, for a text may hyphenate a
// name where the query does not (Xiang-ru, Xiangru), or the other way round.
// The words of a match lead from the first stop to the one past the last.
type pattern []stop

type stop struct {
	steps []step
	// mayPause lets punctuation stand before the next word.
	mayPause bool
}

type step struct {
	word rank
	to   int32
	// inside is set if the step ends within a word of the query, where the text must have a hyphen.
	inside bool
}

// part is a word of a query.
type part struct {
	key string
	word
}

func partsOf(phrase string) (parts []part) {
	for w := range words(phrase) {
		if key := keyOf(w.Of(phrase)); key != "" {
			parts = append(parts, part{key, w})
		}
	}
	return parts
}

// parse returns the Chinese characters of a query, and its other words.
func parse(query string) (chinese, english []part) {
	for _, p := range partsOf(query) {
		if p.character != 0 {
			chinese = append(chinese, p)
		} else {
			english = append(english, p)
		}
	}
	return chinese, english
}

func (v *Vocabulary) compile(parts []part) (p pattern) {
	for first := 0; first < len(parts); {
		lead := parts[first]
		letters, ends := lead.key, map[int]bool{len(lead.key): true}
		for first++; lead.character == 0 && first < len(parts) && parts[first].after == hyphen && parts[first].character == 0; first++ {
			letters += parts[first].key
			ends[len(letters)] = true
		}
		base := len(p)
		if lead.character != 0 {
			p = append(p, stop{})
			if r, found, _ := v.find(letters); found {
				p[base].steps = []step{{word: r, to: int32(base + 1)}}
			}
		} else {
			for from := range len(letters) {
				p = append(p, stop{steps: v.steps(letters, from, base, ends)})
			}
		}
		// A space typed between characters stands for any punctuation.
		p[base].mayPause = base == 0 || len(parts) >= quotation || lead.after == pause || lead.character != 0 && lead.after != nothing
	}
	return p
}

// steps returns the words that letters[from:] begins with.
func (v *Vocabulary) steps(letters string, from, base int, ends map[int]bool) (steps []step) {
	for to := from + 1; to <= len(letters); to++ {
		r, found, begun := v.find(letters[from:to])
		if !begun {
			break
		}
		if found {
			steps = append(steps, step{word: r, to: int32(base + to), inside: !ends[to]})
		}
	}
	return steps
}

// match returns how many of the first tokens match, or 0.
func (p pattern) match(v *Vocabulary, tokens []token) int32 {
	at := int32(0)
next:
	for n, t := range tokens {
		if t&pauseBefore != 0 && !p[at].mayPause {
			return 0
		}
		for _, s := range p[at].steps {
			if s.word == v.rank(t) && (!s.inside || t&hyphenAfter != 0) {
				if at = s.to; int(at) == len(p) {
					return int32(n + 1)
				}
				continue next
			}
		}
		return 0
	}
	return 0
}
