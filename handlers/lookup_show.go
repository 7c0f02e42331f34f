package handlers

import (
	"context"
	"io"
	"net/http"
	"net/url"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"zhengming/library"
	"zhengming/pipeline/export"
	"zhengming/views"
	"zhengming/web/urls"
)

// longestAddress is what proxies can be counted on to pass: some 750 characters of Chinese.
const longestAddress = 7000

// LookupShow shows what the library knows of a passage. One that is short enough gets an address.
func (s *Site) LookupShow(c echo.Context) error {
	values := url.Values{"q": {c.FormValue("q")}, "work": {c.FormValue("work")}, "translator": {c.FormValue("translator")}}
	if address := urls.Filtered(urls.Lookup, values); c.Request().Method == http.MethodPost && len(address) <= longestAddress {
		return seeOther(c, address)
	}
	within, err := library.ParseWithin(values)
	if err != nil {
		return err
	}
	found, err := s.Library.Lookup(c.Request().Context(), values.Get("q"), within)
	if err != nil {
		return refuse(c, err, func(form views.Form) templ.Component {
			form.Values = values
			return views.LookupShow(form, found)
		})
	}
	return show(c, views.LookupShow(views.Form{Values: values}, found))
}

// LookupTermsExport downloads the glossary of a passage.
func (s *Site) LookupTermsExport(c echo.Context) error {
	return downloadLookup(c, "Terms of a passage", export.GlossaryFormats(), s.Library.ExportLookupTerms)
}

// LookupSentencesExport downloads the translated sentences that are like a passage's.
func (s *Site) LookupSentencesExport(c echo.Context) error {
	return downloadLookup(c, "Similar sentences", library.ConcordanceFormats(), s.Library.ExportLookupSentences)
}

func downloadLookup(c echo.Context, name string, offered []export.Format,
	write func(context.Context, io.Writer, export.Format, string, library.Within) (export.Report, error),
) error {
	within, err := library.ParseWithin(c.Request().PostForm)
	if err != nil {
		return err
	}
	return downloadList(c, name, offered, func(w io.Writer, format export.Format) (export.Report, error) {
		return write(c.Request().Context(), w, format, c.FormValue("q"), within)
	})
}
