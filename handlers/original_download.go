package handlers

import (
	"context"
	"net/http"

	"github.com/labstack/echo/v4"

	"zhengming/pipeline/ingest"
)

// OriginalDownload sends one of a chapter's files as it was uploaded.
func (s *Site) OriginalDownload(c echo.Context) error {
	documentID, err := pathID(c, "document")
	if err != nil {
		return err
	}
	file, err := byID(c, func(ctx context.Context, id int64) (ingest.File, error) {
		return s.Library.Original(ctx, id, documentID)
	})
	if err != nil {
		return err
	}
	attach(c, file.Name)
	return c.Blob(http.StatusOK, echo.MIMEOctetStream, file.Bytes)
}
