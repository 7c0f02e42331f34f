package roman

import "math"

// Char is a character with the ways in which one translation might spell it.
type Char struct {
	spellings []spelling
	// openers has a bit for each letter that begins a spelling.
	openers uint32
}

// The likelihood of each blemish, against a clean spelling.
const (
	lostApostrophe  = 0.15
	strayApostrophe = 0.04
	strayHyphen     = 0.02
	misprint        = 0.002
)

// Match says that a word spells the characters [From, To).
type Match struct {
	From, To int
	// Likelihood is the log probability that they would be spelt so.
	Likelihood float32
	// Misprinted is set if a letter had to be added, dropped, changed or moved.
	Misprinted bool
}

// Matches appends the likeliest way for the whole word to spell a run from each of the characters.
// A nil Char, such as a punctuation mark, matches nothing.
func (w Word) Matches(matches []Match, chars []*Char) []Match {
	if w.Letters == "" || len(w.Letters) > longestWord {
		return matches
	}
	for from, c := range chars {
		if !c.opens(w.Letters[0]) {
			continue
		}
		s := search{word: w, chars: chars[from:]}
		if s.extend(0, 0, 1, len(w.Letters) >= 4); s.best.weight > 0 {
			matches = append(matches, Match{from, from + s.best.length, float32(math.Log(float64(s.best.weight))), s.best.misprinted})
		}
	}
	return matches
}

func (c *Char) opens(letter byte) bool { return c != nil && c.openers&(1<<(letter-'a')) != 0 }

// Holds reports whether the word begins or ends with a likely spelling of c, or has one between hyphens.
func (w Word) Holds(c *Char) bool {
	if c == nil || len(w.Letters) > longestWord {
		return false
	}
	edges := w.hyphens | 1 | 1<<len(w.Letters)
	for from := range len(w.Letters) {
		if !c.opens(w.Letters[from]) {
			continue
		}
		for _, s := range c.spellings {
			to := from + len(s.letters)
			if s.weight < 0.02 || to > len(w.Letters) || w.Letters[from:to] != s.letters {
				continue
			}
			opens, closes := edges&(1<<from) != 0, edges&(1<<to) != 0
			if opens && closes || (opens || closes) && w.hyphens == 0 && len(s.letters) > 1 && len(w.Letters) > len(s.letters)+1 {
				return true
			}
		}
	}
	return false
}

// longestRun is the most characters that one word may spell.
const longestRun = 6

// path is a way to spell the first characters of a search.
type path struct {
	spellings  [longestRun]*spelling
	length     int
	weight     float32
	misprinted bool
}

type search struct {
	word          Word
	chars         []*Char
	current, best path
}

// extend spells the letters from at onwards with the characters from n onwards.
func (s *search) extend(n, at int, weight float32, mayErr bool) {
	rest := s.word.Letters[at:]
	switch {
	case weight <= s.best.weight:
		return
	case rest == "":
		s.best = s.current
		s.best.length, s.best.weight = n, weight
		return
	case n == len(s.chars) || n == longestRun || s.chars[n] == nil, !mayErr && !s.chars[n].opens(rest[0]):
		return
	}
	for i := range s.chars[n].spellings {
		sp := &s.chars[n].spellings[i]
		s.current.spellings[n] = sp
		size := len(sp.letters)
		if size <= len(rest) && rest[:size] == sp.letters {
			s.extend(n+1, at+size, weight*sp.weight*s.word.blemishes(at, at+size, sp), mayErr)
		}
		if !mayErr || sp.weight < 0.05 || size < 2 {
			continue
		}
		for to := size - 1; to <= min(size+1, len(rest)); to++ {
			if to > 1 && oneEditApart(rest[:to], sp.letters) {
				s.current.misprinted = true
				s.extend(n+1, at+to, weight*sp.weight*misprint*s.word.blemishes(at, at+to, sp), false)
				s.current.misprinted = false
			}
		}
	}
}

func (w Word) blemishes(from, to int, s *spelling) float32 {
	weight := float32(1)
	switch marked := w.apostrophes&between(from, to) != 0; {
	case s.aspirated && !marked:
		weight = lostApostrophe
	case marked && !s.aspirated:
		weight = strayApostrophe
	}
	if w.hyphens&between(from, to) != 0 {
		weight *= strayHyphen
	}
	return weight
}

// oneEditApart reports whether one added, dropped or changed letter, one swap, or
// a scanner's "rn" for "m" turns a into b.
func oneEditApart(a, b string) bool {
	for a != "" && b != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && b != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if len(a) == 2 {
		return len(b) == 2 && a[0] == b[1] && a[1] == b[0] || a == "rn" && b == "m" || a == "ii" && b == "u"
	}
	return max(len(a), len(b)) == 1
}
