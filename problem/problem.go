// Package problem holds the one error type for what a user can put right.
// The browser and the terminal show its message as it is.
package problem

import (
	"errors"
	"fmt"
)

// Code says what sort of problem it is, which decides the HTTP status.
type Code string

// The codes.
const (
	Invalid   Code = "invalid"
	NotFound  Code = "not found"
	Conflict  Code = "conflict"
	TooLarge  Code = "too large"
	Forbidden Code = "forbidden"
	Busy      Code = "busy"
)

// Error is a problem. Its message names the file, the cause and the way out.
type Error struct {
	Code    Code
	Message string
	// Field is the form field that the problem belongs beside, if there is one.
	Field string
}

func (e *Error) Error() string { return e.Message }

// New returns a problem with a formatted message.
func New(code Code, format string, args ...any) error {
	return &Error{Code: code, Message: fmt.Sprintf(format, args...)}
}

// As returns the problem in err's chain, if there is one.
func As(err error) (*Error, bool) {
	return errors.AsType[*Error](err)
}

// Is reports whether err is a problem with the given code.
func Is(err error, code Code) bool {
	p, ok := As(err)
	return ok && p.Code == code
}

// InField ties a problem to a form field. Other errors, and nil, pass unchanged.
func InField(field string, err error) error {
	if p, ok := As(err); ok {
		return &Error{Code: p.Code, Message: p.Message, Field: field}
	}
	return err
}
