package ingest

import (
	"math"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/references"
	"github.com/klippa-app/go-pdfium/requests"

	"zhengming/pipeline/text"
)

type pdfPage struct {
	lines []pdfLine
	// number is the one printed on the page, or else the one that the file gives it.
	number string
}

func (p pdfPage) size() (n int) {
	for _, line := range p.lines {
		n += len(line.text)
	}
	return n
}

// pdfLine is a line of print. Distances are in points; down grows in the order of reading.
type pdfLine struct {
	text string
	// raised are the note marks in text.
	raised                  []text.Span
	left, right, down, size float64
	// kind is set for a line that is no part of the body.
	kind text.AsideKind
}

// textLayer asks PDFium about a page's characters. Each question is a call into
// WebAssembly, so it measures only the few in a line that matter.
type textLayer struct {
	engine pdfium.Pdfium
	page   references.FPDF_TEXTPAGE
	err    error
}

// glyph is a character with its index on the page.
type glyph struct {
	rune  rune
	index int
}

func (t *textLayer) lines() (lines []pdfLine) {
	length, err := t.engine.FPDFText_CountChars(&requests.FPDFText_CountChars{TextPage: t.page})
	if t.err = err; err != nil {
		return nil
	}
	var glyphs []glyph
	var rows [][]glyph
	endRow := func() {
		for len(glyphs) > 0 && unicode.IsSpace(glyphs[len(glyphs)-1].rune) {
			glyphs = glyphs[:len(glyphs)-1]
		}
		if len(glyphs) > 0 {
			rows = append(rows, glyphs)
		}
		glyphs = nil
	}
	for i := range length.Count {
		char, err := t.engine.FPDFText_GetUnicode(&requests.FPDFText_GetUnicode{TextPage: t.page, Index: i})
		if t.err = err; err != nil {
			return nil
		}
		switch r, n := rune(char.Unicode), len(glyphs); {
		case r == 2 || r == 0xFFFE: // PDFium's sign for a hyphen that ends a line
			glyphs = append(glyphs, glyph{'-', i})
			endRow()
		case r == '\r' || r == '\n':
			endRow()
		case r == 0, n == 0 && unicode.IsSpace(r):
		case n > 0 && utf16.IsSurrogate(r) && utf16.IsSurrogate(glyphs[n-1].rune):
			glyphs[n-1].rune = utf16.DecodeRune(glyphs[n-1].rune, r)
		default:
			glyphs = append(glyphs, glyph{r, i})
		}
	}
	endRow()
	vertical := t.vertical(rows)
	for _, row := range t.rejoin(rows, vertical) {
		lines = append(lines, t.line(row, vertical))
	}
	return lines
}

// vertical reports whether the page is set in columns that run downwards.
func (t *textLayer) vertical(rows [][]glyph) bool {
	if len(rows) == 0 {
		return false
	}
	longest := slices.MaxFunc(rows, func(a, b []glyph) int { return len(a) - len(b) })
	x0, y0 := t.origin(longest[0], false)
	x1, y1 := t.origin(longest[min(3, len(longest)-1)], false)
	return wide(longest[0].rune) && math.Abs(y1-y0) > math.Abs(x1-x0)
}

// rejoin mends the lines that PDFium breaks at a note mark or a change of font.
func (t *textLayer) rejoin(rows [][]glyph, vertical bool) (joined [][]glyph) {
	for _, row := range rows {
		if n := len(joined); n > 0 {
			last := joined[n-1][len(joined[n-1])-1]
			x0, y0 := t.origin(last, vertical)
			x1, y1 := t.origin(row[0], vertical)
			if x1 > x0 {
				if size := max(t.size(last), t.size(row[0])); math.Abs(y1-y0) < 0.7*size {
					if last.index+3 < row[0].index || x1-t.end(last) > 0.15*size && !wide(last.rune) && !wide(row[0].rune) {
						joined[n-1] = append(joined[n-1], glyph{' ', last.index})
					}
					joined[n-1] = append(joined[n-1], row...)
					continue
				}
			}
		}
		joined = append(joined, row)
	}
	return joined
}

func (t *textLayer) line(row []glyph, vertical bool) (line pdfLine) {
	var sizes []float64
	sample := row[0]
	for quarter := 1; quarter <= 3; quarter++ {
		rest := row[quarter*len(row)/4:]
		if i := slices.IndexFunc(rest, func(g glyph) bool { return unicode.IsLetter(g.rune) }); i >= 0 {
			sample = rest[i]
		}
		sizes = append(sizes, t.size(sample))
	}
	line.size = slices.Max(sizes)
	line.left, _ = t.origin(row[0], vertical)
	line.right, _ = t.origin(row[len(row)-1], vertical)
	_, line.down = t.origin(sample, vertical)
	var b strings.Builder
	for _, g := range row {
		start := b.Len()
		b.WriteRune(g.rune)
		if (unicode.IsNumber(g.rune) || strings.ContainsRune("*†‡§", g.rune)) && t.size(g) < 0.85*line.size {
			if n := len(line.raised); n > 0 && line.raised[n-1].End == start {
				line.raised[n-1].End = b.Len()
			} else {
				line.raised = append(line.raised, text.Span{Start: start, End: b.Len()})
			}
		}
	}
	line.text = b.String()
	if vertical && len(row) > 1 && !t.vertical([][]glyph{row}) && wide(row[0].rune) { // only a running head lies across the columns
		line.kind = text.Heading
	}
	return line
}

// origin returns how far along its line a glyph is, and how far down the page that line is.
func (t *textLayer) origin(g glyph, vertical bool) (along, down float64) {
	at, err := t.engine.FPDFText_GetCharOrigin(&requests.FPDFText_GetCharOrigin{TextPage: t.page, Index: g.index})
	switch {
	case err != nil:
		t.err = err
		return 0, 0
	case vertical:
		return -at.Y, -at.X
	default:
		return at.X, -at.Y
	}
}

// end returns where a glyph ends in a horizontal line.
func (t *textLayer) end(g glyph) float64 {
	box, err := t.engine.FPDFText_GetLooseCharBox(&requests.FPDFText_GetLooseCharBox{TextPage: t.page, Index: g.index})
	if err != nil {
		t.err = err
		return 0
	}
	return float64(box.Rect.Right)
}

// size is the font's size as printed. Many files set it to 1 and scale the text.
func (t *textLayer) size(g glyph) float64 {
	font, err := t.engine.FPDFText_GetFontSize(&requests.FPDFText_GetFontSize{TextPage: t.page, Index: g.index})
	if err != nil {
		t.err = err
		return 0
	}
	scale, err := t.engine.FPDFText_GetMatrix(&requests.FPDFText_GetMatrix{TextPage: t.page, Index: g.index})
	if err != nil {
		return font.FontSize // a space that PDFium supplied has no matrix
	}
	return font.FontSize * math.Hypot(float64(scale.Matrix.C), float64(scale.Matrix.D))
}
