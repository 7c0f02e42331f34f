package handlers

import (
	"cmp"
	"context"
	"io"
	"strings"

	"github.com/labstack/echo/v4"

	"zhengming/data"
	"zhengming/library"
	"zhengming/pipeline/export"
	"zhengming/views"
)

// ExportShow offers the downloads for a filter.
func (s *Site) ExportShow(c echo.Context) error {
	filter, err := data.ParseFilter(c.QueryParams())
	if err != nil {
		return err
	}
	exportable, err := s.Library.Exportable(c.Request().Context(), filter)
	if err != nil {
		return err
	}
	return show(c, views.Export(exportable))
}

// ExportGlossary sends a filter's entries.
func (s *Site) ExportGlossary(c echo.Context) error {
	return s.export(c, "glossary", export.GlossaryFormats(), s.Library.ExportGlossary)
}

// ExportSentences sends a filter's links.
func (s *Site) ExportSentences(c echo.Context) error {
	return s.export(c, "sentences", export.SentenceFormats(), s.Library.ExportSentences)
}

type exporter func(context.Context, io.Writer, export.Format, library.Selection) (export.Report, error)

func (s *Site) export(c echo.Context, noun string, formats []export.Format, write exporter) error {
	ctx, selection := c.Request().Context(), library.Selection{Confirmed: c.QueryParam("confirmed") != ""}
	format, err := askedFormat(c, formats)
	if err != nil {
		return err
	}
	if selection.Filter, err = data.ParseFilter(c.QueryParams()); err != nil {
		return err
	}
	if selection.Langs, err = library.ParseLangs(c.QueryParam("lang")); err != nil {
		return err
	}
	title, err := s.Library.ExportTitle(ctx, selection.Filter)
	if err != nil {
		return err
	}
	return download(c, title+" "+noun, format, func(w io.Writer) (export.Report, error) { return write(ctx, w, format, selection) })
}

// askedFormat returns the request's format, or else the first on offer.
func askedFormat(c echo.Context, offered []export.Format) (export.Format, error) {
	return export.ParseFormat(cmp.Or(c.FormValue("format"), string(offered[0])), offered)
}

// download streams an export as a file. A failure before its first bytes still becomes a page.
func download(c echo.Context, title string, format export.Format, write func(io.Writer) (export.Report, error)) error {
	attach(c, fileName(title)+format.Extension())
	c.Response().Header().Set(echo.HeaderContentType, format.MediaType())
	_, err := write(c.Response())
	return err
}

// fileName makes a title fit to name a file on any system.
func fileName(title string) string {
	const longest = 70 // characters, which even in Chinese stay under 255 bytes
	name := []rune(strings.Join(strings.FieldsFunc(title, func(r rune) bool { return r <= ' ' || strings.ContainsRune(`/\:*?"<>|`, r) }), " "))
	return string(name[:min(len(name), longest)])
}
