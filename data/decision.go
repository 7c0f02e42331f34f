package data

import (
	"encoding/json"
	"time"

	"gorm.io/gorm"

	"zhengming/problem"
)

// Decision is something that a user confirmed, changed or rejected. The tables that
// it changed hold its effect; this is the record, and what undoing it needs.
type Decision struct {
	ID int64
	// ChapterID names the history that the decision belongs to: a chapter's or,
	// if nil, the glossary's.
	ChapterID *int64
	// Kind says how Before and After are to be read.
	Kind string
	// Summary is for users: "Merged two links".
	Summary string
	// Before and After are JSON.
	Before, After string
	Undone        bool
	// Lapsed is set once later changes have made it impossible to undo or redo.
	Lapsed    bool
	Author    string
	CreatedAt time.Time
}

// History is one user's decisions about a chapter, or everyone's about the glossary.
type History struct {
	tx        *Tx
	chapterID *int64
}

// ChapterHistory returns the user's own history of a chapter, so that nobody undoes a colleague's work.
func (tx *Tx) ChapterHistory(chapterID int64) History { return History{tx, &chapterID} }

// GlossaryHistory returns the history of what was decided for the whole library.
func (tx *Tx) GlossaryHistory() History { return History{tx: tx} }

func (h History) decisions() *gorm.DB {
	query := h.tx.orm.Model(&Decision{}).Where("chapter_id IS ? AND NOT lapsed", h.chapterID)
	if h.chapterID != nil {
		query = query.Where("author = ?", h.tx.user.Name)
	}
	return query
}

// Record adds a decision by the transaction's user, and forgets what could have been redone.
func Record[State any](h History, kind, summary string, before, after State) error {
	encodedBefore, err := json.Marshal(before)
	if err != nil {
		return err
	}
	encodedAfter, err := json.Marshal(after)
	if err != nil {
		return err
	}
	if err := h.decisions().Where("undone = 1").Delete(&Decision{}).Error; err != nil {
		return err
	}
	return h.tx.orm.Create(&Decision{ChapterID: h.chapterID, Kind: kind, Summary: summary,
		Before: string(encodedBefore), After: string(encodedAfter), Author: h.tx.user.Name}).Error
}

// Latest returns up to n decisions that stand, newest first. The first is the next to undo.
func (h History) Latest(n int) ([]Decision, error) {
	return all[Decision](h.decisions().Where("undone = 0").Order("id DESC").Limit(n))
}

// Undone returns up to n undone decisions. The first is the next to redo.
func (h History) Undone(n int) ([]Decision, error) {
	return all[Decision](h.decisions().Where("undone = 1").Order("id").Limit(n))
}

// Undo marks the latest decision as undone and returns it. The caller restores Before.
func (h History) Undo() (Decision, error) { return h.flip(h.Latest, "undo") }

// Redo marks the last undone decision as standing and returns it. The caller restores After.
func (h History) Redo() (Decision, error) { return h.flip(h.Undone, "redo") }

func (h History) flip(next func(int) ([]Decision, error), verb string) (Decision, error) {
	found, err := next(1)
	if err != nil {
		return Decision{}, err
	}
	if len(found) == 0 {
		return Decision{}, problem.New(problem.Conflict, "There is nothing to %s.", verb)
	}
	decision := found[0]
	decision.Undone = !decision.Undone
	err = h.decisions().Where("id = ?", decision.ID).Update("undone", decision.Undone).Error
	return decision, err
}

// Lapse takes a decision out of the way of undo and redo. It stays on record.
func (h History) Lapse(id int64) error {
	return h.decisions().Where("id = ?", id).Update("lapsed", true).Error
}

// ChapterDecisions returns up to n of everyone's standing decisions about a chapter,
// newest first: those older than the given one, unless that is 0.
func (tx *Tx) ChapterDecisions(chapterID, before int64, n int) ([]Decision, error) {
	return all[Decision](tx.orm.Where("chapter_id = ? AND undone = 0 AND (id < ? OR ? = 0)", chapterID, before, before).Order("id DESC").Limit(n))
}
