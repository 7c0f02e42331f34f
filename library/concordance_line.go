package library

import (
	"cmp"
	"strings"
	"unicode/utf8"

	"zhengming/data"
	"zhengming/data/concordance"
	"zhengming/pipeline/text"
)

// How many characters, or English words, of context a line has on each side.
const (
	contextCharacters = 16
	contextWords      = 12
)

// HitLine is a hit in its context, beside the other language.
type HitLine struct {
	// ChapterID and Offset, in the source, are where the reader opens.
	ChapterID int64
	Offset    int
	// Citation is of the source and, for an English hit, of its translation too.
	Citation string
	HitContext
	// Source is all of the sentences that Versions render. It is empty where a translator added something.
	Source Excerpt
	// Versions are the translations that have the passage or, for an English hit, its own.
	Versions []HitVersion
	// InSource is set for a Chinese hit.
	InSource bool
	// passage is the words of Source.
	passage concordance.Run
}

// HitContext is a hit with the words around it. Before and After are of other sentences.
type HitContext struct {
	LangTag                         string
	Before, Left, Hit, Right, After string
}

// HitVersion is a passage in one translation.
type HitVersion struct {
	Translation *data.Shelved
	Citation    string
	Excerpt
	// Link is the whole passage in both documents. It has no score.
	Link    text.Link
	indexed *concordance.Translation
}

// marker picks what to highlight within a run of a text.
type marker func(*concordance.Text, concordance.Run) []concordance.Run

func noMarks(*concordance.Text, concordance.Run) []concordance.Run { return nil }

// quoter reads hits out of their documents. After a failure it gives empty lines, and keeps the error.
type quoter struct {
	data.Concordance
	attester
	err error
}

// quoted is a document with its words.
type quoted struct {
	doc   *text.Document
	words *concordance.Text
}

func (q *quoter) open(documentID int64, words *concordance.Text) (quoted, bool) {
	doc, err := q.document(documentID)
	q.err = cmp.Or(q.err, err)
	return quoted{doc, words}, q.err == nil
}

// line quotes a hit, with what mark picks highlighted in the other language. Given a
// translator, it leaves out the others' versions.
func (q *quoter) line(hit concordance.Hit, translator string, mark marker) HitLine {
	chapter := q.ChapterOf(hit)
	source, ok := q.open(chapter.DocumentID, hit.Chapter.Source)
	if !ok {
		return HitLine{}
	}
	line := HitLine{ChapterID: chapter.ID, InSource: hit.Translation == nil}
	passage := hit.Run
	for i, t := range hit.Chapter.Translations {
		var from, to concordance.Run
		if line.InSource && (translator == "" || translator == t.Translator) {
			from, to = t.OfSource(hit.Run)
		} else if t == hit.Translation {
			from, to = t.OfTarget(hit.Run)
		}
		if to.Empty() {
			continue
		}
		target, ok := q.open(chapter.Translations[i].DocumentID, t.Text)
		if !ok {
			return HitLine{}
		}
		version := HitVersion{Translation: chapter.Translations[i], indexed: t, Link: text.Link{Source: source.words.Sentences(from), Target: t.Text.Sentences(to)}}
		cited, marks := version.Link.Target.Start, []concordance.Run{hit.Run}
		if line.InSource {
			passage, marks = concordance.Run{Start: min(passage.Start, from.Start), End: max(passage.End, from.End)}, nil
			if t.Lang == text.English {
				marks = mark(t.Text, to)
			}
		} else {
			line.HitContext, cited = target.context(hit.Run, contextWords)
			passage = from
		}
		version.Excerpt, version.Citation = target.excerpt(to, marks), citeTranslation(version.Translation.Translation, target.doc, cited)
		line.Versions = append(line.Versions, version)
	}
	if line.InSource {
		line.HitContext, line.Offset = source.context(hit.Run, contextCharacters)
		line.Source = source.excerpt(passage, []concordance.Run{hit.Run})
	} else {
		line.Source, line.Offset = source.excerpt(passage, mark(source.words, passage)), source.words.Sentences(passage).Start
	}
	line.passage, line.Citation = passage, citeSource(*chapter.Work, chapter.Chapter, source.doc, line.Offset)
	if !line.InSource {
		line.Citation += "; " + line.Versions[0].Citation
	}
	return line
}

// excerpt returns the sentences of a run.
func (q quoted) excerpt(run concordance.Run, marks []concordance.Run) Excerpt {
	spans := make([]text.Span, len(marks))
	for i, mark := range marks {
		spans[i] = q.words.Locate(q.doc, mark)
	}
	return excerptOf(q.doc, q.words.Sentences(run), spans...)
}

// context returns a hit with n words on each side, and the hit's offset.
func (q quoted) context(hit concordance.Run, n int32) (HitContext, int) {
	around := q.words.Around(hit, n)
	stored, whole := q.words.Locate(q.doc, hit), q.words.Sentences(around)
	// The context keeps the punctuation at its ends only where a sentence ends too.
	if wider := q.words.Around(around, 1); wider.Start < around.Start && q.words.Sentences(wider).Start == whole.Start {
		whole.Start = q.words.Locate(q.doc, around).Start
	}
	if wider := q.words.Around(around, 1); wider.End > around.End && q.words.Sentences(wider).End == whole.End {
		whole.End = q.words.Locate(q.doc, around).End
	}
	plain := q.doc.Plain(whole)
	at, own, s := plain.Find(stored), plain.Find(q.words.Sentences(hit)), plain.Text
	return HitContext{langTag(q.doc), s[:own.Start], s[own.Start:at.Start], at.Of(s), s[at.End:own.End], s[own.End:]}, stored.Start
}

// Shortened returns at most about n bytes of the excerpt, around its first mark, with an ellipsis where it is cut.
func (e Excerpt) Shortened(n int) Excerpt {
	if len(e.Text) <= n {
		return e
	}
	keep := text.Span{End: n}
	if len(e.Marks) > 0 {
		first := e.Marks[0]
		keep.Start = max(0, min(first.Start-n/2, len(e.Text)-n))
		keep.End = max(keep.Start+n, first.End)
	}
	// Cut between words, or between characters.
	inWord := func(at int) bool {
		return at > 0 && at < len(e.Text) && (!utf8.RuneStart(e.Text[at]) || e.LangTag == string(text.English) && e.Text[at] != ' ')
	}
	for inWord(keep.Start) {
		keep.Start--
	}
	for inWord(keep.End) {
		keep.End++
	}
	short := Excerpt{LangTag: e.LangTag}
	if keep.Start > 0 {
		short.Text = "…"
		keep.Start = keep.End - len(strings.TrimLeft(keep.Of(e.Text), " "))
	}
	for _, mark := range e.Marks {
		if keep.Contains(mark) {
			short.Marks = append(short.Marks, mark.Shift(len(short.Text)-keep.Start))
		}
	}
	if short.Text += keep.Of(e.Text); keep.End < len(e.Text) {
		short.Text += "…"
	}
	return short
}
