package library

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"zhengming/data"
	"zhengming/problem"
)

// JoinNames makes other terms names of what a term stands for, with all the names that they
// have been joined to. They are given by their IDs, and as typed.
func (l *Library) JoinNames(ctx context.Context, termID int64, otherIDs []int64, typed string) (int64, error) {
	return l.curate(ctx, func(tx *data.Tx, g *data.Glossary, d *glossaryDecision) error {
		term, err := wholeTerm(g, termID)
		if err != nil {
			return err
		}
		others := g.Terms(otherIDs, data.Filter{})
		for _, written := range strings.FieldsFunc(typed, func(r rune) bool { return strings.ContainsRune(" \u3000,，、;；", r) }) {
			other, found := termWritten(g, written)
			if !found {
				return problem.InField("names", problem.New(problem.Invalid, "The glossary has no term %s. Check the characters, or add it as an entry first.", written))
			}
			others = append(others, other)
		}
		if others = slices.DeleteFunc(others, func(t data.TermSummary) bool { return t.ID == termID }); len(others) == 0 {
			return problem.InField("names", problem.New(problem.Invalid, "Tick or type at least one other name."))
		}
		referent, err := referentFor(tx, g, d, termID)
		var names []string
		for _, other := range others {
			if old := g.ReferentOf(other.ID); old != 0 && old != referent {
				d.verdicts = append(d.verdicts, g.Merging(old, referent)...)
			}
			d.verdicts, names = append(d.verdicts, data.Pointing(data.TermReferent, other.ID, referent)), append(names, other.Form)
		}
		d.summary = "Joined " + strings.Join(names, ", ") + " to " + term.Form
		return err
	})
}

// termWritten returns the term that a user typed, taking 範 for 範 before 范.
func termWritten(g *data.Glossary, written string) (data.TermSummary, bool) {
	terms := g.Terms(g.Find(written), data.Filter{})
	if len(terms) == 0 {
		return data.TermSummary{}, false
	}
	return terms[max(0, slices.IndexFunc(terms, func(t data.TermSummary) bool { return t.Form == written }))], true
}

// referentFor returns what a term stands for, giving it a referent if it has none.
func referentFor(tx *data.Tx, g *data.Glossary, d *glossaryDecision, termID int64) (id int64, err error) {
	if id = g.ReferentOf(termID); id == 0 {
		id, err = tx.AddReferent()
		d.verdicts = append(d.verdicts, data.Pointing(data.TermReferent, termID, id))
	}
	return id, err
}

// PartName says that a term is not a name of a referent, anywhere.
func (l *Library) PartName(ctx context.Context, termID, referentID int64) (int64, error) {
	return l.curate(ctx, func(_ *data.Tx, g *data.Glossary, d *glossaryDecision) error {
		term, referent, err := namedReferent(g, termID, referentID)
		if err == nil {
			d.summary, d.verdicts = "Took "+term.Form+" from the names of "+referent.Label, g.Parting(termID, referentID)
		}
		return err
	})
}

// LabelReferent says what to call one of a term's referents.
func (l *Library) LabelReferent(ctx context.Context, termID, referentID int64, label string) (int64, error) {
	if err := tidy("label", &label); err != nil {
		return 0, err
	}
	return l.curate(ctx, func(_ *data.Tx, g *data.Glossary, d *glossaryDecision) error {
		_, referent, err := namedReferent(g, termID, referentID)
		d.summary = "Changed the label of " + referent.Label
		d.set(data.ReferentName, referentID, label)
		return err
	})
}

func namedReferent(g *data.Glossary, termID, referentID int64) (data.TermSummary, data.Referent, error) {
	term, err := wholeTerm(g, termID)
	if err != nil {
		return term, data.Referent{}, err
	}
	for _, referent := range g.Referents(termID) {
		if referent.ID == referentID {
			return term, referent, nil
		}
	}
	return term, data.Referent{}, problem.New(problem.Conflict, "The names of %s have changed since this page was loaded. Reload it.", term.Form)
}

// MentionAt is the place of a mention.
type MentionAt struct {
	ChapterID int64
	Offset    int
}

// AssignMentions says whom some of a term's mentions stand for or, with wholeChapters,
// all its mentions in their chapters but those assigned one by one. Who is a label, or another term.
func (l *Library) AssignMentions(ctx context.Context, termID int64, mentions []MentionAt, wholeChapters bool, who string) (int64, error) {
	if err := tidy("who", &who); err != nil {
		return 0, err
	}
	if who == "" || len(mentions) == 0 {
		return 0, problem.InField("who", problem.New(problem.Invalid, "Tick at least one place, and say who or what is meant there."))
	}
	return l.curate(ctx, func(tx *data.Tx, g *data.Glossary, d *glossaryDecision) error {
		term, err := wholeTerm(g, termID)
		if err != nil {
			return err
		}
		referent, err := referentCalled(tx, g, d, termID, who)
		if err != nil {
			return err
		}
		assigned := map[int64]bool{}
		for _, at := range mentions {
			id, err := assignmentAt(tx, termID, at, wholeChapters)
			if err != nil {
				return err
			}
			d.verdicts, assigned[id] = append(d.verdicts, data.Pointing(data.AssignmentReferent, id, referent)), true
		}
		unit := "place"
		if wholeChapters {
			unit = "chapter"
		}
		if len(assigned) > 1 {
			unit += "s"
		}
		d.summary = fmt.Sprintf("Identified %s as %s in %d %s", term.Form, who, len(assigned), unit)
		return nil
	})
}

func assignmentAt(tx *data.Tx, termID int64, at MentionAt, wholeChapter bool) (int64, error) {
	chapter, err := tx.Chapter(at.ChapterID)
	switch {
	case err != nil:
		return 0, err
	case wholeChapter:
		return tx.ChapterAssignment(termID, chapter.ID)
	}
	return tx.MentionAssignment(termID, chapter, at.Offset)
}

// referentCalled finds the referent with that label or that term for a name, or else makes one.
func referentCalled(tx *data.Tx, g *data.Glossary, d *glossaryDecision, termID int64, who string) (int64, error) {
	for _, referent := range g.Referents(termID) {
		if referent.Label == who {
			return referent.ID, nil
		}
	}
	if ids := g.ReferentsCalled(who); len(ids) > 0 {
		return ids[0], nil
	}
	other, found := termWritten(g, who)
	if found && other.ID != termID && g.ReferentOf(other.ID) != 0 {
		return g.ReferentOf(other.ID), nil
	}
	id, err := tx.AddReferent()
	if d.set(data.ReferentName, id, who); found && other.ID != termID {
		d.verdicts = append(d.verdicts, data.Pointing(data.TermReferent, other.ID, id))
	}
	return id, err
}
