package ingest

import (
	"context"
	"strings"

	"zhengming/pipeline/text"
)

// teiReader reads the body of a TEI document: the text as its editor would have it read.
type teiReader struct {
	*xmlReader
	out *prose
	// joined is set after a break inside a word, which swallows the white space around it.
	joined bool
}

func readTEI(ctx context.Context, o *opened, out *prose) error {
	return o.walkText(ctx, func(x *xmlReader, _ element) {
		t := &teiReader{xmlReader: x, out: out}
		x.find(func(e element) {
			if e.name() == "body" {
				t.children()
				out.paragraph()
			}
		}, "body", "teiHeader", "front", "back", "standOff")
	})
}

func (t *teiReader) children() {
	t.content(t.element, func(str string) {
		if t.joined {
			str = strings.TrimLeft(str, " \t\n")
		}
		t.joined = t.joined && str == ""
		t.out.flow(str)
	})
}

func (t *teiReader) element(e element) {
	switch e.name() {
	case "p", "ab", "lg", "item", "sp", "row", "div", "div1", "div2", "div3", "div4":
		t.out.paragraph()
		t.out.label(text.SectionNumber, e.attr("n"))
		t.children()
		t.out.paragraph()
	case "head", "trailer", "byline", "docNumber", "jhead", "juan":
		t.out.paragraph()
		t.out.aside(text.Heading, "", t.children)
		t.out.paragraph()
	case "l", "cell":
		t.children()
		t.out.line()
	case "note":
		t.out.note(e.attr("n"), t.text())
	case "fw":
		t.out.aside(text.Heading, "", t.children)
	case "pb", "lb", "cb":
		t.lineBreak(e)
	case "milestone":
		if e.attr("unit") == "page" {
			t.out.label(text.PageNumber, e.attr("n"))
		} else {
			t.out.label(text.SectionNumber, e.attr("n"))
		}
	case "hi", "ref":
		if strings.Contains(e.attr("rend"), "sup") || strings.Contains(e.attr("type"), "note") {
			t.out.raised(t.text())
		} else {
			t.children()
		}
	case "choice", "app":
		t.choose()
	case "del", "surplus", "figure", "rt", "mulu", "desc", "index":
	default:
		t.children()
	}
}

func (t *teiReader) lineBreak(e element) {
	if t.joined = e.attr("break") == "no"; t.joined {
		t.out.trim()
	} else {
		t.out.flow(" ")
	}
	if e.name() == "pb" {
		t.out.label(text.PageNumber, e.attr("n"))
	}
}

// choose writes the editor's reading among alternatives, or else the first.
func (t *teiReader) choose() {
	chosen, found := "", false
	t.content(func(e element) {
		name := e.name()
		if name != "note" && (!found || name == "corr" || name == "reg" || name == "expan" || name == "lem") {
			chosen, found = t.text("note"), true
		}
	}, nil)
	t.out.flow(chosen)
}
