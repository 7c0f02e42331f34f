package handlers

import (
	"github.com/labstack/echo/v4"

	"zhengming/pipeline/ingest"
	"zhengming/pipeline/text"
	"zhengming/views"
	"zhengming/web/urls"
)

// EntryNew shows the form that adds an entry to the glossary.
func (*Site) EntryNew(c echo.Context) error {
	return show(c, views.EntryAdd(views.Form{Values: c.QueryParams()}))
}

// EntryAdd adds an entry, and shows its term.
func (s *Site) EntryAdd(c echo.Context) error {
	entry := ingest.Entry{
		KnownTerm: text.KnownTerm{Term: c.FormValue("term"), Type: text.TermType(c.FormValue("type")), Rendering: c.FormValue("rendering")},
		Reading:   c.FormValue("reading"), Note: c.FormValue("note"),
	}
	termID, decisionID, err := s.Library.AddEntry(c.Request().Context(), entry, c.FormValue("preferred") != "")
	if err != nil {
		return refuse(c, err, views.EntryAdd)
	}
	return seeOther(c, urls.AfterDeciding(urls.Term(termID), decisionID))
}
