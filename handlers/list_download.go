package handlers

import (
	"cmp"
	"io"

	"github.com/labstack/echo/v4"

	"zhengming/pipeline/export"
)

// downloadList streams a list as a file, in the request's format or else the first on offer.
func downloadList(c echo.Context, name string, offered []export.Format, write func(io.Writer, export.Format) (export.Report, error)) error {
	format, err := export.ParseFormat(cmp.Or(c.FormValue("format"), string(offered[0])), offered)
	if err != nil {
		return err
	}
	return download(c, name, format, func(w io.Writer) (export.Report, error) { return write(w, format) })
}
