package data

import (
	"maps"
	"slices"
	"strings"

	"zhengming/pipeline/hanzi"
	"zhengming/pipeline/text"
)

// catalog is the vocabulary, the verdicts and the tallies of the whole library at one
// stamp, whoever may see them. It never changes: a later one is made from it and from
// the rows written since. The slices are indexed by ID.
type catalog struct {
	stamp       int64
	terms       []catalogTerm
	forms       []catalogForm
	renderings  []catalogRendering
	spellings   []catalogSpelling
	assignments []catalogAssignment
	// chapterAssignments holds the IDs of those that are for a whole chapter.
	chapterAssignments map[termInChapter]int64
	referentNames      map[int64]string
	tallies            map[int64]chapterTallies
}

type termInChapter struct{ term, chapter int64 }

type catalogAssignment struct{ term, referent int64 }

type catalogTerm struct {
	// rejected and typeIndex repeat state and termType for the loop over all tallies. The index is -1 for none.
	rejected  bool
	typeIndex int8
	// firstForm is its first form in a traditional text, or else its first.
	firstForm int32
	key       string
	romanised string
	// sound is the search words of the reading.
	sound               string
	firstType, termType text.TermType
	state               State
	added               bool
	reading, note       string
	preferred, referent int64
}

type catalogForm struct {
	term int64
	hanzi.Written
}

type catalogRendering struct {
	term                 int64
	key                  string
	state                State
	firstSpelling, added int64
	credits              []Credit
}

type catalogSpelling struct {
	rendering      int64
	wording, words string
}

func emptyCatalog() *catalog {
	return &catalog{terms: make([]catalogTerm, 1), forms: make([]catalogForm, 1), renderings: make([]catalogRendering, 1),
		spellings: make([]catalogSpelling, 1), assignments: make([]catalogAssignment, 1),
		chapterAssignments: map[termInChapter]int64{}, referentNames: map[int64]string{}, tallies: map[int64]chapterTallies{}}
}

// advanced returns the catalog that the transaction sees.
func (c *catalog) advanced(tx *Tx) (*catalog, error) {
	next := &catalog{terms: slices.Clone(c.terms), forms: slices.Clip(c.forms), renderings: slices.Clone(c.renderings),
		spellings: slices.Clip(c.spellings), assignments: slices.Clone(c.assignments),
		chapterAssignments: maps.Clone(c.chapterAssignments), referentNames: maps.Clone(c.referentNames), tallies: maps.Clone(c.tallies)}
	if err := tx.orm.Raw("SELECT stamp FROM glossary_clock").Row().Scan(&next.stamp); err != nil {
		return nil, err
	}
	for _, read := range []func(*Tx) error{next.readTerms, next.readForms, next.readRenderings, next.readSpellings, next.readAssignments} {
		if err := read(tx); err != nil {
			return nil, err
		}
	}
	if err := next.readVerdicts(tx, c.stamp); err != nil {
		return nil, err
	}
	return next, next.readTallies(tx, c.stamp)
}

// rowsFrom returns a vocabulary table's rows from an ID on. Since none is ever deleted, the IDs have no gaps.
func rowsFrom[Row any](tx *Tx, table string, id int, columns string, fields func(*Row) []any) ([]Row, error) {
	return scan(tx.orm.Table(table).Select(columns).Where("id >= ?", id).Order("id"), fields)
}

func (c *catalog) readTerms(tx *Tx) error {
	terms, err := rowsFrom(tx, "terms", len(c.terms), "key, romanised, type, -1", func(t *catalogTerm) []any {
		return []any{&t.key, &t.romanised, (*string)(&t.firstType), &t.typeIndex}
	})
	c.terms = append(c.terms, terms...)
	return err
}

func (c *catalog) readForms(tx *Tx) error {
	forms, err := rowsFrom(tx, "forms", len(c.forms), "term_id, written, traditional", func(f *catalogForm) []any {
		return []any{&f.term, &f.Term, &f.Traditional}
	})
	for _, form := range forms {
		if term := &c.terms[form.term]; term.firstForm == 0 || form.Traditional && !c.forms[term.firstForm].Traditional {
			term.firstForm, term.sound = int32(len(c.forms)), soundOf(form.Term, term.reading)
		}
		c.forms = append(c.forms, form)
	}
	return err
}

func soundOf(written, corrected string) string {
	if corrected != "" {
		return searchWords(corrected)
	}
	return searchWords(strings.Join(hanzi.Syllables(written), " "))
}

func (c *catalog) readRenderings(tx *Tx) error {
	renderings, err := rowsFrom(tx, "renderings", len(c.renderings), "term_id, key", func(r *catalogRendering) []any { return []any{&r.term, &r.key} })
	c.renderings = append(c.renderings, renderings...)
	return err
}

func (c *catalog) readSpellings(tx *Tx) error {
	spellings, err := rowsFrom(tx, "spellings", len(c.spellings), "rendering_id, wording", func(s *catalogSpelling) []any { return []any{&s.rendering, &s.wording} })
	for i, s := range spellings {
		spellings[i].words = searchWords(s.wording)
		if r := &c.renderings[s.rendering]; r.firstSpelling == 0 {
			r.firstSpelling = int64(len(c.spellings) + i)
		}
	}
	c.spellings = append(c.spellings, spellings...)
	return err
}

func (c *catalog) readAssignments(tx *Tx) error {
	rows, err := rowsFrom(tx, "assignments", len(c.assignments), "term_id, coalesce(chapter_id, 0)", func(a *termInChapter) []any { return []any{&a.term, &a.chapter} })
	for _, row := range rows {
		if row.chapter != 0 {
			c.chapterAssignments[row] = int64(len(c.assignments))
		}
		c.assignments = append(c.assignments, catalogAssignment{term: row.term})
	}
	return err
}

func (c *catalog) readVerdicts(tx *Tx, since int64) error {
	verdicts, err := scan(tx.orm.Raw("SELECT aspect, id, value FROM verdicts WHERE stamp > ?", since), verdictFields)
	for _, v := range verdicts {
		switch v.On {
		case RenderingState:
			c.renderings[v.ID].state = State(v.Value)
		case RenderingAdded:
			c.renderings[v.ID].added = v.target()
		case RenderingCredit:
			c.renderings[v.ID].credits = v.credits()
		case ReferentName:
			c.referentNames[v.ID] = v.Value
		case AssignmentReferent:
			c.assignments[v.ID].referent = v.target()
		default:
			c.applyToTerm(&c.terms[v.ID], v)
		}
	}
	return err
}

func (c *catalog) applyToTerm(term *catalogTerm, v Verdict) {
	switch v.On {
	case TermState:
		term.state, term.rejected = State(v.Value), State(v.Value) == Rejected
	case TermType:
		term.termType = text.TermType(v.Value)
		term.typeIndex = int8(slices.Index(text.TermTypes(), term.termType))
	case TermReading:
		term.reading, term.sound = v.Value, soundOf(c.forms[term.firstForm].Term, v.Value)
	case TermAdded:
		term.added = v.Value != ""
	case TermNote:
		term.note = v.Value
	case TermPreferred:
		term.preferred = v.target()
	case TermReferent:
		term.referent = v.target()
	}
}

func (c *catalog) readTallies(tx *Tx, since int64) error {
	type row struct {
		chapterID int64
		packed    []byte
	}
	rows, err := scan(tx.orm.Raw("SELECT chapter_id, packed FROM tallies WHERE stamp > ?", since), func(r *row) []any { return []any{&r.chapterID, &r.packed} })
	for _, r := range rows {
		tallies, err := unpackTallies(r.packed)
		if err != nil {
			return err
		}
		c.tallies[r.chapterID] = indexTallies(tallies)
	}
	return err
}

// referentOf returns what a term's mention stands for, or 0: its own assignment
// outranks its chapter's, and that its term's.
func (c *catalog) referentOf(termID, chapterID, assignmentID int64) int64 {
	if id := c.assignments[assignmentID].referent; id != 0 {
		return id
	}
	if id := c.assignments[c.chapterAssignments[termInChapter{termID, chapterID}]].referent; id != 0 {
		return id
	}
	return c.terms[termID].referent
}
