package ingest

import (
	"cmp"
	"math"
	"slices"
	"strings"
	"unicode"

	"zhengming/pipeline/segment"
	"zhengming/pipeline/text"
)

// markFurniture finds page numbers and running heads: the outermost lines, where
// they stand apart and are a number, bear one, or recur.
func markFurniture(pages []pdfPage, body typeface) {
	recurs, verbatim := map[string]int{}, map[string]int{}
	for _, page := range pages {
		for _, line := range outermost(page.lines, body, nil) {
			recurs[headingKey(line.text)]++
			verbatim[line.text]++
		}
	}
	for i, page := range pages {
		for _, line := range outermost(page.lines, body, verbatim) {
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

// outermost returns the lines at the head and the foot of a page that a gap parts from the
// rest, or that have been seen so on other pages.
func outermost(lines []pdfLine, body typeface, seen map[string]int) (outer []*pdfLine) {
	order := make([]*pdfLine, len(lines))
	for i := range lines {
		order[i] = &lines[i]
	}
	slices.SortStableFunc(order, func(a, b *pdfLine) int { return cmp.Compare(a.down, b.down) })
	for range 2 {
		for n := 1; n <= min(2, len(order)); n++ {
			_, alone := segment.PageNumber(order[n-1].text)
			if alone || seen[order[n-1].text] > 1 || n == len(order) || math.Abs(order[n].down-order[n-1].down) > 1.3*body.leading {
				outer, order = append(outer, order[:n]...), order[n:]
				break
			}
		}
		slices.Reverse(order)
	}
	return outer
}

// markNotes finds footnotes: the small lines at the foot of a column, from the first that
// opens with a mark. A note carried over has none, but stands apart and is in the size of
// the last page's notes. It returns the size of this page's.
func markNotes(lines []pdfLine, body typeface, carried float64) (size float64) {
	inBody := func(line *pdfLine) bool { return line.kind == "" && line.size > 0.93*body.size }
	inNotes := false
	for i := range lines {
		line := &lines[i]
		if line.kind != "" {
			continue
		}
		atFoot, above := !inBody(line), math.Inf(-1)
		for j := range lines[:min(len(lines), mostLines)] {
			if other := &lines[j]; atFoot && inBody(other) && other.sharesColumn(line) {
				atFoot, above = other.down < line.down, max(above, other.down)
			}
		}
		opener := []rune(line.text)[0]
		marked := unicode.IsNumber(opener) || strings.ContainsRune("*†‡§[〔", opener)
		left, _ := margins(lines, line)
		goesOn := math.Abs(line.size-carried) < 0.1 && line.left < left+0.6*body.size && (i == 0 || lines[i-1].size > line.size+0.1) && line.down-above > 1.05*body.leading
		if inNotes = atFoot && (inNotes || marked || goesOn); inNotes {
			line.kind, size, carried = text.Note, line.size, line.size
		}
	}
	return size
}
