package export

import (
	"cmp"
	"iter"
	"strconv"

	"zhengming/pipeline/text"
)

// writeTEI writes a div for each translation of a chapter. It holds the source, the
// translation, and a linkGrp that joins their segments.
func writeTEI(w *writer, rows iter.Seq2[Row, error]) error {
	w.put(xmlDeclaration, `<TEI xmlns="http://www.tei-c.org/ns/1.0">`, "\n<teiHeader><fileDesc>\n")
	w.element("<titleStmt><title>", w.title, "</title></titleStmt>\n")
	w.put("<publicationStmt><p>Unpublished.</p></publicationStmt>\n",
		"<sourceDesc><p>Aligned and marked up with Zhengming.</p></sourceDesc>\n</fileDesc></teiHeader>\n<text><body>\n")
	var chapter []Row
	for r, err := range rows {
		if err != nil || w.err != nil {
			return err
		}
		if len(chapter) > 0 && (r.Origin != chapter[0].Origin || r.Lang != chapter[0].Lang) {
			w.teiChapter(chapter)
			chapter = chapter[:0]
		}
		if r.Source.Text != "" || r.Target.Text != "" {
			chapter = append(chapter, r)
		}
	}
	if len(chapter) > 0 {
		w.teiChapter(chapter)
	} else if w.Written == 0 {
		w.put("<p/>\n")
	}
	w.put("</body></text>\n</TEI>\n")
	return nil
}

func (w *writer) teiChapter(rows []Row) {
	first := rows[0]
	w.put(`<div type="alignment">`, "\n")
	w.element(`<head type="work">`, first.Work, "</head>\n")
	w.element(`<head type="chapter">`, first.Chapter, "</head>\n")
	w.put(`<div type="source" xml:lang="lzh">`, "\n")
	w.teiText(rows, "s", "", func(r Row) Side { return r.Source })
	w.put("</div>\n", `<div type="translation" xml:lang="`, string(cmp.Or(first.Lang, text.English)), "\">\n")
	w.element("<byline>", first.Translator, "</byline>\n")
	space := " "
	if first.Lang.Chinese() {
		space = ""
	}
	w.teiText(rows, "t", space, func(r Row) Side { return r.Target })
	w.put("</div>\n")
	w.teiLinks(rows)
	w.put("</div>\n")
	w.Written += len(rows)
}

// teiText writes one side in paragraphs. A segment's id is a letter and the number of its row.
func (w *writer) teiText(rows []Row, letter, space string, of func(Row) Side) {
	open, paragraph := false, 0
	for i, r := range rows {
		side := of(r)
		switch {
		case side.Text == "":
			continue
		case open && r.Paragraph == paragraph:
			w.put(space)
		case open:
			w.put("</p>\n")
			fallthrough
		default:
			w.put(`<p n="`, strconv.Itoa(r.Paragraph), `">`)
		}
		open, paragraph = true, r.Paragraph
		w.put(`<seg xml:id="`, letter, strconv.Itoa(w.Written+i+1), `">`)
		w.teiTerms(side)
		w.put("</seg>")
	}
	if open {
		w.put("</p>\n")
	}
}

func (w *writer) teiTerms(side Side) {
	at := 0
	for _, mark := range side.Marks {
		name, kind := "name", ""
		switch mark.Type {
		case text.Person:
			name = "persName"
		case text.Place:
			name = "placeName"
		case text.Office, text.Title:
			name, kind = "roleName", ` type="`+string(mark.Type)+`"`
		}
		w.text(side.Text[at:mark.Start], false)
		w.put("<", name, kind, ` key="`)
		w.text(mark.Term, true)
		w.put(`">`)
		w.text(mark.Of(side.Text), false)
		w.put("</", name, ">")
		at = mark.End
	}
	w.text(side.Text[at:], false)
}

// teiLinks writes no group where nothing is paired, as one cannot be empty.
func (w *writer) teiLinks(rows []Row) {
	opener := `<linkGrp type="translation" targFunc="source translation">` + "\n"
	for i, r := range rows {
		if r.Source.Text != "" && r.Target.Text != "" {
			id := strconv.Itoa(w.Written + i + 1)
			w.put(opener, `<link target="#s`, id, ` #t`, id, `" type="`, r.state(), `" cert="`, score(r.Score), "\"/>\n")
			opener = ""
		}
	}
	if opener == "" {
		w.put("</linkGrp>\n")
	}
}
