package web_test

import (
	"mime"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/traditionalchinese"

	"zhengming/library/librarytest"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

func savedAs(t *testing.T, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	librarytest.Check(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestThePreviewMendsSwappedFilesAndAWrongEncoding(t *testing.T) {
	chinese, err := traditionalchinese.Big5.NewEncoder().String("陳涉世家\n陳勝者，陽城人也，字涉。[1]吳廣者，陽夏人也，字叔。陳涉少時，嘗與人傭耕，輟耕之壟上，悵恨久之。")
	librarytest.Check(t, err)
	page := webtest.Serve(t, librarytest.New(t)).Open(urls.Add)
	const source, translation = "[data-field=source] ", "[data-field=translation] "
	page.MustElement("#work").MustInput("Shiji")
	page.MustElement("#source_file").MustSetFiles(savedAs(t, "watson.txt",
		"Chen Sheng, styled She, was a man of Yangcheng.2 Wu Guang, styled Shu, was a man of Yangxia. When Chen She was young he was hired to plough, and once he stopped on a ridge and brooded."))
	page.MustElement("#translation_file").MustSetFiles(savedAs(t, "史記.txt", chinese))
	page.MustElementR(source+".preview .error", "watson.txt is in English")
	page.MustElementR(translation+".preview .error", "swapped")
	page.Shot("preview-swapped")

	page.MustElement(translation + "[data-swap]").MustClick()
	page.MustElementR(source+".preview", "Big5 · Classical Chinese · 3 sentences")
	page.MustElementR(source+".preview s", "陳涉世家")
	page.MustElementR(translation+".preview", "1 note mark")
	page.Shot("preview")
	page.Audit()

	page.MustElement(source + "select").MustSelect("UTF-8")
	page.MustElementR(source+".preview .error", "not UTF-8 at line 1")
	page.MustElement(source + "select").MustSelect("Big5")
	page.MustElementR(source+".preview li", "陽城人也")
	page.MustElement("button.primary").MustClick()
	page.MustElementR("td.reader-source", "陽夏人也")
}

func TestPairsAndAGlossaryGoInAndComeOutThroughTheBrowser(t *testing.T) {
	page := webtest.Serve(t, librarytest.New(t)).Open(urls.Import)
	const pairs = "Chinese;English\n丞相至邯鄲。;The chancellor came to Handan.\n馬\x02逸。;The horse\vbolted.\n"
	page.MustElement("#work").MustInput("史記")
	page.MustElement("#files").MustSetFiles(savedAs(t, "pairs.csv", pairs+"He left.;去。\n"))
	page.MustElement("button.primary").MustClick()
	page.MustElementR("#files-error", "row 4")
	page.Shot("import-pairs")
	page.Audit()
	page.MustElement("#files").MustSetFiles(savedAs(t, "pairs.csv", pairs))
	page.MustElement("button.primary").MustClick()
	page.MustElementR("td.reader-source a.term", "邯鄲")

	page.Go(urls.ImportGlossary)
	page.Shot("import-glossary")
	page.MustElement("#files").MustSetFiles(savedAs(t, "mine.tsv", "恕\tforbearance, reciprocity\n"))
	page.MustElement("button.primary").MustClick()
	page.MustElementR("main", "Imported 1 entry from mine.tsv")

	page.Go(urls.ExportOf("work", 1))
	page.MustElementR(".notice", "control characters")
	page.Shot("export")
	page.Audit()
	if tmx := string(page.Download(page.MustElement("[action$=sentences] [value=tmx]"))); !strings.Contains(tmx, "<seg>馬逸。<") || !strings.Contains(tmx, "<seg>The horse bolted.<") {
		t.Errorf("got %s", tmx)
	}
	page.Go(urls.Export)
	page.MustElement("[action$=glossary] [name=confirmed]").MustClick()
	if csv := string(page.Download(page.MustElement("[action$=glossary] [value=csv]"))); !strings.Contains(csv, `"forbearance, reciprocity"`) || strings.Contains(csv, "Handan") {
		t.Errorf("got %s", csv)
	}
}

func TestADownloadIsNamedInChineseAndAFailedOneIsAPage(t *testing.T) {
	lib := librarytest.New(t)
	lib.AddMarked("史記/選", "81", "{丞相 office}至。", librarytest.Version{Translator: "Watson", Text: "The {chancellor} came."})
	site := webtest.Serve(t, lib)
	_, disposition, err := mime.ParseMediaType(site.Get(urls.ExportSentences + "?translation=1&format=tei").Header.Get("Content-Disposition"))
	if want := "史記 選 81 Watson sentences.xml"; err != nil || disposition["filename"] != want {
		t.Errorf("got %v, %v", disposition, err)
	}
	for query, status := range map[string]int{"format=tei": http.StatusUnprocessableEntity, "work=9": http.StatusNotFound, "format=tbx&confirmed=on": http.StatusUnprocessableEntity} {
		if answer := site.Get(urls.ExportGlossary + "?" + query); answer.Status != status || answer.Header.Get("Content-Disposition") != "" {
			t.Errorf("%s: got %d, %v", query, answer.Status, answer.Header)
		}
	}
}

func TestTheSystemsOwnEncodingChangesNothing(t *testing.T) {
	binary := webtest.Build(t)
	t.Setenv("LANG", "C")
	t.Setenv("LC_ALL", "C")
	server := webtest.Start(t, binary, filepath.Join(t.TempDir(), "a.db"))
	const source = "王守禮而民安。君子務本，本立而道生。道千乘之國，敬事而信，節用而愛人，使民以時。弟子入則孝，出則弟。"
	for _, name := range []string{"UTF-8", "GB18030", "Big5"} {
		encoding, err := htmlindex.Get(name)
		librarytest.Check(t, err)
		table, err := encoding.NewEncoder().String(source + "\tThe king kept the rites.\n")
		librarytest.Check(t, err)
		server.Upload(urls.Import, url.Values{"work": {name}}, webtest.File{Field: "files", Name: "a.tsv", Content: table})
	}
	if got := server.Get(urls.ExportSentences).Body; strings.Count(got, "\n"+source+",The king kept the rites.,") != 3 {
		t.Errorf("got %s", got)
	}
}

func TestAPreviewShowsMarkupAsText(t *testing.T) {
	answer := webtest.Serve(t, librarytest.New(t)).Upload(urls.Preview, url.Values{"field": {"a"}, "lang": {"en"}, "a_text": {"He said <b>no</b>."}})
	if !strings.Contains(answer.Body, "&lt;b&gt;no") {
		t.Errorf("got %s", answer.Body)
	}
}
