package librarytest

import (
	"regexp"
	"slices"
	"strings"

	"zhengming/data"
	"zhengming/pipeline/text"
)

// Version is a marked translation for AddMarked.
type Version struct{ Translator, Text string }

// AddMarked stores a chapter with just the links and terms that are marked in it, so
// that a test depends on no model. Each line is one link, and a line of a translation
// may be empty. The source marks terms as {丞相 office}, and a translation what stands
// for them, in the same order, as {chancellor}, {Zhang Liang|holder} or {}.
func (l *Library) AddMarked(work, number, source string, versions ...Version) data.Chapter {
	l.tb.Helper()
	db, err := data.Open(l.Ctx, l.Path())
	Check(l.tb, err)
	defer db.Close()
	chapter := data.Chapter{Number: number}
	Check(l.tb, db.Update(l.Ctx, func(tx *data.Tx) error {
		zh := unmark(source, text.Classical, " ")
		stored, err := tx.WorkTitled(work, "")
		Check(l.tb, err)
		chapter.WorkID, chapter.DocumentID = stored.ID, l.store(tx, zh.Document)
		Check(l.tb, tx.AddChapter(&chapter))
		mentions := make([][]data.Mention, len(zh.lines))
		for i, line := range zh.lines {
			for _, m := range line.marks {
				mentions[i] = append(mentions[i], data.Mention{Mention: text.Mention{Span: m.Span, Term: m.Of(zh.Text), Type: text.TermType(m.label), Score: 0.9}})
			}
		}
		for _, version := range versions {
			l.addVersion(tx, chapter, zh, version, mentions)
		}
		run, err := tx.QueueRun(chapter, false)
		Check(l.tb, err)
		run.State = data.Done
		Check(l.tb, tx.SaveRun(run))
		return tx.ReplaceMentions(chapter, data.Everywhere(), slices.Concat(mentions...))
	}))
	return chapter
}

func (l *Library) store(tx *data.Tx, doc *text.Document) int64 {
	id, err := tx.AddDocument(doc, data.Upload{Bytes: []byte(doc.Text)})
	Check(l.tb, err)
	return id
}

func (l *Library) addVersion(tx *data.Tx, chapter data.Chapter, zh marked, version Version, mentions [][]data.Mention) {
	en := unmark(version.Text, text.English, "|")
	translation := data.Translation{ChapterID: chapter.ID, DocumentID: l.store(tx, en.Document), Lang: text.English, Translator: version.Translator, Aligned: true}
	Check(l.tb, tx.AddTranslation(&translation))
	links := make([]data.Link, len(zh.lines))
	for i, line := range en.lines {
		links[i] = data.Link{Link: text.Link{Source: zh.lines[i].Span, Target: line.Span, Score: 1}, Confirmed: true}
		for j := range mentions[i] {
			pairing := text.Pairing{Score: 0.9}
			if j < len(line.marks) && !line.marks[j].Empty() {
				m := line.marks[j]
				// Longer wordings are less sure, which gives a review its order.
				pairing = text.Pairing{Span: m.Span, Rendering: m.Of(en.Text), Kind: text.RenderingKind(m.label), Score: 1 - float64(m.Len())/100}
			}
			mentions[i][j].Pairings = append(mentions[i][j].Pairings, data.Pairing{Pairing: pairing, TranslationID: translation.ID})
		}
	}
	Check(l.tb, tx.ReplaceLinks(translation.ID, data.Everywhere(), data.Everywhere(), links))
}

type marked struct {
	*text.Document
	lines []markedLine
}

type markedLine struct {
	text.Span
	marks []mark
}

type mark struct {
	text.Span
	label string
}

var braces = regexp.MustCompile(`([^{]*)(?:\{([^}]*)\})?`)

func unmark(content string, lang text.Lang, labelAfter string) marked {
	m := marked{Document: &text.Document{Name: string(lang) + ".txt", Lang: lang}}
	for line := range strings.SplitSeq(content, "\n") {
		here := markedLine{Span: text.Span{Start: len(m.Text), End: len(m.Text)}}
		for _, part := range braces.FindAllStringSubmatch(line, -1) {
			word, label, _ := strings.Cut(part[2], labelAfter)
			if m.Text += part[1] + word; strings.HasSuffix(part[0], "}") {
				here.marks = append(here.marks, mark{text.Span{Start: len(m.Text) - len(word), End: len(m.Text)}, label})
			}
		}
		if line != "" {
			m.Text += "\n"
			here.End = len(m.Text)
			m.Sentences = append(m.Sentences, text.Sentence{Span: here.Span, Opens: true})
		}
		m.lines = append(m.lines, here)
	}
	return m
}
