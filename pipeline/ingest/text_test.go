package ingest

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"zhengming/pipeline/text"
)

const (
	chinese = "王守禮而民安。君子務本，本立而道生。孝弟也者，其為仁之本與！\n\n道千乘之國，敬事而信，節用而愛人，使民以時。弟子入則孝，出則弟。\n"
	english = "The king kept the rites, and the people were at ease. “It is the gentleman’s rôle,” he said — and left.\n\nThey did not follow him.\n"
)

func TestEveryEncodingAndLineEndGivesTheSameText(t *testing.T) {
	for _, c := range []struct {
		lang      text.Lang
		text      string
		encodings []string
	}{
		{text.Classical, chinese, []string{"UTF-8", "UTF-16LE", "UTF-16BE", "GB18030", "GBK", "Big5"}},
		{text.Classical, chinese + "𠜦山。\n", []string{"GB18030"}},
		{text.Classical, chinese + "𠜦\uE123山。\n", []string{"UTF-8", "UTF-16LE"}},
		{text.English, english, []string{"UTF-8", "UTF-16LE", "UTF-16BE", "Windows-1252"}},
	} {
		for _, encoding := range c.encodings {
			for _, end := range []string{"\n", "\r\n", "\r"} {
				marks := []string{""}
				if strings.HasPrefix(encoding, "UTF") {
					marks = append(marks, "\uFEFF")
				}
				for _, mark := range marks {
					file := named("a.txt", encoded(t, mark+strings.ReplaceAll(c.text, "\n", end), encoding))
					if read, err := Read(t.Context(), file, Options{Lang: c.lang}); err != nil || read.Text != c.text {
						t.Errorf("%s, mark %q, line end %q: got %+v, %v", encoding, mark, end, read, err)
					}
				}
			}
		}
	}
}

func TestTheUserDefinedAreasOfGBKArePrivateUse(t *testing.T) {
	read, err := Read(t.Context(), named("a.txt", "\xCD\xF5\xAD\xAA\xFA\xB1\xA7\xA0\xA1\x40\xC9\xBD"), Options{Lang: text.Classical, Encoding: "GBK"})
	if err != nil || read.Text != "王\uE123\uE300\uE765\uE4C6山" {
		t.Errorf("got %+v, %v", read, err)
	}
}

func TestAGuessThatGarblesAsksForTheEncoding(t *testing.T) {
	for _, c := range []struct {
		lang           text.Lang
		text, encoding string
	}{{text.Classical, "王守禮而民安。", "GB18030"}, {text.Classical, "王守禮而民安。", "Big5"}, {text.English, "“Go,” he said. It’s late.", "GBK"}} {
		file := named("a.txt", encoded(t, c.text, c.encoding))
		if read, err := Read(t.Context(), file, Options{Lang: c.lang}); err != nil {
			wantProblem(t, err, "a.txt", "Choose its encoding")
		} else if read.Text != c.text {
			t.Errorf("%s was read as %q", c.encoding, read.Text)
		}
		if read, err := Read(t.Context(), file, Options{Lang: c.lang, Encoding: c.encoding}); err != nil || read.Text != c.text {
			t.Errorf("with %s chosen: got %+v, %v", c.encoding, read, err)
		}
	}
}

func TestUndecodableBytesAreReportedWithTheirPlace(t *testing.T) {
	_, err := Read(t.Context(), named("a.txt", "王問政。\n臣不\xFF對。"), Options{Lang: text.Classical, Encoding: "UTF-8"})
	wantProblem(t, err, "a.txt", "line 2, column 3", "臣不")
	_, err = Read(t.Context(), named("a.txt", chinese+chinese+"臣不\xE5\xB0"), Options{Lang: text.Classical})
	wantProblem(t, err, "a.txt", "encoding")
	if read := mustRead(t, named("a.txt", "臣不\uFFFD對。"), text.Classical); read.Text != "臣不\uFFFD對。" {
		t.Errorf("a replacement character in the file became %q", read.Text)
	}
}

func TestWhatIsNotATextIsRefusedByItsCause(t *testing.T) {
	const compound = "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1"
	for content, cause := range map[string]string{
		"":          "is empty",
		"\n \n\r\n": "holds no text",
		"\x7FELF\x02\x01\x01\x00\x00\x00\x00\x00\x03\x00>\x00": "binary",
		"\x89PNG\r\n\x1A\n":     "OCR",
		`{\rtf1\ansi The king}`: ".docx",
		compound:                "old Word file",
		compound + encoded(t, "EncryptedPackage", "UTF-16LE"): "encrypted",
		compound + encoded(t, "Workbook", "UTF-16LE"):         "old Excel file",
		"PK\x03\x04 cut short":                                "damaged",
		zipped(t, map[string]string{"a.txt": english}):        "zip archive",
		zipped(t, map[string]string{"content.xml": "<a/>"}):   "OpenDocument",
		chinese: "swapped",
		"Царь спросил о правлении.":        "neither Chinese nor English",
		`<tmx version="1.4"></tmx>`:        "aligned pairs",
		`<?xml version="1.0"?><a>king</a>`: "not TEI",
	} {
		_, err := Read(t.Context(), named("watson.txt", content), Options{Lang: text.English})
		wantProblem(t, err, "watson.txt", cause)
	}
}

func TestModernChineseIsNotTakenForTheSource(t *testing.T) {
	_, err := Read(t.Context(), named("a.txt", "陈胜是阳城的人。他年轻的时候，被雇去耕了别人的田，停了下来。"), Options{Lang: text.Classical})
	wantProblem(t, err, "modern Chinese", "swapped")
}

func TestABilingualPageServesAsEitherText(t *testing.T) {
	page := strings.Repeat("王守禮而民安，君子務本。\nThe king kept the rites, and the gentleman saw to the root.\n", 12)
	for lang, want := range map[text.Lang]string{text.Classical: "王守禮而民安，君子務本。", text.English: "The king kept the rites, and the gentleman saw to the root."} {
		if got := reading(mustRead(t, named("a.txt", page), lang).Document); got != strings.Repeat("¶"+want, 12)[len("¶"):] {
			t.Errorf("%s: got %q", lang, got)
		}
	}
}

func TestSegmentedLinesAreNotDividedAgain(t *testing.T) {
	read, err := Read(t.Context(), named("a.txt", "雨止。客去。\r\n主人寢。"), Options{Lang: text.Classical, Segmented: true})
	if err != nil || reading(read.Document) != "雨止。客去。¶主人寢。" {
		t.Errorf("got %+v, %v", read, err)
	}
}

func TestFilesPastALimitAreRefusedInLittleMemory(t *testing.T) {
	var packed bytes.Buffer
	w, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed)
	if _, err := w.Write(make([]byte, MaxFileSize+1)); err != nil || w.Close() != nil {
		t.Fatal(err)
	}
	deep := strings.Repeat("<div>", 100_000) + "王"
	for _, c := range []struct{ content, limit string }{
		{strings.Repeat("a", MaxFileSize+1), "50 MB"},
		{strings.Repeat("\n", MaxLines+1), "2 million lines"},
		{packed.String(), "50 MB"},
		{claimingToUnpackTo(t, MaxUnpackedSize+1), "200 MB"},
		{"<TEI><body>" + deep, "limit of 200"},
		{"<html>" + deep, "deeper than the limit"},
		{zipped(t, map[string]string{"word/document.xml": deep}), "limit of 200"},
	} {
		file := named("big", c.content)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err := Read(t.Context(), file, Options{Lang: text.Classical})
		runtime.ReadMemStats(&after)
		wantProblem(t, err, "big", c.limit)
		if used := after.TotalAlloc - before.TotalAlloc; used > 20<<20 {
			t.Errorf("the refusal at %s took %d MB", c.limit, used>>20)
		}
	}
}

func claimingToUnpackTo(t *testing.T, size uint64) string {
	var b bytes.Buffer
	archive := zip.NewWriter(&b)
	if _, err := archive.CreateRaw(&zip.FileHeader{Name: "word/document.xml", Method: zip.Deflate, UncompressedSize64: size}); err != nil || archive.Close() != nil {
		t.Fatal(err)
	}
	return b.String()
}

func TestEntitiesAreNeitherFetchedNorExpanded(t *testing.T) {
	secret := filepath.Join(t.TempDir(), "secret")
	if err := os.WriteFile(secret, []byte("王"), 0o600); err != nil {
		t.Fatal(err)
	}
	for _, declaration := range []string{`"王王王"`, `SYSTEM "file://` + secret + `"`} {
		_, err := Read(t.Context(), named("a.xml", "<!DOCTYPE TEI [<!ENTITY k "+declaration+">]>\n<TEI><body><p>&k;問政。</p></body></TEI>"), Options{Lang: text.Classical})
		wantProblem(t, err, "&k;", "line 2", "never expanded")
	}
}

func TestReadingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Read(ctx, named("a.txt", chinese), Options{Lang: text.Classical}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestPreviewShowsAFileThatIsRefused(t *testing.T) {
	p := Look(t.Context(), named("a.txt", encoded(t, chinese, "Big5")), Options{Lang: text.English})
	wantProblem(t, p.Problem, "swapped")
	if p.Encoding != "Big5" || p.Lang != text.Classical || p.Sentences != 5 || !strings.HasPrefix(p.Opening.Text, "王守禮") {
		t.Errorf("got %+v", p)
	}
}
