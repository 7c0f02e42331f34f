package web_test

import (
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"zhengming/library/librarytest"
	"zhengming/web/urls"
)

const (
	heardOfIt  = "The king of Qin heard of it."
	sentLetter = "He sent a man with a letter."
	noPlanYet  = "No plan was settled."
)

func TestLinksAreCorrectedByKeysAndUndoSurvivesAReload(t *testing.T) {
	r, site := openReader(t, jadeLinks()...)
	r.press("n")
	r.wantCursor("秦王聞之，使人遺書。", heardOfIt+" "+sentLetter)
	for _, c := range [][3]string{
		{"m", "秦王聞之，使人遺書。計未定。", heardOfIt + " " + sentLetter + " " + noPlanYet},
		{"M", "得楚和氏璧。秦王聞之，使人遺書。", "They got the jade of He from Chu. " + heardOfIt + " " + sentLetter},
		{"s", "秦王聞之，使人遺書。", heardOfIt},
		{".", "秦王聞之，使人遺書。", heardOfIt},
		{",", "秦王聞之，使人遺書。", sentLetter},
		{"[", "", heardOfIt + " " + sentLetter},
		{"]", "", heardOfIt + " " + sentLetter},
		{"x", "秦王聞之，使人遺書。", ""},
		{"X", "", heardOfIt + " " + sentLetter},
		{"2 1", "秦王聞之，使人遺書。計未定。", heardOfIt},
		{"g j g", "秦王聞之，使人遺書。", noPlanYet},
	} {
		r.press(c[0])
		r.wantCursor(c[1], c[2])
		r.press("u")
		r.want(".reader-link.confirmed")
	}

	r.press("v Right Right Right Right b")
	r.want(".reader-source.cursor .sentence", "秦王聞之，", "使人遺書。")
	r.press("s j")
	r.wantCursor("使人遺書。", sentLetter)
	r.press("V B")
	r.want(".reader-link.cursor .sentence", heardOfIt+" "+sentLetter)

	r.reload()
	r.press("Ctrl+z")
	r.want(".reader-link.confirmed .sentence", heardOfIt)
	r.reload()
	r.press("U")
	r.want(".reader-link.confirmed .sentence", heardOfIt+" "+sentLetter)

	r.press("j j C Enter")
	r.want(".reader-link.doubtful")
	r.want("#reader-status", "No links are left to check.")
	r.MustElementR("#reader-bar button", "Undo").MustClick()
	r.settle()
	r.want(".reader-link.doubtful .sentence", "The king summoned Lin Xiangru.")
	r.Go(urls.ChapterHistory(1, 0))
	r.wantWords("tbody", "Removed a sentence break")
	if site.Get(urls.ChapterHistory(1, 1)).Status != 200 {
		t.Error("the history's last page does not open")
	}
}

func TestTermsAreCorrectedByKeysAfterACharacterOutsideTheBasicPlane(t *testing.T) {
	r, _ := openReader(t, jadeLinks()...)
	r.press("j v Right 3")
	r.want(".chosen.office.confirmed", "日")
	r.press("v Shift+Left Enter")
	r.want(".chosen.office.confirmed", "𠮷日")
	r.press("4")
	r.want(".chosen.title", "𠮷日")
	r.press("Escape V Right Right Shift+Right 1")
	r.want(".reader-link .lit.confirmed", "lucky day")
	r.MustElementR("#reader-card:not([hidden])", "lucky day")
	r.press("r Right Enter")
	r.want(".reader-link .lit.confirmed", "day")
	r.press("0")
	r.want(".lit", "𠮷日")
	r.press("x")
	r.want(".chosen", "廉頗")
	r.press("c")
	r.want(".term.confirmed", "廉頗", "Lian Po")

	r.press("Escape j j j v Shift+Right 2")
	r.want(".reader-source .place:is([data-start]):not(.suggested):is(.confirmed, tbody:last-child *)", "計未", "計未")
	r.press("a x")
	r.want("tbody:last-child .reader-source .place")
	r.press("u")
	r.want("tbody:last-child .reader-source .place", "計未")
}

func TestATermIsMadeFromASelectionByMouse(t *testing.T) {
	r, _ := openReader(t, jadeLinks()...)
	name := r.MustElementR("a.term", "廉頗").MustShape().Box()
	r.Mouse.MustMoveTo(name.X+name.Width/2, name.Y+name.Height/2).MustDown(proto.InputMouseButtonLeft)
	librarytest.Check(t, r.Mouse.MoveLinear(proto.Point{X: name.X + name.Width*1.5, Y: name.Y + name.Height/2}, 4))
	r.Mouse.MustUp(proto.InputMouseButtonLeft)
	r.MustElementR("#reader-bar button", "Office").MustClick()
	r.settle()
	r.want(".chosen.office", "頗伐")
}

func TestATypoIsCorrectedAndTheDecisionsStay(t *testing.T) {
	r, _ := openReader(t, jadeLinks()...)
	r.press("n c k k k v Right e")
	r.MustInsertText("日之朝")
	r.press("Enter")
	r.wantCursor("𠮷日之朝，廉頗伐齊。", "On a lucky day Lian Po attacked Qi.")
	r.press("V Right Right e")
	r.MustInsertText("<b>fine</b>")
	r.press("Enter j j")
	r.wantWords(".reader-link", "On a <b>fine</b> day")
	r.wantCursor("秦王聞之，使人遺書。", heardOfIt+" "+sentLetter)
	r.want(".reader-link.confirmed .sentence", heardOfIt, sentLetter)
}

func TestAStaleTabIsRefusedAndAFailedSaveIsShown(t *testing.T) {
	r, site := openReader(t, jadeLinks()...)
	late := &readerTab{site.Open(urls.Chapter(1)), t}
	r.press("n m")
	late.press("n x")
	late.wantWords("#reader-failure:not([hidden])", "your edit was not made")
	late.wantCursor("秦王聞之，使人遺書。計未定。", heardOfIt+" "+sentLetter+" "+noPlanYet)

	librarytest.Check(t, proto.NetworkEnable{}.Call(late))
	librarytest.Check(t, proto.NetworkSetBlockedURLs{Urls: []string{"*/edits*"}}.Call(late))
	late.press("s")
	late.press("k")
	late.wantWords("#reader-failure:not([hidden])", "Not saved.")
	librarytest.Check(t, proto.NetworkSetBlockedURLs{Urls: []string{}}.Call(late))
	late.MustElementR("#reader-failure button", "Try again").MustClick()
	late.settle()
	late.want("#reader-failure:not([hidden])")
	late.wantCursor("秦王聞之，使人遺書。", heardOfIt)
}
