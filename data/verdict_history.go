package data

import (
	"encoding/json"
	"slices"
	"time"

	"zhengming/problem"
)

// VerdictKind is the Kind of a decision whose Before and After are lists of verdicts.
const VerdictKind = "verdicts"

// RecordVerdicts stores verdicts as one decision in a history. It reports false, and
// records nothing, if they change nothing.
func RecordVerdicts(h History, summary string, verdicts []Verdict) (changed bool, err error) {
	undo, err := h.tx.Decide(verdicts)
	if len(undo) == 0 || err != nil {
		return false, err
	}
	return true, Record(h, VerdictKind, summary, undo, verdicts)
}

// Reversal returns the verdicts that undo what still stands of a decision. What has been
// decided otherwise since is left alone, so decisions can be undone in any order.
func (tx *Tx) Reversal(decision Decision) ([]Verdict, error) {
	var before, after []Verdict
	if err := json.Unmarshal([]byte(decision.Before), &before); err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(decision.After), &after); err != nil {
		return nil, err
	}
	s, stands := tx.statements(), map[Verdict]bool{}
	for _, v := range after {
		now, err := s.VerdictOn(v.On, v.ID)
		if err != nil {
			return nil, err
		}
		stands[Verdict{On: v.On, ID: v.ID}] = now == v.Value
	}
	if before = slices.DeleteFunc(before, func(v Verdict) bool { return !stands[Verdict{On: v.On, ID: v.ID}] }); len(before) == 0 {
		return nil, problem.New(problem.Conflict, "That has been undone already, or decided otherwise since.")
	}
	return before, nil
}

// GlossaryDecision returns one decision of the glossary's history.
func (tx *Tx) GlossaryDecision(id int64) (Decision, error) {
	return one[Decision](tx.orm.Where("chapter_id IS NULL AND kind = ? AND id = ?", VerdictKind, id), "decision")
}

// LoggedDecision is a decision without what undoing it needs, which may be large.
type LoggedDecision struct {
	ID              int64
	Summary, Author string
	CreatedAt       time.Time
}

// GlossaryLog returns up to limit of the glossary's decisions, newest first, from the one with an ID of at most from.
func (tx *Tx) GlossaryLog(from int64, limit int) ([]LoggedDecision, error) {
	return all[LoggedDecision](tx.orm.Table("decisions").Where("chapter_id IS NULL AND undone = 0 AND id <= ?", from).Order("id DESC").Limit(limit))
}

// VerdictOn returns the value of a verdict, which is empty if there is none.
func (s statements) VerdictOn(on Aspect, id int64) (value string, err error) {
	_, err = s.find("SELECT value FROM verdicts WHERE aspect = ? AND id = ?", []any{string(on), id}, &value)
	return value, err
}
