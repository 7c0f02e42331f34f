package library

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"zhengming/data"
	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

const (
	maxTermCharacters      = 20
	maxRenderingCharacters = 200
	// maxTermBytes allows for asides and line breaks inside a term.
	maxTermBytes = 300
)

func (e *editor) editTerm(edit Edit) (string, error) {
	span := trimmed(e.source(), edit.Source)
	if span.Empty() {
		return "", cannot("Select some Chinese first.")
	}
	if err := e.sawText(theSource, span); err != nil {
		return "", err
	}
	there, err := e.mentions(span)
	if err != nil {
		return "", err
	}
	if edit.Action == MakeTerm {
		return e.makeTerm(edit, span, there)
	}
	if edit.Action == RejectMention {
		return e.rejectTerm(span, there, edit.Everywhere)
	}
	if len(there) != 1 || trimmed(e.source(), there[0].Span) != span {
		return "", stale()
	}
	if edit.Action == ConfirmMention {
		return e.confirmTerm(there[0], edit)
	}
	return e.setRendering(there[0], edit)
}

// trimmed returns a selection without the asides, white space and punctuation at its ends.
func trimmed(doc *text.Document, span text.Span) text.Span {
	plain := doc.Plain(span)
	outside := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsPunct(r) }
	start := len(plain.Text) - len(strings.TrimLeftFunc(plain.Text, outside))
	end := len(strings.TrimRightFunc(plain.Text, outside))
	if end <= start {
		return text.Span{}
	}
	if rest := plain.Text[end:]; strings.HasPrefix(rest, ")") && strings.Contains(plain.Text[start:end], "(") {
		end++
	}
	return plain.Stored(text.Span{Start: start, End: end})
}

func checkTerm(term string) error {
	switch {
	case utf8.RuneCountInString(term) > maxTermCharacters:
		return cannot("A term may have up to %d characters. Select fewer.", maxTermCharacters)
	case !strings.ContainsFunc(term, hanzi.IsHan):
		return cannot("A term needs a Chinese character.")
	case strings.ContainsAny(term, "，。！？；：,.!?;:「」“”"):
		return cannot("A term cannot run across punctuation. Select it alone.")
	}
	return nil
}

// makeTerm adds a term, or changes the type or the extent of one.
func (e *editor) makeTerm(edit Edit, span text.Span, there []data.Mention) (string, error) {
	m := data.Mention{Mention: text.Mention{Span: span, Term: e.source().Plain(span).Text, Type: edit.Type, Score: 1}, Confirmed: true}
	if m.Type == "" && len(there) > 0 {
		m.Type = there[0].Type
	}
	if !m.Type.Valid() {
		return "", cannot("Choose the term's type: person, place, office or title.")
	}
	if len(there) == 1 && there[0].Span == span {
		return e.retype(there[0], m.Type, edit.Everywhere)
	}
	if err := checkTerm(m.Term); err != nil {
		return "", err
	}
	if span.Len() > maxTermBytes || len(sentencesIn(e.source(), span)) > 1 {
		return "", cannot("A term lies in one sentence, with no note inside it.")
	}
	summary, replaced := "Made "+m.Term+" "+article(m.Type), ""
	if len(there) == 1 {
		summary = "Changed " + there[0].Term + " to " + m.Term
		m.Pairings = slices.DeleteFunc(slices.Clone(there[0].Pairings), func(p data.Pairing) bool { return !p.Confirmed })
		if edit.Everywhere {
			replaced = there[0].Term
		}
	}
	rejections, err := e.tx.Rejections(e.Chapter.ID, span)
	if err != nil {
		return "", err
	}
	if err := e.setRejected(false, slices.DeleteFunc(rejections, func(s text.Span) bool { return s != span })...); err != nil {
		return "", err
	}
	if err := e.swapMentions(there, []data.Mention{m}); err != nil {
		return "", err
	}
	if utf8.RuneCountInString(m.Term) == 1 && !edit.Everywhere {
		return summary + "; its other occurrences are only suggested", nil
	}
	more, err := e.spread(m, replaced)
	if err != nil || !edit.Everywhere {
		return summary + more, err
	}
	return summary + " everywhere" + more, e.adoptEverywhere(m, there)
}

// adoptEverywhere enters a new term for the whole library. A term that it was cut
// from is rejected; one that it grew from may still stand by itself elsewhere.
func (e *editor) adoptEverywhere(m data.Mention, replaced []data.Mention) error {
	stored, err := e.mentions(m.Span)
	if err != nil {
		return err
	}
	verdicts := []data.Verdict{
		{On: data.TermAdded, ID: stored[0].TermID, Value: m.Term},
		{On: data.TermState, ID: stored[0].TermID, Value: string(data.Confirmed)},
		{On: data.TermType, ID: stored[0].TermID, Value: string(m.Type)},
	}
	if len(replaced) == 1 && !m.Contains(replaced[0].Span) {
		verdicts = append(verdicts, data.Verdict{On: data.TermState, ID: replaced[0].TermID, Value: string(data.Rejected)})
	}
	return e.decide(verdicts...)
}

func (e *editor) retype(m data.Mention, to text.TermType, everywhere bool) (string, error) {
	changed := m
	changed.Type, changed.Score, changed.Confirmed = to, 1, true
	summary := "Made " + m.Term + " " + article(to)
	if err := e.swapMentions([]data.Mention{m}, []data.Mention{changed}); err != nil || !everywhere {
		return summary, err
	}
	return summary + " everywhere", e.decide(data.Verdict{On: data.TermType, ID: m.TermID, Value: string(to)})
}

func article(t text.TermType) string {
	if t == text.Office {
		return "an office"
	}
	return "a " + string(t)
}

func (e *editor) confirmTerm(m data.Mention, edit Edit) (string, error) {
	confirmed := m
	confirmed.Score, confirmed.Confirmed = 1, true
	summary := "Confirmed " + m.Term
	if p, _ := pairingIn(m, edit.TranslationID); !p.Empty() {
		// The page sends the rendering that it showed.
		if !p.Overlaps(edit.Target) {
			return "", stale()
		}
		p.Score, p.Confirmed = 1, true
		confirmed, summary = withPairing(confirmed, p), summary+" as “"+p.Rendering+"”"
	}
	if err := e.swapMentions([]data.Mention{m}, []data.Mention{confirmed}); err != nil || !edit.Everywhere {
		return summary, err
	}
	return summary + ", and the term everywhere", e.decide(data.Verdict{On: data.TermState, ID: m.TermID, Value: string(data.Confirmed)})
}

// rejectTerm rejects the mention that a span overlaps or, if there is none, the span itself.
func (e *editor) rejectTerm(span text.Span, there []data.Mention, everywhere bool) (string, error) {
	if len(there) > 1 {
		return "", cannot("Reject one term at a time.")
	}
	if len(there) == 1 {
		span = there[0].Span
	}
	term := e.source().Plain(span).Text
	if err := checkTerm(term); err != nil && len(there) == 0 {
		return "", err
	}
	rejections, err := e.tx.Rejections(e.Chapter.ID, span)
	if err != nil {
		return "", err
	}
	if slices.Contains(rejections, span) {
		return "", cannot("%s has been rejected here already.", term)
	}
	if err := e.setRejected(true, span); err != nil {
		return "", err
	}
	if err := e.swapMentions(there, nil); err != nil || !everywhere {
		return "Rejected " + term + " here", err
	}
	id, err := e.tx.Vocabulary().Form(hanzi.Written{Term: term, Traditional: hanzi.Traditional(e.source().Text)}, text.Person)
	if err != nil {
		return "", err
	}
	return "Rejected " + term + " everywhere", e.decide(data.Verdict{On: data.TermState, ID: id.Term, Value: string(data.Rejected)})
}

func (e *editor) setRendering(m data.Mention, edit Edit) (string, error) {
	if edit.TranslationID == theSource {
		return "", cannot("Choose a translation first.")
	}
	doc := e.docs[edit.TranslationID]
	span := trimmed(doc, edit.Target)
	if span.Empty() && !edit.Target.Empty() || utf8.RuneCountInString(doc.Plain(span).Text) > maxRenderingCharacters {
		return "", cannot("Select the words that stand for %s, and no more.", m.Term)
	}
	if err := e.sawText(edit.TranslationID, span); err != nil {
		return "", err
	}
	p := e.chosenPairing(m, edit.TranslationID, span)
	summary := "Rendered " + m.Term + " as “" + p.Rendering + "”"
	if p.Empty() {
		summary = "Marked " + m.Term + " as not rendered here"
	}
	return summary, e.swapMentions([]data.Mention{m}, []data.Mention{withPairing(m, p)})
}

// decide stores verdicts for the whole library, and notes them for undo.
func (e *editor) decide(verdicts ...data.Verdict) (err error) {
	e.before.Verdicts, err = e.tx.Decide(verdicts)
	e.after.Verdicts = verdicts
	return err
}
