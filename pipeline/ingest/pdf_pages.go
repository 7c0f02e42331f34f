package ingest

import (
	"maps"
	"math"
	"slices"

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
	var parted bool   // the next line of the body begins a paragraph
	noteSize := 0.0
	for _, page := range pages {
		noteSize = markNotes(page.lines, body, noteSize)
		out.label(text.PageNumber, page.number)
		first := true
		for i := range page.lines {
			line := &page.lines[i]
			if line.kind == "" && line.size > 1.15*body.size && len(line.text) < 100 && !segment.EndsSentence(line.words()) {
				line.kind, parted = text.Heading, true
			}
			if line.kind == "" {
				left, right := margins(page.lines, line)
				if first || line.down < last.down { // the top of a page or a column
					parted = parted || line.left > left+0.6*body.size
				} else {
					parted = parted || opens(last, line, body)
				}
				if parted {
					out.paragraph()
				}
				last, first = line, false
				parted = line.right < right-shortBy(line)*body.size && segment.EndsSentence(line.words())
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
func opens(above, line *pdfLine, body typeface) bool {
	indented := line.left > above.left+0.6*body.size
	return indented && segment.EndsSentence(above.words()) || line.down-above.down > 1.25*body.leading
}

// words is the line without a note mark at its end.
func (l *pdfLine) words() string {
	if n := len(l.raised); n > 0 && l.raised[n-1].End == len(l.text) {
		return l.text[:l.raised[n-1].Start]
	}
	return l.text
}

// mostLines bounds the lines of a page that each of them is compared with.
const mostLines = 400

// margins returns those of the column that a line is in.
func margins(lines []pdfLine, of *pdfLine) (left, right float64) {
	left, right = of.left, of.right
	for _, line := range lines[:min(len(lines), mostLines)] {
		if line.kind == "" && line.sharesColumn(of) {
			left, right = min(left, line.left), max(right, line.right)
		}
	}
	return left, right
}

// sharesColumn reports whether two lines are in one column.
func (l *pdfLine) sharesColumn(other *pdfLine) bool {
	return l.left <= other.right && other.left <= l.right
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
