package segment

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// findDebris sets aside what came along when the text was copied.
func (s *sheet) findDebris() {
	s.findLicence()
	for _, l := range s.body() {
		if end := linkLabels(l.core.Of(s.text)); end > 0 {
			s.setAside(text.Span{Start: l.core.Start + skipNumber(l.core.Of(s.text)), End: l.core.Start + end}, text.Debris, "")
			s.readWords(l)
		}
		if l.words == "" || isRule(l.words) || isStamp(l.words) || s.foreign(l.words) {
			s.setLineAside(l, text.Debris, "")
		}
	}
}

// findLicence sets aside what Project Gutenberg puts around a book.
func (s *sheet) findLicence() {
	start, end := -1, len(s.lines)
	for i, l := range s.lines {
		if str := l.Of(s.text); strings.HasPrefix(str, "***") && strings.Contains(str, "GUTENBERG") {
			if strings.Contains(str, "START OF") && start < 0 {
				start = i
			} else if strings.Contains(str, "END OF") {
				end = i
			}
		}
	}
	for i := range s.lines {
		if i <= start || i >= end {
			s.setLineAside(&s.lines[i], text.Debris, "")
		}
	}
}

var ctextLabels = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\d*\s*(?:(?:打[開开]字典|[顯显]示(?:相似段落|更多[訊信]息|影印本)|相[關关][討讨][論论]|Jump to dictionary|Show parallel passages|Related discussion)\s*)+(?:[^\s:：]{1,12}(?: [A-Z]\w+){0,4}(?:\.\.\.)?:)?`)
})

// linkLabels returns the end of the buttons and chapter name that ctext.org puts before a paragraph, or 0.
func linkLabels(line string) int {
	if rest := line[skipNumber(line):]; rest == "" || !strings.ContainsRune("打顯显相JSR", []rune(rest[:min(len(rest), 4)])[0]) {
		return 0
	}
	return len(ctextLabels().FindString(line[:min(len(line), 200)]))
}

func skipNumber(line string) int { return skip(line, 0, digits+" \t\u00A0") }

// isRule is true of a line of dashes or ornaments, and of the specks in a scan.
func isRule(line string) bool {
	return strings.Trim(line, "-_=~*#|/\\^·•—–─━═※◎○●◇◆□■☆★＊ \t") == ""
}

// isStamp is true of the lines that sites and libraries add.
func isStamp(line string) bool {
	if len(line) > 300 {
		return false
	}
	for _, prefix := range [...]string{
		"http://", "https://", "www.", "URN: ", "©", "Copyright ©", "Copyright (c)", "Retrieved from ", "Downloaded from ", "Digitized by",
		"This content downloaded from", "All use subject to", "Generated on ", "#+", "# -*-", "# src:", "取自「http", "取自“http",
	} {
		if strings.HasPrefix(line, prefix) {
			return true
		}
	}
	return false
}

// foreign is true of a line in the other language.
func (s *sheet) foreign(line string) bool {
	han, latin := 0, 0
	for _, r := range line {
		switch {
		case r < 0x250 && unicode.IsLetter(r):
			latin++
		case r > 0x2E80 && hanzi.IsHan(r):
			han++
		}
		if s.lang.Chinese() && han > 12 || !s.lang.Chinese() && latin > 0 {
			return false
		}
	}
	if s.lang.Chinese() {
		return latin > 20*han
	}
	return han > 0
}
