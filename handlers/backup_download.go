package handlers

import (
	"net/http"
	"os"
	"path/filepath"
	"time"

	"github.com/labstack/echo/v4"
)

// BackupDownload sends a consistent copy of the database.
func (s *Site) BackupDownload(c echo.Context) error {
	dir, err := os.MkdirTemp("", "zhengming-backup-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	name := "zhengming-" + time.Now().Format("2006-01-02-1504") + ".db"
	if err := s.Library.Backup(c.Request().Context(), filepath.Join(dir, name)); err != nil {
		return err
	}
	file, err := os.Open(filepath.Join(dir, name))
	if err != nil {
		return err
	}
	defer file.Close()
	attach(c, name)
	return c.Stream(http.StatusOK, "application/vnd.sqlite3", file)
}
