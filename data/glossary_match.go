package data

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/roman"
)

// fit is how well a query matches. A greater one is better.
type fit uint8

const (
	noFit fit = iota
	partFit
	exactFit
	// sameFit is the very characters, where 範 would also fit 范 exactly.
	sameFit
)

// searchWords reduces English or a romanisation to lower-case words parted by single
// spaces, without marks, apostrophes or tone numbers: "Ch'ing-chow" to "ching chow".
func searchWords(s string) string {
	words := make([]byte, 0, len(s))
	parted, afterLetter := false, false
	for _, r := range norm.NFKD.String(s) {
		switch r = unicode.ToLower(r); {
		case roman.IsApostrophe(r), unicode.In(r, unicode.Mn, unicode.Cf):
		case unicode.IsLetter(r) && !hanzi.IsHan(r), unicode.IsDigit(r) && !afterLetter:
			if parted && len(words) > 0 {
				words = append(words, ' ')
			}
			words, parted, afterLetter = append(words, string(r)...), false, unicode.IsLetter(r)
		default:
			parted, afterLetter = true, false
		}
	}
	return string(words)
}

// termQuery is a query taken apart. A term must fit each part that it has.
type termQuery struct {
	// written is the Chinese characters, and key the same folded.
	written, key string
	// words are the rest, and letters the same closed up.
	words   []string
	letters string
	// hopeless is set for a query with nothing to match, such as "*".
	hopeless bool
}

func parseTermQuery(query string) termQuery {
	q := termQuery{words: strings.Fields(searchWords(query)), written: strings.Map(func(r rune) rune {
		if hanzi.IsHan(r) {
			return r
		}
		return -1
	}, norm.NFKC.String(query))}
	if len(q.words) > 1 && q.words[0] == "the" { // renderings are stored without it
		q.words = q.words[1:]
	}
	q.key, q.letters = hanzi.FoldString(q.written), strings.Join(q.words, "")
	q.hopeless = query != "" && q.key == "" && q.letters == ""
	return q
}

func (q *termQuery) fitsKey(key string) fit {
	switch {
	case q.hopeless || !strings.Contains(key, q.key):
		return noFit
	case key == q.key:
		return exactFit
	}
	return partFit
}

// fitsName matches the letters against a term's reading and its romanisations.
func (q *termQuery) fitsName(term *catalogTerm) fit {
	best := q.fitsRun(term.sound)
	if best == exactFit || !strings.Contains(term.romanised, q.letters) {
		return best
	}
	for key := range strings.SplitSeq(term.romanised, " ") {
		if key == q.letters && !rareReading(term.key, key) {
			return exactFit
		}
		if strings.HasPrefix(key, q.letters) {
			best = max(best, partFit)
		}
	}
	return best
}

// rareReading reports whether a term is one character, of which key is a reading but not the usual one.
func rareReading(term, key string) bool {
	r, size := utf8.DecodeRuneInString(term)
	return size == len(term) && slices.Index(hanzi.Readings(r), key) > 0
}

// fitsWording also takes the query's words in any order.
func (q *termQuery) fitsWording(words string) fit {
	if found := q.fitsRun(words); found != noFit || len(q.words) < 2 {
		return found
	}
	if slices.ContainsFunc(q.words, func(word string) bool { return fitsLetters(words, word) == noFit }) {
		return noFit
	}
	return partFit
}

func (q *termQuery) fitsRun(words string) fit { return fitsLetters(words, q.letters) }

// fitsLetters looks for the letters from the start of any word on, whatever the spaces among them.
func fitsLetters(words, letters string) fit {
	for start := range len(words) {
		if words[start] != letters[0] || start > 0 && words[start-1] != ' ' {
			continue
		}
		at, matched := start, 0
		for ; at < len(words) && matched < len(letters) && (words[at] == ' ' || words[at] == letters[matched]); at++ {
			if words[at] != ' ' {
				matched++
			}
		}
		if matched == len(letters) {
			if start == 0 && at == len(words) {
				return exactFit
			}
			return partFit
		}
	}
	return noFit
}

// MatchingFirst returns n of a term's renderings: first those by which a query finds it.
func MatchingFirst(term TermSummary, query string, n int) []Rendering {
	q := parseTermQuery(query)
	var matching, others []Rendering
	for _, r := range term.Renderings {
		fits := func(s Spelling) bool { return q.fitsWording(searchWords(s.Wording)) != noFit }
		if q.letters != "" && len(matching) < n-1 && (fits(Spelling{Wording: r.Wording}) || slices.ContainsFunc(r.Spellings, fits)) {
			matching = append(matching, r)
		} else if len(others) < n {
			others = append(others, r)
		}
	}
	return append(matching, others...)[:min(n, len(term.Renderings))]
}
