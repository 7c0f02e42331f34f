package data

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"zhengming/pipeline/text"
	"zhengming/problem"
)

// Referent is the person, place or post that some mentions stand for.
type Referent struct {
	ID int64
	// Label is what a user called it, or else its commonest name of more than one character.
	Label string
	// Names are the commonest first.
	Names []Name
}

// Name is a term as it stands for one referent.
type Name struct {
	TermID int64
	// Form counts the mentions that stand for the referent.
	Form
	// Joined is set if all the term's mentions do, but for those assigned elsewhere.
	Joined bool
}

// Count is how often the referent is mentioned by any name.
func (r Referent) Count() (count int) {
	for _, name := range r.Names {
		count += name.Count
	}
	return count
}

// Name returns the referent's name that is the term, if it has it.
func (r Referent) Name(termID int64) (Name, bool) {
	if i := slices.IndexFunc(r.Names, func(n Name) bool { return n.TermID == termID }); i >= 0 {
		return r.Names[i], true
	}
	return Name{}, false
}

// Referents returns, oldest first, the referents that a term stands for, with all their names.
func (g *Glossary) Referents(termID int64) []Referent {
	ids := []int64{g.terms[termID].referent}
	for _, a := range g.assignments {
		if a.term == termID {
			ids = append(ids, a.referent)
		}
	}
	slices.Sort(ids)
	if ids = slices.DeleteFunc(slices.Compact(ids), func(id int64) bool { return id == 0 }); len(ids) == 0 {
		return nil
	}
	forms := g.formsByReferent(ids)
	var referents []Referent
	for _, id := range ids {
		r := Referent{ID: id}
		for term, counts := range forms[id] {
			name := Name{TermID: term, Form: g.writtenForms(counts)[0], Joined: g.terms[term].referent == id}
			name.Count = 0
			for _, form := range counts {
				name.Count += form.Count
			}
			r.Names = append(r.Names, name)
		}
		if _, has := r.Name(termID); has {
			slices.SortFunc(r.Names, func(a, b Name) int { return cmp.Or(b.Count-a.Count, cmp.Compare(a.TermID, b.TermID)) })
			full := slices.IndexFunc(r.Names, func(n Name) bool { return utf8.RuneCountInString(n.Written) > 1 })
			r.Label = cmp.Or(g.referentNames[id], r.Names[max(full, 0)].Written)
			referents = append(referents, r)
		}
	}
	return referents
}

// formsByReferent counts the forms of each term that stands for each of the referents.
func (g *Glossary) formsByReferent(ids []int64) map[int64]map[int64][]Spelling {
	forms, wanted := map[int64]map[int64][]Spelling{}, g.only()
	for _, id := range ids {
		forms[id] = map[int64][]Spelling{}
	}
	for id := range g.terms {
		wanted[id] = slices.Contains(ids, g.terms[id].referent)
	}
	for _, a := range g.assignments {
		wanted[a.term] = wanted[a.term] || slices.Contains(ids, a.referent)
	}
	g.sightings(Filter{}, wanted, func(s *sighting) {
		if term := int64(s.term); s.counted {
			if names := forms[g.referentOf(term, s.chapter.ID, int64(s.assignment))]; names != nil {
				names[term] = addCount(names[term], int64(s.form), "", int(s.count))
			}
		}
	})
	for id := range int64(len(g.terms)) {
		if term := &g.terms[id]; g.insider && forms[term.referent] != nil && forms[term.referent][id] == nil {
			forms[term.referent][id] = []Spelling{{ID: int64(term.firstForm)}}
		}
	}
	return forms
}

// ReferentOf returns what a term's mentions stand for unless they are assigned, or 0.
func (g *Glossary) ReferentOf(termID int64) int64 { return g.terms[termID].referent }

// ReferentsCalled returns the referents to which a user has given a name, oldest first.
func (g *Glossary) ReferentsCalled(name string) (ids []int64) {
	for id, called := range g.referentNames {
		if called == name {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

// Merging returns the verdicts that give one referent all that stands for another.
func (g *Glossary) Merging(from, into int64) (verdicts []Verdict) {
	for id := range int64(len(g.terms)) {
		if g.terms[id].referent == from {
			verdicts = append(verdicts, Pointing(TermReferent, id, into))
		}
	}
	for id, a := range g.assignments {
		if a.referent == from {
			verdicts = append(verdicts, Pointing(AssignmentReferent, int64(id), into))
		}
	}
	if name := g.referentNames[from]; name != "" && g.referentNames[into] == "" {
		verdicts = append(verdicts, Verdict{ReferentName, into, name}, Verdict{On: ReferentName, ID: from})
	}
	return verdicts
}

// Parting returns the verdicts by which no mention of a term stands for a referent.
func (g *Glossary) Parting(termID, referentID int64) (verdicts []Verdict) {
	if g.terms[termID].referent == referentID {
		verdicts = append(verdicts, Verdict{On: TermReferent, ID: termID})
	}
	for id, a := range g.assignments {
		if a.term == termID && a.referent == referentID {
			verdicts = append(verdicts, Verdict{On: AssignmentReferent, ID: int64(id)})
		}
	}
	return verdicts
}

// AddReferent returns the ID of a new referent.
func (tx *Tx) AddReferent() (int64, error) {
	return tx.statements().add("INSERT INTO referents DEFAULT VALUES")
}

// ChapterAssignment returns the assignment for all of a term's mentions in a chapter.
func (tx *Tx) ChapterAssignment(termID, chapterID int64) (id int64, err error) {
	s := tx.statements()
	if found, err := s.find("SELECT id FROM assignments WHERE term_id = ? AND chapter_id = ?", []any{termID, chapterID}, &id); found || err != nil {
		return id, err
	}
	return s.add("INSERT INTO assignments (term_id, chapter_id) VALUES (?, ?)", termID, chapterID)
}

// MentionAssignment returns the assignment for the term's mention at an offset. From
// then on the mention carries it, so it follows the mention through runs and corrections.
func (tx *Tx) MentionAssignment(termID int64, chapter Chapter, start int) (int64, error) {
	at := text.Span{Start: start, End: start + 1}
	stored, err := tx.readMentions(tx.mentionsIn(chapter.ID, at))
	if err != nil {
		return 0, err
	}
	if len(stored) == 0 || stored[0].TermID != termID {
		return 0, problem.New(problem.Conflict, "%s has changed since this page was loaded. Reload the page, and tick the places again.", chapter.Name())
	}
	m := stored[0].Mention
	if m.AssignmentID != 0 {
		return m.AssignmentID, nil
	}
	if m.AssignmentID, err = tx.statements().add("INSERT INTO assignments (term_id) VALUES (?)", termID); err != nil {
		return 0, err
	}
	if err := tx.TouchChapter(chapter.ID); err != nil {
		return 0, err
	}
	return m.AssignmentID, tx.ReplaceMentions(chapter, at, []Mention{m})
}
