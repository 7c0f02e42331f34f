package library

import (
	"zhengming/data"
	"zhengming/pipeline/text"
)

// Attestation is an occurrence of a term as it reads, highlighted on every side.
type Attestation struct {
	ChapterID int64
	// Offset is where the mention starts in the source.
	Offset     int
	ReferentID int64
	Citation   string
	Source     Excerpt
	Versions   []AttestedVersion
}

// AttestedVersion is an attestation in one translation.
type AttestedVersion struct {
	Translation *data.Shelved
	Citation    string
	Excerpt
	// Pairing has no rendering where the translator left the term out.
	Pairing text.Pairing
}

// attester reads out occurrences, asking for each document once.
type attester struct {
	tx        *data.Tx
	documents map[int64]*text.Document
}

func newAttester(tx *data.Tx) attester { return attester{tx, map[int64]*text.Document{}} }

func (a attester) document(id int64) (doc *text.Document, err error) {
	if doc = a.documents[id]; doc == nil {
		doc, err = a.tx.Document(id)
		a.documents[id] = doc
	}
	return doc, err
}

// attest shows the mention's sentence, and as much more as its translations' links hold.
func (a attester) attest(o data.Occurrence) (Attestation, error) {
	source, err := a.document(o.Chapter.DocumentID)
	if err != nil {
		return Attestation{}, err
	}
	attestation := Attestation{ChapterID: o.Chapter.ID, Offset: o.Span.Start, ReferentID: o.ReferentID,
		Citation: citeSource(*o.Chapter.Work, o.Chapter.Chapter, source, o.Span.Start)}
	span := source.Run(source.SentenceAt(o.Span.Start), source.SentenceAt(o.Span.End-1)+1)
	for _, at := range o.Translations {
		target, err := a.document(at.In.DocumentID)
		if err != nil {
			return Attestation{}, err
		}
		span = text.Span{Start: min(span.Start, at.Link.Source.Start), End: max(span.End, at.Link.Source.End)}
		attestation.Versions = append(attestation.Versions, AttestedVersion{at.In,
			citeTranslation(at.In.Translation, target, max(at.Link.Target.Start, at.Pairing.Start)), excerptOf(target, at.Link.Target, at.Pairing.Span), at.Pairing})
	}
	attestation.Source = excerptOf(source, span, o.Span)
	return attestation, nil
}

// example attests one of the uses of a rendering, from the surest. It is empty if there are none.
func (a attester) example(g *data.Glossary, termID int64, uses []data.Use) (Attestation, error) {
	if len(uses) == 0 {
		return Attestation{}, nil
	}
	surest := uses[0]
	for _, use := range uses {
		if use.Score > surest.Score {
			surest = use
		}
	}
	o, found, err := g.Example(termID, surest)
	if !found {
		return Attestation{}, err
	}
	return a.attest(o)
}

// firstMentions attests the terms that have no rendering to show.
func (a attester) firstMentions(g *data.Glossary, terms []data.TermSummary, f data.Filter) (map[int64]Attestation, error) {
	var bare []int64
	for _, term := range terms {
		if len(term.Renderings) == 0 {
			bare = append(bare, term.ID)
		}
	}
	firsts, err := g.FirstMentions(bare, f)
	attestations := map[int64]Attestation{}
	for id, o := range firsts {
		if attestations[id], err = a.attest(o); err != nil {
			return nil, err
		}
	}
	return attestations, err
}
