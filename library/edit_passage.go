package library

import (
	"slices"

	"zhengming/data"
	"zhengming/pipeline/text"
)

// passage is what a decision changed, as it stood before or after. It is stored as
// JSON, so the names of its fields, and of theirs, are part of the database's format.
type passage struct {
	// Revision and Run are the chapter's once the decision was made.
	Revision, Run int64
	At            Place

	TranslationID int64        `json:",omitempty"`
	Links         []data.Link  `json:",omitempty"`
	Pairings      []remembered `json:",omitempty"`

	Break   *sentenceBreak `json:",omitempty"`
	Wording *wording       `json:",omitempty"`

	Mentions   []data.Mention `json:",omitempty"`
	Rejections []text.Span    `json:",omitempty"`
	Verdicts   []data.Verdict `json:",omitempty"`
	// Runs are the chapters that were queued to take the decision in.
	Runs []int64 `json:",omitempty"`
}

// remembered is the models' pairing of a mention under the passage's links.
type remembered struct {
	Mention text.Span
	Pairing data.Pairing
}

// side is the text whose breaks or wording the passage holds.
func (p passage) side() int64 {
	switch {
	case p.Break != nil:
		return p.Break.Side
	case p.Wording != nil:
		return p.Wording.Side
	}
	return theSource
}

func (e *editor) record(action Action, summary string) error {
	revision, err := e.tx.Revision(e.Chapter.ID)
	if err != nil {
		return err
	}
	e.after.At = e.at
	e.before.Revision, e.after.Revision = revision, revision
	e.before.Run, e.after.Run = e.Run.ID, e.Run.ID
	return data.Record(e.tx.ChapterHistory(e.Chapter.ID), string(action), summary, e.before, e.after)
}

// mover carries offsets through the corrections made since they were noted.
type mover struct {
	corrections data.Corrections
	documentIDs map[int64]int64
	// sentence is the one that a decision reworded, if it did. What the decision holds
	// of that text lies in the sentence, and moves with its start.
	sentence *wording
	// lost is set once something has fallen inside a correction.
	lost bool
}

func (m *mover) offset(side int64, at int) int {
	from := at
	if m.sentence != nil && m.sentence.Side == side {
		from = m.sentence.Start
	}
	moved, exact := m.corrections.Move(m.documentIDs[side], from)
	m.lost = m.lost || !exact
	return at + moved - from
}

func (m *mover) span(side int64, span text.Span) text.Span {
	return text.Span{Start: m.offset(side, span.Start), End: m.offset(side, span.End)}
}

// words is span for a term or a rendering, which is lost too if its words were corrected.
func (m *mover) words(side int64, span text.Span) text.Span {
	if span.Empty() {
		return text.Span{}
	}
	if m.sentence == nil || m.sentence.Side != side {
		m.lost = m.lost || m.corrections.Touch(m.documentIDs[side], span)
	}
	return m.span(side, span)
}

// pairing moves a pairing. One of the models' that is lost is simply not kept.
func (m *mover) pairing(p data.Pairing) (moved data.Pairing, kept bool) {
	lost := m.lost
	m.lost = false
	p.Span = m.words(p.TranslationID, p.Span)
	kept, m.lost = !m.lost, lost || m.lost && p.Confirmed
	return p, kept
}

// passage changes what p's slices and pointers hold, but for its wording.
func (m *mover) passage(p passage) passage {
	for i, link := range p.Links {
		p.Links[i].Source, p.Links[i].Target = m.span(theSource, link.Source), m.span(p.TranslationID, link.Target)
	}
	var pairings []remembered
	for _, r := range p.Pairings {
		alone := mover{corrections: m.corrections, documentIDs: m.documentIDs}
		r = remembered{alone.words(theSource, r.Mention), r.Pairing}
		if r.Pairing.Span = alone.words(p.TranslationID, r.Pairing.Span); !alone.lost {
			pairings = append(pairings, r)
		}
	}
	p.Pairings = pairings
	if p.Break != nil {
		p.Break.At = m.offset(p.Break.Side, p.Break.At)
	}
	if p.Wording != nil {
		w := *p.Wording
		w.Start, w.Asides = m.offset(w.Side, w.Start), slices.Clone(w.Asides)
		for i := range w.Asides {
			w.Asides[i].Span = m.span(w.Side, w.Asides[i].Span)
		}
		p.Wording = &w
	}
	for i, span := range p.Rejections {
		p.Rejections[i] = m.words(theSource, span)
	}
	for i := range p.Mentions {
		mention := &p.Mentions[i]
		old := mention.Pairings
		mention.Span, mention.Pairings = m.words(theSource, mention.Span), nil
		for _, pairing := range old {
			if moved, kept := m.pairing(pairing); kept {
				mention.Pairings = append(mention.Pairings, moved)
			}
		}
	}
	return p
}
