// Package library is what a user can do, for the browser and the command line alike.
//
// Every method acts as the context's user (see package auth), which limits what it
// can see. Whether that user may call it at all is for the caller to check.
package library

import (
	"context"

	"zhengming/data"
)

// Library is an open database with its queue of runs.
type Library struct {
	db    *data.DB
	queue *queue
}

// Open opens the library in the file at path, making it if there is none.
// Queued runs wait until Work or Finish is called.
func Open(ctx context.Context, path string) (*Library, error) {
	db, err := data.Open(ctx, path)
	if err != nil {
		return nil, err
	}
	return &Library{db: db, queue: newQueue()}, nil
}

// Close closes the database.
func (l *Library) Close() error { return l.db.Close() }

// Path is where the database file lies.
func (l *Library) Path() string { return l.db.Path() }

// Backup writes a consistent copy of the database to a new file.
func (l *Library) Backup(ctx context.Context, path string) error { return l.db.Backup(ctx, path) }
