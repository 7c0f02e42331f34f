package data

import (
	"database/sql"
	"errors"

	"gorm.io/gorm"

	"zhengming/problem"
	"zhengming/web/auth"
)

// visible names the view of "works", "chapters" or "translations" that holds what
// the transaction's user may see: nothing in the bin and, for a visitor, nothing
// unpublished. Every query for a page or an export starts from, or joins, one of these.
func (tx *Tx) visible(table string) string {
	if tx.user.Can(auth.Reader) {
		return "live_" + table
	}
	return "public_" + table
}

// one returns the query's first row, or a problem that says there is no such thing.
func one[T any](query *gorm.DB, thing string) (T, error) {
	var row T
	err := query.Take(&row).Error
	if errors.Is(err, gorm.ErrRecordNotFound) {
		err = problem.New(problem.NotFound, "There is no such %s. It may have been deleted.", thing)
	}
	return row, err
}

// all returns the query's rows.
func all[T any](query *gorm.DB) ([]T, error) {
	var rows []T
	err := query.Find(&rows).Error
	return rows, err
}

// scan is all for many rows, where GORM's reflection would cost more than the
// query. fields gives the places in a row for the selected columns.
func scan[T any](query *gorm.DB, fields func(*T) []any) ([]T, error) {
	rows, err := query.Rows()
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	var found []T
	var row T
	into := fields(&row)
	for rows.Next() {
		if err := rows.Scan(into...); err != nil {
			return nil, err
		}
		found = append(found, row)
	}
	return found, rows.Err()
}

// prepare readies a statement for many executions. The transaction's end closes it.
func (tx *Tx) prepare(statement string) (*sql.Stmt, error) {
	return tx.orm.Statement.ConnPool.PrepareContext(tx.ctx, statement)
}

// execEach executes one statement for each row.
func execEach[T any](tx *Tx, statement string, rows []T, values func(T) []any) error {
	stmt, err := tx.prepare(statement)
	if err != nil {
		return err
	}
	defer stmt.Close()
	for _, row := range rows {
		if _, err := stmt.ExecContext(tx.ctx, values(row)...); err != nil {
			return err
		}
	}
	return nil
}
