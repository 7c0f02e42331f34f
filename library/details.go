package library

import (
	"errors"
	"strings"
	"unicode/utf8"

	"zhengming/problem"
)

// maxDetail is the most characters in a title, a name or the like.
const maxDetail = 300

// WorkDetails name a work.
type WorkDetails struct{ Title, Edition string }

// ChapterDetails name a chapter. Both may be empty.
type ChapterDetails struct{ Number, Title string }

// TranslationDetails say whose a translation is. All may be empty.
type TranslationDetails struct{ Translator, Year, Publication string }

func (d *WorkDetails) tidy() error {
	if err := errors.Join(tidy("work", &d.Title), tidy("edition", &d.Edition)); err != nil {
		return err
	}
	if d.Title == "" {
		return problem.InField("work", problem.New(problem.Invalid, "Give the work a title, such as Shiji."))
	}
	return nil
}

func (d *ChapterDetails) tidy() error {
	return errors.Join(tidy("number", &d.Number), tidy("title", &d.Title))
}

func (d *TranslationDetails) tidy() error {
	return errors.Join(tidy("translator", &d.Translator), tidy("year", &d.Year), tidy("publication", &d.Publication))
}

// tidy puts a detail on one line, and checks its length.
func tidy(field string, value *string) error {
	*value = strings.Join(strings.Fields(strings.ToValidUTF8(strings.ReplaceAll(*value, "\x00", " "), "\uFFFD")), " ")
	if utf8.RuneCountInString(*value) > maxDetail {
		return problem.InField(field, problem.New(problem.Invalid, "The %s is longer than %d characters. Shorten it.", field, maxDetail))
	}
	return nil
}
