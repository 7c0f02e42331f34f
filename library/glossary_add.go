package library

import (
	"context"
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"zhengming/data"
	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/ingest"
	"zhengming/pipeline/roman"
	"zhengming/pipeline/text"
	"zhengming/problem"
)

// The most characters in a term and in a note.
const (
	maxTerm = 40
	maxNote = 10_000
)

// AddEntries adds a user's own entries as one decision, and returns its ID: 0 if the
// glossary had them all. Hints stay unchecked, and the rest are confirmed or rejected.
func (l *Library) AddEntries(ctx context.Context, summary string, entries []ingest.Entry) (int64, error) {
	return l.curate(ctx, func(tx *data.Tx, g *data.Glossary, d *glossaryDecision) error {
		d.summary = summary
		_, err := addEntries(tx, g, d, entries)
		return err
	})
}

// AddEntry adds one entry that a user typed, and returns the IDs of its term and of the decision.
func (l *Library) AddEntry(ctx context.Context, entry ingest.Entry, preferred bool) (termID, decisionID int64, err error) {
	if err := tidyEntry(&entry); err != nil {
		return 0, 0, err
	}
	decisionID, err = l.curate(ctx, func(tx *data.Tx, g *data.Glossary, d *glossaryDecision) error {
		added, err := addEntries(tx, g, d, []ingest.Entry{entry})
		if err != nil {
			return err
		}
		termID, d.summary = added[0].Term, "Added the term "+entry.Term
		if entry.Rendering != "" {
			d.summary = "Added “" + entry.Rendering + "” for " + entry.Term
		}
		if entry.Rendering != "" && preferred {
			d.verdicts = append(d.verdicts, data.Pointing(data.TermPreferred, termID, added[0].Spelling))
		}
		return nil
	})
	return termID, decisionID, err
}

func tidyEntry(entry *ingest.Entry) error {
	err := errors.Join(tidy("term", &entry.Term), tidy("rendering", &entry.Rendering), tidyTermDetails(entry.Type, &entry.Reading, &entry.Note))
	entry.Term = strings.ReplaceAll(entry.Term, " ", "")
	if entry.Term == "" || utf8.RuneCountInString(entry.Term) > maxTerm || strings.ContainsFunc(entry.Term, func(r rune) bool { return !hanzi.IsHan(r) }) {
		return errors.Join(err, problem.InField("term", problem.New(problem.Invalid, "Give the term in Chinese characters alone, %d at most, such as 丞相.", maxTerm)))
	}
	return err
}

func tidyTermDetails(termType text.TermType, reading, note *string) error {
	err := tidy("reading", reading)
	if *note = strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\x00", "").Replace(strings.ToValidUTF8(*note, "\uFFFD"))); utf8.RuneCountInString(*note) > maxNote {
		err = errors.Join(err, problem.InField("note", problem.New(problem.Invalid, "The note is longer than %d characters. Shorten it.", maxNote)))
	}
	if termType != "" && !termType.Valid() {
		err = errors.Join(err, problem.InField("type", problem.New(problem.Invalid, "Choose person, place, office or title.")))
	}
	return err
}

type addedEntry struct {
	data.FormID
	data.SpellingID
}

// addEntries puts the entries in the vocabulary, and their verdicts in d.
func addEntries(tx *data.Tx, g *data.Glossary, d *glossaryDecision, entries []ingest.Entry) (added []addedEntry, err error) {
	written := make([]string, len(entries))
	for i, entry := range entries {
		written[i] = entry.Term
	}
	vocabulary := tx.Vocabulary()
	if err := vocabulary.Expect(written...); err != nil {
		return nil, err
	}
	a := entryAdder{d, vocabulary, map[int64]data.TermSummary{}, map[data.Verdict]string{}}
	traditional := hanzi.Traditional(strings.Join(written, ""))
	added, termIDs := make([]addedEntry, len(entries)), make([]int64, len(entries))
	for i, entry := range entries {
		if added[i].FormID, err = a.Form(hanzi.Written{Term: entry.Term, Traditional: traditional && hanzi.Traditional(entry.Term)}, entry.Type); err != nil {
			return nil, err
		}
		if added[i].SpellingID, err = a.Spelling(added[i].Term, entry.Term, entry.Rendering); err != nil {
			return nil, err
		}
		termIDs[i] = added[i].Term
	}
	slices.Sort(termIDs)
	for _, term := range g.Terms(slices.Compact(termIDs), data.Filter{}) {
		a.shown[term.ID] = term
	}
	for i, entry := range entries {
		if err := a.add(entry, added[i]); err != nil {
			return nil, err
		}
	}
	return added, nil
}

type entryAdder struct {
	*glossaryDecision
	*data.Vocabulary
	// shown are the terms as the glossary had them.
	shown map[int64]data.TermSummary
	// pending are the values that this decision gives, by verdicts without values.
	pending map[data.Verdict]string
}

func (a entryAdder) add(entry ingest.Entry, id addedEntry) error {
	on, onID := data.RenderingState, id.Rendering
	if id.Rendering == 0 {
		on, onID = data.TermState, id.Term
	}
	switch {
	case entry.Rejected:
		a.set(on, onID, string(data.Rejected))
	case !entry.Hint:
		a.set(data.TermAdded, id.Term, "1")
		a.set(data.TermState, id.Term, string(data.Confirmed))
		a.set(on, onID, string(data.Confirmed))
	case id.Rendering == 0:
		a.set(data.TermAdded, id.Term, "1")
	}
	if id.Rendering != 0 {
		a.verdicts = append(a.verdicts, data.Pointing(data.RenderingAdded, id.Rendering, id.Spelling))
	}
	// What merely repeats the glossary is no correction, and should go on following the texts.
	shown, wasShown := a.shown[id.Term]
	if entry.Type != "" && entry.Type != shown.Type && (!wasShown || !entry.Hint) {
		a.set(data.TermType, id.Term, string(entry.Type))
	}
	if !wasShown {
		shown.Reading = hanzi.Pinyin(entry.Term)
	}
	toneless := entry.Reading == hanzi.Toneless(entry.Reading) && roman.Key(entry.Reading) == roman.Key(shown.Reading)
	if entry.Reading != "" && entry.Reading != shown.Reading && !toneless {
		a.set(data.TermReading, id.Term, entry.Reading)
	}
	if id.Rendering != 0 {
		if err := a.addLines(data.RenderingCredit, id.Rendering, data.Credit{Wording: entry.Rendering, Translator: entry.Translator}.Line()); err != nil {
			return err
		}
	}
	return a.addLines(data.TermNote, id.Term, entry.Note)
}

// addLines adds lines to a verdict that lacks them, so that an import never wipes out a note.
func (a entryAdder) addLines(on data.Aspect, id int64, lines string) (err error) {
	if lines == "" {
		return nil
	}
	value, isPending := a.pending[data.Verdict{On: on, ID: id}]
	if !isPending {
		value, err = a.VerdictOn(on, id)
	}
	if !strings.Contains("\n"+value+"\n", "\n"+lines+"\n") {
		value = strings.TrimSpace(value + "\n" + lines)
		a.pending[data.Verdict{On: on, ID: id}] = value
		a.set(on, id, value)
	}
	return err
}

// TermDetails are what a user can correct about a term.
type TermDetails struct {
	Type          text.TermType
	Reading, Note string
}

// EditTerm stores the details that differ from those that the user was shown. An empty
// reading goes back to the one that the texts give.
func (l *Library) EditTerm(ctx context.Context, id int64, shown, details TermDetails) (int64, error) {
	if err := errors.Join(tidyTermDetails(details.Type, &details.Reading, &details.Note), tidyTermDetails("", &shown.Reading, &shown.Note)); err != nil {
		return 0, err
	}
	return l.curate(ctx, func(_ *data.Tx, g *data.Glossary, d *glossaryDecision) error {
		term, err := wholeTerm(g, id)
		if err != nil {
			return err
		}
		var changed []string
		if details.Type != shown.Type {
			d.set(data.TermType, id, string(details.Type))
			changed = append(changed, "type")
		}
		if details.Reading != shown.Reading {
			d.set(data.TermReading, id, details.Reading)
			changed = append(changed, "reading")
		}
		if details.Note != shown.Note {
			if term.Note != shown.Note && term.Note != details.Note {
				return problem.InField("note", problem.New(problem.Conflict, "Someone changed the note while you were writing. Theirs is shown above: add it to yours, or save again to replace it."))
			}
			d.set(data.TermNote, id, details.Note)
			changed = append(changed, "note")
		}
		d.summary = "Changed the " + strings.Join(changed, " and ") + " of " + term.Form
		return nil
	})
}
