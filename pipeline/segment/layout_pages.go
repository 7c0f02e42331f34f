package segment

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"zhengming/pipeline/text"
)

var loneNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^[-–—·•\[(（〔 ]*(?i:page|pg\.?|pp?\.|第|頁|页)? *(\d{1,4}|[０-９]{1,4}|[ivx]{1,6})(?: *(?:of|/) *\d+| *[頁页].{0,12})?[-–—·•\])）〕 ]*$`)
})

// PageNumber returns the number that a line at the head or foot of a page bears, or "",
// and whether the line has nothing else.
func PageNumber(line string) (number string, alone bool) {
	if len(line) < 40 && (strings.ContainsAny(line, digits+wideDigits) || isRoman(line)) {
		if match := loneNumber().FindStringSubmatch(line); match != nil {
			return match[1], true
		}
	}
	first, last := line[:skip(line, 0, digits)], line[len(strings.TrimRight(line, digits)):]
	switch {
	case first != "" && len(first) <= 4 && strings.IndexFunc(line[len(first):], unicode.IsSpace) == 0:
		return first, false
	case last != "" && len(last) <= 4 && strings.TrimSpace(line[:len(line)-len(last)]) != line[:len(line)-len(last)]:
		return last, false
	}
	return "", false
}

// findPages sets aside page numbers and running heads.
func (s *sheet) findPages() {
	body := s.body()
	numbers := map[int]string{} // by index in body
	var lone []int
	for i, l := range body {
		if number, alone := PageNumber(l.words); alone {
			numbers[i], lone = number, append(lone, i)
		}
	}
	heads := s.runningHeads(body, numbers)
	if len(heads) == 0 && s.numberSections(body, lone) {
		for _, i := range lone {
			s.setLineAside(body[i], text.SectionNumber, numbers[i])
		}
		return
	}
	atFoot := len(lone) > 0 && numberedAtFoot(body, lone)
	for n, i := range lone {
		label := numbers[i]
		if atFoot { // the number belongs to the text above it
			if n == 0 {
				s.setAside(text.Span{}, text.PageNumber, label)
			}
			if label = nextPage(label); n+1 < len(lone) {
				label = numbers[lone[n+1]]
			}
		}
		if label == "" || atFoot && i == len(body)-1 {
			s.setLineAside(body[i], text.Debris, "")
		} else {
			s.setLineAside(body[i], text.PageNumber, label)
		}
	}
	for i, number := range heads {
		if number == "" {
			s.setLineAside(body[i], text.Heading, "")
		} else {
			s.setLineAside(body[i], text.PageNumber, number)
		}
	}
}

func nextPage(number string) string {
	if n, ok := numberOf(number); ok {
		return strconv.Itoa(n + 1)
	}
	return ""
}

// numberSections reports whether lone numbers head sections: they are bare, count
// from 1, and none interrupts a sentence.
func (s *sheet) numberSections(body []*line, lone []int) bool {
	for n, i := range lone {
		if strings.Trim(body[i].words, digits+wideDigits+"[]()（）") != "" || i+1 == len(body) || body[i].newPage || body[i+1].newPage ||
			n > 0 && s.runsOn(body[i-1], body[i+1]) {
			return false
		}
	}
	return len(lone) > 0 && strings.Trim(body[lone[0]].words, "1１[]()（）") == ""
}

func numberedAtFoot(body []*line, lone []int) bool {
	return lone[len(lone)-1] == len(body)-1 || slices.ContainsFunc(lone, func(i int) bool { return body[i+1].newPage && !body[i].newPage })
}

// runningHeads returns, by index, the short lines that recur where pages turn, each with its page number or "".
func (s *sheet) runningHeads(body []*line, lone map[int]string) map[int]string {
	groups := map[string][]int{}
	for i, l := range body {
		if _, isNumber := lone[i]; !isNumber && len(l.words) < 120 && !pauses(l.words) && (!EndsSentence(l.words) || isCapitals(l.words)) && !s.shunsHead(l.words) {
			key := strings.Join(strings.Fields(strings.Trim(l.words, digits)), " ")
			groups[key] = append(groups[key], i)
		}
	}
	heads := map[int]string{}
	for _, group := range groups {
		atTurn, numbers := 0, map[string]bool{}
		for _, i := range group {
			number, _ := PageNumber(body[i].words)
			numbers[number] = true
			interrupts := i > 0 && i+1 < len(body) && s.runsOn(body[i-1], body[i+1]) && s.width > 0 && !s.full(body[i])
			if lone[i-1] != "" || lone[i+1] != "" || body[i].newPage || interrupts || number != "" && !numbersChapter(body[i].words) {
				atTurn++
			}
		}
		first := body[group[0]]
		lonely := len(group) == 1 && (first.newPage || lone[group[0]-1] != "") && !s.full(first) && isCapitals(first.words)
		if len(group) > 1 && 2*atTurn >= len(group) || lonely {
			for _, i := range group {
				if heads[i] = ""; len(numbers) == len(group) && !numbersChapter(body[i].words) {
					heads[i], _ = PageNumber(body[i].words)
				}
			}
		}
	}
	return heads
}

// numbersChapter is true of "Chapter 7", and false of "12 Chapter VII", whose figure is a page's.
func numbersChapter(line string) bool {
	return isChapterTitle(line) && !isChapterTitle(strings.TrimSpace(strings.Trim(line, digits)))
}

// shunsHead is true of a line that reads as part of a sentence.
func (s *sheet) shunsHead(line string) bool {
	if s.lang.Chinese() {
		return strings.ContainsAny(line, "，。；：！？「」“”,;")
	}
	return !isTitleCase(line)
}
