package handlers

import (
	"net/http"

	"github.com/labstack/echo/v4"

	"zhengming/data/concordance"
	"zhengming/library"
	"zhengming/pipeline/text"
	"zhengming/web/urls"
)

type concordanceJSON struct {
	pagingJSON
	Forms       []wordingJSON   `json:"forms"`
	Works       []workHitsJSON  `json:"works"`
	Equivalents equivalentsJSON `json:"equivalents"`
	Hits        []hitJSON       `json:"hits"`
}

type workHitsJSON struct {
	ID    int64  `json:"id"`
	Title string `json:"title"`
	Count int    `json:"count"`
}

type equivalentsJSON struct {
	Likeliest  []wordingJSON `json:"likeliest"`
	ChosenFrom int           `json:"chosen_from"`
	CountedIn  int           `json:"counted_in"`
}

type hitJSON struct {
	Left         string           `json:"left"`
	Hit          string           `json:"hit"`
	Right        string           `json:"right"`
	Source       string           `json:"source"`
	Citation     string           `json:"citation"`
	Translations []hitVersionJSON `json:"translations"`
	Address      string           `json:"url"`
}

type hitVersionJSON struct {
	Translator string    `json:"translator"`
	Lang       text.Lang `json:"lang"`
	Text       string    `json:"text"`
	Citation   string    `json:"citation"`
}

// ConcordanceAPI is ConcordanceShow as JSON.
func (s *Site) ConcordanceAPI(c echo.Context) error {
	limit, err := boundedValue(c.QueryParams(), "limit", linesOnPage, mostGlossaryItems)
	if err != nil {
		return err
	}
	p, err := s.searchTexts(c, limit)
	if err != nil {
		return err
	}
	tally := func(t concordance.Tally) wordingJSON { return wordingJSON{t.Text, t.Count} }
	return c.JSON(http.StatusOK, concordanceJSON{
		pagingJSON:  pagingAsJSON(p.Paging),
		Forms:       eachAs(p.Forms, tally),
		Works:       eachAs(p.Spread, func(w library.WorkHits) workHitsJSON { return workHitsJSON{w.ID, w.Title, w.Hits} }),
		Equivalents: equivalentsJSON{eachAs(p.Equivalents.Likeliest, tally), p.Equivalents.ChosenFrom, p.Equivalents.CountedIn},
		Hits:        eachAs(p.Lines, hitAsJSON),
	})
}

func hitAsJSON(l library.HitLine) hitJSON {
	versions := eachAs(l.Versions, func(v library.HitVersion) hitVersionJSON {
		return hitVersionJSON{v.Translation.By, v.Translation.Lang, v.Text, v.Citation}
	})
	return hitJSON{l.Before + l.Left, l.Hit, l.Right + l.After, l.Source.Text, l.Citation, versions, urls.ChapterAt(l.ChapterID, l.Offset)}
}
