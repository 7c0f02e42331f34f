// Package data keeps the library in one SQLite file: models, migrations and queries.
package data

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"

	"github.com/mattn/go-sqlite3"
	"gorm.io/driver/sqlite"
	"gorm.io/gorm"
	"gorm.io/gorm/logger"

	"zhengming/problem"
	"zhengming/web/auth"
)

// readers is how many read transactions may be open at once.
const readers = 16

// DB is an open database. Other processes may have the same file open.
type DB struct {
	path string
	// SQLite has one writer at a time. With one connection, writers queue here in
	// order, where they would otherwise poll for the file's lock.
	writer, reader *gorm.DB
	documents      *documentCache
	concordance    concordanceCache
	glossary       glossaryCache
}

// Tx is a transaction, in which every query is made.
type Tx struct {
	orm      *gorm.DB
	ctx      context.Context
	db       *DB
	user     auth.User
	writable bool
}

// Open opens the database at path, making it if there is none, and brings its
// schema up to date.
func Open(ctx context.Context, path string) (*DB, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	if err := createPrivate(path); err != nil {
		return nil, problem.New(problem.Invalid, "The database %s cannot be opened: %v.", path, errors.Unwrap(err))
	}
	db := &DB{path: path, documents: newDocumentCache()}
	if err := db.open(ctx); err != nil {
		return nil, errors.Join(db.explain(err), db.Close())
	}
	return db, nil
}

func (db *DB) open(ctx context.Context) (err error) {
	if db.reader, err = connect(db.path, "_query_only=1&_cache_size=-8000", readers); err != nil {
		return err
	}
	// The writer changes the journal mode, so first make sure that the file is ours.
	if _, err = db.schemaVersion(db.reader); err != nil {
		return err
	}
	// The driver's default in WAL mode is NORMAL, which can lose the last commits in a power cut.
	if db.writer, err = connect(db.path, "_txlock=immediate&_journal_mode=WAL&_synchronous=FULL&_cache_size=-32000", 1); err != nil {
		return err
	}
	return db.migrate(ctx)
}

// createPrivate makes an empty file that only its owner can read, unless there is one.
func createPrivate(path string) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	if _, err := os.Stat(path); err == nil {
		return nil // closing a second handle would drop this process's locks on the file
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	return file.Close()
}

func connect(path, options string, connections int) (*gorm.DB, error) {
	dsn := "file:" + (&url.URL{Path: filepath.ToSlash(path)}).EscapedPath() + "?_busy_timeout=60000&_foreign_keys=1&" + options
	pool, err := sql.Open(sqlite.DriverName, dsn)
	if err != nil {
		return nil, err
	}
	pool.SetMaxOpenConns(connections)
	pool.SetMaxIdleConns(connections)
	orm, err := gorm.Open(sqlite.New(sqlite.Config{Conn: pool}), &gorm.Config{Logger: logger.Discard, SkipDefaultTransaction: true})
	if err != nil {
		return nil, errors.Join(err, pool.Close())
	}
	return orm, nil
}

// Path is where the database file lies.
func (db *DB) Path() string { return db.path }

// Close closes the database.
func (db *DB) Close() error { return errors.Join(disconnect(db.reader), disconnect(db.writer)) }

func disconnect(orm *gorm.DB) error {
	if orm == nil {
		return nil
	}
	pool, err := orm.DB()
	if err != nil {
		return err
	}
	return pool.Close()
}

// View runs fn on one consistent snapshot, as the context's user.
func (db *DB) View(ctx context.Context, fn func(*Tx) error) error {
	return db.transact(ctx, db.reader, fn)
}

// Update runs fn as the only writer. When it returns nil, all that fn wrote is on
// the disk; otherwise none of it is.
func (db *DB) Update(ctx context.Context, fn func(*Tx) error) error {
	return db.transact(ctx, db.writer, fn)
}

func (db *DB) transact(ctx context.Context, pool *gorm.DB, fn func(*Tx) error) error {
	err := pool.WithContext(ctx).Transaction(func(orm *gorm.DB) error {
		// Cancelling ctx ends the transaction, and so every query in it. Given to each
		// query as well, it would make the driver start a goroutine for every row.
		quiet := context.WithoutCancel(ctx)
		return fn(&Tx{orm: orm.WithContext(quiet), ctx: quiet, db: db, user: auth.From(ctx), writable: pool == db.writer})
	})
	if err != nil && ctx.Err() != nil {
		return ctx.Err()
	}
	return db.explain(err)
}

// Get is View for a function that returns a value.
func Get[T any](ctx context.Context, db *DB, fn func(*Tx) (T, error)) (result T, err error) {
	err = db.View(ctx, func(tx *Tx) error {
		result, err = fn(tx)
		return err
	})
	return result, err
}

// explain turns the failures of SQLite that a user can put right into problems.
func (db *DB) explain(err error) error {
	failure, ok := errors.AsType[sqlite3.Error](err)
	if !ok {
		return err
	}
	switch failure.Code {
	case sqlite3.ErrFull, sqlite3.ErrIoErr:
		return problem.New(problem.Busy, "The database could not be written: its disk is full or failing. Nothing saved before is lost. Free some space, then try again.")
	case sqlite3.ErrBusy:
		return problem.New(problem.Busy, "Another program has the database locked. Try again when it has finished.")
	case sqlite3.ErrNotADB:
		return db.notOurs()
	case sqlite3.ErrCorrupt:
		return problem.New(problem.Invalid, "The database is damaged. Restore it from a backup.")
	}
	return fmt.Errorf("database: %w", err)
}
