package web_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"reflect"
	"strings"
	"testing"

	"zhengming/library/librarytest"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

func ritesSite(t *testing.T) *webtest.Site {
	lib := librarytest.New(t)
	lib.AddMarked("Rites", "1", "{王 title}問禮。\n<b>民</b>不知禮。", librarytest.Version{Translator: "A", Text: "The {king} asked about ritual.\nThe <script>people</script> do not know ritual."})
	return webtest.Serve(t, lib)
}

func TestConcordanceAPIGivesAPageOfHitsWithTheirTotals(t *testing.T) {
	site := ritesSite(t)
	var got, want map[string]any
	librarytest.Check(t, json.Unmarshal([]byte(site.Get(urls.ConcordanceAPI+"?q=%E7%A4%BC&limit=1").Body), &got))
	librarytest.Check(t, json.Unmarshal([]byte(`{"total": 2, "page": 1, "pages": 2,
		"forms": [{"text": "禮", "count": 2}], "works": [{"id": 1, "title": "Rites", "count": 2}],
		"equivalents": {"likeliest": [{"text": "ritual", "count": 2}], "chosen_from": 2, "counted_in": 2},
		"hits": [{"left": "王問", "hit": "禮", "right": "。<b>民</b>不知禮。", "source": "王問禮。", "citation": "Rites 1.1", "url": "/chapters/1?at=6",
			"translations": [{"translator": "A", "lang": "en", "text": "The king asked about ritual.", "citation": "A"}]}]}`), &want))
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v", got)
	}
	if body := site.Get(urls.ConcordanceAPI + "?q=none").Body; strings.Contains(body, "null") || !strings.Contains(body, `"hits":[]`) {
		t.Errorf("no hits are %s", body)
	}
}

func TestNoQueryIsSyntaxOrMarkup(t *testing.T) {
	site := ritesSite(t)
	for _, query := range []string{`"`, `禮" OR 1=1 --`, "*", "%_", "NEAR(a b)", `\`, "<script>people</script>", "<b>民</b>", "禮\x00\xff", "\u0301", "-", "'s"} {
		for _, path := range []string{urls.Concordance, urls.Compare, urls.Consistency, urls.Lookup} {
			got := site.Get(urls.Filtered(path, url.Values{"q": {query}, "translator": {"A"}}))
			refused := path == urls.Lookup && got.Status == http.StatusUnprocessableEntity
			if got.Status != http.StatusOK && !refused || strings.Contains(got.Body, "<script>") || strings.Contains(got.Body, "<b>") {
				t.Errorf("%s with %q: status %d, %s", path, query, got.Status, got.Body)
			}
		}
	}
}

func TestBadConcordanceAddressNamesItsCause(t *testing.T) {
	site := ritesSite(t)
	for address, want := range map[string]string{
		urls.Concordance + "?q=" + strings.Repeat("a", 301): "300 characters",
		urls.Concordance + "?q=a&sort=up":                   "left or its right",
		urls.ConcordanceAPI + "?q=a&page=0":                 "page must be",
		urls.ConcordanceExport + "?q=a&format=tbx":          "not a format",
		urls.CompareExport + "?work=x":                      "by its number",
	} {
		if got := site.Get(address); got.Status != http.StatusUnprocessableEntity || !strings.Contains(got.Body, want) {
			t.Errorf("%.50s: status %d, %s", address, got.Status, got.Body)
		}
	}
	if got := site.Get(urls.Concordance + "?q=ritual&sort=left&page=9"); got.Status != http.StatusOK {
		t.Errorf("a page past the last has status %d", got.Status)
	}
}

func TestPassageGetsAnAddressUnlessItIsTooLongForOne(t *testing.T) {
	site := ritesSite(t)
	for repeats, addressed := range map[int]bool{1: true, 400: false} {
		got := site.Post(urls.Lookup, url.Values{"q": {strings.Repeat("王問禮。", repeats)}})
		if !strings.Contains(got.Body, "100% alike") || strings.Contains(got.Path, "?q=") != addressed {
			t.Errorf("%d sentences were answered at %.30s with %.2000s", repeats, got.Path, got.Body)
		}
	}
}
