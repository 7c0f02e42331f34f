package web_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/input"
	"github.com/go-rod/rod/lib/proto"

	"zhengming/library/librarytest"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

func sampleGlossary(t *testing.T, path string) *webtest.Page {
	t.Helper()
	lib, _ := librarytest.WithSample(t)
	return webtest.Serve(t, lib).Open(path)
}

// awaitText waits until something that the selector finds holds the text, and returns it.
func awaitText(page *webtest.Page, selector, text string) *rod.Element {
	return page.MustElementR(selector, regexp.QuoteMeta(text))
}

// clickThrough clicks a control, and waits for the next page.
func clickThrough(page *webtest.Page, control *rod.Element) {
	loaded := page.WaitNavigation(proto.PageLifecycleEventNameLoad)
	control.MustClick()
	loaded()
}

func openTermPage(page *webtest.Page, written string) {
	page.Go(urls.Glossary + "?q=" + written)
	page.Follow("^" + written + "$")
}

func TestGlossaryIsSearchedAsOneTypes(t *testing.T) {
	page := sampleGlossary(t, urls.Glossary)
	page.Audit()
	box := page.MustElement("[name=q]")
	for _, query := range []string{"蔺相如", "linxiangru", "Lin Hsiang-ju"} {
		box.MustSelectAllText().MustInput(query)
		page.MustWait(`q => new URLSearchParams(location.search).get("q") === q`, query)
		if got := page.MustElement(".gl-headword").MustText(); got != "藺相如" {
			t.Errorf("%s finds %s first", query, got)
		}
	}

	// An input method's unfinished letters are not searched for.
	page.MustEval(`() => { const real = fetch; window.asked = []; window.fetch = (address, options) => (asked.push(address.searchParams.get("q")), real(address, options)) }`)
	box.MustSelectAllText()
	librarytest.Check(t, proto.InputImeSetComposition{Text: "zhao'wang", SelectionStart: 9, SelectionEnd: 9}.Call(page))
	page.MustInsertText("王")
	page.MustWait(`() => new URLSearchParams(location.search).get("q") === "王"`)
	if asked := page.MustEval(`() => asked.join()`).Str(); strings.Contains(asked, "zhao") {
		t.Errorf("the page asked for %s", asked)
	}

	page.MustElement("[name=type]").MustSelect("title")
	page.MustElement("[name=sort]").MustSelect("reading")
	page.MustWait(`() => location.search.includes("type=title") && location.search.includes("sort=reading")`)
	live := page.MustElement("#results").MustText()
	page.MustReload().MustWaitLoad()
	if again := page.MustElement("#results").MustText(); again != live || !strings.Contains(live, "秦王") {
		t.Errorf("the search showed %q, and its address shows %q", live, again)
	}
}

func TestTermPageLeadsToItsSentences(t *testing.T) {
	page := sampleGlossary(t, urls.Glossary)
	openTermPage(page, "廉頗")
	page.Audit()
	for selector, want := range map[string]string{"h1": "lián pō", "#renderings li": "Lian Po", "#translators": "Lien P", "#neighbours": "藺相如", "#plot": "Shiji (sample)", ".gl-source mark": "廉頗", ".gl-versions mark": "Lian Po"} {
		if got := page.MustElement(selector).MustText(); !strings.Contains(got, want) {
			t.Errorf("%s has %q, and no %q", selector, got, want)
		}
	}
	clickThrough(page, awaitText(page, "#translators .gl-wording", "Lien P"))
	for _, version := range page.MustElements(".gl-versions") {
		if got := version.MustElement("mark").MustText(); !strings.HasPrefix(got, "Lien P") {
			t.Errorf("the Wade-Giles sentences have %q", got)
		}
	}
	clickThrough(page, page.MustElement(".gl-cite a"))
	if address := page.MustInfo().URL; !strings.Contains(address, urls.Chapter(1)) {
		t.Errorf("a citation leads to %s", address)
	}
}

func TestEntriesAreReviewedByKeyAndInBulk(t *testing.T) {
	page := sampleGlossary(t, urls.GlossaryReview)
	page.Audit()
	firstEntry := func() string { return page.MustElement("[name=entry]").MustProperty("value").Str() }
	start, first := page.MustElement("#found").MustText(), firstEntry()
	page.Keyboard.MustType(input.KeyJ, input.KeyN)
	awaitText(page, "#decided", "Rejected the term")
	if firstEntry() == first {
		t.Error("the rejected entry is still listed")
	}
	page.Keyboard.MustType(input.KeyU)
	awaitText(page, "#decided", "Undid: Rejected the term")
	if now := page.MustElement("#found").MustText(); now != start || firstEntry() != first {
		t.Errorf("after undoing there are %s, and there were %s", now, start)
	}
	page.Keyboard.MustType(input.KeyC)
	awaitText(page, "#decided", "Confirmed")

	page.MustElement("[data-all]").MustClick()
	page.MustElement(".gl-bulk [value=confirm]").MustClick()
	page.MustElementR("#decided", `Confirmed \d+ entries`)
	page.Follow("History")
	page.Audit()
	page.Follow("Undo")
	page.Go(urls.GlossaryReview + "?state=confirmed")
	if firstEntry() != first {
		t.Errorf("the entry that is still confirmed is %s, want %s", firstEntry(), first)
	}
}

func TestTermIsCuratedFromItsPage(t *testing.T) {
	page := sampleGlossary(t, urls.GlossaryAdd)
	page.Audit()
	page.MustElement("#term").MustInput("Lin")
	page.MustElement("#rendering").MustInput("Master <Lin>")
	page.Follow("^Add$")
	awaitText(page, "#term-error", "Chinese characters")
	page.MustElement("#term").MustSelectAllText().MustInput("蔺相如")
	page.Follow("^Add$")
	clickThrough(page, page.MustElement(`[aria-label="Prefer: Master <Lin>"]`))
	if got := page.MustElement("#renderings li").MustText(); !strings.Contains(got, "Master <Lin> ★ preferred") {
		t.Errorf("the first rendering is %q", got)
	}

	awaitText(page, "summary", "Edit the type").MustClick()
	page.MustElement("#reading").MustSelectAllText().MustInput("Lìn Xiāngrú")
	page.MustElement("#note").MustInput("Senior minister of Zhao.")
	page.Follow("^Save$")
	awaitText(page, "h1", "Lìn Xiāngrú")
	awaitText(page, ".gl-note", "Senior minister of Zhao.")
	page.Follow("^Undo$")
	awaitText(page, "h1", "lìn xiàng rú")

	page.MustElement("[name=names]").MustInput("相如")
	page.Follow("^Join$")
	awaitText(page, ".gl-referent h3", "under 2 names")

	openTermPage(page, "秦王")
	page.MustElement("[name=mention]").MustClick()
	page.MustElement("#who").MustInput("King Zhaoxiang")
	page.Follow("In these places")
	awaitText(page, ".gl-referent h3", "King Zhaoxiang 1 mention")
	page.Audit()
	page.MustElement("[name=mention]").MustClick()
	page.MustElement("#who").MustInput("King Zhaoxiang")
	page.Follow("Throughout their chapters")
	if tagged, all := len(page.MustElements(".gl-source .gl-tag")), len(page.MustElements(".gl-source")); tagged != all {
		t.Errorf("%d of %d places are King Zhaoxiang's", tagged, all)
	}
}
