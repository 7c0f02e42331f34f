package ingest

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhengming/pipeline/text"
)

// prose builds the text of a marked-up file: paragraphs parted by blank lines, each
// followed by its notes.
type prose struct {
	text   []byte
	asides []text.Aside
	// notes wait for the end of the paragraph.
	notes []string
	// inAside is set while an aside is being written, which takes in any within it.
	inAside bool
}

func (p *prose) full() bool { return len(p.text) > MaxFileSize }

func (p *prose) write(str string) {
	if p.full() {
		return
	}
	// Past the size of a book, growing in steps would leave several times the limit as garbage.
	if size := len(p.text) + len(str); size > cap(p.text) && size > 8<<20 {
		p.text = slices.Grow(p.text, MaxFileSize+1<<16-min(len(p.text), MaxFileSize))
	}
	p.text = append(p.text, str...)
}

// flow writes str with its white space closed up, as markup means it.
func (p *prose) flow(str string) {
	for str != "" {
		rest := strings.TrimLeft(str, " \t\n\r")
		last, _ := utf8.DecodeLastRune(p.text)
		next, _ := utf8.DecodeRuneInString(rest)
		if len(rest) < len(str) && len(p.text) > 0 && !unicode.IsSpace(last) && (!wide(last) || !wide(next)) {
			p.write(" ")
		}
		end := strings.IndexAny(rest, " \t\n\r")
		if end < 0 {
			end = len(rest)
		}
		p.write(rest[:end])
		str = rest[end:]
	}
}

// wide is true of Chinese characters and punctuation, which take no spaces.
func wide(r rune) bool {
	return r >= 0x2E80 && r != utf8.RuneError && !unicode.In(r, unicode.Hangul, unicode.So)
}

// line ends the line, unless it is empty.
func (p *prose) line() {
	p.trim()
	if len(p.text) > 0 && !bytes.HasSuffix(p.text, []byte("\n")) {
		p.write("\n")
	}
}

// paragraph ends the paragraph, unless it is empty.
func (p *prose) paragraph() {
	p.line()
	if len(p.text) > 0 && !bytes.HasSuffix(p.text, []byte("\n\n")) {
		p.write("\n")
	}
	if !p.inAside {
		notes := p.notes
		p.notes = nil
		for _, note := range notes {
			p.aside(text.Note, "", func() { p.write(note) })
			p.write("\n\n")
		}
	}
}

// trim drops spaces at the end, but none that an aside covers.
func (p *prose) trim() {
	keep := len(bytes.TrimRight(p.text, " \t"))
	if n := len(p.asides); n > 0 {
		keep = max(keep, p.asides[n-1].End)
	}
	p.text = p.text[:keep]
}

// aside sets aside what write writes, less the white space around it.
// One with a label is kept even if it is empty.
func (p *prose) aside(kind text.AsideKind, label string, write func()) {
	if p.inAside {
		write()
		return
	}
	start := len(p.text)
	p.inAside = true
	write()
	p.inAside = false
	start = min(start, len(p.text))
	start = len(p.text) - len(bytes.TrimLeftFunc(p.text[start:], unicode.IsSpace))
	end := start + len(bytes.TrimRightFunc(p.text[start:], unicode.IsSpace))
	if end > start || label != "" {
		p.asides = append(p.asides, text.Aside{Span: text.Span{Start: start, End: end}, Kind: kind, Label: label})
	}
}

// label says that the text from here on is on a page, or in a section, whose number is not printed.
func (p *prose) label(kind text.AsideKind, number string) {
	if number = strings.TrimSpace(number); number != "" {
		p.aside(kind, number, func() {})
	}
}

// note writes a note's mark, and keeps its text for the end of the paragraph.
func (p *prose) note(mark, body string) {
	if mark != "" {
		mark = "[" + mark + "]"
		p.aside(text.NoteMark, "", func() { p.write(mark) })
	}
	if body = strings.Join(strings.Fields(body), " "); body != "" {
		p.notes = append(p.notes, strings.TrimSpace(mark+" "+body))
	}
}

// raised writes superscript text, which is a note mark unless it is like the "th" of 4th.
func (p *prose) raised(str string) {
	if !marksNote(str) {
		p.flow(str)
		return
	}
	p.aside(text.NoteMark, "", func() { p.flow(str) })
}

func marksNote(str string) bool {
	letters := count(str)
	return letters.latin <= 1 && letters.han == 0 || strings.ContainsAny(str, "[〔［【(（")
}
