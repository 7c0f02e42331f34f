package handlers

import (
	"net/http"
	"unicode/utf8"

	"github.com/labstack/echo/v4"

	"zhengming/data"
	"zhengming/library"
	"zhengming/pipeline/text"
)

type termPageJSON struct {
	termJSON
	Modern      []wordingJSON     `json:"modern"`
	Chapters    []termChapterJSON `json:"chapters"`
	Neighbours  []relatedTermJSON `json:"neighbours"`
	Referents   []referentJSON    `json:"referents"`
	Occurrences struct {
		pagingJSON
		Items []occurrenceJSON `json:"items"`
	} `json:"occurrences"`
}

type termChapterJSON struct {
	ID      int64  `json:"id"`
	WorkID  int64  `json:"work_id"`
	Work    string `json:"work"`
	Chapter string `json:"chapter"`
	Count   int    `json:"count"`
}

type relatedTermJSON struct {
	ID    int64  `json:"id"`
	Term  string `json:"term"`
	Count int    `json:"count"`
}

type referentJSON struct {
	ID    int64             `json:"id"`
	Label string            `json:"label"`
	Names []relatedTermJSON `json:"names"`
}

type occurrenceJSON struct {
	ChapterID  int64 `json:"chapter_id"`
	ReferentID int64 `json:"referent_id,omitempty"`
	quotationJSON
	Translations []occurrenceVersionJSON `json:"translations"`
}

type quotationJSON struct {
	Citation string `json:"citation"`
	Lang     string `json:"lang"`
	Text     string `json:"text"`
	// Marks count code points.
	Marks [][2]int `json:"marks"`
}

type occurrenceVersionJSON struct {
	ID         int64  `json:"id"`
	Translator string `json:"translator"`
	quotationJSON
	Rendering string             `json:"rendering"`
	Kind      text.RenderingKind `json:"kind"`
}

// TermAPI is TermShow as JSON.
func (s *Site) TermAPI(c echo.Context) error {
	limit, err := boundedValue(c.QueryParams(), "limit", occurrencesOnPage, mostGlossaryItems)
	if err != nil {
		return err
	}
	page, err := s.termPage(c, c.QueryParams(), limit)
	if err != nil {
		return err
	}
	answer := termPageJSON{termJSON: termAsJSON(page.TermSummary), Modern: eachAs(page.Modern, spellingAsJSON), Chapters: []termChapterJSON{},
		Neighbours: eachAs(page.Neighbours, func(t library.RelatedTerm) relatedTermJSON { return relatedTermJSON{t.ID, t.Form, t.Times} }),
		Referents:  eachAs(page.Referents, referentAsJSON)}
	for _, work := range page.Works {
		for _, in := range work.Chapters {
			if in.Count > 0 {
				answer.Chapters = append(answer.Chapters, termChapterJSON{in.Chapter.ID, work.Work.ID, work.Work.Title, in.Chapter.Name(), in.Count})
			}
		}
	}
	answer.Occurrences.pagingJSON, answer.Occurrences.Items = pagingAsJSON(page.Paging), eachAs(page.Occurrences, occurrenceAsJSON)
	return c.JSON(http.StatusOK, answer)
}

func referentAsJSON(r data.Referent) referentJSON {
	return referentJSON{r.ID, r.Label, eachAs(r.Names, func(n data.Name) relatedTermJSON { return relatedTermJSON{n.TermID, n.Written, n.Count} })}
}

func occurrenceAsJSON(a library.Attestation) occurrenceJSON {
	return occurrenceJSON{a.ChapterID, a.ReferentID, quotationAsJSON(a.Citation, a.Source), eachAs(a.Versions, func(v library.AttestedVersion) occurrenceVersionJSON {
		return occurrenceVersionJSON{v.Translation.ID, v.Translation.By, quotationAsJSON(v.Citation, v.Excerpt), v.Pairing.Rendering, v.Pairing.Kind}
	})}
}

func quotationAsJSON(citation string, e library.Excerpt) quotationJSON {
	return quotationJSON{citation, e.LangTag, e.Text, eachAs(e.Marks, func(mark text.Span) [2]int {
		return [2]int{utf8.RuneCountInString(e.Text[:mark.Start]), utf8.RuneCountInString(e.Text[:mark.End])}
	})}
}
