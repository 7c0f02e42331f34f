package handlers

import (
	"encoding/json"
	"net/url"
	"strconv"
	"strings"

	"github.com/labstack/echo/v4"

	"zhengming/library"
	"zhengming/views"
	"zhengming/web/urls"
)

// ChapterShow is the reader. A chapter with no result yet leads to its run.
func (s *Site) ChapterShow(c echo.Context) error {
	reading, err := s.read(c, placeIn(c.QueryParams()))
	if err != nil {
		return err
	}
	if !reading.Ready() {
		return seeOther(c, urls.Run(reading.Run.ID))
	}
	return show(c, views.ChapterShow(reading))
}

// ChapterPart gives the reader's script another part of the chapter.
func (s *Site) ChapterPart(c echo.Context) error {
	reading, err := s.read(c, placeIn(c.QueryParams()))
	if err != nil {
		return err
	}
	return showPart(c, reading)
}

func showPart(c echo.Context, reading *library.Reading) error {
	var part strings.Builder
	if err := views.ChapterPart(reading).Render(c.Request().Context(), &part); err != nil {
		return err
	}
	c.Response().Header().Set(echo.HeaderContentType, echo.MIMEApplicationJSON)
	encoder := json.NewEncoder(c.Response())
	encoder.SetEscapeHTML(false) // which would double its size
	return encoder.Encode(map[string]string{"html": part.String()})
}

// read returns the part of the address's chapter that holds a place, in the columns
// that the address asks for.
func (s *Site) read(c echo.Context, at *library.Place) (*library.Reading, error) {
	id, err := pathID(c, "id")
	if err != nil {
		return nil, err
	}
	query := c.QueryParams()
	options := library.ReadOptions{At: at, Whole: query.Has("whole"), Seek: library.Seek(query.Get("seek")), Find: query.Get("find")}
	for _, with := range query["with"] {
		if translationID, err := strconv.ParseInt(with, 10, 64); err == nil {
			options.With = append(options.With, translationID)
		}
	}
	return s.Library.Read(c.Request().Context(), id, options)
}

// placeIn returns the place that an address names, if it names one.
func placeIn(query url.Values) *library.Place {
	number := func(name string, otherwise int64) int64 {
		if n, err := strconv.ParseInt(query.Get(name), 10, 64); err == nil && n >= 0 {
			return n
		}
		return otherwise
	}
	if number("at", -1) < 0 {
		return nil
	}
	return &library.Place{Source: int(number("at", 0)), Revision: number("revision", library.Now),
		TranslationID: number("in", 0), Target: int(number("to", 0))}
}
