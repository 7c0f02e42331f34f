package web_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"zhengming/library/librarytest"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

func TestLookingUpAPassageAgainstTheSampleInABrowser(t *testing.T) {
	lib, _ := librarytest.WithSample(t)
	page := webtest.Serve(t, lib).Open(urls.Lookup)
	page.MustElement("textarea").MustInput("Lian Po was a general.")
	submitLookup(page)
	page.MustElementR("#q-error", "no Chinese")

	retyped(page.MustElement("textarea"), "李牧者，赵之北边良将也。常居代雁门，备匈奴。\n赵王闻秦王善击缶，使蔺相如奉璧西入秦。廉颇送至境。")
	submitLookup(page)
	if got := shownIn(page, "#passage .term"); !slices.Contains(got, "蔺相如") || !slices.Contains(got, "李牧") {
		t.Errorf("the terms marked are %q", got)
	}
	page.MustElementR("#terms li", `藺相如[^]*Lin Xiangru`)
	page.MustElementR("#terms li", `李牧[^]*No English rendering`)
	page.MustElementR("#similar li", `廉頗者，趙之良將也[^]*Lian Po`)
	page.Shot("lookup")
	page.Audit()

	if csv := string(page.Download(page.MustElementR("#terms button", "^CSV$"))); !strings.Contains(csv, "\n蔺相如,") || !strings.Contains(csv, "Lin Hsiang-ju") {
		t.Errorf("the terms are exported as %s", csv)
	}
	if tmx := string(page.Download(page.MustElementR("#similar button", "^TMX$"))); !strings.Contains(tmx, "趙之良將也") {
		t.Errorf("the sentences are exported as %s", tmx)
	}
}

func submitLookup(page *webtest.Page) {
	loaded := page.WaitNavigation(proto.PageLifecycleEventNameLoad)
	page.MustElement(".cc-paste button").MustClick()
	loaded()
}
