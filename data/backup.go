package data

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"zhengming/problem"
)

// Backup writes a consistent copy of the database to a new file, while others go on
// reading and writing. The file appears only when it is whole.
func (db *DB) Backup(ctx context.Context, path string) error {
	if _, err := os.Lstat(path); err == nil {
		return problem.New(problem.Conflict, "%s already exists. Name a new file for the backup.", path)
	}
	partial, err := os.CreateTemp(filepath.Dir(path), ".zhengming-backup-*")
	if err != nil {
		return problem.New(problem.Invalid, "%s cannot be written: %v.", path, errors.Unwrap(err))
	}
	defer os.Remove(partial.Name())
	defer partial.Close()

	// The readers refuse VACUUM INTO, and the writer would hold up every edit.
	orm, err := connect(db.path, "mode=ro", 1)
	if err != nil {
		return err
	}
	if err := errors.Join(orm.WithContext(ctx).Exec("VACUUM INTO ?", partial.Name()).Error, disconnect(orm)); err != nil {
		return db.explain(err)
	}
	if err := errors.Join(partial.Sync(), partial.Close()); err != nil {
		return err
	}
	return os.Rename(partial.Name(), path)
}
