package web_test

import (
	"encoding/csv"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"zhengming/data/sample"
	"zhengming/library/librarytest"
	"zhengming/testenv"
	"zhengming/web/urls"
	"zhengming/web/webtest"
)

func TestTwoTextsInAndAGlossaryAndItsExportsOut(t *testing.T) {
	page := webtest.Serve(t, librarytest.New(t)).Open(urls.Home)
	page.Follow("Add your own text")
	page.MustElement("#work").MustInput("史記")
	page.MustElement("#translator").MustInput("Ban")
	page.MustElement("#source_file").MustSetFiles(savedFile(t, "shiji.txt", sample.Files()[0].Text))
	page.MustElement("#translation_file").MustSetFiles(savedFile(t, "ban.txt", sample.Files()[1].Text))
	page.MustElement("button.primary").MustClick()
	page.MustElementR("table.reader-text .term", "藺相如")

	page.Follow("^Glossary$")
	page.MustElement("input[name=q]").MustInput("Lin Xiangru")
	page.MustWait(`() => location.search.includes("Xiangru")`)
	page.Follow("^藺相如$")
	page.MustElementR("#occurrences mark", "Lin Xiangru")

	page.Go(urls.Export)
	glossary := string(page.Download(page.MustElement(`form[action$=glossary] button[value=csv]`)))
	rows, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(glossary, "\uFEFF"))).ReadAll()
	librarytest.Check(t, err)
	if !slices.ContainsFunc(rows, func(row []string) bool {
		return row[0] == "藺相如" && slices.Contains(row, "Lin Xiangru") && slices.Contains(row, "person") && slices.Contains(row, "Ban")
	}) {
		t.Errorf("the glossary lacks 藺相如: %s", glossary)
	}

	sentences := string(page.Download(page.MustElement(`form[action$=sentences] button[value=tmx]`)))
	if n := strings.Count(sentences, "</tu>"); n < 80 || !strings.Contains(sentences, "<seg>廉頗者，趙之良將也。</seg>") {
		t.Errorf("the TMX has %d units, or lacks the first sentence", n)
	}
	schema := testenv.Shared(t, "formats", "tmx", "tmx14.xsd")
	if output, err := exec.Command(testenv.Program(t, "xmllint"), "--nonet", "--noout", "--schema", schema, savedFile(t, "out.tmx", sentences)).CombinedOutput(); err != nil {
		t.Errorf("the TMX is not valid: %s", output)
	}
}

func TestRunsPageShowsItsStageAndCanCancelAndRetry(t *testing.T) {
	lib := librarytest.Idle(t)
	librarytest.Check(t, lib.OfferSample(lib.Ctx))
	page := webtest.Serve(t, lib).Open(urls.Chapter(1))
	page.MustElementR("#stage", "Waiting")
	page.MustElement("progress")
	page.Shot("run")
	page.Audit()
	page.MustElementR("button", "Cancel").MustClick()
	page.MustElementR("main", "was cancelled")
	page.Follow("Try again")
	lib.StartWork()
	page.MustElementR("table.reader-text .term", "廉頗")
}
