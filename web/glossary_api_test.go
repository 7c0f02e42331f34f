package web_test

import (
	"encoding/json"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"zhengming/library/librarytest"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

func markedSite(t *testing.T) *webtest.Site {
	lib := librarytest.New(t)
	lib.AddMarked("Shiji", "7", "𠮷見{丞相 office}。\n{\uE123山 place}崩。", librarytest.Version{Translator: "<Watson>", Text: "Ji saw the {chancellor}.\n{Mount <b>} fell."})
	return webtest.Serve(t, lib)
}

func TestGlossaryAPICountsMarksInCodePoints(t *testing.T) {
	site := markedSite(t)
	var found struct {
		Total int
		Terms []struct{ ID int64 }
	}
	librarytest.Check(t, json.Unmarshal([]byte(site.Get(urls.GlossaryAPI+"?q=chengxiang").Body), &found))
	if found.Total != 1 {
		t.Fatalf("the search finds %+v", found)
	}
	got := site.Get(urls.TermAPI(found.Terms[0].ID)).Body
	for _, want := range []string{`"term":"丞相"`, `"reading":"chéng xiàng"`, `"citation":"Shiji 7.1","lang":"lzh-Hant","text":"𠮷見丞相。","marks":[[2,4]]`,
		`"marks":[[11,21]],"rendering":"chancellor"`, `"referents":[]`} {
		if !strings.Contains(got, want) {
			t.Errorf("no %s in %s", want, got)
		}
	}
	if got := site.Get(urls.GlossaryAPI + "?q=山").Body; !strings.Contains(got, "\"term\":\"\uE123山\"") || !strings.Contains(got, `"reading":"? shān"`) {
		t.Errorf("a private-use character gives %s", got)
	}
}

func TestOccurrencesAreExportedAsFiltered(t *testing.T) {
	site := markedSite(t)
	const row = "丞相,,𠮷見丞相。,<Watson>,chancellor,,Ji saw the chancellor.,Shiji 7.1; <Watson>"
	if got := site.Get(urls.TermExport(1) + "?format=csv&rendering=1").Body; !strings.Contains(got, row) {
		t.Errorf("the export is %q", got)
	}
	if got := site.Get(urls.TermExport(1) + "?format=csv&omitted=1"); got.Status != http.StatusOK || strings.Contains(got.Body, "丞相") {
		t.Errorf("status %d, and the omissions are %q", got.Status, got.Body)
	}
}

func TestGlossaryShowsUsersTextAsText(t *testing.T) {
	site := markedSite(t)
	for _, address := range []string{urls.Glossary + "?q=%3Cb%3E", urls.Term(2), urls.GlossaryReview} {
		if got := site.Get(address).Body; !strings.Contains(got, "Mount &lt;b&gt;") || strings.Contains(got, "<b>") || strings.Contains(got, "<Watson>") {
			t.Errorf("%s shows %s", address, got)
		}
	}
}

func TestGlossaryRefusesBadRequestsByName(t *testing.T) {
	site := markedSite(t)
	for address, want := range map[string]string{
		urls.GlossaryAPI + "?type=beast": "type must be", urls.GlossaryAPI + "?page=0": "page must be", urls.GlossaryAPI + "?limit=501": "limit must be",
		urls.GlossaryAPI + "?work=Shiji": "work must be", urls.GlossaryAPI + "?q=" + strings.Repeat("a", 201): "200 characters",
		urls.TermAPI(99): "no such term", urls.TermAPI(-1): "no such term", urls.TermAPI(1) + "?rendering=x": "rendering must be",
	} {
		if got := site.Get(address); got.Status < 400 || got.Status >= 500 || !strings.HasPrefix(got.Body, `{"error"`) || !strings.Contains(got.Body, want) {
			t.Errorf("%s: status %d, %s", address, got.Status, got.Body)
		}
	}
	for _, address := range []string{urls.Glossary + "?page=9", urls.Term(1) + "?page=9&rendering=99&referent=99&chapter=99", urls.GlossaryReview + "?page=9&q=%ff"} {
		if got := site.Get(address); got.Status != http.StatusOK {
			t.Errorf("%s: status %d", address, got.Status)
		}
	}
	for _, judge := range []string{"confirm", "confirm 99-0", "confirm 1-2", "burn 1-1", "confirm x"} {
		if got := site.Post(urls.GlossaryJudge, url.Values{"judge": {judge}}); got.Status < 400 || got.Status >= 500 {
			t.Errorf("%q: status %d", judge, got.Status)
		}
	}
	if got := site.Post(urls.GlossaryJudge, url.Values{"judge": {"confirm 1-1"}, "back": {"elsewhere"}}); !strings.HasPrefix(got.Path, urls.Glossary+"?decided=") {
		t.Errorf("a form with no page to go back to leads to %s", got.Path)
	}
}
