package ingest

import (
	"context"
	"strconv"
	"strings"

	"zhengming/pipeline/text"
)

// wordReader reads the body of a .docx. Headers, footers and comments are in other parts, which it leaves.
type wordReader struct {
	*xmlReader
	out *prose
	// notes and styles are by id. A note's id begins with "footnote" or "endnote".
	notes  map[string]string
	styles map[string]wordStyle
	marks  int
	// numbers has the count so far at each level of each numbered list.
	numbers map[string][]int
	// bullets has the lists that are not numbered.
	bullets map[string]bool
}

type wordStyle struct {
	kind           text.AsideKind
	raised, hidden bool
	list, level    string
}

func readWord(ctx context.Context, o *opened, out *prose) error {
	w := &wordReader{out: out, notes: map[string]string{}, styles: map[string]wordStyle{}, numbers: map[string][]int{}, bullets: map[string]bool{}}
	for _, step := range []struct {
		part string
		read func()
	}{
		{"word/styles", w.readStyles}, {"word/numbering", w.readLists},
		{"word/footnotes", w.readNotes}, {"word/endnotes", w.readNotes}, {"word/document", w.readBlocks},
	} {
		part := o.part(step.part)
		if part == nil {
			continue
		}
		if err := o.walkPart(ctx, part, func(x *xmlReader, _ element) { w.xmlReader = x; step.read() }); err != nil {
			return err
		}
	}
	return nil
}

func (w *wordReader) readStyles() {
	w.find(func(style element) { w.styles[style.attr("styleId")] = w.readProperties(wordStyle{}) }, "style")
}

// readProperties adds to s what a style, a paragraph or a run says of itself.
func (w *wordReader) readProperties(s wordStyle) wordStyle {
	w.content(func(e element) {
		switch value := e.attr("val"); e.name() {
		case "name": // built-in styles have English names in every language of Word
			switch name := strings.ToLower(value); {
			case strings.HasPrefix(name, "heading"), strings.HasPrefix(name, "toc "), name == "title", name == "subtitle", name == "caption":
				s.kind = text.Heading
			case name == "footnote text", name == "endnote text":
				s.kind = text.Note
			}
		case "pStyle", "rStyle":
			s = w.styles[value]
		case "vertAlign":
			s.raised = value == "superscript"
		case "vanish":
			s.hidden = value != "0" && value != "false"
		case "numId":
			s.list = value
		case "ilvl":
			s.level = value
		case "numPr", "pPr":
			s = w.readProperties(s)
		case "rPr": // in a paragraph's properties, those of its end mark
			run := w.readProperties(wordStyle{})
			s.raised, s.hidden = run.raised, run.hidden
		}
	}, nil)
	return s
}

func (w *wordReader) readLists() {
	bulleted := map[string]bool{}
	w.find(func(list element) {
		first := true
		w.find(func(e element) {
			if e.name() == "abstractNumId" {
				w.bullets[list.attr("numId")] = bulleted[e.attr("val")]
			} else if first && list.name() == "abstractNum" {
				bulleted[list.attr("abstractNumId")] = e.attr("val") == "bullet" || e.attr("val") == "none"
			}
			first = false
		}, "numFmt", "abstractNumId")
	}, "abstractNum", "num")
}

func (w *wordReader) readNotes() {
	body := w.out
	w.find(func(note element) {
		w.out = &prose{}
		w.readBlocks()
		w.notes[note.name()+note.attr("id")] = string(w.out.text)
	}, "footnote", "endnote")
	w.out = body
}

func (w *wordReader) readBlocks() {
	w.find(func(e element) {
		if e.name() == "p" {
			w.readParagraph()
		}
	}, "p", "del", "moveFrom")
}

func (w *wordReader) readParagraph() {
	var kind text.AsideKind
	w.content(func(e element) {
		switch {
		case e.name() == "pPr":
			style := w.readProperties(wordStyle{})
			kind = style.kind
			w.number(style)
		case kind != "":
			w.out.aside(kind, "", func() { w.readInline(e) })
		default:
			w.readInline(e)
		}
	}, nil)
	w.out.paragraph()
	if w.out.full() {
		w.err = w.file.tooMuchText()
	}
}

// number labels a paragraph that Word numbers by itself.
func (w *wordReader) number(style wordStyle) {
	if style.list == "" || style.list == "0" || w.bullets[style.list] || style.kind != "" {
		return
	}
	level, _ := strconv.Atoi(style.level) // none is the first
	level = min(max(level, 0), 8)
	counts := append(w.numbers[style.list], make([]int, level+1)...)[:level+1]
	counts[level]++
	w.numbers[style.list] = counts
	var parts []string
	for _, n := range counts {
		parts = append(parts, strconv.Itoa(max(n, 1)))
	}
	w.out.label(text.SectionNumber, strings.Join(parts, "."))
}

func (w *wordReader) readInline(e element) {
	switch e.name() {
	case "r":
		w.readRun()
	case "del", "moveFrom", "rt", "Fallback":
	default:
		w.content(w.readInline, nil)
	}
}

func (w *wordReader) readRun() {
	var style wordStyle
	w.content(func(e element) {
		if style.hidden {
			return
		}
		switch e.name() {
		case "rPr":
			style = w.readProperties(style)
		case "t":
			if str := w.text(); style.raised {
				w.out.raised(str)
			} else {
				w.out.write(str)
			}
		case "tab":
			w.out.write("\t")
		case "br", "cr":
			w.out.write("\n")
		case "noBreakHyphen":
			w.out.write("-")
		case "ruby":
			w.readInline(e)
		case "footnoteReference", "endnoteReference":
			w.marks++
			id := strings.TrimSuffix(e.name(), "Reference") + e.attr("id")
			w.out.note(strconv.Itoa(w.marks), w.notes[id])
			delete(w.notes, id)
		}
	}, nil)
}
