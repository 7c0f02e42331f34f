package web_test

import (
	"fmt"
	"html"
	"net/http/httptest"
	"regexp"
	"strings"
	"testing"

	"github.com/go-rod/rod/lib/proto"

	"zhengming/library/librarytest"
	"zhengming/web"
	"zhengming/web/auth"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

func TestReaderKeepsRowsLevelAndLightsATermInEveryTranslation(t *testing.T) {
	lib, sample := librarytest.WithSample(t)
	r := &readerTab{webtest.Serve(t, lib).Open(urls.Chapter(sample.Chapter.ID)), t}
	uneven := r.MustEval(`() => [...document.querySelectorAll("td.reader-link")].filter(link => {
		const [start, end] = link.dataset.source.split(" ");
		const line = (selector) => document.querySelector("td.reader-source" + selector).getBoundingClientRect();
		const box = link.getBoundingClientRect();
		return start !== end && (box.top < line("[data-source^='" + start + " ']").top - 1 || Math.abs(box.top - link.parentElement.querySelector(".reader-source").getBoundingClientRect().top) > 1
			|| Math.abs(box.bottom - line("[data-source$=' " + end + "']").bottom) > 1);
	}).length`).Int()
	if uneven > 0 {
		t.Errorf("%d links are not level with their source", uneven)
	}

	r.press("t")
	r.want(".lit", "廉頗", "Lian Po", "Lien P'o", "廉頗")
	r.MustElement("#reader-card:not([hidden])")
	for _, words := range []string{"lián pō", "person", "Lian Po"} {
		r.wantWords("#reader-card", words)
	}
	r.Shot("reader-term")
	r.press("Escape")
	r.want(".lit")
	r.MustElementR("a.term", "藺相如").MustHover()
	r.want(".lit", "藺相如", "Lin Xiangru", "Lin Hsiang-ju", "藺相如")

	loaded := r.WaitNavigation(proto.PageLifecycleEventNameLoad)
	r.MustElementR("#reader-columns label", "Wade-Giles").MustClick()
	loaded()
	r.want("th[data-translation]", sample.Translations[0].Name(), sample.Translations[2].Name())
}

func TestReaderIsAccessibleInEveryMode(t *testing.T) {
	r, _ := openReader(t, append(jadeLinks(), plainLink{"大破之。", "", 1}, plainLink{"", " He was a brave man.", 0.3})...)
	r.want(".reader-gap", "not translated")
	r.press("j t")
	r.MustElement("#reader-card:not([hidden])")
	r.Audit()
	r.press("Escape n ?")
	r.wantWords("dialog[open]", "Merge with the link below")
	r.Audit()
	r.press("Escape v e")
	r.Audit()

	r.press("Escape")
	librarytest.Check(t, proto.EmulationSetEmulatedMedia{Media: "print"}.Call(r))
	if r.MustElement("#reader-bar").MustVisible() || r.MustElement("#reader-strip").MustVisible() || !r.MustElement(".reader-link").MustVisible() {
		t.Error("the printed page should hold the text and no tools")
	}
}

func TestAReadersAccountCanMoveAboutButNotEdit(t *testing.T) {
	site := webtest.Serve(t, librarytest.New(t))
	chapter := urls.Chapter(addLinked(t, site.Library, jadeLinks()...))
	librarytest.Check(t, site.AddUser(site.Ctx, "ban", auth.Reader, "a long enough password"))
	shared := httptest.NewServer(web.New(site.Library.Library, web.Options{Shared: true}))
	t.Cleanup(shared.Close)
	site.URL = shared.URL
	r := &readerTab{site.Open(chapter), t}
	r.MustElement("[name=name]").MustInput("ban")
	r.MustElement("[name=password]").MustInput("a long enough password")
	loaded := r.WaitNavigation(proto.PageLifecycleEventNameLoad)
	r.Keyboard.MustType('\r')
	loaded()

	r.press("n m x t")
	r.wantCursor("秦王聞之，使人遺書。", heardOfIt+" "+sentLetter)
	r.want("#reader-failure:not([hidden]), [data-command^=edit], td.confirmed")
	r.MustElement("#reader-card:not([hidden])")
}

// longChapter has 400 links, of which the 300th is the only one to check.
func longChapter() (links []plainLink) {
	for i := range 400 {
		links = append(links, plainLink{fmt.Sprintf("王%d年，秦伐趙。\n\n", i+1), fmt.Sprintf("In the king's year %d, Qin attacked Zhao.\n\n", i+1), 1})
	}
	links[299].score = 0.2
	return links
}

func TestReaderMovesThroughALongChapterByKeysAndByItsStrip(t *testing.T) {
	r, site := openReader(t, longChapter()...)
	r.press("n")
	r.wantCursor("王300年，秦伐趙。", "In the king's year 300, Qin attacked Zhao.")
	r.press("y")
	r.wantWords("#reader-status", "Shiji 81.300; Model 2027")
	r.press("Y")
	_, address, _ := strings.Cut(r.texts("#reader-status")[0], site.URL)

	r.press("/")
	r.MustInsertText("81.243")
	loaded := r.WaitNavigation(proto.PageLifecycleEventNameLoad)
	r.Keyboard.MustType('\r')
	loaded()
	r.press(strings.Repeat("k ", 20))
	r.wantCursor("王223年，秦伐趙。", "In the king's year 223, Qin attacked Zhao.")

	r.press("v e")
	r.MustInsertText("𡈽先王")
	r.press("Enter")
	r.MustElement("#reader-strip a:last-child").MustClick()
	r.settle()
	r.wantWords(".reader-text", "王400年")
	r.Go(address)
	r.wantCursor("王300年，秦伐趙。", "In the king's year 300, Qin attacked Zhao.")
}

func TestReadingAndFindingNeedNoScript(t *testing.T) {
	site := webtest.Serve(t, librarytest.New(t))
	chapter := urls.Chapter(addLinked(t, site.Library, longChapter()...))
	read := ""
	for next := []string{"", chapter}; next != nil; {
		page := site.Get(html.UnescapeString(next[1])).Body
		read += page
		next = regexp.MustCompile(`rel="next" href="([^"]+)"`).FindStringSubmatch(page)
	}
	for i := range 400 {
		if !strings.Contains(read, fmt.Sprintf("year %d,", i+1)) {
			t.Fatalf("no part holds link %d", i+1)
		}
	}
	for query, want := range map[string]string{
		"?find=YEAR+377,":  "Cite as: Shiji 81.377; Model 2027",
		"?at=20&find=秦伐赵":  "Cite as: Shiji 81.2;",
		"?find=12":         "Cite as: Shiji 81.12;",
		"?find=<b>Chu</b>": "“&lt;b&gt;Chu&lt;/b&gt;” is not in this chapter",
		"?at=99999999999":  "Cite as: Shiji 81.400;",
		"?at=1&with=0":     "Cite as: Shiji 81.1<",
		"?at=x&whole=1":    "year 400,",
	} {
		if answer := site.Get(chapter + query); !strings.Contains(answer.Body, want) {
			t.Errorf("%s (status %d) lacks %q", query, answer.Status, want)
		}
	}
}
