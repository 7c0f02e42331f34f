package segment

import (
	"strings"

	"zhengming/pipeline/text"
)

// layout returns where the paragraphs start, in order, and what is set aside.
// Blank lines part paragraphs or, in a text that has none, line breaks do.
func layout(str string, _ text.Lang, opts Options) (paragraphStarts []int, asides []text.Aside) {
	var lineStarts []int
	at, afterBlank := 0, true
	for line := range strings.Lines(str) {
		blank := strings.TrimSpace(line) == ""
		if !blank {
			lineStarts = append(lineStarts, at)
			if afterBlank {
				paragraphStarts = append(paragraphStarts, at)
			}
		}
		at, afterBlank = at+len(line), blank
	}
	if len(paragraphStarts) <= 1 {
		paragraphStarts = lineStarts
	}
	return paragraphStarts, opts.Asides
}
