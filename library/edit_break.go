package library

import (
	"slices"
	"strings"
	"unicode"

	"zhengming/data"
	"zhengming/pipeline/text"
)

// side returns the text that an edit of text is about, and the span in it.
func (edit Edit) side() (int64, text.Span) {
	if edit.Target.Empty() {
		return theSource, edit.Source
	}
	return edit.TranslationID, edit.Target
}

// addBreak starts a new sentence at the selection. No link moves.
func (e *editor) addBreak(edit Edit) (string, error) {
	side, span := edit.side()
	doc := e.docs[side]
	if span.Empty() {
		return "", cannot("Select the first word of the new sentence.")
	}
	if err := e.sawText(side, span); err != nil {
		return "", err
	}
	sentence := doc.Sentences[doc.SentenceAt(span.Start)]
	at := sentence.End - len(strings.TrimLeftFunc(doc.Text[span.Start:sentence.End], unicode.IsSpace))
	at = len(strings.TrimRight(doc.Text[:at], "「『“‘（(《〈["))
	if at > 1 && strings.ContainsRune(`"'`, rune(doc.Text[at-1])) && unicode.IsSpace(rune(doc.Text[at-2])) {
		at-- // an opening mark goes with its sentence
	}
	if at == sentence.End || at <= sentence.Start || doc.Plain(text.Span{Start: sentence.Start, End: at}).Text == "" {
		return "", cannot("A sentence starts here already.")
	}
	if side == theSource {
		mentions, err := e.mentions(sentence.Span)
		if err != nil {
			return "", err
		}
		if i := slices.IndexFunc(mentions, func(m data.Mention) bool { return m.Start < at && at < m.End }); i >= 0 {
			return "", cannot("That is inside the term %s. Reject the term first, or break elsewhere.", mentions[i].Term)
		}
	}
	return "Added a sentence break", e.setBreak(sentenceBreak{Side: side, At: at, Present: true})
}

// removeBreak joins the selection's sentence to the one before. If a link of the edit's
// translation ends there, it is merged with the next; other translations' links stay.
func (e *editor) removeBreak(edit Edit) (string, error) {
	const summary = "Removed a sentence break"
	side, span := edit.side()
	doc := e.docs[side]
	i := doc.SentenceAt(span.Start)
	if span.Empty() || i == 0 {
		return "", cannot("Select a word in the second of the two sentences to join.")
	}
	if err := e.sawText(side, doc.Sentences[i].Span); err != nil {
		return "", err
	}
	if side == theSource && doc.Sentences[i].Opens {
		return "", cannot("A paragraph starts here, and citations count paragraphs. Merge the two links instead.")
	}
	at := doc.Sentences[i].Start
	if err := e.setBreak(sentenceBreak{Side: side, At: at}); err != nil || edit.TranslationID == theSource {
		return summary, err
	}
	parted, err := e.tx.LinksAcross(edit.TranslationID, side == theSource, at)
	if err != nil || len(parted) < 2 {
		return summary, err
	}
	merged := data.Link{Link: hull(parted...), Confirmed: true}
	merged.Score = 1
	if err := e.sawLinks(edit.TranslationID, parted...); err != nil {
		return "", err
	}
	plan, err := e.realign(edit.TranslationID, []data.Link{merged})
	if err != nil {
		return "", err
	}
	e.at.Source, e.at.Target = merged.Source.Start, merged.Target.Start
	return summary, e.replaceLinks(edit.TranslationID, plan.old, plan.links)
}

// sentenceBreak says whether a sentence starts at an offset of the source or a translation.
type sentenceBreak struct {
	Side           int64
	At             int
	Present, Opens bool
}

// breakAt returns the state of the break at an offset.
func (e *editor) breakAt(side int64, at int) sentenceBreak {
	sentence := e.docs[side].Sentences[e.docs[side].SentenceAt(at)]
	return sentenceBreak{Side: side, At: at, Present: sentence.Start == at, Opens: sentence.Start == at && sentence.Opens}
}

// setBreak adds a break that is not there, or removes one that is.
func (e *editor) setBreak(b sentenceBreak) error {
	was := e.breakAt(b.Side, b.At)
	e.before.Break, e.after.Break = &was, &b
	doc := *e.docs[b.Side]
	i := doc.SentenceAt(b.At)
	if doc.Sentences = slices.Clone(doc.Sentences); b.Present {
		doc.Sentences = slices.Insert(doc.Sentences, i+1, text.Sentence{Span: text.Span{Start: b.At, End: doc.Sentences[i].End}, Opens: b.Opens})
		doc.Sentences[i].End = b.At
	} else {
		doc.Sentences[i-1].End = doc.Sentences[i].End
		doc.Sentences = slices.Delete(doc.Sentences, i, i+1)
	}
	e.docs[b.Side] = &doc
	return e.tx.ReviseDocument(e.documentIDs[b.Side], &doc)
}
