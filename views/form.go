package views

import (
	"net/url"

	"zhengming/problem"
)

// Form is what was typed into a form, and what is wrong with it.
type Form struct {
	url.Values
	// Errors are by field, with "" for the form as a whole.
	Errors map[string]string
}

// Refused returns the form with err's problems beside their fields. It reports false
// if err holds anything that the user cannot put right.
func Refused(values url.Values, err error) (Form, bool) {
	form := Form{Values: values, Errors: map[string]string{}}
	return form, form.add(err)
}

func (f Form) add(err error) bool {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, err := range joined.Unwrap() {
			if !f.add(err) {
				return false
			}
		}
		return true
	}
	p, ok := problem.As(err)
	if ok && f.Errors[p.Field] != "" {
		f.Errors[p.Field] += " " + p.Message
	} else if ok {
		f.Errors[p.Field] = p.Message
	}
	return ok
}

// field is a one-line input.
type field struct {
	Name, Label, Example string
	Required             bool
	// List is the ID of a datalist of suggestions.
	List string
}
