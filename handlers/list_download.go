package handlers

import (
	"io"

	"github.com/labstack/echo/v4"

	"zhengming/pipeline/export"
)

// downloadList streams a list as a file, in the format asked for.
func downloadList(c echo.Context, name string, offered []export.Format, write func(io.Writer, export.Format) (export.Report, error)) error {
	format, err := askedFormat(c, offered)
	if err != nil {
		return err
	}
	return download(c, name, format, func(w io.Writer) (export.Report, error) { return write(w, format) })
}
