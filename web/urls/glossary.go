package urls

import (
	"net/url"
	"strconv"
	"strings"
)

// The glossary's addresses and patterns.
const (
	Glossary        = "/glossary"
	GlossaryReview  = "/glossary/review"
	GlossaryJudge   = "/glossary/judgements"
	GlossaryAdd     = "/glossary/add"
	GlossaryHistory = "/glossary/history"
	Compare         = "/compare"
	GlossaryAPI     = "/api/glossary"

	GlossaryUndoPattern = "/glossary/history/:id/undo"
	TermPattern         = "/terms/:id"
	TermExportPattern   = "/terms/:id/export"
	TermFindPattern     = "/terms/:id/runs"
	TermJoinPattern     = "/terms/:id/names"
	TermPartPattern     = "/terms/:id/names/part"
	TermLabelPattern    = "/terms/:id/names/label"
	TermAssignPattern   = "/terms/:id/assignments"
	TermAPIPattern      = "/api/terms/:id"
)

// OccurrencesAnchor is the element ID of the occurrences on a term's page.
const OccurrencesAnchor = "occurrences"

// Filtered is one of the glossary's pages with the values of a filter.
func Filtered(path string, values url.Values) string { return withQuery(path, values) }

// Term is a term's page.
func Term(id int64) string { return fill(TermPattern, id) }

// TermWith is a term's page at its occurrences, which the values select: by "rendering", "omitted",
// "referent", "translator", "translation", "chapter" or "work".
func TermWith(id int64, values url.Values) string {
	return withQuery(Term(id), values) + "#" + OccurrencesAnchor
}

// TermExport downloads a term's occurrences.
func TermExport(id int64) string { return fill(TermExportPattern, id) }

// TermFind runs again the chapters that may have a term unmarked.
func TermFind(id int64) string { return fill(TermFindPattern, id) }

// TermJoin joins other names to a term.
func TermJoin(id int64) string { return fill(TermJoinPattern, id) }

// TermPart takes a term from the names of a referent.
func TermPart(id int64) string { return fill(TermPartPattern, id) }

// TermLabel says what to call one of a term's referents.
func TermLabel(id int64) string { return fill(TermLabelPattern, id) }

// TermAssign says whom some of a term's mentions stand for.
func TermAssign(id int64) string { return fill(TermAssignPattern, id) }

// TermAPI is a term as JSON.
func TermAPI(id int64) string { return fill(TermAPIPattern, id) }

// GlossaryUndo undoes one of the glossary's decisions.
func GlossaryUndo(id int64) string { return fill(GlossaryUndoPattern, id) }

// AfterDeciding is a page with a notice that offers to undo a decision, or says, for 0, that nothing changed.
func AfterDeciding(address string, decisionID int64) string {
	address, anchor, anchored := strings.Cut(address, "#")
	path, query, _ := strings.Cut(address, "?")
	values, _ := url.ParseQuery(query) // what cannot be read is left out
	values.Set("decided", strconv.FormatInt(decisionID, 10))
	if anchored {
		return withQuery(path, values) + "#" + anchor
	}
	return withQuery(path, values)
}
