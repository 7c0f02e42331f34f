package web_test

import (
	"slices"
	"strings"
	"testing"

	"zhengming/library/librarytest"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

func TestComparisonsOfTheSampleInABrowser(t *testing.T) {
	lib, _ := librarytest.WithSample(t)
	page := webtest.Serve(t, lib).Open(urls.Compare)
	if got := shownIn(page, ".cc-table thead th"); len(got) != 3 {
		t.Errorf("the columns are %q", got)
	}
	if got := shownIn(page, ".cc-group"); len(got) < 2 || !strings.HasPrefix(got[0], "Rendered differently") {
		t.Errorf("the groups are %q", got)
	}
	page.Shot("compare")
	page.Audit()

	retyped(page.MustElement("[name=q]"), "蔺相如")
	page.MustElementR("#found", "^1 term")
	if got := shownIn(page, ".cc-table td .gl-wording"); !slices.Contains(got, "Lin Xiangru") || !slices.Contains(got, "Lin Hsiang-ju") {
		t.Errorf("the row has %q", got)
	}
	if csv := string(page.Download(page.MustElementR("a", "^CSV$"))); strings.Count(csv, "\n") != 2 || !strings.Contains(csv, ",agree,Lin ") {
		t.Errorf("the export is %s", csv)
	}
	page.Follow("^Lin Hsiang-ju$")
	page.MustElementR("#occurrences mark", "Lin Hsiang-ju")

	// A draft of the user's own, whose slips are known.
	lib.AddMarked("Draft", "1", "{丞相 office}至。\n{丞相 office}問疾。\n{丞相 office}還。",
		librarytest.Version{Translator: "Me", Text: "The {chancellor} came.\nThe {prime minister} asked after him.\nThe {Chancellor} went back."})
	page.Go(urls.Compare)
	page.Follow("Consistency of one")
	page.MustElement("[name=translator]").MustSelect("Me")
	page.MustElementR("#found", "^1 term")
	if got := shownIn(page, ".cc-findings mark"); len(got) != 3 || got[2] != "prime minister" {
		t.Errorf("the places are %q", got)
	}
	if got := page.MustElement("#translation").MustProperty("value").Str(); got != "" {
		t.Errorf("choosing a translator also chose the translation %s", got)
	}
	page.Shot("consistency")
	page.Audit()
	page.Follow(`^Draft 1\.2`)
	page.MustElementR("table.reader-text", "問疾")
}
