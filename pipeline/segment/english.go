package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	englishStops   = ".!?…。！？"
	englishClosers = `"'”’)]»›}`
	englishOpeners = `"'“‘„([«‹{<` + "`—–-*_/ "
)

// englishStarts returns where each sentence of a paragraph starts, but for the first.
// Words are one space apart.
func englishStarts(s string) (starts []int) {
	for start, at := 0, 0; ; {
		n := strings.IndexAny(s[at:], englishStops)
		if n < 0 {
			return starts
		}
		stop := at + n
		at = skipStops(s, stop)
		mark := s[stop:at]
		at = skipEnglishClosers(s, at)
		next := skip(s, at, " ")
		if endsSentence(s[start:stop], mark, s[next:], next > at) {
			starts, start = append(starts, next), next
		}
	}
}

// skipStops passes a run of stops, the dots of a spaced ellipsis included.
func skipStops(s string, at int) int {
	for at = skip(s, at, englishStops); strings.HasPrefix(s[at:], " ."); {
		at = skip(s, at+1, englishStops)
	}
	return at
}

// skipEnglishClosers passes the quotation marks, brackets and note mark after a stop.
func skipEnglishClosers(s string, stopEnd int) int {
	at := skipNoteMark(s, skip(s, stopEnd, englishClosers))
	decimal := at == stopEnd && at > 1 && isDigit(s[at-2])
	if end := skip(s, at, "0123456789"); !decimal && end-at <= 4 && endsWord(s, end) {
		at = end
	}
	at = skip(s, at, englishClosers)
	for strings.HasPrefix(s[at:], " ") {
		end := skip(s, at+1, englishClosers)
		if end == at+1 || !endsWord(s, end) {
			break
		}
		at = end
	}
	return at
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func endsWord(s string, at int) bool { return at == len(s) || s[at] == ' ' }

// endsSentence decides on the stops in mark, given the sentence before them and the
// text after their closers.
func endsSentence(before, mark, after string, spaced bool) bool {
	word := before[strings.LastIndexAny(before, ` ("[`)+1:]
	word = strings.TrimLeft(word, englishOpeners)
	after = strings.TrimLeft(after, englishOpeners)
	first, _ := utf8.DecodeRuneInString(after)
	if unicode.IsLower(first) || !unicode.In(first, unicode.Letter, unicode.Digit) {
		return false
	}
	if word == "" && strings.HasSuffix(before, "(") || !strings.ContainsFunc(before, unicode.IsLetter) {
		return false // a query in brackets, or the number of a list
	}
	nextWord := after[:len(after)-len(strings.TrimLeftFunc(after, unicode.IsLetter))]
	dots := strings.Count(mark, ".") + 3*strings.Count(mark, "…")
	switch {
	case !spaced:
		return len(word) > 2 && !strings.Contains(word, ".") && !precedesName(word) && startsSentence(nextWord)
	case strings.ContainsAny(mark, "!?。！？") || dots == 2 || dots > 3:
		return true
	case dots == 3:
		return startsSentence(nextWord)
	case precedesName(word):
		return false
	case unicode.IsDigit(first):
		return !precedesNumber(word) && !isAbbreviation(word)
	case isSyllable(word):
		return !isInitial(after) && !isInitial(before[max(0, len(before)-4):])
	case isAbbreviation(word):
		return startsSentence(nextWord) && !isInitial(after)
	}
	return true
}

// isSyllable is true of the letters that are whole names in Wade-Giles and Legge: Po I.
func isSyllable(word string) bool { return word == "I" || word == "E" || word == "O" }

func isInitial(s string) bool { return len(s) > 1 && 'A' <= s[0] && s[0] <= 'Z' && s[1] == '.' }

// precedesName is true of abbreviations that never end a sentence.
func precedesName(word string) bool {
	switch word {
	case "Mr", "Mrs", "Ms", "Messrs", "Dr", "Prof", "Rev", "St", "Mt", "Mts", "Gen", "Col", "Capt", "Lt", "Gov", "Hon",
		"cf", "Cf", "e.g", "E.g", "i.e", "I.e", "viz", "sc", "scil", "vs", "lit", "Lit", "tr", "trans", "Trans", "Bk", "Pt", "Ch", "Chap", "Vol":
		return true
	}
	return false
}

func precedesNumber(word string) bool {
	switch strings.ToLower(word) {
	case "no", "nos", "pp", "vol", "vols", "ch", "chap", "chs", "sec", "sect", "fig", "par", "para", "ca", "fl", "bk", "pt", "art", "ll":
		return true
	}
	return false
}

// isAbbreviation is true of those that may also end a sentence: initials, B.C., etc.
func isAbbreviation(word string) bool {
	switch word {
	case "etc", "&c", "al", "ed", "eds", "ibid", "Ibid", "cit", "Jr", "Sr", "ff", "Ana", "approx", "esp", "var", "comm", "Jan", "Feb", "Aug", "Sept", "Oct", "Nov", "Dec":
		return true
	}
	last := word[strings.LastIndexByte(word, '.')+1:]
	r, size := utf8.DecodeRuneInString(last)
	return size == len(last) && unicode.Is(unicode.Latin, r)
}

// startsSentence is true of words that have a capital only at the start of a sentence.
func startsSentence(word string) bool {
	switch word {
	case "A", "An", "The", "This", "That", "These", "Those", "There", "Here", "He", "She", "It", "They", "We", "You", "His", "Her",
		"Its", "Their", "Our", "My", "Your", "In", "On", "At", "By", "For", "From", "To", "With", "Of", "As", "If", "When", "While",
		"After", "Before", "Since", "Although", "Though", "Because", "But", "And", "Or", "Nor", "Yet", "So", "Then", "Thus", "Now",
		"Hence", "Therefore", "Thereupon", "However", "Later", "Afterwards", "Meanwhile", "What", "Who", "Why", "How", "Where",
		"Is", "Are", "Was", "Were", "Do", "Does", "Did", "Let", "No", "Not", "All", "Some", "Such", "One", "Only", "Even":
		return true
	}
	return false
}
