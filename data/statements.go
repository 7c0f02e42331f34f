package data

import (
	"database/sql"
	"errors"
)

// statements runs small queries many times in one transaction, preparing each once.
type statements struct {
	tx       *Tx
	prepared map[string]*sql.Stmt
}

func (tx *Tx) statements() statements { return statements{tx, map[string]*sql.Stmt{}} }

// find reads the first row of a query, if it has one.
func (s statements) find(query string, args []any, into ...any) (found bool, err error) {
	stmt, err := s.prepare(query)
	if err != nil {
		return false, err
	}
	if err = stmt.QueryRowContext(s.tx.ctx, args...).Scan(into...); errors.Is(err, sql.ErrNoRows) {
		return false, nil
	}
	return err == nil, err
}

// add writes a row, and returns its ID.
func (s statements) add(statement string, args ...any) (int64, error) {
	stmt, err := s.prepare(statement)
	if err != nil {
		return 0, err
	}
	result, err := stmt.ExecContext(s.tx.ctx, args...)
	if err != nil {
		return 0, err
	}
	return result.LastInsertId()
}

func (s statements) prepare(statement string) (stmt *sql.Stmt, err error) {
	if stmt = s.prepared[statement]; stmt == nil {
		stmt, err = s.tx.prepare(statement)
		s.prepared[statement] = stmt
	}
	return stmt, err
}
