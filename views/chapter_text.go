package views

import (
	"fmt"
	"html"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"zhengming/library"
	"zhengming/pipeline/text"
	"zhengming/web/urls"
)

// sentences draws text with its terms. It is not a template, since a sentence's element
// must hold the stored text and not one space more: scripts count bytes in it.
func sentences(list []library.Sentence, inSource bool) templ.Component {
	var b strings.Builder
	for _, sentence := range list {
		class := "sentence"
		if sentence.Continues {
			class += " continues"
		}
		fmt.Fprintf(&b, `<span class="%s" data-at="%d" data-seen="%s">`, class, sentence.Start, sentence.Seen)
		for _, phrase := range sentence.Phrases {
			open, end := phraseTags(phrase.Marks, inSource)
			b.WriteString(open)
			for _, piece := range phrase.Pieces {
				writePiece(&b, piece)
			}
			b.WriteString(end)
		}
		b.WriteString("</span>")
	}
	return templ.Raw(b.String())
}

func phraseTags(marks []library.Mark, inSource bool) (open, end string) {
	if len(marks) == 0 {
		return "", ""
	}
	mark := marks[0]
	class := "term " + html.EscapeString(string(mark.Type))
	if mark.Confirmed {
		class += " confirmed"
	}
	about := fmt.Sprintf(`data-type="%s" data-start="%d" data-end="%d"`, html.EscapeString(string(mark.Type)), mark.Start, mark.End)
	switch {
	case mark.Suggested:
		return fmt.Sprintf(`<span class="%s suggested" tabindex="-1" %s>`, class, about), "</span>"
	case inSource:
		return fmt.Sprintf(`<a class="%s" href="%s" data-page="%[2]s" data-card="%s" %s>`, class, urls.Term(mark.TermID), urls.TermCard(mark.TermID), about), "</a>"
	}
	mentions := make([]string, len(marks))
	for i, mark := range marks {
		mentions[i] = strconv.Itoa(mark.Mention.Start)
	}
	return fmt.Sprintf(`<span class="%s" data-for="%s" data-at="%d">`, class, strings.Join(mentions, " "), mark.Start), "</span>"
}

func writePiece(b *strings.Builder, piece library.Piece) {
	escaped := strings.ReplaceAll(html.EscapeString(piece.Text), "\r", "&#13;")
	switch piece.Aside {
	case "":
		b.WriteString(escaped)
	case text.Wrap:
		fmt.Fprintf(b, `<span hidden>%s</span>`, escaped)
	default:
		fmt.Fprintf(b, `<span class="aside aside-%s">%s</span>`, html.EscapeString(string(piece.Aside)), escaped)
	}
}
