package ingest

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"unicode"

	"zhengming/pipeline/segment"
	"zhengming/pipeline/text"
)

// typeface is the size of a book's body text and the distance between its lines.
type typeface struct{ size, leading float64 }

// writePages writes a line for each line of print, and a blank one between paragraphs.
func writePages(pages []pdfPage, out *prose) {
	body := bodyType(pages)
	markFurniture(pages, body)
	var last *pdfLine // of the body
	var lastShort bool
	for _, page := range pages {
		markNotes(page.lines, body)
		out.label(text.PageNumber, page.number)
		first := true
		for i := range page.lines {
			line := &page.lines[i]
			if line.kind == "" {
				left, right := margins(page.lines, line)
				indented := line.left > left+0.6*body.size
				if last != nil && (first && (indented || lastShort) || !first && opens(last, line, lastShort, body)) {
					out.paragraph()
				}
				last, first = line, false
				lastShort = line.right < right-shortBy(line)*body.size && segment.EndsSentence(line.words())
			}
			writeLine(line, out)
		}
	}
}

// shortBy is how many ems short of the margin a line must stop to have ended its paragraph.
// Ragged English may be a long word short.
func shortBy(line *pdfLine) float64 {
	if count(line.text).lang() == text.English {
		return 7
	}
	return 2.5
}

// opens reports whether a line begins a paragraph, given the one above it.
func opens(above, line *pdfLine, aboveShort bool, body typeface) bool {
	indented := line.left > above.left+0.6*body.size && line.down > above.down
	return aboveShort || indented && segment.EndsSentence(above.words()) || line.down-above.down > 1.25*body.leading
}

// words is the line without a note mark at its end.
func (l *pdfLine) words() string {
	if n := len(l.raised); n > 0 && l.raised[n-1].End == len(l.text) {
		return l.text[:l.raised[n-1].Start]
	}
	return l.text
}

// margins returns those of the column that a line is in.
func margins(lines []pdfLine, of *pdfLine) (left, right float64) {
	left, right = of.left, of.right
	for _, line := range lines[:min(len(lines), 400)] {
		if line.kind == "" && line.left <= of.right && of.left <= line.right {
			left, right = min(left, line.left), max(right, line.right)
		}
	}
	return left, right
}

func writeLine(line *pdfLine, out *prose) {
	if line.kind != "" {
		out.aside(line.kind, "", func() { out.write(line.text) })
	} else {
		at := 0
		for _, mark := range line.raised {
			out.write(line.text[at:mark.Start])
			out.aside(text.NoteMark, "", func() { out.write(mark.Of(line.text)) })
			at = mark.End
		}
		out.write(line.text[at:])
	}
	out.line()
}

// bodyType is the largest size that a fifth of the text is in: notes may well outweigh the body.
func bodyType(pages []pdfPage) (body typeface) {
	weights, total := map[float64]int{}, 0
	for _, page := range pages {
		for _, line := range page.lines {
			weights[math.Round(2*line.size)/2] += len(line.text)
			total += len(line.text)
		}
	}
	larger := 0
	for _, size := range slices.Backward(slices.Sorted(maps.Keys(weights))) {
		if larger += weights[size]; 5*larger >= total {
			body.size = size
			break
		}
	}
	var gaps []float64
	for _, page := range pages {
		for i := 1; i < len(page.lines); i++ {
			if gap := page.lines[i].down - page.lines[i-1].down; gap > 0 && page.lines[i].size > 0.93*body.size {
				gaps = append(gaps, gap)
			}
		}
	}
	slices.Sort(gaps)
	if body.leading = 1.2 * body.size; len(gaps) > 0 {
		body.leading = max(body.size, gaps[len(gaps)/4])
	}
	return body
}

// markFurniture finds page numbers and running heads: the outermost lines, where
// they stand apart and are a number, bear one, or recur.
func markFurniture(pages []pdfPage, body typeface) {
	recurs, verbatim := map[string]int{}, map[string]int{}
	for _, page := range pages {
		for _, line := range outermost(page.lines, body) {
			recurs[headingKey(line.text)]++
			verbatim[line.text]++
		}
	}
	for i, page := range pages {
		for _, line := range outermost(page.lines, body) {
			number, alone := segment.PageNumber(line.text)
			switch {
			case alone:
				line.kind = text.Debris // the page's label carries the number, from the top of the page
			case segment.EndsSentence(line.words()) && strings.ContainsFunc(line.text, func(r rune) bool { return unicode.IsLower(r) || wide(r) }):
				continue
			case recurs[headingKey(line.text)] > 1, number != "" && len(line.raised) == 0:
				line.kind = text.Heading
			}
			if line.kind != "" && number != "" && verbatim[line.text] == 1 { // "Chapter 7" on every page numbers none
				pages[i].number = number
			}
		}
	}
}

// outermost returns the lines at the head and the foot of a page that a gap parts from the rest.
func outermost(lines []pdfLine, body typeface) (outer []*pdfLine) {
	order := make([]*pdfLine, len(lines))
	for i := range lines {
		order[i] = &lines[i]
	}
	slices.SortStableFunc(order, func(a, b *pdfLine) int { return cmp.Compare(a.down, b.down) })
	for range 2 {
		for n := 1; n <= min(2, len(order)); n++ {
			_, alone := segment.PageNumber(order[n-1].text)
			if alone || n == len(order) || math.Abs(order[n].down-order[n-1].down) > 1.3*body.leading {
				outer, order = append(outer, order[:n]...), order[n:]
				break
			}
		}
		slices.Reverse(order)
	}
	return outer
}

// markNotes finds footnotes: the small lines below all of the body, from the first that
// opens with a mark. A note carried over from the page before has none, but stands apart.
func markNotes(lines []pdfLine, body typeface) {
	lowest := math.Inf(-1)
	for _, line := range lines {
		if line.kind == "" && line.size > 0.93*body.size {
			lowest = max(lowest, line.down)
		}
	}
	inNotes, above := false, lowest
	for i := range lines {
		line := &lines[i]
		if line.kind != "" || line.down <= lowest {
			continue
		}
		opener := []rune(line.text)[0]
		marked := unicode.IsNumber(opener) || strings.ContainsRune("*†‡§[〔", opener)
		carried := unicode.IsLower(opener) && line.down-above > 1.3*body.leading && !math.IsInf(above, 0)
		if inNotes = inNotes || marked || carried; inNotes {
			line.kind = text.Note
		}
		above = line.down
	}
}
