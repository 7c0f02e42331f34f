package data

import (
	"net/url"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"zhengming/pipeline/text"
	"zhengming/problem"
)

// Order is how a list of terms is sorted.
type Order string

// The orders. The first, and the default, puts exact matches first.
const (
	ByFrequency  Order = "frequency"
	ByReading    Order = "reading"
	ByAppearance Order = "appearance"
)

// Filter selects part of the glossary. The zero Filter is all of it that is not rejected.
type Filter struct {
	Query                            string
	Type                             text.TermType
	WorkID, ChapterID, TranslationID int64
	// Translator is as in Shelved.By.
	Translator string
	State      State
	Sort       Order
}

// maxGlossaryQuery is the most characters in a query.
const maxGlossaryQuery = 200

// ParseFilter reads a filter from an address's query. It passes over values that are not its own.
func ParseFilter(values url.Values) (Filter, error) {
	f := Filter{Query: strings.TrimSpace(strings.ToValidUTF8(values.Get("q"), "")), Type: text.TermType(values.Get("type")),
		Translator: values.Get("translator"), State: State(values.Get("state")), Sort: Order(values.Get("sort"))}
	switch {
	case utf8.RuneCountInString(f.Query) > maxGlossaryQuery:
		return f, problem.New(problem.Invalid, "A search may have %d characters. To find the terms in a passage, use Look up.", maxGlossaryQuery)
	case f.Type != "" && !f.Type.Valid():
		return f, problem.New(problem.Invalid, "The type must be person, place, office or title.")
	case f.State != "" && !slices.Contains(States(), f.State):
		return f, problem.New(problem.Invalid, "The state must be unchecked, confirmed or rejected.")
	case !slices.Contains([]Order{"", ByFrequency, ByReading, ByAppearance}, f.Sort):
		return f, problem.New(problem.Invalid, "The glossary can be sorted by frequency, reading or appearance.")
	}
	for _, place := range f.places() {
		if value := values.Get(place.name); value != "" {
			var err error
			if *place.id, err = strconv.ParseInt(value, 10, 64); err != nil {
				return f, problem.New(problem.Invalid, "The %s must be given by its number.", place.name)
			}
		}
	}
	return f, nil
}

// Values is the filter as ParseFilter reads it, without what is empty.
func (f Filter) Values() url.Values {
	values := url.Values{}
	for name, value := range map[string]string{"q": f.Query, "type": string(f.Type), "translator": f.Translator, "state": string(f.State), "sort": string(f.Sort)} {
		if value != "" {
			values.Set(name, value)
		}
	}
	for _, place := range f.places() {
		if *place.id != 0 {
			values.Set(place.name, strconv.FormatInt(*place.id, 10))
		}
	}
	return values
}

// Places is the part of the filter that says where to look.
func (f Filter) Places() Filter {
	return Filter{WorkID: f.WorkID, ChapterID: f.ChapterID, TranslationID: f.TranslationID, Translator: f.Translator}
}

type filterPlace struct {
	name string
	id   *int64
}

func (f *Filter) places() []filterPlace {
	return []filterPlace{{"work", &f.WorkID}, {"chapter", &f.ChapterID}, {"translation", &f.TranslationID}}
}

func (f *Filter) holds(c *ShelvedChapter) bool {
	return (f.WorkID == 0 || f.WorkID == c.WorkID) && (f.ChapterID == 0 || f.ChapterID == c.ID)
}

// translationsOf appends the chapter's translations that the filter takes.
func (f *Filter) translationsOf(c *ShelvedChapter, translations []*Shelved) []*Shelved {
	for _, t := range c.Translations {
		if (f.TranslationID == 0 || f.TranslationID == t.ID) && (f.Translator == "" || f.Translator == t.By) {
			translations = append(translations, t)
		}
	}
	return translations
}
