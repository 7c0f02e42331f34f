package library

import (
	"cmp"
	"context"
	"io"
	"strings"
	"unicode/utf8"

	"zhengming/data"
	"zhengming/pipeline/export"
	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/segment"
	"zhengming/pipeline/terms"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

const (
	// MaxPassage is the most characters that can be looked up at once.
	MaxPassage = 10_000
	// similarShown is how many similar sentences each sentence gets.
	similarShown = 3
)

// Lookup is a passage with what the library knows of it.
type Lookup struct {
	FilterChoices
	Within    Within
	LangTag   string
	Sentences []PassageSentence
	// Terms are in order of first appearance.
	Terms []PassageTerm
}

// PassageSentence is a sentence of a passage, with the translated sentences most like it.
type PassageSentence struct {
	// Opens is set on the first sentence of a paragraph.
	Opens   bool
	Pieces  []PassagePiece
	Similar []SimilarSentence
}

// PassagePiece is a stretch of a sentence: a mention, or what lies between two.
type PassagePiece struct {
	Text string
	// Term counts from 1 in Lookup.Terms, and is 0 between mentions.
	Term int
}

// PassageTerm is a term of a passage. Its ID is 0 if the library does not have it.
type PassageTerm struct {
	data.TermSummary
	// Written is as the passage first has it, and Times how often it is there.
	Written string
	Times   int
}

// SimilarSentence is a translated sentence, with the characters that it shares highlighted in its Source.
type SimilarSentence struct {
	HitLine
	// Likeness is from 0 to 1.
	Likeness float64
}

// Lookup finds the terms of a passage, their renderings, and similar sentences. It stores nothing.
func (l *Library) Lookup(ctx context.Context, passage string, within Within) (found Lookup, err error) {
	err = l.inConcordance(ctx, func(q *quoter) (err error) {
		found, err = q.lookUp(ctx, passage, within)
		return err
	})
	return found, err
}

// lookUp returns the filter's choices even with a problem, for the form to be shown again.
func (q *quoter) lookUp(ctx context.Context, passage string, within Within) (Lookup, error) {
	found := Lookup{FilterChoices: filterChoices(q.Glossary, within.Filter()), Within: within}
	if strings.TrimSpace(passage) == "" {
		return found, nil
	}
	doc, err := readPassage(passage)
	if err != nil {
		return found, problem.InField("q", err)
	}
	result, err := terms.Extract(ctx, terms.Input{Source: doc, Known: q.KnownIn(doc.Plain(doc.Whole()).Text)}, terms.Options{})
	if err != nil {
		return found, err
	}
	found.LangTag = langTag(doc)
	numbers := found.addTerms(q.Glossary, result.Mentions, hanzi.Traditional(doc.Text))
	sentences := found.addSentences(doc, result.Mentions, numbers)
	similar, err := q.Scope(within.WorkID, within.Translator).Similar(ctx, sentences, similarShown)
	if err != nil {
		return found, err
	}
	for i, likenesses := range similar {
		for _, likeness := range likenesses {
			line := q.line(likeness.Hit, within.Translator, noMarks)
			if q.err != nil {
				return found, q.err
			}
			line.keepVersions(func(v HitVersion) bool { return v.Translation.Lang == text.English })
			line.Source = quoted{q.documents[q.ChapterOf(likeness.Hit).DocumentID], likeness.Text()}.excerpt(line.passage, likeness.Shared)
			found.Sentences[i].Similar = append(found.Sentences[i].Similar, SimilarSentence{line, likeness.Score})
		}
	}
	return found, nil
}

func readPassage(passage string) (*text.Document, error) {
	passage = strings.NewReplacer("\r\n", "\n", "\r", "\n", "\uFEFF", "").Replace(strings.ToValidUTF8(passage, "\uFFFD"))
	switch {
	case utf8.RuneCountInString(passage) > MaxPassage:
		return nil, problem.New(problem.TooLarge, "That is more than 10,000 characters. Look up a part at a time, or add the text to the library.")
	case !strings.ContainsFunc(passage, hanzi.IsHan):
		return nil, problem.New(problem.Invalid, "There is no Chinese in that. To search for English, use the concordance.")
	}
	return segment.Split(passage, text.Classical, segment.Options{}), nil
}

// addTerms lists the terms of the mentions, and returns the number of each written form's.
func (found *Lookup) addTerms(g *data.Glossary, mentions []text.Mention, traditional bool) (numbers map[string]int) {
	numbers = map[string]int{}
	var written []string
	for _, m := range mentions {
		if numbers[m.Term] == 0 {
			summary := data.TermSummary{Form: m.Term, LangTag: found.LangTag, Reading: hanzi.Pinyin(m.Term), Type: m.Type}
			found.Terms, written = append(found.Terms, PassageTerm{TermSummary: summary, Written: m.Term}), append(written, m.Term)
			numbers[m.Term] = len(written)
		}
		found.Terms[numbers[m.Term]-1].Times++
	}
	byKey := map[string][]data.TermSummary{}
	for _, summary := range g.Terms(g.FindAll(written), found.Within.Filter()) {
		key := hanzi.FoldString(summary.Form)
		byKey[key] = append(byKey[key], summary)
	}
	for i := range found.Terms {
		term := &found.Terms[i]
		// A simplified 范 may be 范 or 範: take the commoner.
		for _, summary := range byKey[hanzi.FoldString(term.Written)] {
			stored := hanzi.Written{Term: summary.Form, Traditional: summary.LangTag == "lzh-Hant"}
			if hanzi.SameTerm(stored, hanzi.Written{Term: term.Written, Traditional: traditional}) && (term.ID == 0 || summary.Count > term.Count) {
				summary.Type = cmp.Or(summary.Type, term.Type)
				term.TermSummary = summary
			}
		}
	}
	return numbers
}

// addSentences divides the passage at its mentions, and returns its sentences as they read.
func (found *Lookup) addSentences(doc *text.Document, mentions []text.Mention, numbers map[string]int) (sentences []string) {
	for _, sentence := range doc.Sentences {
		plain, at := doc.Plain(sentence.Span), 0
		var pieces []PassagePiece
		for ; len(mentions) > 0 && mentions[0].Start < sentence.End; mentions = mentions[1:] {
			span := plain.Find(mentions[0].Span)
			pieces, at = append(pieces, PassagePiece{Text: plain.Text[at:span.Start]}, PassagePiece{span.Of(plain.Text), numbers[mentions[0].Term]}), span.End
		}
		if plain.Text != "" {
			found.Sentences = append(found.Sentences, PassageSentence{Opens: sentence.Opens, Pieces: append(pieces, PassagePiece{Text: plain.Text[at:]})})
			sentences = append(sentences, plain.Text)
		}
	}
	return sentences
}

// ExportLookupTerms writes the glossary of a passage in one of export.GlossaryFormats.
func (l *Library) ExportLookupTerms(ctx context.Context, w io.Writer, format export.Format, passage string, within Within) (report export.Report, err error) {
	err = l.inConcordance(ctx, func(q *quoter) error {
		found, err := q.lookUp(ctx, passage, within)
		if err != nil {
			return err
		}
		var entries []export.Entry
		for _, term := range found.Terms {
			attested, err := q.entries(q.Glossary, term.TermSummary, within.Filter())
			if err != nil {
				return err
			}
			if len(attested) == 0 {
				attested = append(attested, termEntry(term.TermSummary))
			}
			for _, entry := range attested {
				entry.Term = term.Written // so that a translation tool finds it in the passage
				entries = append(entries, entry)
			}
		}
		report, err = export.Glossary(w, format, export.All(entries), export.Options{})
		return err
	})
	return report, err
}

// ExportLookupSentences writes the translated sentences that are like those of a passage, in one of ConcordanceFormats.
func (l *Library) ExportLookupSentences(ctx context.Context, w io.Writer, format export.Format, passage string, within Within) (report export.Report, err error) {
	err = l.inConcordance(ctx, func(q *quoter) error {
		found, err := q.lookUp(ctx, passage, within)
		if err != nil {
			return err
		}
		report, err = export.Sentences(w, format, q.sentenceRows(func(yield func(HitLine, error) bool) {
			for _, sentence := range found.Sentences {
				for _, similar := range sentence.Similar {
					if !yield(similar.HitLine, nil) {
						return
					}
				}
			}
		}), export.Options{})
		return err
	})
	return report, err
}
