package handlers

import (
	"maps"
	"net/http"
	"slices"

	"github.com/labstack/echo/v4"

	"zhengming/data"
	"zhengming/library"
	"zhengming/pipeline/text"
	"zhengming/web/urls"
)

// mostGlossaryItems is the greatest limit that the API takes.
const mostGlossaryItems = 500

type pagingJSON struct {
	Total int `json:"total"`
	Page  int `json:"page"`
	Pages int `json:"pages"`
}

type termJSON struct {
	ID         int64           `json:"id"`
	Term       string          `json:"term"`
	Forms      []wordingJSON   `json:"forms"`
	Reading    string          `json:"reading"`
	Type       text.TermType   `json:"type"`
	State      data.State      `json:"state"`
	Note       string          `json:"note,omitempty"`
	Count      int             `json:"count"`
	Score      float64         `json:"score"`
	Renderings []renderingJSON `json:"renderings"`
	// Untranslated counts the places where a translator used a pronoun or nothing.
	Untranslated int    `json:"untranslated"`
	Address      string `json:"url"`
}

type wordingJSON struct {
	Text  string `json:"text"`
	Count int    `json:"count"`
}

type renderingJSON struct {
	ID          int64              `json:"id"`
	Rendering   string             `json:"rendering"`
	Spellings   []wordingJSON      `json:"spellings"`
	Kind        text.RenderingKind `json:"kind"`
	State       data.State         `json:"state"`
	Preferred   bool               `json:"preferred"`
	Count       int                `json:"count"`
	Score       float64            `json:"score"`
	Translators []translatorJSON   `json:"translators"`
}

type translatorJSON struct {
	Translator string `json:"translator"`
	Count      int    `json:"count"`
}

// GlossaryAPI is GlossaryShow as JSON.
func (s *Site) GlossaryAPI(c echo.Context) error {
	limit, err := boundedValue(c.QueryParams(), "limit", termsOnPage, mostGlossaryItems)
	if err != nil {
		return err
	}
	page, err := s.searchGlossary(c, limit)
	if err != nil {
		return err
	}
	return c.JSON(http.StatusOK, struct {
		pagingJSON
		Terms []termJSON `json:"terms"`
	}{pagingAsJSON(page.Paging), eachAs(page.Terms, termAsJSON)})
}

// eachAs converts a list. An empty one comes out as [], not null.
func eachAs[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

func pagingAsJSON(p library.Paging) pagingJSON { return pagingJSON{p.Total, p.Page, p.Pages()} }

func termAsJSON(t data.TermSummary) termJSON {
	return termJSON{ID: t.ID, Term: t.Form, Reading: t.Reading, Type: t.Type, State: t.State, Note: t.Note, Count: t.Count, Score: t.Score,
		Forms:      eachAs(t.Forms, func(f data.Form) wordingJSON { return wordingJSON{f.Written, f.Count} }),
		Renderings: eachAs(t.Renderings, renderingAsJSON), Untranslated: data.CountOf(t.Omitted), Address: urls.Term(t.ID)}
}

func spellingAsJSON(s data.Spelling) wordingJSON { return wordingJSON{s.Wording, s.Count} }

func renderingAsJSON(r data.Rendering) renderingJSON {
	uses := r.UsesByTranslator()
	translators := eachAs(slices.Sorted(maps.Keys(uses)), func(name string) translatorJSON { return translatorJSON{name, data.CountOf(uses[name])} })
	return renderingJSON{r.ID, r.Wording, eachAs(r.Spellings, spellingAsJSON), r.Kind, r.State, r.Preferred, r.Count, r.Score, translators}
}
