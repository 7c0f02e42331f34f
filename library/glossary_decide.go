package library

import (
	"context"
	"fmt"
	"math"
	"strings"

	"zhengming/data"
	"zhengming/problem"
)

// glossaryDecision is verdicts with what to call them in the history.
type glossaryDecision struct {
	summary  string
	verdicts []data.Verdict
}

func (d *glossaryDecision) set(on data.Aspect, id int64, value string) {
	d.verdicts = append(d.verdicts, data.Verdict{On: on, ID: id, Value: value})
}

// curate stores what fn decides in the glossary's history, and returns the decision's
// ID: 0 if it changed nothing.
func (l *Library) curate(ctx context.Context, fn func(*data.Tx, *data.Glossary, *glossaryDecision) error) (id int64, err error) {
	defer l.queue.announce() // withdrawing a rejection may queue runs
	err = l.db.Update(ctx, func(tx *data.Tx) error {
		g, err := tx.Glossary()
		if err != nil {
			return err
		}
		var d glossaryDecision
		if err := fn(tx, g, &d); err != nil {
			return err
		}
		if changed, err := data.RecordVerdicts(tx.GlossaryHistory(), d.summary, d.verdicts); !changed || err != nil {
			return err
		}
		latest, err := tx.GlossaryLog(math.MaxInt64, 1)
		if err == nil {
			id = latest[0].ID
		}
		return err
	})
	return id, err
}

// GlossaryHistory returns up to limit decisions, newest first, from the one with an ID of at most from.
func (l *Library) GlossaryHistory(ctx context.Context, from int64, limit int) ([]data.LoggedDecision, error) {
	return data.Get(ctx, l.db, func(tx *data.Tx) ([]data.LoggedDecision, error) { return tx.GlossaryLog(from, limit) })
}

// UndoGlossaryDecision undoes any one decision, as a new one: undoing that redoes it.
func (l *Library) UndoGlossaryDecision(ctx context.Context, id int64) (int64, error) {
	const undid, redid = "Undid: ", "Redid: "
	return l.curate(ctx, func(tx *data.Tx, _ *data.Glossary, d *glossaryDecision) error {
		earlier, err := tx.GlossaryDecision(id)
		if err != nil {
			return err
		}
		if summary, wasUndo := strings.CutPrefix(earlier.Summary, undid); wasUndo {
			d.summary = redid + summary
		} else {
			d.summary = undid + strings.TrimPrefix(summary, redid)
		}
		d.verdicts, err = tx.Reversal(earlier)
		return err
	})
}

// Judgement is what a user can say of an entry.
type Judgement string

// The judgements. On an entry without a rendering, each is about the term.
const (
	ConfirmEntry Judgement = "confirm"
	RejectEntry  Judgement = "reject"
	// RejectTerm says that the Chinese is no term at all.
	RejectTerm Judgement = "reject-term"
	// UncheckEntry withdraws a confirmation or a rejection.
	UncheckEntry Judgement = "uncheck"
	PreferEntry  Judgement = "prefer"
	// UnpreferEntry leaves the term without a preferred rendering.
	UnpreferEntry Judgement = "unprefer"
)

func (j Judgement) pastTense() string {
	return map[Judgement]string{ConfirmEntry: "Confirmed %s", RejectEntry: "Rejected %s", RejectTerm: "Rejected %s",
		UncheckEntry: "Marked %s as unchecked", PreferEntry: "Preferred %s", UnpreferEntry: "Stopped preferring %s"}[j]
}

// Judge passes one judgement on entries, as one decision.
func (l *Library) Judge(ctx context.Context, judgement Judgement, entries []data.EntryID) (int64, error) {
	return l.curate(ctx, func(_ *data.Tx, g *data.Glossary, d *glossaryDecision) error {
		return judgeEntries(g, d, judgement, entries)
	})
}

// JudgeAll is Judge for all the entries that a filter selects, if they are still as many as the user was told.
func (l *Library) JudgeAll(ctx context.Context, judgement Judgement, f data.Filter, expected int) (int64, error) {
	return l.curate(ctx, func(_ *data.Tx, g *data.Glossary, d *glossaryDecision) error {
		entries, total := g.LeastSure(f, 0, math.MaxInt32)
		if total != expected {
			return problem.New(problem.Conflict, "The list has changed since this page was loaded. Reload it, and try again.")
		}
		return judgeEntries(g, d, judgement, entries)
	})
}

func judgeEntries(g *data.Glossary, d *glossaryDecision, judgement Judgement, entries []data.EntryID) error {
	if judgement.pastTense() == "" || len(entries) == 0 {
		return problem.New(problem.Invalid, "Tick at least one entry, then choose what to do with it.")
	}
	known, termIDs := map[data.EntryID]judgedEntry{}, termsOfEntries(entries)
	for _, f := range []data.Filter{{State: data.Rejected}, {}} {
		for _, term := range g.Terms(termIDs, f) {
			known[data.EntryID{Term: term.ID}] = judgedEntry{term: &term}
			for _, r := range term.Renderings {
				known[data.EntryID{Term: term.ID, Rendering: r.ID}] = judgedEntry{&term, r}
			}
		}
	}
	var entry judgedEntry
	for _, id := range entries {
		if entry = known[id]; entry.term == nil {
			return problem.New(problem.Conflict, "An entry on that page is no longer in the glossary. Reload the page, and try again.")
		}
		if judgement == RejectTerm {
			entry.rendering = data.Rendering{}
		}
		entry.judge(d, judgement, g.TermRejected(id.Term))
	}
	what := entry.String()
	if judgement == RejectTerm && len(termIDs) > 1 {
		what = fmt.Sprint(len(termIDs), " terms")
	} else if judgement != RejectTerm && len(entries) > 1 {
		what = fmt.Sprint(len(entries), " entries")
	}
	d.summary = fmt.Sprintf(judgement.pastTense(), what)
	return nil
}

type judgedEntry struct {
	term      *data.TermSummary
	rendering data.Rendering
}

func (e judgedEntry) String() string {
	if e.rendering.ID == 0 {
		return "the term " + e.term.Form
	}
	return "“" + e.rendering.Wording + "” for " + e.term.Form
}

func (e judgedEntry) judge(d *glossaryDecision, judgement Judgement, termRejected bool) {
	on, id := data.RenderingState, e.rendering.ID
	if id == 0 {
		on, id = data.TermState, e.term.ID
	}
	switch judgement {
	case RejectEntry, RejectTerm:
		d.set(on, id, string(data.Rejected))
		return
	case UnpreferEntry:
		d.set(data.TermPreferred, e.term.ID, "")
		return
	}
	if termRejected { // or the entry would stay hidden
		d.set(data.TermState, e.term.ID, "")
	}
	if judgement == UncheckEntry {
		d.set(on, id, "")
		return
	}
	d.set(on, id, string(data.Confirmed))
	if judgement == PreferEntry {
		d.verdicts = append(d.verdicts, data.Pointing(data.TermPreferred, e.term.ID, e.rendering.SpellingID))
	}
}
