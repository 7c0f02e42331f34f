package web_test

import (
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/traditionalchinese"

	"zhengming/data/sample"
	"zhengming/library/librarytest"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

// sampleOpening returns the first paragraphs of one of the sample's files.
func sampleOpening(file, paragraphs int) string {
	return strings.Join(strings.Split(sample.Files()[file].Text, "\n\n")[:paragraphs], "\n\n")
}

func savedFile(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	librarytest.Check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestBadUploadNamesItsCauseAndStoresNothing(t *testing.T) {
	site := webtest.Serve(t, librarytest.New(t))
	source, english := sampleOpening(0, 3), sampleOpening(1, 3)
	unpunctuated := strings.Map(func(r rune) rune {
		if strings.ContainsRune("，。！？；：、「」『』\n", r) {
			return -1
		}
		return r
	}, source)
	for _, c := range []struct{ name, source, english, work, want string }{
		{"empty", source, "\n\n", "Shiji", "watson.txt holds no text"},
		{"binary", "\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00", english, "Shiji", "shiji.txt is"},
		{"swapped", english, source, "Shiji", "swapped"},
		{"missing", source, "", "Shiji", "The English text is missing"},
		{"unpunctuated", unpunctuated, english, "Shiji", "punctuation"},
		{"untitled", source, english, " ", "Give the work a title"},
	} {
		files := []webtest.File{{Field: "source_file", Name: "shiji.txt", Content: c.source}}
		if c.english != "" {
			files = append(files, webtest.File{Field: "translation_file", Name: "watson.txt", Content: c.english})
		}
		got := site.Upload(urls.Add, url.Values{"work": {c.work}, "translator": {"Watson <b>"}}, files...)
		if got.Status != http.StatusUnprocessableEntity || !strings.Contains(got.Body, c.want) {
			t.Errorf("%s: status %d, and no %q in %s", c.name, got.Status, c.want, got.Body)
		}
		if !strings.Contains(got.Body, `value="Watson &lt;b&gt;"`) {
			t.Errorf("%s: the form lost what was typed", c.name)
		}
	}
	if works, err := site.Works(site.Ctx); err != nil || len(works) != 0 {
		t.Errorf("the library holds %v (%v)", works, err)
	}
}

func TestChosenEncodingServesManyFilesAndSparesThoseInUTF8(t *testing.T) {
	site := webtest.Serve(t, librarytest.New(t))
	big5, err := traditionalchinese.Big5.NewEncoder().String("王守禮而民安。")
	librarytest.Check(t, err)
	site.Upload(urls.AddMany, url.Values{"work": {"Liji"}, "source_encoding": {"Big5"}},
		webtest.File{Field: "source", Name: "1.txt", Content: big5}, webtest.File{Field: "source", Name: "2.txt", Content: "王守禮而民安。"})
	site.Wait(1)
	site.Wait(2)
	if got := site.Get(urls.Concordance + "?q=" + url.QueryEscape("守禮")); !strings.Contains(got.Body, "2 hits") {
		t.Errorf("the two files were not read alike: %s", got.Body)
	}
}

func TestUploadedFileComesBackByteForByte(t *testing.T) {
	site := webtest.Serve(t, librarytest.New(t))
	source := "\uFEFF" + strings.ReplaceAll(sampleOpening(0, 2), "\n", "\r\n")
	site.Upload(urls.Add, url.Values{"work": {"Shiji"}, "translation_text": {sampleOpening(1, 2)}},
		webtest.File{Field: "source_file", Name: "廉頗;傳.txt", Content: source})
	got := site.Get(urls.Original(1, site.Wait(1).Chapter.DocumentID))
	if got.Body != source || !strings.Contains(got.Header.Get("Content-Disposition"), "%E5%BB%89") {
		t.Errorf("got %q as %s", got.Body, got.Header.Get("Content-Disposition"))
	}
}

func TestRefusedFormKeepsItsFilesInTheBrowser(t *testing.T) {
	site := webtest.Serve(t, librarytest.New(t))
	page := site.Open(urls.Add)
	page.MustElement("#work").MustInput("Shiji")
	page.MustElement("#source_file").MustSetFiles(savedFile(t, "shiji.txt", sampleOpening(0, 3)))
	page.MustElement("button.primary").MustClick()
	page.MustElementR("#translation-error", "missing")
	page.Shot("add-refused")
	page.Audit()

	page.MustElement("#translation_text").MustInput(sampleOpening(1, 3))
	page.Follow("Align and find terms")
	if info := site.Wait(1); len(info.Translations) != 1 {
		t.Errorf("stored %+v", info)
	}
}

func TestManyChaptersArePairedFirstThenReorderedDeletedAndRestored(t *testing.T) {
	site := webtest.Serve(t, librarytest.New(t))
	page := site.Open(urls.InWork(urls.AddMany, "Shiji", ""))
	page.MustElement("#source").MustSetFiles(savedFile(t, "shiji-10.txt", sampleOpening(0, 3)), savedFile(t, "shiji-09.txt", sampleOpening(0, 2)))
	page.MustElement("#translation").MustSetFiles(savedFile(t, "draft 9.txt", sampleOpening(1, 2)), savedFile(t, "draft 10.txt", sampleOpening(1, 3)))
	page.MustElementR("#pairs tbody tr:first-child", `shiji-09.txt\s+draft 9.txt`)
	page.MustElementR("#pairs summary", "shiji-09.txt").MustClick()
	page.MustElementR("#pairs .preview", "廉頗者")
	page.Shot("add-many")
	page.Audit()
	page.Follow("Add these chapters")
	page.MustWait(`() => !document.querySelector("[data-running]")`)
	page.Shot("work")
	page.Audit()

	order := func() string {
		return page.MustEval(`() => [...document.querySelectorAll(".listing tbody th")].map(th => th.textContent.replace("Chapter ", "")).join()`).Str()
	}
	page.Follow("↓")
	if got := order(); got != "10,9" {
		t.Errorf("after moving, the chapters are %s", got)
	}
	page.Follow("^Details$")
	page.Shot("chapter-details")
	page.Audit()
	page.Follow("Delete this chapter")
	page.Follow("Move to the bin")
	if got := order(); got != "9" {
		t.Errorf("after deleting, the chapters are %s", got)
	}
	page.Follow("Undo")
	if got := order(); got != "10,9" {
		t.Errorf("after undoing, the chapters are %s", got)
	}
}

func TestFirstVisitLeadsToTheSampleInOneClick(t *testing.T) {
	lib, _ := librarytest.WithSample(t)
	page := webtest.Serve(t, lib).Open(urls.Home)
	page.Shot("home")
	page.Audit()
	page.Follow("Read the sample")
	page.MustElementR(".term", "藺相如")
}

func TestBinnedThingsLeaveTheGlossaryUntilRestoredOrPurged(t *testing.T) {
	lib, info := librarytest.WithSample(t)
	site := webtest.Serve(t, lib)
	shows := func(word string) bool {
		return strings.Contains(site.Get(urls.Glossary+"?q="+url.QueryEscape("廉頗")).Body, word)
	}
	pinyin := info.Translations[0].ID
	for _, step := range []struct {
		action         string
		pinyin, others bool
	}{
		{urls.Delete("translation", pinyin), false, true},
		{urls.Delete("work", info.Work.ID), false, false},
		{urls.Restore("translation", pinyin), true, true},
		{urls.Purge("translation", pinyin), true, true}, // refused: it is not in the bin
		{urls.Delete("translation", pinyin), false, true},
		{urls.Purge("translation", pinyin), false, true},
		{urls.Restore("translation", pinyin), false, true},
	} {
		site.Post(step.action, nil)
		if step.others {
			site.Wait(info.Chapter.ID)
		}
		if shows("Lian Po") != step.pinyin || shows("Lien P") != step.others {
			t.Fatalf("after %s: pinyin shown %v, Wade-Giles shown %v", step.action, shows("Lian Po"), shows("Lien P"))
		}
	}
}

func TestDetailsCanBeChangedAndAFurtherTranslationAdded(t *testing.T) {
	site := webtest.Serve(t, librarytest.New(t))
	info := site.Add("Shiji", sampleOpening(0, 3), sampleOpening(1, 3))
	site.Post(urls.Work(info.Work.ID), url.Values{"work": {"史記"}, "edition": {"Zhonghua"}})
	site.Post(urls.ChapterDetails(info.Chapter.ID), url.Values{"number": {"81"}, "title": {" 廉頗\n列傳 "}})
	site.Post(urls.Translation(info.Translations[0].ID), url.Values{"translator": {"Ban"}, "year": {"2027"}})
	site.Upload(urls.AddTranslation(info.Chapter.ID), url.Values{"lang": {"zh"}, "translation_text": {sampleOpening(3, 3)}})
	info = site.Wait(info.Chapter.ID)
	got := []string{info.Work.Title, info.Work.Edition, info.Chapter.Name()}
	for _, translation := range info.Translations {
		if translation.Aligned {
			got = append(got, translation.Name())
		}
	}
	if want := "史記|Zhonghua|81 廉頗 列傳|Ban 2027|Modern Chinese"; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %s", got, want)
	}
}
