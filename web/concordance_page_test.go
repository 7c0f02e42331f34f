package web_test

import (
	"strconv"
	"strings"
	"testing"

	"github.com/go-rod/rod"

	"zhengming/data/sample"
	"zhengming/library/librarytest"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

// shownIn returns the text of each element that matches.
func shownIn(page *webtest.Page, selector string) (shown []string) {
	for _, text := range page.MustEval(`s => [...document.querySelectorAll(s)].map(e => e.textContent.trim())`, selector).Arr() {
		shown = append(shown, text.Str())
	}
	return shown
}

func retyped(box *rod.Element, text string) { box.MustSelectAllText().MustInput(text) }

func TestConcordanceOfTheSampleInABrowser(t *testing.T) {
	lib, _ := librarytest.WithSample(t)
	page := webtest.Serve(t, lib).Open(urls.Concordance)
	page.Shot("concordance-empty")
	hits := strings.Count(sample.Files()[0].Text, "璧")

	retyped(page.MustElement("[name=q]"), "璧")
	page.MustElementR("#found", "^"+strconv.Itoa(hits)+" hits")
	if got := shownIn(page, ".cc-kwic mark"); len(got) != min(hits, 40) || got[0] != "璧" {
		t.Errorf("the marks are %q, for %d hits", got, hits)
	}
	if got := shownIn(page, ".cc-lines > li:first-child .cc-beside .gl-cite"); len(got) != 3 {
		t.Errorf("the first hit stands beside %q", got)
	}
	if got := shownIn(page, "#equivalents a"); !strings.Contains(strings.Join(got, " "), "jade") {
		t.Errorf("the equivalents are %q", got)
	}
	page.Shot("concordance")
	page.Audit()

	page.Follow("right context")
	if got := shownIn(page, ".cc-right"); !strings.HasPrefix(got[0], "而") {
		t.Errorf("by right context, the first is %q", got[0])
	}
	if csv := string(page.Download(page.MustElementR("a", "^CSV$"))); !strings.Contains(csv, "\n1,") || !strings.Contains(csv, "\n"+strconv.Itoa(hits)+",") {
		t.Errorf("the export is %.300s", csv)
	}
	page.Follow("^jade$")
	page.MustElementR("#found", "with “jade”")
	page.MustElementR(".cc-beside mark", "jade")

	retyped(page.MustElement("[name=q]"), "LIN HSIANGJU")
	page.MustElementR(".cc-kwic mark", "^Lin Hsiang-ju$")
	page.MustElementR(".cc-source", "藺相如")
	page.Shot("concordance-english")
	page.MustElement("[name=translator]").MustSelect("pinyin")
	page.MustElementR("#results", "Nothing passes these filters")
	page.Follow("Search the whole library")
	page.Follow(`^Shiji \(sample\) 81\.`)
	page.MustElement("table.reader-text")
}
