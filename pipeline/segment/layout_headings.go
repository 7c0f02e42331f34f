package segment

import (
	"regexp"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"zhengming/pipeline/text"
)

// findHeadings sets aside the titles above the text and between its chapters.
// A long run of such lines is verse or a list, and stays.
func (s *sheet) findHeadings() {
	const mostAtTop, mostBelow = 6, 2
	body := s.body()
	for i := 0; i < len(body); i++ {
		top := i == 0
		if !top && s.punctuated && (!EndsSentence(body[i-1].words) && body[i].gap == 0 || pauses(body[i-1].words)) {
			continue
		}
		end := i
		for end < len(body) && s.isHeading(body, end, top) {
			end++
		}
		if end < len(body) && (end-i <= mostBelow || top && end <= mostAtTop || isChapterTitle(body[i].words) && end-i <= mostAtTop) {
			for _, l := range body[i:end] {
				s.setAside(l.core, text.Heading, "")
			}
			for _, l := range body[i:end] {
				l.words, l.kind = "", text.Heading
			}
		}
		i = end
	}
}

func (s *sheet) isHeading(body []*line, i int, top bool) bool {
	l := body[i]
	if i+1 == len(body) || len(l.words) > 160 {
		return false
	}
	below := body[i+1]
	switch {
	case strings.HasPrefix(l.words, "#") && strings.Contains(l.words, "# "), strings.HasPrefix(l.words, "==") && strings.HasSuffix(l.words, "=="):
		return true
	case s.full(l) && below.gap == 0, pauses(l.words):
		return false
	case s.lang.Chinese():
		return s.isChineseHeading(l.words, top)
	case startsLower(below.words):
		return false
	case isChapterTitle(l.words) && isTitleCase(l.words), isCapitals(l.words) && !strings.ContainsAny(l.words, `"“`):
		return true
	case !s.punctuated || EndsSentence(l.words) || strings.ContainsAny(l.words, `"“`) && !top:
		return false
	case top:
		return isTitleCase(l.words) || len(strings.Fields(l.words)) <= 12 && !strings.Contains(l.words, ". ") && (below.gap > 0 || EndsSentence(below.words) || below.width > 2*l.width)
	default:
		return isTitleCase(l.words) && !strings.Contains(l.words, ". ")
	}
}

// isChineseHeading allows few characters below the top, where a longer line is a sentence that lacks its stops.
func (s *sheet) isChineseHeading(line string, top bool) bool {
	length := utf8.RuneCountInString(line)
	if length > 30 || !strings.ContainsFunc(line, unicode.IsLetter) || strings.ContainsAny(line, chineseStops+"，；,;「“") {
		return false
	}
	return isChapterTitle(line) || s.punctuated && (top || length <= 10)
}

var chapterTitle = sync.OnceValue(func() *regexp.Regexp {
	const han = `[0-9` + hanNumerals + `]+`
	return regexp.MustCompile(`^(?i:(?:chapter|chap\.|book|part|section|volume|vol\.|juan|scroll|shiji) +(?:\d+|[ivxlc]+|one|two|three|four|five|six|seven|eight|nine|ten)\b)|` +
		`^.{0,12}(?:卷之?` + han + `|第` + han + `[卷章篇]?)(?:$|[\s\x{3000}])`)
})

func isChapterTitle(line string) bool { return len(line) < 160 && chapterTitle().MatchString(line) }

func isCapitals(line string) bool {
	capitals := 0
	for _, r := range line {
		if unicode.IsLower(r) {
			return false
		} else if unicode.IsUpper(r) {
			capitals++
		}
	}
	return capitals > 3
}

// isTitleCase is true of a line whose words have capitals, but for the small ones.
func isTitleCase(line string) bool {
	capitals := 0
	for word := range strings.FieldsSeq(line) {
		switch word = strings.TrimFunc(word, unicode.IsPunct); word {
		case "a", "an", "the", "of", "and", "or", "in", "on", "to", "for", "by", "with", "from", "at", "as", "tr", "trans", "translated":
		default:
			if first, _ := utf8.DecodeRuneInString(word); unicode.IsLower(first) {
				return false
			} else if unicode.IsUpper(first) {
				capitals++
			}
		}
	}
	return capitals > 0
}
