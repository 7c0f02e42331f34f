package segment

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"zhengming/pipeline/text"
)

const hyphens = "-‐\u00AD¬"

// brokenWord is a word, or a compound, that a hyphen ends a line in.
type brokenWord struct {
	joint
	hyphen     string
	head, tail string
}

// findWraps closes up the words that lines divide. Chinese needs none of this, as its white space is never read.
func (s *sheet) findWraps() {
	if s.lang.Chinese() {
		return
	}
	var broken []brokenWord
	for _, j := range s.joints() {
		above, below := j.above.words, j.below.words
		last, size := utf8.DecodeLastRuneInString(above)
		stem := above[:len(above)-size]
		w := brokenWord{j, string(last), stem[len(strings.TrimRightFunc(stem, inWord)):], firstWord(below)}
		switch {
		case j.titled && j.below.numbered || j.above.core.End < j.above.End:
		case strings.ContainsRune(hyphens, last) && w.head != "" && w.tail != "" && !strings.HasSuffix(stem, "-"):
			broken = append(broken, w)
		case j.gap == 0 && (last == '—' || strings.HasSuffix(above, "--")) && !strings.HasSuffix(strings.TrimRight(stem, "-"), " "),
			j.gap == 0 && s.width > 0 && strings.HasPrefix(below, "—") && !strings.HasPrefix(below, "— "):
			s.closeUp(j, 0)
		}
	}
	if len(broken) == 0 {
		return
	}
	usage := s.usage(broken)
	for _, w := range broken {
		switch {
		case usage.joins(w):
			s.closeUp(w.joint, len(w.hyphen))
		case w.tail != "and" && w.tail != "or": // "two- and three-year terms"
			s.closeUp(w.joint, 0)
		}
	}
}

func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.Is(unicode.Mn, r) || r == '-' || r == '\'' || r == '’' || r == 'ʻ'
}

func firstWord(line string) string {
	if first, _ := utf8.DecodeRuneInString(line); !unicode.IsLetter(first) {
		return ""
	}
	return bareWord(line[:len(line)-len(strings.TrimLeftFunc(line, inWord))])
}

func bareWord(word string) string {
	return strings.Trim(strings.TrimSuffix(strings.TrimSuffix(word, "'s"), "’s"), "-'’")
}

// closeUp sets aside a line break, with the last bytes of the line above it.
func (s *sheet) closeUp(j joint, bytes int) {
	s.setAside(text.Span{Start: j.above.core.End - bytes, End: j.below.core.Start}, text.Wrap, "")
}

// usage is how a text spells its words away from the ends of lines.
type usage struct {
	words map[string]bool
	// compounds has each two parts that a hyphen joins; heads and tails have those parts alone.
	compounds, heads, tails map[string]bool
	// hyphenates says that the typesetter divided words, and not only compounds.
	hyphenates bool
	// namesHyphened says that names are written as in Hsiang-ju, not Xiangru.
	namesHyphened bool
}

func (s *sheet) usage(broken []brokenWord) usage {
	u := usage{words: map[string]bool{}, compounds: map[string]bool{}, heads: map[string]bool{}, tails: map[string]bool{}}
	met := map[string]bool{}
	names, hyphened, divided := 0, 0, false
	for _, l := range s.body() {
		words := l.words
		if divided {
			words = strings.TrimLeftFunc(words, inWord)
		}
		if divided = strings.TrimRight(words, hyphens) != words; divided {
			words = strings.TrimRightFunc(strings.TrimRight(words, hyphens), inWord)
		}
		for word := range strings.FieldsFuncSeq(words, func(r rune) bool { return !inWord(r) }) {
			if met[word] {
				continue
			}
			met[word] = true
			word = bareWord(word)
			parts := strings.Split(strings.ToLower(word), "-")
			if first, _ := utf8.DecodeRuneInString(word); unicode.IsUpper(first) {
				names, hyphened = names+1, hyphened+min(len(parts)-1, 1)
			}
			u.words[parts[0]] = u.words[parts[0]] || len(parts) == 1
			for i := 1; i < len(parts); i++ {
				u.compounds[parts[i-1]+"-"+parts[i]], u.heads[parts[i-1]], u.tails[parts[i]] = true, true, true
			}
		}
	}
	u.namesHyphened = 8*hyphened > names
	joined := 0
	for _, w := range broken {
		if head, tail := w.parts(); u.words[head+tail] {
			joined++
		}
	}
	u.hyphenates = 5*joined >= len(broken) || len(met) < 400 // a short text repeats too few words to tell
	return u
}

// parts returns the letters on either side of the break, in lower case.
func (w brokenWord) parts() (head, tail string) {
	tail, _, _ = strings.Cut(w.tail, "-")
	return strings.ToLower(strings.TrimLeft(w.head[strings.LastIndexByte(w.head, '-')+1:], "'’")), strings.ToLower(tail)
}

// joins reports whether the hyphen is the typesetter's, and not the word's own.
func (u usage) joins(w brokenWord) bool {
	head, tail := w.parts()
	initial, _ := utf8.DecodeRuneInString(strings.TrimLeft(w.head, "'’"))
	switch {
	case w.hyphen == "\u00AD" || w.hyphen == "¬":
		return true
	case u.compounds[head+"-"+tail]:
		return false
	case u.words[head+tail] || u.heads[head+tail] || u.tails[head+tail]:
		return true
	case !u.hyphenates, !startsLower(w.tail) && !isCapitals(w.head+w.tail):
		return false
	case isSuffix(tail), isPrefix(head):
		return true
	case strings.Contains(w.head, "-") || strings.Contains(w.tail, "-"), isCompoundHead(head): // compounds are broken at their own hyphens
		return false
	case unicode.IsUpper(initial):
		return !u.namesHyphened || !syllable().MatchString(head) || !syllable().MatchString(tail)
	}
	isWord := func(part string) bool { return len(part) > 3 && (u.words[part] || u.heads[part] || u.tails[part]) }
	return !isWord(head) || !isWord(tail)
}

// syllable matches what could be one syllable of Chinese in some spelling.
var syllable = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[b-df-hj-np-tv-z]{0,3}['’ʻ]?[aeiou\x{C0}-\x{36F}]{1,3}(?:n|ng|h|rh?|w|y)?$`)
})

func isCompoundHead(word string) bool {
	switch word {
	case "self", "non", "well", "ill", "half", "vice", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety":
		return true
	}
	return false
}

func isPrefix(head string) bool {
	switch head {
	case "with", "over", "under", "some", "there", "where", "here", "fore", "after", "when", "what", "more", "further", "them", "your", "else", "every", "mean":
		return true
	}
	return false
}

func isSuffix(tail string) bool {
	switch strings.TrimSuffix(tail, "s") {
	case "tion", "sion", "ment", "nes", "les", "able", "ible", "ly", "ed", "er", "ing", "ful", "ship", "hood", "ish", "eth", "fare", "ward", "ou", "ity", "ance", "ence":
		return true
	}
	return false
}
