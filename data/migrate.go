package data

import (
	"context"
	"embed"
	"fmt"
	"io/fs"
	"time"

	"gorm.io/gorm"

	"zhengming/problem"
)

// The files are applied in the order of their names, and a database's user_version
// counts those that it has had. A released file is never changed: add another.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

// applicationID marks a SQLite file as ours: "ZhMg".
const applicationID = 0x5a684d67

func migrations() []string {
	names, _ := fs.Glob(migrationFiles, "migrations/*.sql") // the pattern is well formed
	return names
}

// schemaVersion returns how many migrations the database has had, and refuses one
// that is another program's or a newer release's.
func (db *DB) schemaVersion(orm *gorm.DB) (int, error) {
	var file struct{ Application, Version, Tables int }
	err := orm.Raw(`SELECT application_id AS application, user_version AS version,
		(SELECT count(*) FROM sqlite_schema) AS tables FROM pragma_application_id, pragma_user_version`).Scan(&file).Error
	switch {
	case err != nil:
		return 0, err
	case file.Application != applicationID && file.Tables > 0:
		return 0, db.notOurs()
	case file.Version > len(migrations()):
		return 0, problem.New(problem.Invalid, "%s was written by a newer version of Zhengming, and has been left as it is. Upgrade Zhengming to open it.", db.path)
	}
	return file.Version, nil
}

func (db *DB) notOurs() error {
	return problem.New(problem.Invalid, "%s is not a Zhengming database. Give --db another file.", db.path)
}

// migrate copies the database, then applies the missing migrations, all or none.
func (db *DB) migrate(ctx context.Context) error {
	names := migrations()
	if version, err := db.schemaVersion(db.reader); err != nil || version == len(names) {
		return err
	}
	return db.Update(ctx, func(tx *Tx) error {
		version, err := db.schemaVersion(tx.orm) // another process may have got here first
		if err != nil || version == len(names) {
			return err
		}
		if version > 0 {
			copyPath := fmt.Sprintf("%s.v%d-%s.bak", db.path, version, time.Now().Format("20060102-150405"))
			if err := db.Backup(ctx, copyPath); err != nil {
				return err
			}
		}
		for _, name := range names[version:] {
			statements, err := migrationFiles.ReadFile(name)
			if err == nil {
				_, err = tx.orm.Statement.ConnPool.ExecContext(ctx, string(statements))
			}
			if err != nil {
				return fmt.Errorf("%s: %w", name, err)
			}
		}
		return tx.orm.Exec(fmt.Sprintf("PRAGMA application_id = %d; PRAGMA user_version = %d", applicationID, len(names))).Error
	})
}
