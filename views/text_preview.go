package views

import (
	"strings"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/ingest"
	"zhengming/pipeline/text"
)

func previewFacts(p ingest.Preview) string {
	lang := "language unknown"
	if p.Lang != "" {
		lang = p.Lang.Name()
	}
	return listOf(string(p.Format), p.Encoding, lang, count(p.Sentences, "sentence"))
}

func previewLang(p ingest.Preview) string {
	if p.Lang.Chinese() && !hanzi.Traditional(p.Opening.Text) {
		return string(p.Lang) + "-Hans"
	}
	return string(p.Lang)
}

func previewAsides(p ingest.Preview) string {
	var parts []string
	for _, kind := range []struct {
		kind text.AsideKind
		noun string
	}{
		{text.Heading, "heading"}, {text.NoteMark, "note mark"}, {text.Note, "note"},
		{text.PageNumber, "page number"}, {text.SectionNumber, "section number"}, {text.Debris, "stray item"},
	} {
		if n := p.Asides[kind.kind]; n > 0 {
			parts = append(parts, count(n, kind.noun))
		}
	}
	return strings.Join(parts, ", ")
}

type previewPiece struct {
	text  string
	aside bool
}

// previewPieces cuts a sentence at its asides. Words broken across lines are shown whole.
func previewPieces(doc *text.Document, sentence text.Span) (pieces []previewPiece) {
	at := sentence.Start
	for _, aside := range doc.AsidesIn(sentence) {
		span := aside.Clip(sentence)
		if pieces, at = append(pieces, previewPiece{text: doc.Text[at:span.Start]}), span.End; aside.Kind != text.Wrap && !span.Empty() {
			pieces = append(pieces, previewPiece{span.Of(doc.Text), true})
		}
	}
	return append(pieces, previewPiece{text: doc.Text[at:sentence.End]})
}
