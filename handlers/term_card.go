package handlers

import (
	"github.com/labstack/echo/v4"

	"zhengming/views"
)

// TermCard is the card that opens beside a term in the reader.
func (s *Site) TermCard(c echo.Context) error {
	term, err := byID(c, s.Library.TermCard)
	if err != nil {
		return err
	}
	return show(c, views.TermCard(term))
}
