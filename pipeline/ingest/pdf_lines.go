package ingest

import (
	"cmp"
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
	// start and end are its place along the line, if it has been measured.
	start, end float64
	measured   bool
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
			glyphs = append(glyphs, glyph{rune: '-', index: i})
			endRow()
		case r == '\r' || r == '\n':
			endRow()
		case r == 0, n == 0 && unicode.IsSpace(r):
		case n > 0 && utf16.IsSurrogate(r) && utf16.IsSurrogate(glyphs[n-1].rune):
			glyphs[n-1].rune = utf16.DecodeRune(glyphs[n-1].rune, r)
		default:
			glyphs = append(glyphs, glyph{rune: r, index: i})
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

// longestLine bounds the glyphs that are put in order again and again.
const longestLine = 500

// rejoin mends the lines that PDFium breaks at a note mark or a change of font.
func (t *textLayer) rejoin(rows [][]glyph, vertical bool) (joined [][]glyph) {
	for _, row := range rows {
		if n := len(joined); n > 0 {
			above := joined[n-1]
			last := above[len(above)-1]
			_, y0 := t.origin(last, vertical)
			_, y1 := t.origin(row[0], vertical)
			if gap := math.Abs(y1 - y0); len(above) < longestLine && gap < 0.7*max(t.size(last), t.size(row[0])) {
				joined[n-1] = t.arrange(append(above, row...), vertical)
				continue
			}
		}
		if t.disordered(row, vertical) {
			row = t.arrange(row, vertical)
		}
		joined = append(joined, row)
	}
	return joined
}

// disordered looks for a rare character that was drawn after its neighbours, from another font.
func (t *textLayer) disordered(row []glyph, vertical bool) bool {
	for i := 2; i < len(row); i++ {
		if r := row[i].rune; r >= 0x100 && !wide(r) && unicode.IsLetter(r) || wide(r) && (row[i-1].rune == ' ' || r > 0x9FFF && unicode.In(r, unicode.Han, unicode.Co)) {
			x, _ := t.origin(row[i], vertical)
			if before, _ := t.origin(row[i-2], vertical); x < before {
				return true
			}
		}
	}
	return false
}

// arrange orders a line's glyphs as they stand on the page, with spaces where it has gaps.
func (t *textLayer) arrange(row []glyph, vertical bool) (arranged []glyph) {
	row = slices.DeleteFunc(row, func(g glyph) bool { return unicode.IsSpace(g.rune) })
	for i, g := range row {
		if !g.measured {
			row[i].start, _ = t.origin(g, vertical)
			row[i].end, row[i].measured = t.end(g), true
		}
	}
	slices.SortStableFunc(row, func(a, b glyph) int { return cmp.Compare(a.start, b.start) })
	space := 0.15 * t.size(row[0])
	for i, g := range row {
		if i > 0 && !vertical && g.start-row[i-1].end > space {
			arranged = append(arranged, glyph{rune: ' ', index: g.index})
		}
		arranged = append(arranged, g)
	}
	return arranged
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
