package data

import (
	"slices"
	"strconv"
	"strings"

	"zhengming/pipeline/text"
	"zhengming/problem"
)

// State is how far a term or a rendering has been reviewed.
type State string

// The states. A verdict holds Confirmed or Rejected.
const (
	Unchecked State = "unchecked"
	Confirmed State = "confirmed"
	Rejected  State = "rejected"
)

// States lists the states in the order that pages use.
func States() []State { return []State{Unchecked, Confirmed, Rejected} }

// Aspect is what a verdict is about.
type Aspect string

// The aspects. Each is named for what the verdict's ID stands for, then for its value.
const (
	TermState   Aspect = "term state"
	TermType    Aspect = "term type"
	TermReading Aspect = "term reading"
	TermNote    Aspect = "term note"
	// TermAdded is not empty if a user entered the term, and did not just confirm it.
	TermAdded Aspect = "term added"
	// TermPreferred holds the ID of a spelling.
	TermPreferred Aspect = "term preferred"
	// TermReferent holds the ID of what the term's mentions stand for, unless they are assigned.
	TermReferent   Aspect = "term referent"
	RenderingState Aspect = "rendering state"
	// RenderingAdded holds the ID of the spelling in which a user entered it.
	RenderingAdded Aspect = "rendering added"
	// RenderingCredit holds a Credit.Line for each time that a user entered it.
	RenderingCredit    Aspect = "rendering credit"
	ReferentName       Aspect = "referent name"
	AssignmentReferent Aspect = "assignment referent"
)

// Verdict is one thing that a user has decided for the whole library.
type Verdict struct {
	On Aspect
	ID int64
	// Value is empty to withdraw the verdict.
	Value string
}

// Pointing returns a verdict whose value is another ID, or is withdrawn if that is 0.
func Pointing(on Aspect, id, to int64) Verdict {
	if to == 0 {
		return Verdict{On: on, ID: id}
	}
	return Verdict{on, id, strconv.FormatInt(to, 10)}
}

func (v Verdict) target() int64 {
	id, _ := strconv.ParseInt(v.Value, 10, 64) // a withdrawn verdict points to 0
	return id
}

// Credit is a wording as a user entered it, with the translator to whom they gave it, if any.
type Credit struct{ Wording, Translator string }

// Line is the credit as a verdict holds it.
func (c Credit) Line() string {
	return strings.TrimSpace(strings.Join(strings.Fields(c.Wording), " ") + "\t" + strings.Join(strings.Fields(c.Translator), " "))
}

func (v Verdict) credits() (credits []Credit) {
	for line := range strings.Lines(v.Value) {
		wording, translator, _ := strings.Cut(strings.TrimSpace(line), "\t")
		credits = append(credits, Credit{wording, translator})
	}
	return credits
}

func verdictFields(v *Verdict) []any { return []any{(*string)(&v.On), &v.ID, &v.Value} }

// Decide stores verdicts in order, and returns those that undo it: none if nothing
// changed. Withdrawing a rejection or a type may queue runs.
func (tx *Tx) Decide(verdicts []Verdict) (undo []Verdict, err error) {
	stamp, err := tx.tick()
	if err != nil {
		return nil, err
	}
	v := tx.statements()
	var freed []int64
	for _, verdict := range verdicts {
		termID, err := v.checkVerdict(verdict)
		if err != nil {
			return nil, err
		}
		old := Verdict{On: verdict.On, ID: verdict.ID}
		if old.Value, err = v.VerdictOn(old.On, old.ID); err != nil {
			return nil, err
		}
		if old == verdict {
			continue
		}
		if _, err := v.add("INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?, ?)", string(verdict.On), verdict.ID, verdict.Value, stamp); err != nil {
			return nil, err
		}
		undo = append(undo, old)
		if old.On == TermType && verdict.Value == "" || (old.On == TermState || old.On == RenderingState) && State(old.Value) == Rejected {
			freed = append(freed, termID)
		}
	}
	slices.Reverse(undo)
	return undo, tx.rerunOverruled(freed)
}

// check refuses a verdict that makes no sense, and returns the term that it concerns, if any.
func (s statements) checkVerdict(verdict Verdict) (termID int64, err error) {
	query, valid := "SELECT id FROM terms WHERE id = ?", true
	switch verdict.On {
	case RenderingState, RenderingAdded, RenderingCredit:
		query = "SELECT term_id FROM renderings WHERE id = ?"
	case ReferentName:
		query = "SELECT 0 FROM referents WHERE id = ?"
	case AssignmentReferent:
		query = "SELECT term_id FROM assignments WHERE id = ?"
	case TermType:
		valid = text.TermType(verdict.Value).Valid()
	}
	if verdict.On == TermState || verdict.On == RenderingState {
		valid = State(verdict.Value) == Confirmed || State(verdict.Value) == Rejected
	}
	if !valid && verdict.Value != "" {
		return 0, problem.New(problem.Invalid, "%q is not a %s.", verdict.Value, verdict.On)
	}
	found, err := s.find(query, []any{verdict.ID}, &termID)
	if err == nil && !found {
		err = problem.New(problem.NotFound, "There is no such entry in the glossary.")
	}
	return termID, err
}

// tick advances the glossary's clock, and returns the stamp for what is being written.
func (tx *Tx) tick() (stamp int64, err error) {
	err = tx.orm.Raw("UPDATE glossary_clock SET stamp = stamp + 1 RETURNING stamp").Row().Scan(&stamp)
	return stamp, err
}
