package library

import (
	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// Excerpt is part of a document as it reads, with some of it highlighted.
type Excerpt struct {
	// LangTag is for the lang attribute, which picks the script's fonts.
	LangTag string
	Text    string
	// Marks are spans of Text, in order and apart.
	Marks []text.Span
}

// excerptOf returns a span of a document. The marks are spans of the document, in order.
func excerptOf(doc *text.Document, span text.Span, marks ...text.Span) Excerpt {
	plain := doc.Plain(span)
	excerpt := Excerpt{LangTag: langTag(doc), Text: plain.Text}
	end := 0
	for _, mark := range marks {
		if found := plain.Find(mark); !found.Empty() && found.Start >= end {
			excerpt.Marks, end = append(excerpt.Marks, found), found.End
		}
	}
	return excerpt
}

// langTag is a document's language with, for Chinese, the script of its first page.
func langTag(doc *text.Document) string {
	switch {
	case !doc.Lang.Chinese():
		return string(doc.Lang)
	case hanzi.Traditional(doc.Text[:min(len(doc.Text), 1500)]):
		return string(doc.Lang) + "-Hant"
	default:
		return string(doc.Lang) + "-Hans"
	}
}
